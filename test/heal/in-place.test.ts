import { expect, test } from "vitest";
import { fail, folder } from "../cli.ts";
import { shop, WHY } from "./shop.ts";

const OLD = `var text = require("fs").readFileSync(0, "utf8");
var count = parseInt(text) || 0;
console.log(count > 12 ? "bulk " + count * 6.5 : "total " + count * 7);
`;
const NEW = `const count = Number.parseInt(require("node:fs").readFileSync(0, "utf8")) || 0;
console.log(count > 12 ? \`bulk \${count * 6.5}\` : \`total \${count * 7}\`);
`;

/** Every command that a job takes, up to the point where the file is to be upgraded. */
const TO_MODERNIZE = [
  "heal plan --search 8",
  'heal add few --command "node price.js" --stdin few.txt',
  'heal add many --command "node price.js" --stdin many.txt',
  `approve commands ${WHY}`,
  "heal capture",
  "done archaeology",
  "begin stabilize",
  "done stabilize",
  "begin isolate",
  "done isolate",
  "begin modernize",
];
const TO_THE_END = [`approve removal:main ${WHY}`, "done modernize", "begin validate", "done validate"];

let made = null;
async function modernizing() {
  made ??= (async () => {
    const run = shop(folder({ "price.js": OLD, "few.txt": "3\n", "many.txt": "13\n" }, { run: ".migration/heal-001" }));
    expect((await run.go("heal")).exit).toBe(3);
    return run
      .put({
        "@institutional-knowledge.md": "- More than a dozen cost less each (price.js:3).\n",
        "@stabilize/notes.md": "Nothing needed adding.",
      })
      .must(...TO_MODERNIZE);
  })();
  return shop((await made).copy());
}

test("a one-file upgrade in place is healed with no adapter and no test, in 20 commands and 3 approvals", async () => {
  const run = (await modernizing()).put({
    "price.js": NEW,
    "@validate/review.md": "The bulk rule is in the new code.",
  });
  await run.must(...TO_THE_END);
  expect(run.text("@healing-report.md")).toContain("Healed, with the same behaviour");
  expect(run.text("@healing-report.md")).toContain(
    '`console.log(count > 12 ? "bulk " + count * 6.5 : "total " + count * 7);`',
  );
  const typed = ["heal", ...TO_MODERNIZE, ...TO_THE_END];
  expect(typed.length).toBeLessThanOrEqual(20);
  expect(typed.filter((line) => line.startsWith("approve")).length).toBeLessThanOrEqual(3);
});

test("a file that has not changed is no upgrade", async () => {
  expect(await (await modernizing()).gates("done modernize")).toEqual([fail("modernize", "main", "missing")]);
});

test("a new command is not run on a file that has not changed, and its approval leads with what changed", async () => {
  const run = await modernizing();
  await run.must('heal plan --new "few=node --no-such-flag price.js"');
  expect((await run.go("heal")).text).toMatch(/: The earlier approval has lapsed: .*\n {4}\[/);
  await run.must(`approve commands ${WHY}`);
  expect(await run.gates("done modernize")).toEqual([fail("modernize", "main", "missing")]);
});

test("a group of boundaries is named as one, and an empty --build drops every build", async () => {
  const run = (await modernizing()).put({ "cases/a.txt": "1\n", "cases/b.txt": "2\n" });
  await run.must('heal add all --command "node price.js" --stdin cases', "heal plan --build all=make");
  const builds = () => run.read("@boundaries.json").flatMap(({ build }) => build ?? []);
  expect(builds()).toEqual(["make", "make"]);
  await run.must('heal plan --build ""');
  expect(builds()).toEqual([]);
});

test("an upgrade that behaves differently fails, and its lost frictions still need a person", async () => {
  const run = (await modernizing()).put({ "price.js": NEW.replace("* 6.5", "* 5") });
  expect(await run.gates("done modernize")).toEqual(
    expect.arrayContaining([
      fail("modernize", "boundaries.many", "changed"),
      fail("modernize", "removal:main", "needs_approval"),
    ]),
  );
});

test("a file that only loads a copy of its old self is no upgrade", async () => {
  const run = (await modernizing()).put({ "price.js": 'require("./kept.js");\n', "kept.js": OLD });
  expect((await run.go("done modernize")).text).toContain("still-legacy");
});

test("a replacement in another file needs its test and an adapter after all", async () => {
  const run = (await modernizing()).put({ "new.js": NEW });
  await run.must("heal component main --replacement new.js");
  expect((await run.go("check modernize")).text).toContain("has no replacement with a test of its own");
  await run.must('heal component main --replacement-test "node new.js"');
  expect((await run.go("check modernize")).text).toContain("has no adapter with a test of its own");
});
