import { type Draft, Drift, readDraft } from "./draft.ts";
import { findNodes, withTree } from "./rewrite.ts";

const PASSWORD_LOGIN = /^(passport-local|session-password)$/;
const PASSWORD_COLUMN = /^(hashed_?)?pass(word|wd)?(_?(hash|digest))?$/i;

const quoted = (name: string) => `"${name.replaceAll('"', '""')}"`;

/** In JavaScript, the member of a user that is given the claim `sub`. */
export async function idFieldIn(draft: Draft, files: string[]): Promise<string> {
  for (const file of files) {
    const field = await withTree(
      file,
      readDraft(draft, file) ?? "",
      (root) =>
        findNodes(root, "pair", /^(?!sub:)\w+:(sub|\w+\.sub|\w+\[["']sub["']\])!?(asstring)?$/)[0]?.childForFieldName(
          "key",
        )?.text,
    );
    if (field) return field;
  }
  throw new Drift(`${files[0]} does not store the claim sub as the user's id, as Replit's template does.`);
}

/** The login's table, where `idField` is what the code calls the column that holds Replit's id. */
export function userColumns({ scan }: Draft, idField: string): NonNullable<Draft["users"]> {
  const table = scan.database.tables.find(({ name }) => name === scan.auth.user_table);
  if (!table || !scan.database.types.includes("postgres"))
    throw new Drift("No table of users was found in PostgreSQL, so there is nothing to link a sign-in to.");
  const id = table.columns.find(({ source_name }) => source_name === idField);
  const email = table.columns.find(({ name }) => /^e_?mail(_?address)?$/i.test(name));
  if (!id || !["string", "text"].includes(id.type) || (id.length ?? 36) < 36)
    throw new Drift(`Replit's id was expected in a text column ${idField} of ${table.name}, with room for a UUID.`);
  if (!email) throw new Drift(`${table.name} has no email column, so its users cannot be linked by their address.`);
  const takesPasswords = scan.auth.evidence.some(({ method, weight }) => weight > 0 && PASSWORD_LOGIN.test(method));
  const password = takesPasswords && table.columns.find(({ name }) => PASSWORD_COLUMN.test(name));
  const columns = { table: quoted(table.name), id: quoted(id.name), email: quoted(email.name) };
  return password ? { ...columns, password: quoted(password.name) } : columns;
}
