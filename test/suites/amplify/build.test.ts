import { symlinkSync } from "node:fs";
import { execaSync } from "execa";
import { expect, test } from "vitest";
import { API, authSettings, commit, replace } from "../../amplify/projects.ts";
import { uneditedRun } from "../../amplify/unedited.ts";
import { BIN, ENV } from "../../cli.ts";

const OFFLINE = ["--net", "--map-root-user", "sh", "-c", 'PATH="$PATH:/usr/sbin" ip link set lo up && exec "$@"', "sh"];

const POST = `type Post @model @auth(rules: [{ allow: private }]) {
  id: String! @primaryKey
  topic: String! @index(queryField: "postsByTopic")
}
`;
const OPERATIONS = `query Get($id: String!) { getPost(id: $id) { id } }
query List($id: String) { listPosts(id: $id, sortDirection: DESC) { items { id } } }
query Loans { listLoanJobs { items { toolLoanID job { id } } } postsByTopic(topic: "a") { nextToken } }
query Titles { listPosts { items { title } } }
`;

function gateFailures(run) {
  symlinkSync(`${process.env.PHASEGATE_GEN2_PACKAGES}/node_modules`, run.at("node_modules"));
  run.must("step generate", ["approve", "commands", "--reason", "The code is ours"]);
  const options = { cwd: run.dir, env: { ...ENV, PATH: process.env.PATH }, reject: false };
  const { stdout } = execaSync("unshare", [...OFFLINE, process.execPath, BIN, "check", "generate", "--json"], options);
  return JSON.parse(stdout).failures.map(({ field, message }) => [field, message]);
}

// One build, since each takes most of a minute. That it finds nothing else shows that the edits of apply are right.
test("after apply, the build finds exactly the faults that are put in", () => {
  const run = uneditedRun((files) => {
    files[`${API}/schema.graphql`] += POST;
    authSettings(files).userpoolClientRefreshTokenValidity = 90;
  });
  commit(replace(run, "amplify/data/resource.ts", "type Job", `${POST}type Job`)).must("amplify apply");
  // The first two are what Gen1's clients send for a model with @primaryKey.
  run.write("src/posts.graphql", OPERATIONS);
  replace(run, "amplify/function/promote/resource.ts", "resourceGroupName: 'auth',", "");
  replace(run, "amplify/function/promote/index.cjs", /^/, "process.env.UNSET.split();\n");
  replace(run, "amplify/data/resource.ts", ', identityClaim: "username"', "");
  replace(run, "amplify/data/resource.ts", "  loans:", '  due: String @index(name: "byDue")\n  loans:');
  const more = `export const count: number = 'none';
backend.storage.resources.bucket.grantPut(backend.auth.resources.unauthenticatedUserIamRole);
backend.data.resources.tables['Job'].grantWriteData(backend.digest.resources.lambda);
for (const each of backend.stack.node.findAll() as any[])
  if (/Imported/.test(each.cfnResourceType) && each.node.path.includes('LoanJobs'))
    each.addPropertyOverride('deletionProtectionEnabled', false);
`;
  replace(run, "amplify/backend.ts", /$/, more);
  expect(gateFailures(commit(run))).toEqual([
    ["types", expect.stringContaining("error TS2322")],
    ["cycle", expect.stringMatching(/refuse the cycle .*auth/)],
    ["function/promote/load", expect.stringContaining("Cannot read properties of undefined")],
    ["storage/media/access", expect.stringContaining("guests may now write public/*")],
    ["api/notes/import:Job", expect.stringContaining("the index byDue is absent in Gen1")],
    ["api/notes/import:LoanJobs", expect.stringContaining("DeletionProtectionEnabled does not match")],
    ["api/notes/owner:ToolLoan", expect.stringContaining("sub::username")],
    ["function/digest/grants", expect.stringContaining("may now call dynamodb:PutItem on the table of Job")],
    [
      "src/posts.graphql",
      expect.stringMatching(/refuse Titles at line 4 \(Cannot query field "title" on type "Post"\)\./),
    ],
  ]);
});
