import { expect, test } from "vitest";
import { configs, read, readProject, refusal, writeProject } from "./project.ts";

const resource = (body) => `resource "a_b" "c" {\n${body}\n}\n`;

test("a byte order mark and Windows line ends change nothing", async () => {
  const files = {
    "main.tf": `variable "v" {}\n${resource('v = var.v\ndigest = md5(<<-E\n  a\n  E\n)\nfile = filemd5("x.txt")')}`,
    "terraform.tfvars": 'v = "é"\n',
    "x.txt": "a\n",
  };
  const windows = Object.entries(files).map(([file, text]) => [
    file,
    (file === "x.txt" ? "" : "\uFEFF") + text.replaceAll("\n", "\r\n"),
  ]);
  const clean = await read(files);
  // printf 'a\n' | md5sum
  expect(clean.resources[0].config).toEqual({
    v: "é",
    digest: "60b725f10c9c85c70d97880dfe8191b3",
    file: "60b725f10c9c85c70d97880dfe8191b3",
  });
  expect(await read(Object.fromEntries(windows))).toEqual(clean);
});

test("what a string holds is text, however much it looks like code", async () => {
  const body = [
    '# a " in a comment',
    'a = "} # ( \\" $${no} %%{no} ${"in${"ner"}"} {${1}"',
    'b = split("\\n", <<-END\n  "open ( # $${no}\n  END ${upper("}")}\n  END\n)',
    'c = <<END\nEND\n/* " */ d = length("${join("", [for _ in range(300) : "e\u0301\u0302"])}")',
  ];
  expect(await configs(resource(body.join("\n")))).toEqual({
    "a_b.c": { a: '} # ( " ${no} %{no} inner {1', b: ['"open ( # ${no}', "END }", ""], c: "", d: 300 },
  });
});

test("an override replaces attributes one by one and nested blocks by type", async () => {
  const files = {
    "main.tf": resource("a = 1\nb = 1\ndisk { x = 1 }\nnic { x = 1 }"),
    "a_override.tf": resource("b = 2\ndisk { y = 2 }"),
  };
  expect(await configs(files)).toEqual({ "a_b.c": { a: 1, b: 2, disk: [{ y: 2 }], nic: [{ x: 1 }] } });
});

test("a .tofu file takes the place of its .tf, and hidden or excluded files are not read", async () => {
  const files = { "main.tf": resource("a = 1"), "main.tofu": resource("a = 2"), "._main.tf": "\0", "bad.tf": "{{" };
  const result = await read(files, { isExcluded: (file) => file === "bad.tf" });
  expect([result.resources[0].config, result.files]).toEqual([{ a: 2 }, ["main.tofu"]]);
});

test("JSON syntax gives blocks, maps, templates, references and lines", async () => {
  const { resources } = await read({
    "main.tf.json": {
      "//": "a comment",
      resource: {
        a_b: {
          c: {
            count: "${var.n}",
            name: 'n-${upper("x")}',
            labels: { team: "a" },
            settings: { tier: "${local.tier}" },
            depends_on: ["a_b.d"],
          },
          d: { dynamic: { rule: { for_each: [1], content: { port: "${rule.value}" } } } },
        },
      },
      variable: { n: { type: "number", default: "1" } },
      locals: { tier: "small" },
    },
  });
  expect(resources.map(({ address, line, config, references }) => [address, line, config, references])).toEqual([
    [
      "a_b.c[0]",
      5,
      { name: "n-X", labels: { team: "a" }, settings: [{ tier: "small" }] },
      [{ path: "depends_on", address: "a_b.d" }],
    ],
    ["a_b.d", 18, { rule: [{ port: 1 }] }, []],
  ]);
});

test("keys that JavaScript treats specially are ordinary keys", async () => {
  const { resources } = await read(resource("__proto__ = { constructor = 1 }\nlabels = { __proto__ = 2 }"));
  expect(JSON.stringify(resources[0].config)).toBe('{"__proto__":{"constructor":1},"labels":{"__proto__":2}}');
});

test("a file of the same name is read afresh when its content differs", async () => {
  const [first, second] = [
    writeProject({ "main.tf": resource("a = 1") }),
    writeProject({ "main.tf": resource("a = 2") }),
  ];
  expect([await readProject(first), await readProject(second)].map(({ resources }) => resources[0].config.a)).toEqual([
    1, 2,
  ]);
});

const call = (source) => `module "m" { source = "${source}" }`;
const doubling = (twice, last) =>
  `locals {\n${Array.from({ length: 60 }, (_, at) => `a${at} = ${twice(`local.a${at + 1}`)}`).join("\n")}\na60 = ${last}\n}\n${resource("x = local.a0")}`;

test.each([
  [
    "a missing value",
    resource("a = 1\nb ="),
    "main.tf:3: Syntax error: what starts here is not valid HCL, or is never closed.",
  ],
  [
    "an open string",
    resource('a = "hunter2\nb = "x"'),
    "main.tf:2: Syntax error: the string is not closed on its line.",
  ],
  [
    "a merge conflict",
    resource("<<<<<<< HEAD\na = 1\n=======\n>>>>>>> b"),
    "main.tf:2: Syntax error: the file holds an unresolved merge conflict.",
  ],
  [
    "two attributes on a line",
    resource("a = 1 b = 2"),
    "main.tf:2: Syntax error: each attribute or block needs a line of its own.",
  ],
  ["an attribute set twice", resource("a = 1\na = 2"), 'main.tf:3: The attribute "a" is set twice.'],
  ["a misspelt block", 'resorce "a_b" "c" {}', 'main.tf:1: Terraform has no block of type "resorce".'],
  [
    "a resource declared twice",
    { "a.tf": resource(""), "b.tf": resource("") },
    'b.tf:1: The resource "a_b.c" is declared twice; the first is at a.tf:1.',
  ],
  ["bad JSON", { "a.tf.json": '{\n"a": 1,\n}' }, "a.tf.json:3: Syntax error: the file is not valid JSON."],
  ["a file that is no text", { "a.tf": "a\0b\0" }, "a.tf:1: The file is not text. Save it as UTF-8."],
  [
    "a bad file in a module",
    { "main.tf": call("./m"), "m/a.tf": "}" },
    "m/a.tf:1: Syntax error: what starts here is not valid HCL, or is never closed.",
  ],
  ["a missing module", call("./m"), 'main.tf:1: The folder of the module "m" does not exist: m.'],
  [
    "a module cycle",
    { "main.tf": call("./a"), "a/a.tf": call("../b"), "b/b.tf": call("../a") },
    "b/b.tf:1: The modules call each other in a cycle: a -> b -> a.",
  ],
  ["a count of a million", resource("count = 1e6"), "main.tf:2: The count of a_b.c is 1000000; the limit is 10000."],
  [
    "counts that multiply",
    { "main.tf": 'module "m" {\nsource = "./m"\ncount = 100\n}', "m/a.tf": resource("count = 1000") },
    "m/a.tf:1: The resources and modules have too many instances in all; the limit is 50000.",
  ],
  [
    "a huge range",
    resource("x = try(range(1e9), [])"),
    "main.tf:2: range() would give too many numbers; the limit is 1024.",
  ],
  [
    "a huge product",
    resource("x = setproduct(range(999), range(999), range(999))"),
    "main.tf:2: A value has too many elements; the limit is 500000.",
  ],
  [
    "a list that doubles",
    doubling((name) => `[${name}, ${name}]`, 1),
    "main.tf:44: A value has too many elements; the limit is 500000.",
  ],
  [
    "a string that doubles",
    doubling((name) => `"\${${name}}\${${name}}"`, '"x"'),
    "main.tf:39: A string has too many characters; the limit is 8000000.",
  ],
  [
    "deep nesting",
    resource(`x = ${"[".repeat(999)}${"]".repeat(999)}`),
    "main.tf:2: The syntax tree nests too deeply; the limit is 600.",
  ],
  [
    "a template that includes itself",
    { "main.tf": resource('x = templatefile("t", {})'), t: '${templatefile("t", {})}' },
    "main.tf:2: Templates include each other too deeply; the limit is 16.",
  ],
])("%s is refused with its file, line and cause", async (_, files, message) => {
  expect(await refusal(files)).toBe(message);
});
