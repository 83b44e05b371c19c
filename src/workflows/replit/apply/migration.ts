import { posix } from "node:path";
import { templateFile } from "../files/templates.ts";
import { createFile, type Draft, Drift, readDraft } from "./draft.ts";
import { editManifest, workspaceOf } from "./packages.ts";
import { findNodes, replaceNode, rewrite } from "./rewrite.ts";

const SCRIPTS = { node: "deploy/migrate.mjs", python: "deploy/migrate.py" };
/** Where the script records the files that it has run. The app never reads it. */
export const MIGRATIONS_TABLE = "deploy_migrations";
const OWN_TABLES = [MIGRATIONS_TABLE, "user_identities", "replit_db"];

export function addMigration(draft: Draft, name: string): void {
  createFile(draft, `deploy/migrations/0000-${name}.sql`, templateFile(`${name}.sql`));
}

/** The command that brings a database up to date, if the project has its script. */
export function migrateCommand(draft: Draft): string | undefined {
  const { stack, database } = draft.scan;
  if (stack.framework === "django" && database.types.includes("postgres") && readDraft(draft, "manage.py"))
    return "python manage.py migrate --noinput";
  const [program, script] = Object.entries(SCRIPTS).find(([, file]) => readDraft(draft, file)) ?? [];
  return script && `${program} ${script}`;
}

/** Replit changed production's schema when it published. Elsewhere a script must, from files that were reviewed. */
export async function addMigrateScript(draft: Draft): Promise<void> {
  const { stack, database } = draft.scan;
  const hasMigrations = [...draft.written.keys()].some((file) => file.startsWith("deploy/migrations/"));
  const earlier = Object.values(SCRIPTS).find((file) => readDraft(draft, file));
  if (earlier) {
    const users = JSON.stringify(draft.users);
    const text = readDraft(draft, earlier) ?? "";
    if (users)
      draft.written.set(
        earlier,
        text.replace(/(?<=USERS = )(null|None)/, () => users),
      );
  } else if (stack.runtime === "python") {
    if (hasMigrations) createFile(draft, SCRIPTS.python, templateFile("migrate.py", { USERS: draft.users }));
  } else {
    const withPg = stack.workspaces.find(({ manifest }) => /"pg"\s*:/.test(readDraft(draft, manifest) ?? ""));
    const config = draft.files.all.find((file) => /(^|\/)drizzle\.config\.[cm]?[jt]s$/.test(file));
    const pushes = config && database.types.includes("postgres") && !migratesItself(draft);
    if (!hasMigrations && !pushes) return;
    if (!withPg) throw new Drift(`${SCRIPTS.node} needs the package pg. Add it, commit, and apply again.`);
    const DRIZZLE = pushes ? await generateMigrations(draft, config) : undefined;
    const constants = { MANIFEST_WITH_PG: `../${withPg.manifest}`, USERS: draft.users, DRIZZLE };
    createFile(draft, SCRIPTS.node, templateFile("migrate.mjs", constants));
  }
  const command = migrateCommand(draft);
  if (command)
    draft.notes.push(`Run \`${command}\` after every copy of the data, the cut-over's too, and at each deployment.`);
}

function migratesItself({ scan, imports }: Draft): boolean {
  const scripts = scan.stack.workspaces.flatMap((workspace) => Object.values(workspace.scripts));
  return scripts.some((line) => /drizzle-kit migrate/.test(line)) || !!imports.first(/^drizzle-orm\/.*\/migrator$/);
}

/** Gives what the script needs to tell an empty database, and to generate its tables. */
async function generateMigrations(draft: Draft, config: string): Promise<{ folder: string; tables: string[] }> {
  const { path, manifest } = workspaceOf(draft, config);
  const up = (file: string) => posix.relative(path, file);
  await rewrite(draft, config, (root) => {
    const [out, filter, schema] = ["out", "tablesFilter", "schema"].map((key) =>
      findNodes(root, "pair", new RegExp(`^${key}:`)).at(0),
    );
    const folder = `out: ${JSON.stringify(up("deploy/schema").replace(/^(?!\.)/, "./"))}`;
    // Otherwise a push would drop them.
    const ignored = `tablesFilter: [${OWN_TABLES.map((name) => `"!${name}"`).join(", ")}]`;
    const added = [...(out ? [] : [folder]), ...(filter ? [] : [ignored])];
    return [
      ...(out ? [replaceNode(out, folder)] : []),
      ...(schema ? [replaceNode(schema, [schema.text, ...added].join(",\n  "))] : []),
    ];
  });
  editManifest(draft, manifest, (edited) => {
    const scripts = { "db:generate": "drizzle-kit generate", "db:migrate": `node ${up(SCRIPTS.node)}` };
    edited.scripts = { ...edited.scripts, ...scripts, ...edited.scripts };
  });
  draft.notes.push(
    `Run the script db:generate of ${manifest} before you first change the schema, and again after each change, in place of a push. Set DATABASE_URL to anything for it, and commit what it writes.`,
  );
  return { folder: `../${path}`, tables: draft.scan.database.tables.map(({ name }) => name) };
}
