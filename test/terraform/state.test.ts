import { expect, test } from "vitest";
import { REDACTED } from "../../src/terraform/types.ts";
import { pick, read, refusal } from "./project.ts";

const state = (...resources) => ({ version: 4, terraform_version: "1.9.0", resources });
const block = (type, name, instances, more) => ({
  mode: "managed",
  type,
  name,
  instances: [instances].flat(),
  ...more,
});
const shown = (address, values, more) => ({
  address,
  mode: "managed",
  type: address.split(".").at(-2),
  name: address.split(".").at(-1),
  values,
  ...more,
});
const show = (...resources) => ({ format_version: "1.0", values: { root_module: { resources } } });
const codes = ({ warnings }) => warnings.map(({ code }) => code).sort();

test("what PowerShell saves from terraform show, in UTF-16, is read", async () => {
  const text = JSON.stringify(show(shown("x_vm.v", { size: "large" })));
  expect(pick(await read({ "show.json": Buffer.from(`\uFEFF${text}`, "utf16le") }), "config")).toEqual({
    "x_vm.v": { size: "large" },
  });
});

test("state replaces a block's instances, and keeps the code's place and references", async () => {
  const result = await read({
    "main.tf": `variable "n" {}
      resource "x_net" "n" {}
      resource "x_vm" "v" {
        count = var.n
        size = "small"
        network = x_net.n.id
      }
      resource "x_new" "n" {}`,
    "terraform.tfstate": state(
      block("x_net", "n", { attributes: {} }),
      block(
        "x_vm",
        "v",
        [0, 1].map((index_key) => ({ index_key, attributes: { size: "big", unset: null } })),
      ),
      block("x_old", "o", [{ attributes: {} }, { deposed: "0a", attributes: { old: true } }]),
      block("x_image", "i", { attributes: {} }, { mode: "data" }),
    ),
  });
  expect(pick(result, "source")).toEqual({
    "x_net.n": "state",
    "x_new.n": "terraform",
    "x_old.o": "state",
    "x_vm.v[0]": "state",
    "x_vm.v[1]": "state",
  });
  expect(result.resources.at(-1)).toMatchObject({
    file: "main.tf",
    line: 3,
    unknowns: [],
    references: [{ path: "network", address: "x_net.n" }],
  });
  expect([pick(result, "config")["x_vm.v[1]"], pick(result, "config")["x_old.o"]]).toEqual([{ size: "big" }, {}]);
  expect(codes(result)).toEqual(["source-only", "state-only"]);
  expect(result.files).toEqual(["main.tf", "terraform.tfstate"]);
});

test("a state alone gives lines, and references from ids, names and dependencies", async () => {
  const result = await read({
    "terraform.tfstate": state(
      block("x_net", "n", { attributes: { id: "nets/n" } }),
      block(
        "x_db",
        "d",
        ["a", "b"].map((name) => ({ index_key: name, attributes: { name } })),
        { module: "module.m[0]" },
      ),
      block("x_api", "a", { attributes: {} }),
      block("x_vm", "v", {
        attributes: { nic: [{ net: "nets/n" }], db: "b" },
        dependencies: ["x_net.n", "module.m.x_db.d", "x_api.a"],
      }),
    ),
  });
  expect(pick(result, "references")["x_vm.v"]).toEqual([
    { path: "nic.0.net", address: "x_net.n" },
    { path: "db", address: 'module.m[0].x_db.d["b"]' },
    { path: "depends_on", address: "x_api.a" },
  ]);
  expect([pick(result, "line")["x_net.n"], result.warnings]).toEqual([10, []]);
});

test("a plan wins over state, drops what it deletes, and falls back on the code for what it does not know", async () => {
  const result = await read({
    "main.tf": 'variable "u" {}\nresource "x_db" "d" {\ntier = "code"\nzone = "a"\ndisk = var.u\n}',
    "terraform.tfstate": state(
      block("x_db", "d", { attributes: { tier: "state" } }),
      block("x_vm", "gone", { attributes: {} }),
    ),
    "anything.json": {
      format_version: "1.2",
      planned_values: { root_module: { resources: [shown("x_db.d", { tier: "plan" })] } },
      resource_changes: [
        {
          address: "x_db.d",
          mode: "managed",
          change: { actions: ["delete", "create"], after_unknown: { id: true, zone: true, disk: true } },
        },
        { address: "x_vm.gone", mode: "managed", change: { actions: ["delete"] } },
      ],
    },
    "package.json": { name: "not a plan" },
  });
  expect(pick(result, "config")).toEqual({ "x_db.d": { tier: "plan", zone: "a", disk: null } });
  expect(result.resources[0]).toMatchObject({ source: "plan", unknowns: [{ path: "disk", variables: ["var.u"] }] });
});

test("a resource that the code has moved or an adapter has guessed is counted once", async () => {
  const result = await read(
    {
      "main.tf": `resource "x_vm" "new" {}
        moved {
          from = x_vm.old
          to = x_vm.new
        }
        module "db" { source = "org/db/x" }
        module "unread" { source = "org/other/x" }`,
      "terraform.tfstate": state(
        block("x_vm", "old", { attributes: {} }),
        block("x_db", "real", { attributes: {} }, { module: "module.db" }),
        block("x_y", "z", { attributes: {} }, { module: "module.unread" }),
      ),
    },
    { adapter: (source) => (source === "org/db/x" ? 'resource "x_db" "guess" {}' : undefined) },
  );
  expect(pick(result, "source")).toEqual({
    "module.db.x_db.real": "state",
    "module.unread.x_y.z": "state",
    "x_vm.new": "state",
  });
  expect(result.warnings).toEqual([]);
});

test("secrets in state are redacted: marked, generated, copied, or secret in the code", async () => {
  const result = await read({
    "main.tf": 'locals { token = "abc" }\nresource "x_app" "a" { short = local.token }',
    "terraform.tfstate": state(
      block("random_password", "p", { attributes: { result: "hunter2hunter2", length: 14 } }),
      block("x_app", "a", {
        attributes: { name: "a", short: "abc", note: "use hunter2hunter2", pins: ["1", "2"] },
        sensitive_attributes: [
          [
            { type: "get_attr", value: "pins" },
            { type: "index", value: { value: 1, type: "number" } },
          ],
        ],
      }),
    ),
  });
  expect(pick(result, "config")).toEqual({
    "random_password.p": { result: REDACTED, length: 14 },
    "x_app.a": { name: "a", short: REDACTED, note: REDACTED, pins: ["1", REDACTED] },
  });
  const marked = await read({
    "s.json": show(shown("x_a.b", { a: [{ b: "1", c: "2" }] }, { sensitive_values: { a: [{ b: true }] } })),
  });
  expect(pick(marked, "config")).toEqual({ "x_a.b": { a: [{ b: REDACTED, c: "2" }] } });
});

test("backups, empty states and other workspaces are not read, unless named", async () => {
  const other = state(block("x_vm", "v", { attributes: {} }));
  const workspace = "terraform.tfstate.d/prod/terraform.tfstate";
  const files = {
    "terraform.tfstate": "",
    "terraform.tfstate.backup": other,
    ".terraform/terraform.tfstate": other,
    [workspace]: other,
  };
  const [found, named] = [await read(files), await read(files, { stateFiles: [workspace] })];
  expect([found.resources, codes(found)]).toEqual([[], ["state-not-read"]]);
  expect([pick(named, "file"), codes(named)]).toEqual([{ "x_vm.v": workspace }, []]);
});

test.each([
  [
    { "a.json": show(shown("x_a.b", {})), "b.json": show(shown("x_a.b", {})) },
    "b.json:1: Both this file and a.json hold a state. Leave one out with --exclude.",
  ],
  [
    { "terraform.tfstate": '{\n"version": 4,\n"password": "hunt' },
    "terraform.tfstate:3: Syntax error: the file is not valid JSON.",
  ],
  [
    { "terraform.tfstate": { version: 4, resources: [1] } },
    "terraform.tfstate:1: The resources are not a list of objects, as Terraform writes them.",
  ],
  [
    { "terraform.tfstate": { version: 3, lineage: "a" } },
    "terraform.tfstate:1: The state has format version 3; only version 4 (Terraform 0.12 and later) is read.",
  ],
  [
    { "terraform.tfstate": { encrypted_data: "a" } },
    "terraform.tfstate:1: The state is encrypted. Save the output of `terraform show -json` and exclude this file.",
  ],
  [
    { "plan.json": `[command]terraform show -json\n${JSON.stringify(show())}` },
    "plan.json:2: Syntax error: the file is not valid JSON.",
  ],
  [
    { "terraform.tfstate": state(block("x_a", "b", {}, { mode: "" })) },
    'terraform.tfstate:5: The mode of the resource is neither "managed" nor "data".',
  ],
])("a state that cannot be used is refused (%#)", async (files, message) => {
  expect(await refusal(files)).toBe(message);
});

test("a state takes the probes that it lacks from the code, and when tainted, all that it has empty", async () => {
  const attributes = { size: "large", timeout: 0, ports: [], liveness_probe: [] };
  const code =
    'resource "x_vm" "v" {\nsize = "small"\ntimeout = 9\nports {\nport = 80\n}\nliveness_probe {\npath = "/up"\n}\n}';
  const configOf = async (status) =>
    pick(
      await read({ "main.tf": code, "terraform.tfstate": state(block("x_vm", "v", { attributes, status })) }),
      "config",
    )["x_vm.v"];
  const liveness_probe = [{ path: "/up" }];
  expect(await configOf()).toEqual({ ...attributes, liveness_probe });
  expect(await configOf("tainted")).toEqual({ size: "large", timeout: 9, ports: [{ port: 80 }], liveness_probe });
});
