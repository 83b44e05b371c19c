import { expect, test } from "vitest";
import { pick, read } from "./project.ts";

const around = (expression) => `variable "u" {}
  variable "v" {}
  locals { part = { known = 1, open = var.u } }
  resource "x_y" "z" { name = "z" }
  resource "a_b" "c" { x = ${expression} }`;

test.each([
  "var.u + 1",
  '"a-${var.u}"',
  "var.u.a[0]",
  "var.u[*].a",
  "{ a = 1 }[var.u]",
  "var.u ? 1 : 2",
  "var.u == null",
  "true && var.u",
  "var.u || false",
  "try(var.u.a, 1)",
  "try([var.u.a], [])",
  "can(var.u.a)",
  'lookup(var.u, "a", 1)',
  "lookup({ a = 1 }, var.u, 2)",
  "merge({ a = 1 }, var.u).a",
  "coalesce(null, var.u, 1)",
  "coalescelist(var.u, [1])",
  "length(compact([var.u]))",
  "length(flatten([var.u]))",
  'length(toset([var.u, "a"]))',
  'length(distinct([var.u, "a"]))',
  "length([for x in [1] : x if var.u])",
  "length({ (var.u) = 1 })",
  'contains(["a", var.u], "b")',
  "alltrue([true, var.u])",
  "jsonencode(local.part)",
  "max(var.u...)",
  '"%{ for x in var.u }a%{ endfor }"',
])("%s is unknown and names its variable", async (expression) => {
  const [{ config, unknowns }] = (await read(around(expression))).resources;
  expect({ config, unknowns }).toEqual({
    config: { x: null },
    unknowns: [{ path: "x", variables: ["var.u"], reason: "var.u has no value" }],
  });
});

test.each([
  ["local.part.known", 1],
  ["try(local.part, {}).known", 1],
  ['lookup(local.part, "known", 2)', 1],
  ['lookup(local.part, "absent", 2)', 2],
  ["merge(local.part, { b = 2 }).known", 1],
  ["keys(local.part)", ["known", "open"]],
  ["length([var.u, var.v])", 2],
  ["coalesce(1, var.u)", 1],
  ["var.u && false", false],
  ["true || var.u", true],
  ["var.u ? 2 : 2", 2],
  ["true ? 1 : var.u", 1],
  ['contains([var.u, "a"], "a")', true],
  ["x_y.z.id != null", true],
  ['"a-${var.u}" == ""', false],
])("%s is known in spite of an unknown", async (expression, value) => {
  const [{ config, unknowns }] = (await read(around(expression))).resources;
  expect({ config, unknowns }).toEqual({ config: { x: value }, unknowns: [] });
});

test.each([
  ["x_y.z.id", []],
  ["var.v ? var.u : 1", [["x", "var.u,var.v", "var.v has no value"]]],
  ["[local.part]", [["x.0.open", "var.u", "var.u has no value"]]],
  ['"a:${x_y.z.email}"', [["x", "", "it is known only after apply"]]],
  ["data.d_e.f.id", [["x", "", "data.d_e.f is read only by Terraform"]]],
  ["uuid()", [["x", "", "uuid() gives a new value each time"]]],
  ["try(provider::p::f(1), 2)", [["x", "", "the function provider::p::f() is not supported"]]],
  ["try(var.typo, 2)", [["x", "", "the variable typo is not declared"]]],
  ["a_b.c.x", [["x", "", "it depends on itself"]]],
  ["[][0]", [["x", "", "main.tf:5 cannot be evaluated: the index is out of range"]]],
  ['file("../outside")', [["x", "", "it reads a file outside the project"]]],
  ["basename(abspath(path.root))", [["x", "", "it depends on where the project lies"]]],
])("%s says why it is unknown", async (expression, expected) => {
  const [{ unknowns }] = (await read(around(expression))).resources;
  expect(unknowns.map(({ path, variables, reason }) => [path, variables.join(), reason])).toEqual(expected);
});

test("an unknown count or for_each gives one instance, an unknown and a warning", async () => {
  const result = await read({
    "main.tf": `variable "u" {}
      resource "a_b" "counted" { count = var.u }
      resource "a_b" "user" { n = length(a_b.counted) }
      module "m" {
        source = "./m"
        for_each = var.u
        size = each.value.size
      }`,
    "m/main.tf": 'variable "size" {}\nresource "a_b" "inner" { size = var.size }',
  });
  const at = (path) => ({ path, variables: ["var.u"], reason: "var.u has no value" });
  expect(pick(result, "unknowns")).toEqual({
    "a_b.counted[0]": [at("count")],
    "a_b.user": [at("n")],
    "module.m.a_b.inner": [at("for_each"), at("size")],
  });
  expect(result.warnings.map(({ code, line }) => [code, line])).toEqual([
    ["unknown-count", 2],
    ["unknown-count", 4],
  ]);
});

test("an unknown dynamic block is an unknown at its path, beside any blocks that are known", async () => {
  const dynamic = (name) => `dynamic "${name}" {\nfor_each = var.u\ncontent {}\n}`;
  const [{ config, unknowns }] = (
    await read(`variable "u" {}\nresource "a_b" "c" {\ndisk { gb = 1 }\n${dynamic("disk")}\n${dynamic("gpu")}\n}`)
  ).resources;
  expect(config).toEqual({ disk: [{ gb: 1 }, null], gpu: null });
  expect(unknowns.map(({ path }) => path)).toEqual(["disk.1", "gpu"]);
});
