import { expect, test } from "vitest";
import { workflow } from "../../../src/generated/gcp/workflow.ts";
import { estimated } from "../in-memory.ts";
import { project, resource, service } from "../projects.ts";
import { hcl, IMAGE } from "./connected.ts";
import { filesOf, stackOf } from "./in-memory-terraform.ts";

const app = (name, env) => service(name, {}, { containers: [{ image: IMAGE, env }] });
const withMode = (value) => app("web", [{ name: "MODE", value }]);
const WORD = withMode("swordfish");
const INPUT = `variable "mode" {}\n${withMode("=var.mode")}`;
const IGNORED = { ".gitignore": "*.tfvars\nlocal.*\n" };
const state = (type, attributes, more = {}) => ({
  "terraform.tfstate": { version: 4, resources: [{ type, name: "old", instances: [{ attributes, ...more }] }] },
});

async function generated(files) {
  const run = await estimated(files, { target_region: "us-east-1" });
  const { variables, byHand } = stackOf(run).finish();
  const text = Object.values(filesOf(run)).join("\n");
  const asked = variables.map(({ name }) => name).filter((name) => !name.endsWith("_domain"));
  return { asked, text, all: JSON.stringify([run.read("@gcp-resource-inventory.json"), text, byHand]) };
}

test("a word in committed code is kept", async () => {
  const { asked, text } = await generated({ "main.tf": INPUT, "terraform.tfvars": 'mode = "swordfish"' });
  expect([asked, text]).toEqual([[], expect.stringMatching(/MODE += "swordfish"/)]);
});

test.each([
  ["a sensitive variable", `variable "x" {\ndefault = "swordfish"\nsensitive = true\n}\n${WORD}`],
  ["a sensitive output", `output "x" {\nvalue = "swordfish"\nsensitive = true\n}\n${WORD}`],
  ["a secret's version", WORD + resource("secret_manager_secret_version", "v", { secret_data: "swordfish" })],
  ["a user's password", withMode("app/swordfish") + resource("sql_user", "u", { password: "swordfish" })],
  ["a provider's token", `provider "google" { access_token = "swordfish" }\n${WORD}`],
  ["a peer's key", WORD + resource("compute_router_peer", "p", { md5_authentication_key: [{ key: "swordfish" }] })],
  ["another variable", WORD + app("api", [{ name: "DB_URL", value: "postgres://app:swordfish@db/app" }])],
  ["a .env file", WORD, { ".env": "API_TOKEN=swordfish" }],
  ["a generated password", WORD, state("random_password", { result: "swordfish" })],
  [
    "a state's sensitive attribute",
    WORD,
    state("other_thing", { note: "swordfish" }, { sensitive_attributes: [[{ type: "get_attr", value: "note" }]] }),
  ],
])("a word that is also %s is a reference to a secret", async (_, source, files = {}) => {
  const { asked, all } = await generated({ "main.tf": source, ...files });
  expect([asked.includes("web_secret_arns"), all.includes("swordfish")]).toEqual([true, false]);
});

test.each([
  ["git-ignored tfvars", { "main.tf": INPUT, "terraform.tfvars": 'mode = "swordfish"' }],
  ["git-ignored code", { "main.tf": withMode("=upper(local.a)"), "local.tf": 'locals { a = "swordfish" }' }],
  [
    "a git-ignored file",
    { "main.tf": withMode('=jsondecode(file("local.json")).a'), "local.json": { a: "swordfish" } },
  ],
  [
    "a state",
    state("google_cloud_run_v2_service", {
      name: "old",
      template: [{ containers: [{ image: IMAGE, env: [{ name: "MODE", value: "swordfish", value_source: [] }] }] }],
    }),
  ],
])("a word from %s is asked for", async (_, files) => {
  const { asked, all } = await generated({ ...IGNORED, ...files });
  expect([asked.join(), /swordfish/i.test(all)]).toEqual([expect.stringMatching(/^\w+_environment$/), false]);
});

test("a resource's name from git-ignored tfvars still names that resource", async () => {
  const bucket = resource("storage_bucket", "files", { name: `=${hcl("{var.mode}-files")}`, location: "US" });
  const { asked, text } = await generated({
    ...IGNORED,
    "main.tf": `variable "mode" {}\n${bucket}${withMode("=google_storage_bucket.files.name")}`,
    "terraform.tfvars": 'mode = "shop"',
  });
  expect([asked, text]).toEqual([[], expect.stringMatching(/MODE += aws_s3_bucket\.\w+\.bucket/)]);
});

test("a value that several workloads share is asked for once, and each may read only its own", async () => {
  const fetched = (name, secret) => ({ name, value_source: [{ secret_key_ref: [{ secret: `=${hcl(secret)}` }] }] });
  const env = (own) => [
    { name: "DB_PASSWORD", value: "=var.db_password" },
    { name: "API_TOKEN", value: `=var.tokens.${own}` },
    { name: "ARCHIVE", value: `=${hcl("{var.stage}-archive")}` },
    fetched("MAIL", "{upper(var.stage)}_MAIL"),
    fetched("OWN", `{upper(var.stage)}_${own}`),
  ];
  const inputs = ["db_password", "tokens", "stage"].map((name) => `variable "${name}" {}\n`).join("");
  const { asked, text } = await generated({ "main.tf": inputs + app("api", env("a")) + app("web", env("b")) });
  expect(asked.sort()).toEqual([
    "api_secret_arns",
    "archive_setting",
    "db_password_secret_arn",
    "mail_secret_arn",
    "web_secret_arns",
  ]);
  expect(text.match(/Resource += \[var.db_password_secret_arn, var.mail_secret_arn\]/g)).toHaveLength(2);
});

test("a word that the code uses as a secret is a reference, in every variable that holds it", async () => {
  const { asked, all } = await generated({
    "main.tf": WORD + app("api", [{ name: "COPY", value: "swordfish" }]),
    "config.js": "export const login = process.env.MODE;",
    "db.js": 'import { login } from "./config.js";\nnew Pool({ user: "app", password: login });',
  });
  expect([asked, all.includes("swordfish")]).toEqual([["api_secret_arns", "web_secret_arns"], false]);
});

test.each([
  ["swordfish", "…"],
  ["sword:1234@fish", "…"],
  ["gs://files/swordfish?a=1", "gs://files/…?…=…"],
  ["files", "files"],
])("the inventory has %s as %s", async (value, outline) => {
  const run = await estimated({ "main.tf": withMode(value) + resource("storage_bucket", "files", { name: "files" }) });
  expect(run.read("@gcp-resource-inventory.json").resources.flatMap(({ settings = [] }) => settings)).toMatchObject([
    { name: "MODE", parts: [outline] },
  ]);
});

test("generate stops when the source of a value is gone", async () => {
  const context = (await estimated({ "main.tf": WORD })).copy().context({ original: async () => undefined });
  await expect(workflow.code.steps.generate(context)).rejects.toThrow(/MODE is read from the source/);
});

test("a setting that looks like a placeholder is the source's own, and passes the policy", async () => {
  const run = project({ "main.tf": withMode("TODO") }).must("run --defaults --until generate");
  expect(run.text("@terraform/containers.tf")).toContain('"TODO"');
}, 60_000);
