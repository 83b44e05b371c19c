import { git } from "../../../project/git.ts";
import { isX64Only, X64_ONLY } from "../files/container.ts";
import { envExample } from "../files/env-example.ts";
import { hostFiles } from "../files/host-files.ts";
import { functionEntry } from "../files/serverless.ts";
import { trackedSecrets } from "../files/tracked-secrets.ts";
import { judgeHosts } from "../hosting.ts";
import { createFile, type Draft, Drift, readDraft } from "./draft.ts";
import { migrateCommand } from "./migration.ts";
import { prepareWorker } from "./worker.ts";

const REPLIT_CONFIG = /(^|\/)(\.replit|replit\.nix|\.replit-artifact\/artifact\.toml)$/;
const NAMED = /^[ \t#]*(?:export +)?(\w+)[ \t]*=/;

export function addHostFiles(draft: Draft): void {
  const { scan, project, wanted } = draft;
  const migrate = migrateCommand(draft);
  const dockerfile = wanted.target === "standalone" ? readDraft(draft, "Dockerfile") : undefined;
  if (migrate && dockerfile?.includes(migrate)) return;
  const obstacle = judgeHosts(scan)
    .find(({ target }) => target === wanted.target)
    ?.obstacles.find(({ need }) => need === "express_4");
  if (obstacle) throw new Drift(`${obstacle.limit} ${obstacle.instead}`);
  if (wanted.target === "cloudflare" && functionEntry(scan, wanted.target)) prepareWorker(draft);
  for (const [file, text] of Object.entries(hostFiles(scan, project, wanted.target, migrate)))
    if (file === ".dockerignore") appendLines(draft, file, text.split("\n"));
    else createFile(draft, file, text);
  if (wanted.target === "standalone" && isX64Only(scan)) draft.notes.push(X64_ONLY);
}

/** The user's own example keeps its lines, and gains the names that it lacks. */
export async function addEnvExample(draft: Draft): Promise<void> {
  const lines = envExample(draft.scan, draft.wanted, draft.variables).split("\n");
  const own = readDraft(draft, ".env.example")?.split("\n");
  const named = new Set(own?.map((line) => NAMED.exec(line)?.[1]));
  const isNew = (line: string) => NAMED.test(line) && !named.has(NAMED.exec(line)?.[1]);
  if (own) appendLines(draft, ".env.example", lines.filter(isNew));
  else createFile(draft, ".env.example", lines.join("\n"));
  if (!/^\/?\.env\*?\s*$/m.test(readDraft(draft, ".gitignore") ?? "")) appendLines(draft, ".gitignore", [".env"]);
  draft.notes.push(...(await trackedSecrets(draft.project)));
}

/** Only what git can bring back, and not a file that holds values which the new host needs. */
export async function removeReplitConfig(draft: Draft): Promise<void> {
  const holdsValues = draft.scan.replit.env_names.some((name) => name !== "PORT");
  const tracked = (await git(draft.project, ["ls-files", "-z"])).stdout.split("\0");
  for (const file of tracked.filter((one) => REPLIT_CONFIG.test(one)))
    if (!(holdsValues && file.endsWith(".replit")) && readDraft(draft, file) !== undefined)
      draft.written.set(file, null);
}

function appendLines(draft: Draft, file: string, lines: string[]): void {
  const text = readDraft(draft, file);
  const present = new Set(text?.split(/\r?\n/));
  const added = lines.flatMap((line) => (line && !present.has(line) ? [`${line}\n`] : [])).join("");
  if (text === undefined) createFile(draft, file, added);
  else if (added) draft.written.set(file, text.replace(/(?<=[^\n])$/, "\n") + added);
}
