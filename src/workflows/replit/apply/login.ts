import { callbackOf } from "../paths.ts";
import { addVariables, type Draft, Drift, readDraft } from "./draft.ts";
import { replaceFlaskLogin } from "./flask-login.ts";
import { addMigration } from "./migration.ts";
import { replaceOpenIdLogin } from "./openid-login.ts";
import { replacePassportLogin } from "./passport-login.ts";
import { findNodes, variableReads, withTree } from "./rewrite.ts";

export async function replaceLogin(draft: Draft, files: string[]): Promise<void> {
  const { auth_strategy } = draft.wanted;
  if (!auth_strategy) return;
  if (auth_strategy !== "oidc")
    throw new Drift(`Only the strategy oidc is written for you, and the plan has ${auth_strategy}.`);
  if (draft.scan.auth.form === "headers")
    throw new Drift("The app reads Replit's X-Replit-User headers, and has no OpenID Connect code to point elsewhere.");
  const python = files.find((file) => file.endsWith(".py"));
  const passport = files.find((file) => readDraft(draft, file)?.includes("openid-client/passport"));
  if (python) await replaceFlaskLogin(draft, python);
  else if (passport) await replacePassportLogin(draft, passport);
  else await replaceOpenIdLogin(draft, files);
  for (const file of files) await refuseLeftovers(draft, file);
  addMigration(draft, "user-identities");
  addVariables(draft, ["OIDC_ISSUER", "OIDC_CLIENT_ID", "OIDC_CLIENT_SECRET", ...(python ? [] : ["APP_URL"])]);
  const blueprint = /oidc_login\.Blueprint\(["'](\w+)/.exec((python && readDraft(draft, python)) ?? "")?.[1];
  const callback = callbackOf(draft.scan, blueprint);
  draft.notes.push(
    `Register the app with an OpenID Connect provider${callback ? `, with the callback ${callback}` : ""}.`,
  );
}

/** Off Replit these variables are unset, and code that tests them may then let everyone in. */
function refuseLeftovers(draft: Draft, file: string): Promise<void> {
  return withTree(file, readDraft(draft, file) ?? "", (root) => {
    const left =
      variableReads(root, /^(REPL_ID|ISSUER_URL)$/)[0]?.name ??
      (findNodes(root, ["string", "template_string"], /replit\.com\/|x-replit-user/i)[0] && "Replit's login");
    if (left) throw new Drift(`${file} has a use of ${left} that Replit's template lacks.`);
  });
}
