import { existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { execa } from "execa";
import { newFolder, PHASEGATE } from "../process.mjs";

const TARGET = 0.8;
/** Some repositories leave out .replit, and keep Replit's Vite plugins. */
const isFromReplit = (app) =>
  existsSync(join(app, ".replit")) ||
  (existsSync(join(app, "package.json")) && readFileSync(join(app, "package.json"), "utf8").includes('"@replit/'));
const isInstalled = (app) => ["node_modules", ".venv"].some((name) => existsSync(join(app, name)));

/** Takes each Replit checkout whose packages are installed from a plan to a rehearsal, with no edit. It runs their code. */
export async function corpus(dir) {
  const results = [];
  for (const name of readdirSync(dir).sort())
    if (isFromReplit(join(dir, name)) && isInstalled(join(dir, name)))
      results.push({ name, ...(await move(join(dir, name), newFolder())) });
  const started = results.filter(({ starts }) => starts);
  const sum = (key) => started.reduce((total, result) => total + Number(result[key]), 0);
  const share = (measure, part, whole) => [measure, `${part} of ${whole}`, "80%", whole > 0 && part / whole >= TARGET];
  return [
    ...results.map(({ name, outcome }) => [name, outcome, "stated", true]),
    share("apps that start and pass with no edit", sum("passed"), started.length),
    share("guarded routes with a signed-in success", sum("signedIn"), sum("guarded")),
  ];
}

/** Leaves the migrated app in `project`, which must be empty. Both sides use the checkout's packages. */
export async function move(checkout, project) {
  const env = { PATH: [join(checkout, ".venv/bin"), process.env.PATH].join(delimiter), MIGRATION_DIR: undefined };
  const run = execa({ cwd: project, env });
  const replit = async (...args) =>
    JSON.parse((await run(process.execPath, [PHASEGATE, "replit", ...args, "--json"], { reject: false })).stdout);
  await committedCopy(checkout, project);
  const packages = await execa({ cwd: checkout, lines: true })`find . -name node_modules -prune`;
  const install = packages.stdout.map((path) => `cp -al '${join(checkout, path)}' '${path}'`).join(" && ") || "none";

  let last;
  for (const args of [["plan", "web", "--deploy=standalone"], ["apply"], ["rehearse", `--set=install=${install}`]]) {
    last = await replit(...args);
    if (!last.ok) break;
  }
  const { ok, results = [], failures = [] } = last;
  const guarded = results.filter((result) => result.guarded);
  const signedIn = guarded.filter((result) => result.signed_in).length;
  const count = (verdict) => results.filter((result) => result.verdict === verdict).length;
  const failed = failures.map(({ field }) => field);
  // An app that only started has shown nothing.
  const passed = ok && count("same") > 0;
  const outcome = [
    passed ? "passed" : `failed${failed.length > 0 ? ` at ${failed.join(", ")}` : ""}`,
    ...["same", "different", "unchecked"].map((verdict) => `${count(verdict)} ${verdict}`),
    `signed in on ${signedIn} of ${guarded.length}`,
  ].join("; ");
  const starts = !failed.some((field) => /^(old_|schema$)/.test(field));
  return { starts, passed, guarded: guarded.length, signedIn, outcome, answer: last };
}

/** Copies a checkout without its packages, as a repository of one commit. */
export async function committedCopy(checkout, cwd = newFolder()) {
  await execa({ cwd, shell: true, env: { checkout } })(
    `tar -C "$checkout" -c --exclude=.git --exclude=node_modules --exclude=.venv . | tar -x && git init -q && git add -A &&
     git -c user.name=bench -c user.email=bench@localhost commit -qm Original`,
  );
  return cwd;
}
