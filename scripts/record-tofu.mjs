// Records what OpenTofu answers for each expression in the fixture, for test/terraform/expressions.test.ts.
// Usage: node scripts/record-tofu.mjs [path to tofu]
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execaSync } from "execa";

const tofu = process.argv[2] ?? "tofu";
const fixture = fileURLToPath(new URL("../test/fixtures/terraform/console/", import.meta.url));
const cwd = mkdtempSync(join(tmpdir(), "record-tofu-"));
const options = { cwd, env: { CHECKPOINT_DISABLE: "1", TF_CLI_CONFIG_FILE: join(cwd, "empty.tfrc") } };

try {
  cpSync(fixture, cwd, { recursive: true });
  writeFileSync(options.env.TF_CLI_CONFIG_FILE, "");
  const version = JSON.parse(execaSync(tofu, ["version", "-json"], options).stdout).terraform_version;
  const answers = readFileSync(join(fixture, "expressions.txt"), "utf8")
    .split("\n")
    .filter((line) => line !== "" && !line.startsWith("#"))
    .map((line) => ask(line.replaceAll("⏎", "\n")));
  const rows = answers.map((answer) => `    ${JSON.stringify(answer)}`).join(",\n");
  writeFileSync(join(fixture, "answers.json"), `{\n  "opentofu": "${version}",\n  "answers": [\n${rows}\n  ]\n}\n`);
  console.log(`Recorded ${answers.length} answers, ${answers.filter((answer) => answer.fails).length} of them errors.`);
} finally {
  rmSync(cwd, { recursive: true });
}

// The console reads one line at a time, so the expression goes in a local. Base64 gets the answer past its quoting.
function ask(expression) {
  writeFileSync(join(cwd, "question.tf"), `locals {\n  answer = ${expression}\n}\n`);
  const input = "base64encode(jsonencode(local.answer))";
  const { stdout, stderr, failed } = execaSync(tofu, ["console", "-no-color"], { ...options, input, reject: false });
  const encoded = /^"([\w+/=]+)"$/m.exec(stdout)?.[1];
  if (encoded && !failed) return { expression, value: JSON.parse(Buffer.from(encoded, "base64").toString()) };
  const fails = /Error: (.*)/.exec(stderr + stdout)?.[1];
  if (!fails) throw new Error(`No answer for ${expression}: ${stdout}${stderr}`);
  return { expression, fails };
}
