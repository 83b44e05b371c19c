import { describe, expect, test } from "vitest";
import { ASSESSMENT_RULES, SUPPORT } from "../../src/workflows/amplify/tables.ts";
import {
  API,
  add,
  addFunction,
  apiSettings,
  assessed,
  authSettings,
  BACKEND,
  CONFIG,
  FAULTS,
  models,
  NOTE,
} from "./projects.ts";

const file = (name, content) => (files) => Object.assign(files, { [name]: content });
const schema = (text) => file(`${API}/schema.graphql`, text);
const auth = (settings) => (files) => Object.assign(authSettings(files), settings);
const digest = (options) => (files) => addFunction(files, "digest", options);
const modes = (mode) => (files) => Object.assign(apiSettings(files), { additionalAuthTypes: [{ mode }] });
const both =
  (...changes) =>
  (files) =>
    changes.map((change) => change(files));
/** A template of exactly this many bytes without its white space, and many more with it. */
const sized = (bytes) => ({ Resources: { A: { Type: "x".repeat(bytes - '{"Resources":{"A":{"Type":""}}}'.length) } } });
const manifest = (content) => file("package.json", content);
const flags = (settings) => (files) => Object.assign(files["amplify/cli.json"].features.graphqltransformer, settings);
const parameters = (settings) =>
  file(`${API}/parameters.json`, { DynamoDBEnableServerSideEncryption: false, ...settings });
const model = (name, fields, rules = "{ allow: owner }") =>
  `type ${name} @model @auth(rules: [${rules}]) { ${fields} }\n`;
const source = (text, own = {}) => digest({ own: { "src/index.js": text, ...own } });
const needs = (name, dependencies) => (files) =>
  addFunction(files, name, { own: { "src/package.json": { dependencies } } });
const google = (AttributeMapping) =>
  auth({
    hostedUI: undefined,
    authProvidersUserPool: ["Google"],
    hostedUIProviderMeta: JSON.stringify([{ ProviderName: "Google", AttributeMapping }]),
  });
const locked = (name, text) => both(manifest({ dependencies: { "aws-amplify": "^6.0.0" } }), file(name, text));
const LOCKFILES = {
  "package-lock.json": (version) => ({
    packages: { "": { dependencies: { "aws-amplify": "^6.0.0" } }, "node_modules/aws-amplify": { version } },
  }),
  "yarn.lock": (version) =>
    `aws-amplify@^5.0.0:\r\n  version "5.3.0"\r\n\r\naws-amplify@^6.0.0:\r\n  version "${version}"\r\n`,
  "pnpm-lock.yaml": (version) =>
    `importers:\n  .:\n    dependencies:\n      aws-amplify:\n        specifier: ^6.0.0\n        version: ${version}\n`,
};
const KEYED = model("Shelf", "code: ID! @primaryKey notes: [Note] @hasMany");
const trigger = both(auth({ triggers: { PreSignup: ["custom"] } }), (files) => addFunction(files, "usersPreSignup"));

test("a clean project has no finding", async () => {
  expect(await assessed()).toMatchObject({ blocked: false, findings: [], todo: [], warnings: [] });
});

test.each(FAULTS)("the public fault %s is flagged alone, as breaking %s", async (rule, step, report, change) => {
  const { findings, blocked } = await assessed(change);
  const link = `https://github.com/aws-amplify/amplify-cli/${report}`;
  expect(findings.map((found) => [found.rule, found.step, found.link])).toEqual([[rule, step, link]]);
  expect(blocked).toBe(false);
});

const SIGNALS = [
  ["hosted UI", auth({ hostedUI: true }), "oauth-settings"],
  ["attribute permissions", auth({ userpoolClientSetAttributes: true }), "attribute-permissions"],
  ["a verification link", auth({ verificationBucketName: "verify" }), "verification-link"],
  ["a custom message", auth({ triggers: { CustomMessage: ["custom"] } }), "verification-link auth-triggers"],
  [
    "a category that is no object",
    (files) => Object.assign(files[CONFIG], { geo: "maps", analytics: [] }),
    "unreadable-file",
  ],
  ["a name that no folder can have", (files) => add(files, `geo/${"m".repeat(300)}\0`, "Map"), ""],
  ["an empty schema", schema("\n"), "unreadable-file"],
  ["admin queries that were answered for, and whose API is gone", auth({ adminQueries: true }), ""],
  ["providers left over from a hosted UI", auth({ authProvidersUserPool: ["Google"] }), ""],
  ["a user pool alone", auth({ authSelections: "userPoolOnly" }), "user-pool-only"],
  ["add-to-group", auth({ triggers: { PostConfirmation: ["add-to-group"] } }), "add-to-group-trigger auth-triggers"],
  [
    "pre-v7 triggers",
    both(
      (files) => delete files[`${BACKEND}/auth/users/cli-inputs.json`],
      file(`${BACKEND}/auth/users/parameters.json`, { triggers: '{"PreSignup":["custom"]}' }),
    ),
    "pre-v7-resource auth-triggers",
  ],
  ["OpenID Connect", modes("OPENID_CONNECT"), "oidc-auth"],
  [
    "a mode in the listing alone",
    (files) =>
      Object.assign(files[CONFIG].api.notes, {
        output: { authConfig: { defaultAuthentication: { authenticationType: "AWS_LAMBDA" } } },
      }),
    "lambda-authorizer",
  ],
  [
    "IAM with no admin roles",
    both(modes("AWS_IAM"), schema(NOTE.replace("allow: owner", "allow: private, provider: iam"))),
    "iam-auth-roles",
  ],
  [
    "a name that v6 does not export",
    file("src/a.js", 'import { AWSIoTProvider } from "@aws-amplify/pubsub";'),
    "v5-leftover",
  ],
  [
    "a name that the root does not export",
    file("src/a.js", 'import { Amplify, Mqtt } from "aws-amplify";'),
    "v5-leftover",
  ],
  ["a folder of v5", file("src/a.js", 'import { X } from "@aws-amplify/auth/lib/types";'), "v5-leftover"],
  ["a name that v6 exports", file("src/a.js", 'import { PubSub } from "@aws-amplify/pubsub";'), ""],
  [
    "a member that Amplify has lost",
    file("src/a.js", 'import { Amplify } from "aws-amplify"; Amplify.register(a);'),
    "v5-leftover",
  ],
  ["a member that Amplify has", file("src/a.js", 'import { Amplify } from "aws-amplify"; Amplify.getConfig();'), ""],
  ["a v5 user in a template", file("src/A.svelte", "<p>{user.getUsername()}</p>"), "v5-leftover"],
  ["a v5 message", file("src/a.js", "iot.subscribe({ topics }).subscribe({ next: (m) => m.value });"), "v5-leftover"],
  ["the user pool's id in the frontend", file("src/a.js", 'const pool = "eu-west-1_Ab3Cd4Ef5";'), "gen1-address"],
  [
    "the API's address in an iOS app",
    file("ios/A.swift", 'let u = "https://abc.appsync-api.eu-west-1.amazonaws.com"'),
    "gen1-address",
  ],
  ["a bucket's address, in an app with no bucket", file("src/a.js", '"https://logos-prod.s3.amazonaws.com/a.png"'), ""],
  [
    "an alias into a function's folder",
    file("vite.config.js", 'alias("amplify/backend/function/api/lib")'),
    "gen1-config-import",
  ],
  [
    "a function that is compiled",
    (files) => file(`${BACKEND}/function/digest/lib/index.ts`, "")(addFunction(files, "digest") ?? files),
    "compiled-source",
  ],
  [
    "the user pool's id in a handler",
    (files) =>
      addFunction(files, "digest", { own: { "src/index.js": 'export const handler = () => "eu-west-1_Ab3Cd4Ef5";' } }),
    "gen1-address",
  ],
  ["a v5 authMode", file("src/api.js", 'client.graphql({ query, authMode: "API_KEY" });'), "v5-leftover"],
  ["IAM that no rule uses", modes("AWS_IAM"), ""],
  [
    "a custom stack on CDK v1",
    (files) => add(files, "custom/role", "customCDK", { "cdk-stack.ts": 'import * as cdk from "@aws-cdk/core";' }),
    "cdk-v1",
  ],
  [
    "@manyToMany",
    schema(NOTE.replace("text: String", 'tags: [Tag] @manyToMany(relationName: "noteTags")')),
    "many-to-many",
  ],
  [
    "@predictions",
    schema(`${NOTE}type Query { read: String @predictions(actions: [identifyText]) }`),
    "predictions-directive",
  ],
  ["a model with @auth on a field only", schema("type A @model { id: ID! @auth(rules: []) }"), "model-without-auth"],
  ["@auth in an extension", schema("type A @model { id: ID! }\nextend type A @auth(rules: [])"), ""],
  ["no queries", schema(NOTE.replace("@model", "@model(queries: null)")), "model-without-queries"],
  ["directives in comments and strings", schema(`# @searchable\n"""@manyToMany"""\n${NOTE}`), ""],
  [
    "a schema in nested folders",
    both(
      (files) => delete files[`${API}/schema.graphql`],
      file(`${API}/schema/a/b.graphql`, NOTE.replace("@model", "@searchable @model")),
      file(`${API}/schema/c.graphql`, "# Later\n"),
    ),
    "no-schema-file searchable",
  ],
  ["a resolver", file(`${API}/resolvers/Query.search.req.vtl`, "{}"), "custom-resolvers"],
  [
    "a stack of its own",
    file(`${API}/stacks/Extra.json`, { Resources: { R: { Type: "AWS::AppSync::Resolver" } } }),
    "custom-resolvers",
  ],
  ["a model stack at the limit", file(`${API}/build/stacks/Note.json`, sized(51200)), ""],
  ["a model stack a byte over", file(`${API}/build/stacks/Note.json`, sized(51201)), "oversized-model-stack"],
  ["an API stack a byte over", file(`${API}/build/cloudformation-template.json`, sized(51201)), "oversized-api-stack"],
  ["many models without IAM", schema(models(30)), ""],
  [
    "DataStore's table in the build",
    file(`${API}/build/cloudformation-template.json`, { Resources: { DataStore: { Type: "AWS::DynamoDB::Table" } } }),
    "datastore-leftovers",
  ],
  [
    "the strategy NONE",
    (files) => Object.assign(apiSettings(files).conflictResolution, { defaultResolutionStrategy: { type: "NONE" } }),
    "conflict-resolution datastore-leftovers",
  ],
  [
    "Transformer V1 in this environment",
    file("amplify/cli.prod.json", { features: { graphqltransformer: { transformerversion: 1 } } }),
    "transformer-v1",
  ],
  ["an override", file(`${BACKEND}/auth/users/override.ts`, ""), "overrides"],
  ["a REST API", (files) => add(files, "api/rest", "API Gateway", { "cli-inputs.json": {} }), "rest-api-name"],
  [
    "a bucket for guests alone",
    (files) => add(files, "storage/media", "S3", { "cli-inputs.json": { authAccess: [], guestAccess: ["READ"] } }),
    "",
  ],
  [
    "an imported bucket",
    (files) => add(files, "storage/media", "S3", {}, { serviceType: "imported" }),
    "imported-storage",
  ],
  ["Kinesis", (files) => add(files, "analytics/clicks", "Kinesis"), "kinesis-stream-name"],
  [
    "Kinesis on Flutter",
    both(
      (files) => add(files, "analytics/clicks", "Kinesis"),
      file("amplify/.config/project-config.json", { frontend: "flutter" }),
    ),
    "mobile-analytics",
  ],
  [
    "a layer and its function",
    both(
      (files) => add(files, "function/shared", "LambdaLayer"),
      digest({ dependsOn: ["function/shared"], settings: { lambdaLayers: [{ resourceName: "shared" }] } }),
    ),
    "lambda-layer function-layers depends-on-skipped",
  ],
  [
    "a Python resolver",
    both(
      digest({ runtime: "python3.12" }),
      schema(`${NOTE}type Query { run: String @function(name: "digest-\${env}") }`),
    ),
    "non-node-runtime depends-on-skipped",
  ],
  ["access to geo", digest({ settings: { permissions: { geo: { map: ["read"] } } } }), "function-access"],
  ["Node 20", digest({ runtime: "nodejs20.x" }), "old-runtime"],
  ["Node 18", digest({ runtime: "nodejs18.x" }), "old-runtime"],
  ["CommonJS", digest({ own: { "src/index.js": "exports.handler = () => 1;" } }), "commonjs-handler"],
  ["a schedule", digest({ own: { "parameters.json": { CloudWatchRule: "rate(1 hour)" } } }), "scheduled-function"],
  ["a schedule taken off", digest({ own: { "parameters.json": { CloudWatchRule: "NONE" } } }), ""],
  [
    "a fixed ARN",
    digest({
      own: { "custom-policies.json": [{ Action: ["sqs:*"], Resource: ["arn:aws:sqs:eu-west-1:111122223333:jobs"] }] },
    }),
    "custom-policies hardcoded-arn",
  ],
  ["a function that uses data alone", digest({ dependsOn: ["api/notes"] }), ""],
  [
    "a model's table filed under storage",
    digest({ settings: { permissions: { api: { notes: [] }, storage: { "Note:@model(appsync)": [] } } } }),
    "",
  ],
  [
    "an auth trigger that uses data",
    both(trigger, (files) => addFunction(files, "usersPreSignup", { dependsOn: ["api/notes"] })),
    "circular-dependency auth-triggers",
  ],
  [
    "another function on auth, beside a trigger",
    both(trigger, digest({ dependsOn: ["auth/users"] })),
    "circular-dependency circular-dependency auth-triggers",
  ],
  [
    "a CDK stack with a repository",
    (files) =>
      add(files, "custom/images", "customCDK", {
        "build/images-cloudformation-template.json": { Resources: { R: { Type: "AWS::ECR::Repository" } } },
      }),
    "unprotected-state",
  ],
  [
    "a resource that is not pushed",
    (files) => Object.assign(files, { [`${BACKEND}/amplify-meta.json`]: { ...files[CONFIG], function: {} } }),
    "undeployed-change",
  ],
  [
    "manual hosting",
    (files) => add(files, "hosting/amplifyhosting", "amplifyhosting", {}, { type: "manual" }),
    "unsupported-hosting",
  ],
  ["hosting from git", (files) => add(files, "hosting/amplifyhosting", "amplifyhosting", {}, { type: "cicd" }), ""],
  ["aws-amplify 5", manifest({ dependencies: { "aws-amplify": "~5.3.0" } }), "old-client-library"],
  [
    "a frontend in a folder",
    file("web/package.json", { dependencies: { "@aws-amplify/ui-react": "4", typescript: "4" } }),
    "old-client-library",
  ],
  [
    "versions that are no numbers",
    manifest({ dependencies: { "aws-amplify": "latest", typescript: "*" }, engines: { node: ">=14" } }),
    "",
  ],
  [
    "TypeScript 4 and Node 18",
    both(manifest({ devDependencies: { typescript: "^4.9.5" } }), file(".nvmrc", "v18.20.0\n")),
    "old-toolchain old-toolchain",
  ],
  ["a version among comments", file(".nvmrc", "# For the build\r\n\r\n18 # LTS\r\n"), "old-toolchain"],
  ["an Xcode project", file("App.xcodeproj/project.pbxproj", "path = awsconfiguration.json;"), "gen1-config-import"],
  ["an Android app", file("app/App.kt", "Amplify.configure(applicationContext)"), "gen1-config-import"],
  [
    "an Android app on Gen2's outputs",
    file("app/App.kt", "Amplify.configure(AmplifyOutputs(R.raw.amplify_outputs), context)"),
    "",
  ],
  [
    "a V2 schema with no cli.json",
    both(schema(NOTE.replace("id: ID!", "id: ID! @primaryKey")), (files) => delete files["amplify/cli.json"]),
    "missing-cli-json",
  ],
  ["a custom primary key", schema(model("Note", "code: ID! @primaryKey")), "table-key"],
  ["a sort key", schema(model("Note", 'id: ID! @primaryKey(sortKeyFields: "at") at: Int!')), "table-key"],
  ["@primaryKey on a bare id", schema(model("Note", "id: ID! @primaryKey")), ""],
  ["the same, with an index", schema(model("Note", "id: ID! @primaryKey by: ID @index")), "table-key"],
  ["a relation whose index ends in Id", schema(KEYED + NOTE), "table-key table-index"],
  [
    "the same, named after the key",
    both(schema(KEYED + NOTE), flags({ respectPrimaryKeyAttributesOnConnectionField: true })),
    "table-key",
  ],
  [
    "a relation whose field ends in Id",
    schema(model("Shelf", "code: ID! @primaryKey") + model("Note", "shelf: Shelf @hasOne")),
    "table-key relation-field",
  ],
  ["provisioned tables", parameters({ DynamoDBBillingMode: "PROVISIONED" }), "table-billing"],
  [
    "provisioned tables in this environment",
    file("amplify/team-provider-info.json", {
      prod: { categories: { api: { notes: { DynamoDBBillingMode: "PROVISIONED" } } } },
    }),
    "table-billing",
  ],
  ["a KMS key", parameters({ DynamoDBEnableServerSideEncryption: "true" }), "table-encryption"],
  ["the usual parameters", parameters({ DynamoDBBillingMode: "PAY_PER_REQUEST" }), ""],
  ["no word on encryption", file(`${API}/parameters.json`, {}), "table-settings"],
  [
    "an override of a table",
    file(`${API}/override.ts`, 'api.models.Note.modelDDBTable.billingMode = "PROVISIONED";'),
    "overrides table-settings",
  ],
  ["a renamed model", schema(NOTE.replace("@model", '@model @mapsTo(name: "Memo")')), "table-name"],
  ["owners by bare username", flags({ usesubusernamefordefaultidentityclaim: false }), "owner-claim"],
  [
    "the same, where the rule names its claim",
    both(
      flags({ usesubusernamefordefaultidentityclaim: false }),
      schema(model("Note", "id: ID!", '{ allow: owner, identityClaim: "sub" }')),
    ),
    "",
  ],
  [
    "an owner beside a group",
    schema(model("Note", "id: ID!", '{ allow: owner }, { allow: groups, groups: ["A"] }')),
    "owner-for-groups",
  ],
  ["one mutation named", schema(NOTE.replace("@model", '@model(mutations: { create: "add" })')), "added-operations"],
  [
    "subscriptions that inherit rules",
    both(flags({ subscriptionsinheritprimaryauth: true }), schema(NOTE + model("Shelf", "note: Note @hasOne"))),
    "subscription-relations",
  ],
  [
    "a model that only the build has",
    file(`${API}/build/schema.graphql`, "type ModelNoteConnection { a: ID }\ntype ModelMemoConnection { a: ID }"),
    "stale-model",
  ],
  ["a build that is up to date", file(`${API}/build/schema.graphql`, "type ModelNoteConnection { a: ID }"), ""],
  ["a backtick in a comment", schema(`# The \`text\` is free.\n${NOTE}`), "schema-text"],
  [
    "a resolver outside the project",
    schema(`${NOTE}type Query { run: ID @function(name: "other-\${env}") }`),
    "resolver-target",
  ],
  [
    "a resolver that uses data",
    both(
      digest({ dependsOn: ["api/notes"] }),
      schema(`${NOTE}type Query { run: ID @function(name: "digest-\${env}") }`),
    ),
    "",
  ],
  ["a function that uses auth alone", digest({ dependsOn: ["auth/users"] }), "circular-dependency"],
  ["sign-in by email or phone", auth({ usernameAttributes: ["email, phone_number"] }), "phone-sign-in"],
  ["aliases", auth({ aliasAttributes: ["email"] }), "sign-in-aliases"],
  ["MFA by app alone", auth({ mfaConfiguration: "ON", mfaTypes: ["TOTP"] }), "mfa-methods"],
  ["a mapped custom attribute", google({ "custom:nick": "name" }), "custom-attribute-mapping social-login"],
  [
    "a provider that gives no phone number",
    both(google({ email: "email" }), auth({ usernameAttributes: ["email", "phone_number"] })),
    "phone-sign-in unmapped-sign-in-attribute social-login",
  ],
  [
    "the SDK from the runtime, in a second module",
    source('import "./mail";', { "src/mail.js": 'const { SES } = require("@aws-sdk/client-ses");' }),
    "unlisted-package",
  ],
  [
    "imports that are built in, listed, in a comment or in a test",
    both(
      source('import "node:fs";\nimport "path";\nimport "uuid/v4";\n// import "old";', {
        "src/a.test.js": 'import "jest";',
      }),
      needs("other", { uuid: "3" }),
    ),
    "",
  ],
  [
    "two versions of a package",
    both(needs("digest", { uuid: "^3.4.0" }), needs("other", { uuid: "^11.0.0" })),
    "dependency-clash",
  ],
  ["a function's version against the frontend's", needs("digest", { "aws-amplify": "^5.0.0" }), "dependency-clash"],
  ["ranges that overlap", both(needs("digest", { uuid: "^9.0.0" }), needs("other", { uuid: "9.0.1" })), ""],
  [
    "a model of two words",
    digest({ settings: { permissions: { storage: { "ToolLoan:@model(appsync)": ["read"] } } } }),
    "table-name-casing",
  ],
  [
    "a called function of two words",
    digest({ settings: { permissions: { function: { sendMail: ["read"] } } } }),
    "function-access function-name-casing",
  ],
  ["a variable that is not set", source("export const table = process.env.BOARDS;"), "unwired-function"],
  [
    "variables that have a default, are Lambda's or are in a comment",
    source("export const a = process.env.LEVEL ?? process.env.AWS_REGION;\n// process.env.OLD"),
    "",
  ],
  ...[
    [[], "unwired-function"],
    [["dynamodb:PutItem"], "custom-policies"],
  ].map(([Action, rules]) => [
    `a trigger's module that uses DynamoDB, with the grants [${Action}]`,
    digest({
      settings: { modules: ["custom"] },
      own: {
        "src/custom.js": "const db = new aws.DynamoDB();",
        "custom-policies.json": [{ Action, Resource: Action.map(() => "*") }],
        "role-template.json": { Resources: { Role: { Type: "AWS::IAM::Role" } } },
      },
    }),
    rules,
  ]),
  ["a function named data", (files) => addFunction(files, "data"), "function-name"],
  ["a file beside the handler", source('export const page = read(__dirname + "/page.html");'), "function-files"],
  [
    "a daily schedule",
    digest({ own: { "parameters.json": { CloudWatchRule: "rate(1 day)" } } }),
    "scheduled-function schedule-expression",
  ],
  ["a range that allows the version needed", manifest({ dependencies: { "aws-amplify": "^6.0.0" } }), ""],
  ...Object.entries(LOCKFILES).flatMap(([name, withVersion]) => [
    [`${name} with the version needed`, locked(name, withVersion("6.16.4")), ""],
    [`${name} with an older one`, locked(name, withVersion("6.3.0")), "old-client-library"],
  ]),
  ["a v5 call", file("src/main.js", 'import { Auth } from "aws-amplify";'), "v5-call"],
  [
    "a transformer plugin",
    file(`${API}/transform.conf.json`, { transformers: ["graphql-ttl-transformer"] }),
    "transformer-plugin",
  ],
  ["a Flutter app", file("lib/main.dart", "import 'amplifyconfiguration.dart';"), "gen1-config-import"],
  ["aws-exports", file("src/main.js", 'const config = require("./aws-exports").default;'), "gen1-config-import"],
];

test.each(SIGNALS)("%s", async (_, change, rules) => {
  expect((await assessed(change)).findings.map(({ rule }) => rule).join(" ")).toBe(rules);
});

test("every rule has a case", () => {
  const ofServices = [
    ...Object.values(SUPPORT.services).map(({ rule }) => rule),
    "unidentified-resource",
    "unreadable-file",
  ];
  const covered = new Set([
    ...FAULTS.map(([rule]) => rule),
    ...SIGNALS.flatMap(([, , rules]) => rules.split(" ")),
    ...ofServices,
  ]);
  expect([...ASSESSMENT_RULES.keys()].filter((rule) => !covered.has(rule))).toEqual([]);
});

describe("a finding", () => {
  test("is at its own key, though the same word comes earlier in the file", async () => {
    const text = `{
  // "auth": { "users": { "serviceType": "imported" } }
  "parameters": { "auth": { "users": { "serviceType": "}" } } },
  "auth": {
    "users": {
      "service": "Cognito",
      "serviceType": "imported"
    }
  }
}`;
    expect((await assessed(file(CONFIG, text))).findings).toMatchObject([
      { rule: "imported-auth", file: CONFIG, line: 7 },
    ]);
  });

  test("has its line in a YAML template too", async () => {
    const yaml = "Parameters:\n  Images:\n    Type: String\nResources:\n  Images:\n    Type: AWS::ECR::Repository\n";
    const { findings } = await assessed((files) => add(files, "custom/images", "customCDK", { "template.yml": yaml }));
    expect(findings).toMatchObject([{ rule: "unprotected-state", line: 5 }]);
  });

  test("of size is inferred from the schema, and measured from a build", async () => {
    const fromSchema = await assessed(FAULTS.find(([rule]) => rule === "oversized-model-stack")[3]);
    const fromBuild = await assessed(file(`${API}/build/stacks/Note.json`, sized(60000)));
    expect([...fromSchema.findings, ...fromBuild.findings].map(({ inferred, detail }) => [inferred, detail])).toEqual([
      [true, "Model0 has 7 indexes and 0 relations"],
      [false, "Note takes 60000 bytes of 51200"],
    ]);
  });
});

test.each([
  [
    "a join model's Gen1 indexes",
    schema(
      model("Tool", 'jobs: [Job] @manyToMany(relationName: "toolJobs")') +
        model("Job", 'tools: [Tool] @manyToMany(relationName: "toolJobs")'),
    ),
    "Tool.jobs: ToolJobs needs byTool on toolID, and byJob on jobID",
  ],
  [
    "the move that clears a cycle",
    digest({ dependsOn: ["auth/users"] }),
    'it is given access by auth and uses auth; set its resourceGroupName to "auth"',
  ],
  [
    "a cycle that no move clears",
    both(trigger, (files) => addFunction(files, "usersPreSignup", { dependsOn: ["api/notes"] })),
    "it is a trigger of auth and uses data; no resourceGroupName clears it",
  ],
  [
    "a runtime's dates",
    digest({ runtime: "nodejs20.x" }),
    "nodejs20.x: deprecated on 2026-04-30, and no new functions from 2027-02-01",
  ],
])("the detail gives %s", async (_, change, detail) => {
  expect((await assessed(change)).findings[0].detail).toBe(detail);
});

test("a project with backend/ at its root is assessed like one with amplify/", async () => {
  const { resources, findings, env, source } = await assessed((files) => {
    parameters({ DynamoDBBillingMode: "PROVISIONED" })(files);
    for (const [name, content] of Object.entries(files)) {
      delete files[name];
      files[name.replace(/^amplify\//, "")] = content;
    }
  });
  expect([resources.length, env, source]).toEqual([4, "prod", "backend/backend-config.json"]);
  expect(findings).toMatchObject([
    { rule: "table-billing", file: "backend/api/notes/parameters.json", versions: "@aws-amplify/backend 1.25.1" },
  ]);
});

test("IAM as an additional mode that no rule names needs no admin roles", async () => {
  expect((await assessed(modes("AWS_IAM"))).findings).toEqual([]);
});
