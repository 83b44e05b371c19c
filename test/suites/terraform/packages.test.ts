import { utimesSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { expect, test } from "vitest";
import { project, resource } from "../../gcp/projects.ts";

const PATH = `${join(process.env.PHASEGATE_TERRAFORM_TOOLS, "bin")}:${process.env.PATH}`;

test("each function's zip has its handler and dependencies, and no secret", () => {
  const run = project({
    "main.tf": [
      resource("cloudfunctions_function", "hook", { name: "hook", runtime: "nodejs20", entry_point: "onHook" }),
      resource("storage_bucket_object", "zip", { name: "a.zip", source: "mail/built.zip" }),
      resource("cloudfunctions_function", "mail", {
        ...{ name: "mail", runtime: "python311", entry_point: "send" },
        source_archive_object: "=google_storage_bucket_object.zip.name",
      }),
    ].join("\n"),
    "hook/package.json": { main: "app.js", dependencies: { word: "file:word" } },
    "hook/word/package.json": { name: "word", version: "1.0.0" },
    "hook/word/index.js": 'module.exports = "hooked";',
    "hook/app.js": 'exports.onHook = () => require("word");',
    "hook/.env": "TOKEN=secret",
    "mail/src/main.py": "import json\nfrom shared import WORD\ndef send(): return WORD",
    "shared.py": 'WORD = "sent"',
  }).must("run --defaults --until generate");
  const shell = (line) => execaSync("bash", ["-c", line], { cwd: run.dir, env: { PATH }, reject: false });
  const build = () => shell(`bash '${run.at("@scripts/package-functions.sh")}' --execute`);
  const unpack = (name) => `unzip -q '${run.at(`@packages/${name}.zip`)}' -d out-${name} && cd out-${name}`;

  expect(build()).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("main.py imports shared") });
  expect(shell(`${unpack("hook")} && test ! -e .env && node -p 'require("./app").onHook()'`).stdout).toBe("hooked");

  shell("zip -qj mail/built.zip mail/src/main.py shared.py");
  utimesSync(run.at("mail/src/main.py"), 1, 1);
  expect(build().exitCode).toBe(0);
  expect(shell(`${unpack("mail")} && python3 -c 'import main; print(main.send())'`).stdout).toBe("sent");
}, 120_000);
