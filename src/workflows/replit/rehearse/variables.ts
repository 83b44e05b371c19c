import { homedir } from "node:os";
import { join } from "node:path";
import table from "../../../../design-refs/replit/rehearsal.yaml";
import { REPLIT_DB_URL } from "../../../parity/services/replit-db.ts";
import { REPLIT_BUCKET } from "../../../parity/services/replit-storage.ts";
import { readText } from "../../../project/text.ts";
import { isFile } from "../../../project/walk.ts";
import { ownVariables } from "../app.ts";
import type { ScanReport } from "../artifacts.ts";
import { ACCOUNT_VARIABLES } from "../own-login.ts";

export type Side = "old" | "new";
export type Env = Record<string, string>;

export const APP_HOST = "app.rehearsal.test";
export const S3_ORIGIN = "https://s3.rehearsal.test";
export const ISSUERS = { old: "https://replit.com/oidc", new: "https://login.rehearsal.test/oidc" };
/** The callbacks that the new provider takes: the app's own address, or the placeholder for one in a variable. */
export const CALLBACKS = /^https:\/\/(app|service)\.rehearsal\.test\//;
/** Where a container's proxy is. On Linux this is loopback too, and no server trusts it by default. */
export const PROXY_ADDRESS = "127.0.0.2";
/** Every secret has this value, on both sides. */
export const PLACEHOLDER_SECRET = "rehearsal-placeholder-that-opens-nothing-elsewhere";
/** The name is an address, since a form may ask for either. The hash is bcrypt's, of the password. */
const ACCOUNT = {
  name: "admin@rehearsal.test",
  password: PLACEHOLDER_SECRET,
  hash: "$2b$04$.eEwxmFCRiIKVqY/i8n50u3FJLMmn1oWX9maQOze8GfMEP0uTjPkG",
};
export const LOGIN_VARIABLE = /OIDC|ISSUER|OAUTH|CLIENT_(ID|SECRET)|CLERK|^AUTH0?_/;

const { replit, mocks, placeholders } = table as Record<"replit" | "mocks" | "placeholders", Env>;
const LIVE_ADDRESS = /:\/\/[^\s/:]{1,100}:[^\s/]{1,200}@(?!localhost|127\.)/;
/** What any program needs to be found. */
const MACHINE =
  /^(PATH|HOME|USER|LANG|LC_\w+|TMPDIR|XDG_\w+|SSL_CERT_\w+|NODE_EXTRA_CA_CERTS|DEVELOPER_DIR|PYENV_\w+)$/;
const REGISTRIES = /^(npm_config_|pnpm_|yarn_|corepack_|pip_|uv_|poetry_)|^(https?|no)_proxy$/i;
const QUIET = { CI: "true", NEXT_TELEMETRY_DISABLED: "1", DO_NOT_TRACK: "1" };

/** All that is taken from the user's shell. Only an install or a build may reach a registry. */
export function machineVariables(withRegistries = false): Env {
  const isWanted = (name: string) => MACHINE.test(name) || (withRegistries && REGISTRIES.test(name));
  const kept = Object.entries(process.env).filter(([name, value]) => value && isWanted(name));
  return { ...(Object.fromEntries(kept) as Env), ...QUIET };
}

/** The public registries, and those that the shell or an .npmrc names. */
export function registryHosts(project: string): string[] {
  const files = [project, homedir()].map((folder) => join(folder, ".npmrc")).filter(isFile);
  const settings = [...Object.entries(machineVariables(true)).map((pair) => pair.join("=")), ...files.map(readText)];
  const named = settings
    .join("\n")
    .matchAll(/^[^=\n]*(?:registry|index)[^=\n]*=\W*https?:\/\/(?:[^/\s]*@)?([\w.-]+)/gim);
  return [...(table as { registries: string[] }).registries, ...[...named].map(([, host = ""]) => host)];
}

/** The app's variables, each of which leads to a mock or nowhere. One with a harmless fallback is left unset. */
export function appVariables(
  side: Side,
  folder: string,
  scan: ScanReport,
  database = "postgresql://none@localhost:1/none",
): Env {
  const words: Env = {
    host: APP_HOST,
    issuer: ISSUERS[side],
    s3: S3_ORIGIN,
    secret: PLACEHOLDER_SECRET,
    bucket: REPLIT_BUCKET,
    kv: REPLIT_DB_URL,
    database,
  };
  const rowFor = (rows: Env, name: string) =>
    Object.entries(rows).find(([pattern]) => new RegExp(pattern).test(name))?.[1];
  // An address with a password, written in the code as the fallback, is likely production's.
  const fallsBackToLive = (name: string, file: string) =>
    /UR[LI]/.test(name) && isFile(join(folder, file)) && LIVE_ADDRESS.test(readText(join(folder, file)));
  const own = ownVariables(scan).flatMap(({ name, has_default, file }) => {
    const needsOne = !has_default || fallsBackToLive(name, file);
    const value = accountValue(name) ?? rowFor(mocks, name) ?? (needsOne ? rowFor(placeholders, name) : undefined);
    return value ? [[name, value] as const] : [];
  });
  const { hostname, port, username, password, pathname } = new URL(database);
  const libpq = {
    PGHOST: hostname,
    PGPORT: port,
    PGUSER: username,
    PGPASSWORD: password,
    PGDATABASE: pathname.slice(1),
  };
  // Libraries read these themselves, so a scan may not have seen them.
  const implied = { AWS_ACCESS_KEY_ID: "{secret}", AWS_SECRET_ACCESS_KEY: "{secret}", DATABASE_URL: "{database}" };
  const all = { ...implied, ...Object.fromEntries(own), ...libpq, ...(side === "old" && replit) };
  return Object.fromEntries(
    Object.entries(all).map(([name, value]) => [name, value.replace(/\{(\w+)\}/g, (_, word) => words[word] ?? "")]),
  );
}

function accountValue(variable: string): string | undefined {
  const part = (["name", "password", "hash"] as const).find((one) => ACCOUNT_VARIABLES[one].test(variable));
  return part && ACCOUNT[part];
}
