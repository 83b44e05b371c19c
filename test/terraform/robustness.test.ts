import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../src/project/input-error.ts";
import { readProject, writeProject } from "./project.ts";

const fixture = (name) => readFileSync(new URL(`../fixtures/terraform/console/${name}`, import.meta.url), "utf8");
const recorded = JSON.parse(fixture("answers.json")).answers.map(({ expression }) => expression);
const functionNames = [...new Set(recorded.flatMap((expression) => expression.match(/\b[a-z\d]+(?=\()/g) ?? []))];
const SECRET = "hunter2hunter2";
const declarations = `${fixture("main.tf")}\nvariable "u" {}\nvariable "password" { default = "${SECRET}" }\nresource "x_y" "z" {}\n`;

const atoms = ["0", "-1", "2", "1.5", "1e300", '""', '"a"', '"%s"', '"10.0.0.0/8"', '"**"', "null", "true", "[]", "{}"];
const names = ["var.u", "var.password", "var.pools", "local.rows", "x_y.z", "x_y.z.id", "var", "path"];
const { expression } = fc.letrec((tie) => {
  const inner = tie("expression");
  const pair = (write) => fc.tuple(inner, inner).map(([a, b]) => write(a, b));
  return {
    expression: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(...atoms, ...names),
      {
        weight: 6,
        arbitrary: fc
          .tuple(fc.constantFrom(...functionNames), fc.array(inner, { maxLength: 3 }))
          .map(([name, args]) => `${name}(${args})`),
      },
      fc
        .tuple(inner, fc.constantFrom("+", "/", "%", "==", "&&", "? 1 :"), inner)
        .map((parts) => `(${parts.join(" ")})`),
      pair((a, b) => `[${a}, ${b}]`),
      pair((a, b) => `{ (${a}) = ${b} }`),
      pair((a, b) => `(${a})[${b}]`),
      pair((a, b) => `"\${${a}}-\${${b}}"`),
      pair((a, b) => `{ for k, v in ${a} : k => ${b} }`),
    ),
  };
});

async function survives(file, texts, numRuns) {
  const project = writeProject({ "declarations.tf": declarations });
  const check = async (text) => {
    writeFileSync(join(project, file), text);
    const result = await readProject(project).catch((error) => {
      expect(error).toBeInstanceOf(InputError);
      expect(error.file).toBe(file);
      return error.message;
    });
    expect(JSON.stringify(result)).not.toContain(SECRET);
  };
  await fc.assert(fc.asyncProperty(texts, check), { seed: 1, numRuns });
}

test("any expression gives a result or an InputError, and never the secret", () =>
  survives(
    "main.tf",
    fc
      .tuple(fc.constantFrom("x", "x", "count", "for_each"), expression)
      .map(([name, value]) => `resource "a_b" "c" {\n${name} = ${value}\n}`),
    1000,
  ));

test("any damage to a source file gives a result or an InputError", () => {
  const damage = fc.tuple(
    fc.constantFrom(...recorded),
    fc.nat(),
    fc.nat(3),
    fc.constantFrom("", "\n", ...'"{}[]()$%~<.,*#\\', "${", "%{", "/* */"),
  );
  return survives(
    "main.tf",
    damage.map(([value, offset, cut, piece]) => {
      const text = `resource "a_b" "c" {\n  x = ${value}\n}`;
      const at = offset % text.length;
      return text.slice(0, at) + piece + text.slice(at + cut);
    }),
    1000,
  );
});

test("any run of quotes, tags, heredocs and comments gives a result or an InputError", () => {
  const pieces = [
    '"',
    "${",
    "%{ if true }",
    "%{ endif }",
    "}",
    "$${",
    "<<E\n",
    "<<-E\n",
    "\nE\n",
    "\\",
    "#",
    "/*",
    "*/",
    "\n",
    "(",
    ")",
    "a",
    " ",
    "var.password",
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 12, size: "max" });
  return survives(
    "main.tf",
    text.map((each) => `resource "a_b" "c" {\n  x = ${each.join("")}\n}`),
    400,
  );
});

test.each(["main.tf.json", "terraform.tfstate"])("any JSON in %s gives a result or an InputError", (file) => {
  const key = fc.constantFrom(
    "a",
    "__proto__",
    "type",
    "name",
    "dynamic",
    "count",
    "instances",
    "attributes",
    "index_key",
    "sensitive_attributes",
  );
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(1, null, true, "a", "${", "${var.u}"),
      fc.array(tie("json"), { maxLength: 2 }),
      fc.dictionary(key, tie("json"), { maxKeys: 4 }),
    ),
  }));
  const document = (body) => ({
    version: 4,
    resources: [{ type: "a_b", name: "c", instances: [body] }],
    resource: { a_b: { c: body } },
  });
  return survives(
    file,
    json.map((body) => JSON.stringify(document(body))),
    300,
  );
});
