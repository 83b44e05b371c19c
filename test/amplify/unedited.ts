// A Gen1 project with one of each thing that the official generate leaves undone, and its output in that tool's shape.
import { API, add, addBucket, addFunction, authSettings, BACKEND, CONFIG, commit, git, project } from "./projects.ts";
import { policy, resource } from "./templates.ts";

export const QUEUE = "arn:aws:sqs:eu-west-1:111122223333:mail";
const SCHEMA = `type ToolLoan @model @auth(rules: [{ allow: owner }]) {
  id: ID!
  jobs: [Job] @manyToMany(relationName: "LoanJobs")
}
type Job @model @auth(rules: [{ allow: owner }]) {
  id: ID!
  loans: [ToolLoan] @manyToMany(relationName: "LoanJobs")
}
`;
const DIGEST = `const format = require("./format");
const { stamp } = require("/opt/stamp");
exports.handler = async () => format(stamp());
`;
const PROMOTE = "const handler = async () => 1;\nmodule.exports = { handler };\n";
const SCAN = "export const handler = async ({ s3 }) => s3.getObject();\n";

function gen1(files) {
  delete files[CONFIG].storage.visits;
  Object.assign(authSettings(files), { usernameAttributes: ["phone_number"], requiredAttributes: [] });
  files["amplify/cli.json"].features.graphqltransformer.usesubusernamefordefaultidentityclaim = false;
  files[`${API}/schema.graphql`] = SCHEMA;
  Object.assign(addBucket(files)[`${BACKEND}/storage/media/cli-inputs.json`], {
    guestAccess: ["READ"],
    triggerFunction: "scan",
  });
  add(files, "function/shared", "LambdaLayer", { "opt/stamp.js": "exports.stamp = () => 1;\n" });
  addFunction(files, "digest", {
    settings: { secretNames: ["MAIL_KEY"], lambdaLayers: [{ type: "ProjectLayer", resourceName: "shared" }] },
    own: { "custom-policies.json": [{ Action: ["sqs:SendMessage"], Resource: [`${QUEUE}-\${env}`] }] },
  });
  addFunction(files, "promote", {
    dependsOn: ["auth/users"],
    settings: { permissions: { auth: { users: ["create"] } } },
  });
  addFunction(files, "scan", { own: { "src/index.js": SCAN } });
  const Resource = { "Fn::Sub": "arn:aws:sns:${AWS::Region}:${AWS::AccountId}:alerts-${env}" };
  Object.assign(files[`${BACKEND}/function/scan/scan-cloudformation-template.json`].Resources, {
    Role: resource("IAM::Role"),
    Policy: policy("Role", ["sns:*", Resource], ["logs:PutLogEvents", "*"]),
  });
  addFunction(files, "resize", {
    runtime: "python3.12",
    own: { "src/index.py": "def handler(event, context): pass\n" },
  });
}

const lambda = (name, more = "") => `import { defineFunction } from '@aws-amplify/backend';

export const ${name} = defineFunction({
  entry: './index.js',
  name: '${name}-gen2-main',${more}
});
`;

const GENERATED = {
  "package-lock.json": {},
  "amplify/package.json": { type: "module" },
  "amplify/backend.ts": `import { defineBackend } from '@aws-amplify/backend';
import { auth } from './auth/resource';
import { data } from './data/resource';
import { digest } from './function/digest/resource';
import { promote } from './function/promote/resource';
import { scan } from './function/scan/resource';
import { storage } from './storage/resource';

const backend = defineBackend({ auth, data, storage, digest, promote, scan });
backend.digest.addEnvironment('LOANS', backend.data.resources.tables['Toolloan'].tableName);
backend.promote.addEnvironment('POOL', backend.auth.resources.userPool.userPoolId);
`,
  "amplify/auth/resource.ts": `import { defineAuth } from '@aws-amplify/backend';
import { promote } from '../function/promote/resource';

export const auth = defineAuth({
  loginWith: { email: true },
  access: (allow) => [allow.resource(promote).to(['addUserToGroup'])],
});
`,
  "amplify/data/resource.ts": `import { defineData } from '@aws-amplify/backend';

const schema = \`${SCHEMA}\`;

export const data = defineData({
  migratedAmplifyGen1DynamoDbTableMappings: [
    {
      branchName: 'prod',
      modelNameToTableNameMapping: { ToolLoan: 'ToolLoan-abc-prod', Bench: 'Bench-abc-prod', Job: 'Job-abc-prod' },
    },
  ],
  authorizationModes: { defaultAuthorizationMode: 'userPool' },
  schema,
});
`,
  "amplify/storage/resource.ts": `import { defineStorage } from '@aws-amplify/backend';
import { scan } from '../function/scan/resource';

export const storage = defineStorage({
  name: 'media',
  triggers: { onUpload: scan, onDelete: scan },
  access: (allow) => ({
    'public/*': [allow.guest.to(['read']), allow.authenticated.to(['write', 'read'])],
    'protected/{entity_id}/*': [allow.authenticated.to(['write', 'read'])],
    'private/{entity_id}/*': [allow.authenticated.to(['write', 'read'])],
  }),
});
`,
  "amplify/function/digest/resource.ts": lambda(
    "digest",
    "\n  environment: { MAIL_KEY: '/amplify/d1/prod/AMPLIFY_digest_MAIL_KEY' },",
  ),
  "amplify/function/digest/index.js": DIGEST,
  "amplify/function/digest/format.js": "module.exports = (value) => String(value);\n",
  "amplify/function/promote/resource.ts": lambda("promote"),
  "amplify/function/promote/index.js": PROMOTE,
  "amplify/function/scan/resource.ts": lambda("scan"),
  "amplify/function/scan/index.js": SCAN,
};

/** Locked on main, with generate's output committed on gen2-main. */
export function uneditedRun(change = (_files) => undefined, generated = {}) {
  const run = project((files) => {
    gen1(files);
    change(files);
  });
  git(run, "init", "-qb", "main");
  commit(run.write(".gitignore", "node_modules\n.amplify\n")).must("init --workflow amplify", "step assess");
  const approve = (id) => ["approve", id, "--reason", "The plan is agreed"];
  for (const { id } of run.read("@assessment.json").findings.filter(({ severity }) => severity === "blocker"))
    run.must(["amplify", "waive", id, "--reason", "The CDK will define it"], approve(`waive:${id}`));
  run.must("done assess", "step lock", approve("locked"), "done lock");
  git(run, "checkout", "-qb", "gen2-main");
  run.remove("amplify");
  for (const [file, content] of Object.entries({ ...GENERATED, ...generated })) run.write(file, content);
  return commit(run);
}
