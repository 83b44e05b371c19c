import { execaSync } from "execa";
import { expect, test } from "vitest";
import { BIN, handoff } from "../../cli.ts";
import { applyPatch, recipeBox, replace, takeFiles } from "../../replit/apps.ts";
import { drizzleSql, startPostgres } from "./tools.ts";

const database = await startPostgres();

test("the example goes from Replit through every phase, with a real install, build and rehearsal", () => {
  const project = recipeBox();
  // This machine's npm and its settings are needed, so only the record of trusted commands is moved.
  const phasegate = (args, env = {}) =>
    execaSync(process.execPath, [BIN, ...args], {
      cwd: project.dir,
      env: { XDG_STATE_HOME: project.at(".migration/state"), DATABASE_URL: undefined, ...env },
      reject: false,
    });
  const gates = ({ stdout }) => stdout.split("\n").filter((line) => /^(GATE_FAIL|HANDOFF_OK)/.test(line));
  const confirm = (...ids) =>
    expect(ids.map((id) => phasegate(["approve", id, "--reason", "I tried it"]).exitCode)).toEqual(ids.map(() => 0));

  // A lockfile as Replit writes it, which cannot be installed anywhere else.
  execaSync("npm", ["install", "--package-lock-only", "--no-audit", "--omit-lockfile-registry-resolved"], {
    cwd: project.dir,
  });
  project.write(
    "package-lock.json",
    JSON.stringify(
      project.read("package-lock.json"),
      (key, entry) => {
        const name = key.split("node_modules/").at(-1);
        if (name === key) return entry;
        return {
          ...entry,
          resolved: `http://package-firewall.replit.local/npm/${name}/-/${name.split("/").at(-1)}-${entry.version}.tgz`,
        };
      },
      2,
    ),
  );

  const first = phasegate(["run", "--defaults", "--set", "auth_strategy=oidc"]);
  expect([first.exitCode, gates(first).map((line) => line.split(" | ")[1])]).toEqual([
    3,
    ["phase=scan", "phase=clarify", "phase=plan"],
  ]);
  expect(project.read("@progress.json").done).toBe(0);

  takeFiles(applyPatch(project), "@web").remove(".replit");
  expect(project.text("package-lock.json")).not.toContain("replit");
  // The frozen install must accept the patched lockfile.
  execaSync("npm", ["ci", "--dry-run", "--no-audit"], { cwd: project.dir });
  project.write(
    "server/db.ts",
    `import { drizzle } from "drizzle-orm/node-postgres";
import pg from "pg";

export const db = drizzle(new pg.Pool({ connectionString: process.env.DATABASE_URL }));
`,
  );
  execaSync("npm", ["uninstall", "--package-lock-only", "--no-audit", "@neondatabase/serverless", "ws"], {
    cwd: project.dir,
  });
  execaSync("npm", ["install", "--package-lock-only", "--no-audit", "pg@8"], { cwd: project.dir });
  const auth = project.text("server/auth.ts");
  replace(
    project,
    "server/auth.ts",
    auth.slice(auth.indexOf("if (!process.env.REPLIT_DOMAINS)"), auth.indexOf("export function setupAuth")),
    `const origin = process.env.APP_URL;
const provider = () => oidc.discovery(new URL(process.env.OIDC_ISSUER), process.env.OIDC_CLIENT_ID, process.env.OIDC_CLIENT_SECRET);

`,
  );
  replace(project, "server/auth.ts", "import * as oidc", 'import { eq } from "drizzle-orm";\nimport * as oidc');
  const byAddress = `if (!tokens.claims().email_verified) return res.sendStatus(403);
    const [known] = await db.select().from(users).where(eq(users.email, email));
    if (!known) await db.insert(users).values({ id: sub, email });
    req.session.userId = known?.id ?? sub;`;
  project.write("server/auth.ts", project.text("server/auth.ts").replace(/await db\.insert.*= sub;/s, byAddress));

  const rows =
    "insert into users (id) values ('41'); insert into recipes (author_id, title, steps, is_public) values ('41', 'Soup', '{}', true);";
  const urls = {
    SOURCE_DATABASE_URL: database(drizzleSql(project.text("shared/schema.ts")) + rows),
    TARGET_DATABASE_URL: database(),
  };
  execaSync(process.execPath, [project.at("@web/scripts/copy-postgres.mjs"), "--apply"], { env: urls });
  expect(phasegate(["run"]).exitCode).toBe(3);
  confirm("web.login", "web.postgres", "web.variables", "web.roll-back", "web.cut-over");

  const second = phasegate(["run"]);
  expect([second.exitCode, gates(second).at(-1)]).toEqual([3, handoff("migrate", "progress.json", "copies/")]);
  // A new recipe is private, so no generated request can read one by its id.
  expect(phasegate(["step", "verify", "--set", "skip=/api/recipes/:id", "--set", "engine=none"]).exitCode).toBe(0);
  confirm("commands");
  const last = phasegate(["run"], { DATABASE_URL: urls.TARGET_DATABASE_URL, REPL_ID: "left-over" });
  expect([last.exitCode, gates(last).at(-1)], last.stdout).toEqual([0, handoff("verify", "verification.json")]);
  expect(last.stdout).toMatch(/0 different, 0 unchecked. A signed-in call succeeded on (\d+) of \1 guarded routes/);
  expect([project.read("@.phase-status.json").current_phase, project.has("node_modules")]).toEqual(["complete", false]);
  expect(JSON.stringify(project.snapshot())).not.toContain("planted");
});
