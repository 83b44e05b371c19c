import { join } from "node:path";
import { expect, test } from "vitest";
import { configs, pick, read, readProject, writeProject } from "./project.ts";

const edges = ({ resources }) =>
  resources.flatMap(({ address, references }) => references.map((each) => `${address} ${each.path} ${each.address}`));

test("count, for_each and dynamic expand, with Terraform's addresses", async () => {
  const main = `resource "a_b" "none" { count = 0 }
    resource "a_b" "off" {
      lifecycle { enabled = false }
    }
    resource "a_b" "two" {
      count = "2"
      n = count.index
      unset = null
      lifecycle { prevent_destroy = true }
    }
    resource "a_b" "keyed" {
      for_each = { "e\\"u" = [80, 443], __proto__ = [] }
      dynamic "rule" {
        for_each = each.value
        iterator = it
        content { port = "\${it.key}:\${it.value}" }
      }
    }`;
  expect(await configs(main)).toEqual({
    'a_b.keyed["__proto__"]': {},
    'a_b.keyed["e\\"u"]': { rule: [{ port: "0:80" }, { port: "1:443" }] },
    "a_b.two[0]": { n: 0 },
    "a_b.two[1]": { n: 1 },
  });
});

test("references reach the one instance, through locals, each.value, variables and outputs", async () => {
  const result = await read({
    "main.tf": `resource "x_net" "n" {
        for_each = toset(["eu", "us"])
        name = each.key
      }
      locals { names = { for key, net in x_net.n : key => net.name } }
      module "db" {
        source = "./db"
        for_each = local.names
        network = each.value
      }
      resource "x_app" "a" {
        host = "tcp:\${module.db["us"].host}"
        network = module.db["us"].network
        depends_on = [module.db["eu"]]
      }`,
    "db/main.tf": `variable "network" { type = string }
      resource "x_db" "d" {
        ip { network = var.network }
      }
      output "host" { value = x_db.d.ip[0].address }
      output "network" { value = x_db.d.ip[0].network }`,
  });
  expect(edges(result)).toEqual([
    'module.db["eu"].x_db.d ip.0.network x_net.n["eu"]',
    'module.db["us"].x_db.d ip.0.network x_net.n["us"]',
    'x_app.a host module.db["us"].x_db.d',
    'x_app.a network module.db["us"].x_db.d',
    'x_app.a depends_on module.db["eu"].x_db.d',
  ]);
  expect(pick(result, "config")["x_app.a"]).toEqual({ host: null, network: "us" });
  expect(result.resources[0]).toMatchObject({
    file: "db/main.tf",
    line: 2,
    type: "x_db",
    name: "d",
    source: "terraform",
  });
});

test("two modules may each use an output of the other", async () => {
  const call = (name, other) =>
    `module "${name}" {\nsource = "./m"\nname = "${name}"\npeer = module.${other}.name\n}\n`;
  const inner =
    'variable "name" {}\nvariable "peer" {}\nresource "a_b" "c" {\nname = var.name\npeer = var.peer\n}\noutput "name" { value = a_b.c.name }';
  expect(await configs({ "main.tf": call("a", "b") + call("b", "a"), "m/main.tf": inner })).toEqual({
    "module.a.a_b.c": { name: "a", peer: "b" },
    "module.b.a_b.c": { name: "b", peer: "a" },
  });
});

test("providers are inherited by modules, or passed under another name", async () => {
  const result = await read({
    "main.tf": `provider "x" {
        project = "p"
        region = "us"
      }
      provider "x" {
        alias = "eu"
        region = "eu"
      }
      resource "x_a" "aliased" { provider = x.eu }
      module "plain" { source = "./m" }
      module "moved" {
        source = "./m"
        providers = { x = x.eu }
      }`,
    "m/main.tf": 'resource "x_a" "b" {}',
  });
  expect(pick(result, "provider")).toEqual({
    "module.moved.x_a.b": { region: "eu" },
    "module.plain.x_a.b": { project: "p", region: "us" },
    "x_a.aliased": { region: "eu" },
  });
});

test("a module outside the project is read, and no path is absolute", async () => {
  const folder = writeProject({
    "prod/main.tf": 'module "m" { source = "../modules/m" }',
    "prod/size.txt": "big",
    "modules/m/main.tf":
      'resource "a_b" "c" {\npaths = [path.module, abspath(path.module)]\nsize = file("${path.cwd}/size.txt")\n}',
  });
  const result = await readProject(join(folder, "prod"));
  expect(pick(result, "config")).toEqual({
    "module.m.a_b.c": { paths: ["../modules/m", "../modules/m"], size: "big" },
  });
  expect(result.files).toEqual(["../modules/m/main.tf", "main.tf", "size.txt"]);
});

const remote = `\nmodule "db" {
    source = "org/db/x"
    tier = "small"
    undeclared = 1
  }
  resource "x_app" "a" { db = module.db.connection }`;
const adapter = () => 'variable "tier" {}\nresource "x_db" "stand_in" { tier = var.tier }';
const download = (Source) => ({
  ".terraform/modules/modules.json": { Modules: [{ Key: "db", Source, Dir: ".terraform/modules/db" }] },
  ".terraform/modules/db/main.tf": 'resource "x_db" "real" {}',
});

test("an adapter stands in for a remote module, at the place of the call", async () => {
  const result = await read(remote, { adapter });
  expect(result.resources[0]).toMatchObject({
    address: "module.db.x_db.stand_in",
    source: "adapter",
    file: "main.tf",
    line: 2,
    config: { tier: "small" },
  });
  expect(edges(result)).toEqual(["x_app.a db module.db.x_db.stand_in"]);
  expect([result.warnings, result.files]).toEqual([[], ["main.tf"]]);
  expect((await read(remote, { adapter: () => "" })).warnings).toEqual([]);
});

test.each([
  ["registry.terraform.io/org/db/x", "module.db.x_db.real"],
  ["registry.terraform.io/org/other/x", "module.db.x_db.stand_in"],
])("a download of %s gives %s", async (source, address) => {
  expect((await read({ "main.tf": remote, ...download(source) }, { adapter })).resources[0].address).toBe(address);
});

test("any other remote module is a warning that names it, without its credentials", async () => {
  const { warnings } = await read(
    'module "m" { source = "git::https://me:hunter2@example.com/m.git?sshkey=abc&ref=v1" }',
  );
  const message =
    'The resources of module "m" (git::https://example.com/m.git?ref=v1) are missing. Run `terraform init` to download it.';
  expect(warnings).toEqual([{ code: "module-not-read", file: "main.tf", line: 1, message }]);
});
