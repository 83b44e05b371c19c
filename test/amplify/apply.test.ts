import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { folder, scene } from "../cli.ts";
import { add, addFunction, BACKEND, commit, replace } from "./projects.ts";
import { QUEUE, uneditedRun } from "./unedited.ts";

const unedited = scene(uneditedRun);
const applied = scene(() => commit(unedited().must("amplify apply")));
const failing = (run) =>
  run
    .must("step generate")
    .json("check", "generate")
    .failures.map(({ field }) => field);

test("the gate refuses generate's output with nothing installed, and after apply asks only to build", () => {
  expect(failing(unedited())).toEqual(
    expect.arrayContaining([
      "auth/users/sign-in",
      "api/notes/relations",
      "storage/media/access",
      "amplify/backend.ts:10",
      "amplify/function/digest/index.js:3",
    ]),
  );
  expect(failing(applied())).toEqual(["commands"]);
});

test.each([
  ["data/resource.ts", 'jobs: [LoanJobs] @hasMany(indexName: "byToolLoan", fields: ["id"])'],
  ["data/resource.ts", 'jobID: ID! @index(name: "byJob")'],
  ["data/resource.ts", '{ allow: owner, identityClaim: "username" }'],
  ["data/resource.ts", "{ LoanJobs: 'LoanJobs-abc-prod', ToolLoan: 'ToolLoan-abc-prod', Job: 'Job-abc-prod' }"],
  ["auth/resource.ts", "loginWith: { phone: true }"],
  ["function/promote/resource.ts", "resourceGroupName: 'auth'"],
  ["function/digest/resource.ts", "MAIL_KEY: secret('MAIL_KEY')"],
  ["function/digest/index.js", "require('../shared/stamp')"],
  ["function/resize/index.py", "def handler"],
  ["backend.ts", `resources: ['${QUEUE}-prod']`],
  ["backend.ts", "new aws_iam.Policy(backend.storage.stack, 'scanTriggerPolicy'"],
  ["backend.ts", "resources: [Fn.sub('arn:aws:sns:${AWS::Region}:${AWS::AccountId}:alerts-prod')]"],
  ["backend.ts", "tables['ToolLoan']"],
])("%s gets %s", (file, text) => {
  expect(applied().text(`amplify/${file}`)).toContain(text);
});

test("a handler whose exports cannot be changed in place still loads", async () => {
  const { handler } = await import(pathToFileURL(applied().at("amplify/function/promote/index.js")).href);
  expect(await handler()).toBe(1);
});

test("a second run changes nothing, and a dry run only prints the diff", () => {
  expect(applied().json("amplify", "apply").files).toEqual([]);
  const run = unedited();
  const { stdout } = run.cli("amplify", "apply", "--dry-run", "--branch", "live");
  expect(stdout).toContain("-      branchName: 'prod',");
  expect(stdout).toContain("+      branchName: 'live',");
  expect(run.text("amplify/data/resource.ts")).toContain("'prod',");
});

test.each([
  ["a tree that is not clean", () => unedited().write("notes.txt", ""), [], "Commit the changes to notes.txt"],
  ["a folder with no Gen2 code", () => folder({ "package.json": {} }), [], "There is no amplify/backend.ts"],
  ["a revision with no Gen1", unedited, ["--old", "HEAD"], "There is no Gen1 project in HEAD"],
  [
    "code that does not parse",
    () => commit(replace(unedited(), "amplify/backend.ts", "const", "const const")),
    [],
    "does not parse",
  ],
])("apply refuses %s", (_, make, flags, text) => {
  const { exit, stdout, stderr } = make().cli("amplify", "apply", ...flags);
  expect([exit > 0, stdout + stderr]).toEqual([true, expect.stringContaining(text)]);
});

test("packages that are missing or clash are added, and what is not on disk stays a task", () => {
  const run = uneditedRun(
    (files) => {
      files[`${BACKEND}/function/digest/src/package.json`] = { dependencies: { uuid: "^3.4.0" } };
      addFunction(files, "ledger", { runtime: "java21" });
      add(files, "function/resize", "Lambda", { Pipfile: '[packages]\nsrc = {path = "./src"}\npillow = "*"\n' });
    },
    {
      "package.json": { dependencies: { "aws-amplify": "^6.16.2", uuid: "^11.0.0" } },
      "amplify/function/digest/format.js": 'require("uuid/v4"); require("@aws-sdk/client-polly"); require("left-pad");',
    },
  );
  const { tasks } = run.json("amplify", "apply");
  expect(run.read("package.json").dependencies).toMatchObject({
    "@aws-sdk/client-polly": "^3.0.0",
    uuid: "^11.0.0",
    "uuid-v3": "npm:uuid@^3.4.0",
  });
  expect(run.text("amplify/function/digest/format.js")).toContain("require('uuid-v3/v4')");
  for (const text of ["Add left-pad", "Write function/ledger", "Write function/resize", "Set the value of MAIL_KEY"])
    expect(tasks).toContainEqual(expect.stringContaining(text));
});
