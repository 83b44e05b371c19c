import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { folder, scene } from "../cli.ts";
import { API, add, addFunction, authSettings, BACKEND, CONFIG, commit, replace } from "./projects.ts";
import { policy, resource } from "./templates.ts";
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

test("apply keeps a primary key, the refresh token and the frontend's version of a package, once", () => {
  const run = uneditedRun(
    (files) => {
      files[`${API}/schema.graphql`] += "type Shelf @model { code: Int! @primaryKey room: String @index }";
      authSettings(files).userpoolClientRefreshTokenValidity = "90";
      files["package.json"].dependencies.axios = "^1.3.6";
      files[`${BACKEND}/function/digest/src/package.json`] = { dependencies: { axios: "latest" } };
    },
    { "package.json": { dependencies: { "aws-amplify": "^6.16.2", axios: "latest" } } },
  ).must("amplify apply");
  expect(run.read("package.json").dependencies.axios).toBe("^1.3.6");
  for (const text of [
    "cfnUserPoolClient.refreshTokenValidity = 90;",
    "{ attributeName: 'code', keyType: 'HASH' }",
    "{ attributeName: 'code', attributeType: 'N' },\n    { attributeName: 'room', attributeType: 'S' }",
  ])
    expect(run.text("amplify/backend.ts")).toContain(text);
  expect(commit(run).json("amplify", "apply").files).toEqual([]);
});

describe("what generate loses beyond a handler's own code", () => {
  const ADMIN = "AdminQueries5c22";
  const make = scene(() =>
    uneditedRun(
      (files) => {
        files["package.json"].dependencies.nanoid = "^4.0.2";
        add(files, "api/AdminQueries", "API Gateway", { "cli-inputs.json": { paths: { "/{proxy+}": {} } } });
        addFunction(files, ADMIN, {
          own: {
            "lib/index.ts": 'import { id } from "./id";\nexport const handler = async () => id();\n',
            "lib/id.ts": 'import { Id } from "lib/types";\nexport { nanoid as id } from "nanoid";\n',
            "src/package.json": { dependencies: { nanoid: "3.3.4" } },
          },
        });
        const { Resources } = files[`${BACKEND}/function/${ADMIN}/${ADMIN}-cloudformation-template.json`];
        Resources.LambdaFunction.Properties.Environment = { Variables: { USERPOOL: { Ref: "authusersUserPoolId" } } };
        Resources.Role = resource("IAM::Role");
        Resources.Policy = policy("Role", [
          "cognito-idp:ListUsers",
          { "Fn::Sub": "arn:userpool/${authusersUserPoolId}" },
        ]);
        // With data too, promote's stack would need one that needs it.
        files[CONFIG].function.promote.dependsOn.push({ category: "api", resourceName: "notes" });
      },
      {
        "package.json": { dependencies: { "aws-amplify": "^6.16.2", nanoid: "3.3.4" } },
        "amplify/backend.ts": `import { RestApi } from 'aws-cdk-lib/aws-apigateway';
import { auth } from './auth/resource';
import { promote } from './storage/promote/resource';
import { ${ADMIN} } from './function/admin/resource';
const backend = defineBackend({ auth, promote, ${ADMIN} });
const AdminQueriesApi = new RestApi(backend.createStack('rest'), 'RestApi', { restApiName: \`AdminQueries-\${branchName}\` });
AdminQueriesApi.root.addProxy({ anyMethod: true });
`,
        "amplify/function/admin/resource.ts": `export const ${ADMIN} = defineFunction({ entry: './index.js', environment: { USERPOOL: 'eu-west-1_Ab3Cd4Ef5' } });`,
        "amplify/function/admin/index.js": "export const handler = async () => 'eu-west-1_Ab3Cd4Ef5';\n",
      },
    ),
  );

  test("is refused by the gate, and restored once by apply", () => {
    const run = make();
    expect(failing(run)).toEqual(expect.arrayContaining([`function/${ADMIN}/source`, `function/${ADMIN}/addresses`]));
    const { changes, tasks } = run.json("amplify", "apply");
    expect(run.text("amplify/function/admin/resource.ts")).toMatch(
      /entry: '(..\/){3}functions\/\w+\/lib\/index.ts', environment: { }/,
    );
    expect(run.text(`functions/${ADMIN}/lib/id.ts`)).toContain("from 'nanoid-v3'");
    expect(run.read("package.json").dependencies).toMatchObject({ nanoid: "^4.0.2", "nanoid-v3": "npm:nanoid@3.3.4" });
    for (const text of [
      "from './function/promote/resource'",
      "addEnvironment('USERPOOL', backend.auth.resources.userPool.userPoolId)",
      "actions: ['cognito-idp:ListUsers']",
      "authorizationScopes = ['aws.cognito.signin.user.admin']",
    ])
      expect(run.text("amplify/backend.ts")).toContain(text);
    expect(tasks.join()).not.toContain("Add lib");
    expect(changes.join()).not.toContain("Moved function/promote");
    expect(tasks).toContainEqual(expect.stringContaining("function/promote is on a cycle"));
    expect(failing(commit(run))).not.toContain(`function/${ADMIN}/source`);
    expect(run.json("amplify", "apply").files).toEqual([]);
  });
});
