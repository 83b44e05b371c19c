import { describe, expect, test } from "vitest";
import { flattenStacks, readAssembly } from "../../src/workflows/amplify/build/assembly.ts";
import { templateCycles } from "../../src/workflows/amplify/build/cycles.ts";
import { buildBackend } from "../../src/workflows/amplify/build/run.ts";
import { builtNameFaults } from "../../src/workflows/amplify/checks/moved-names.ts";
import { templateDifferences } from "../../src/workflows/amplify/compare/templates.ts";
import { readApp } from "../../src/workflows/amplify/gen1/app.ts";
import { findProjects } from "../../src/workflows/amplify/gen1/locate.ts";
import { folder } from "../cli.ts";
import { API, add, apiSettings, authSettings, BACKEND, everything, NOTE, project } from "./projects.ts";
import { arnOf, assemblyFiles, files, policy, resource, stubPackages, templateResources } from "./templates.ts";

const QUEUE = "arn:aws:sqs:eu-west-1:111122223333:mail";
const LAMBDA = "digestlambda0A1B2C3D";

function gen1(all) {
  everything(all);
  Object.assign(authSettings(all), {
    usernameAttributes: ["email"],
    mfaConfiguration: "OFF",
    passwordPolicyMinLength: 8,
    userpoolClientRefreshTokenValidity: "90",
  });
  all[`${BACKEND}/auth/userPoolGroups/user-pool-group-precedence.json`].push({ groupName: "Readers", precedence: 2 });
  all["amplify/cli.json"].features.graphqltransformer.usesubusernamefordefaultidentityclaim = false;
  all[`${API}/schema.graphql`] = NOTE.replace("text: String", 'text: String @index(name: "byText")');
  all[`${BACKEND}/function/digest/parameters.json`] = { CloudWatchRule: "rate(2 hours)" };
  all[`${BACKEND}/function/digest/custom-policies.json`] = [{ Action: ["sqs:SendMessage"], Resource: [QUEUE] }];
  all[`${BACKEND}/storage/visits/cli-inputs.json`].partitionKey = { fieldName: "day", fieldType: "number" };
  const paths = { "/loans": { permissions: { setting: "private", auth: ["read"] } } };
  add(all, "api/desk", "API Gateway", { "cli-inputs.json": { paths } });
}

const invoke = (path) => ({
  "Fn::Sub": `arn:\${AWS::Partition}:execute-api:\${AWS::Region}:\${AWS::AccountId}:\${desk}/*/${path}`,
});
const method = (id) =>
  resource("ApiGateway::Method", {
    RestApiId: { Ref: "desk" },
    ResourceId: { Ref: id },
    HttpMethod: "ANY",
    AuthorizationType: "AWS_IAM",
  });

function gen2() {
  const all = {
    ...templateResources(),
    Readers: resource("Cognito::UserPoolGroup", { GroupName: "Readers", Precedence: 1 }),
    PoolAppClient: resource("Cognito::UserPoolClient", {
      RefreshTokenValidity: 129_600,
      TokenValidityUnits: { RefreshToken: "minutes" },
    }),
    desk: resource("ApiGateway::RestApi"),
    Loans: resource("ApiGateway::Resource", { PathPart: "loans" }),
    Below: resource("ApiGateway::Resource", { PathPart: "{proxy+}", ParentId: { Ref: "Loans" } }),
    LoansAny: method("Loans"),
    BelowAny: method("Below"),
    Invoke: policy("User", ["execute-api:Invoke", [invoke("GET/loans"), invoke("GET/loans/*")]]),
    Mail: policy("DigestRole", ["sqs:SendMessage", QUEUE]),
    Timer: resource("Scheduler::Schedule", {
      ScheduleExpression: "cron(0 */2 * * ? *)",
      Target: { Arn: arnOf(LAMBDA) },
    }),
    Create: resource("AppSync::FunctionConfiguration", { Name: "MutationcreateNoteauth0Function" }),
    visits: resource("DynamoDB::Table", {
      AttributeDefinitions: [{ AttributeName: "day", AttributeType: "N" }],
      KeySchema: [{ AttributeName: "day", KeyType: "HASH" }],
    }),
  };
  all.Editors.Properties.Precedence = 0;
  all.Pool.Properties.Policies = { PasswordPolicy: { MinimumLength: 8 } };
  all.NoteTable.Properties.attributeDefinitions.push({ attributeName: "text", attributeType: "S" });
  all.NoteTable.Properties.globalSecondaryIndexes = [{ indexName: "byText", keySchema: [{ attributeName: "text" }] }];
  return all;
}

/** Each difference between an app and these templates, as its field and its message. */
function differences(app, all, refusedImports = new Map()) {
  const comparing = {
    assembly: readAssembly(folder(assemblyFiles(all)).dir),
    app,
    branch: "gen2-main",
    refusedImports,
  };
  return app.resources.flatMap((each) =>
    templateDifferences(each, comparing).map(({ part, message }) => [`${each.id}/${part}`, message]),
  );
}
const appOf = (change) => readApp(findProjects(project(change).dir), ".");
const within = (id, found) => found.filter(([field]) => field.startsWith(id)).map(([, message]) => message);

describe("templates against Gen1", async () => {
  const app = await appOf(gen1);
  const set = (id, properties) => (all) => Object.assign(all[id].Properties, properties);
  const added = (body) => (all) => Object.assign(all, { Added: body });
  const without = (id) => (all) => delete all[id];
  const open = {
    PolicyDocument: { Statement: [{ Principal: "*", Action: "s3:GetObject", Resource: files("public/") }] },
  };

  test.each([
    [() => undefined, undefined, undefined],
    [set("Pool", { UsernameAttributes: ["phone_number"] }), "auth/users/sign-in", "is email in Gen1, and phone_number"],
    [set("Pool", { MfaConfiguration: "OPTIONAL" }), "auth/users/mfa", "is OFF in Gen1, and OPTIONAL"],
    [set("Pool", { Policies: { PasswordPolicy: { MinimumLength: 6 } } }), "auth/users/password-policy", "and 6"],
    [set("Editors", { Precedence: 2 }), "auth/userPoolGroups/precedence", "Editors comes before Readers in Gen1"],
    [set("PoolAppClient", { RefreshTokenValidity: undefined }), "auth/users/refresh-token", "90 days in Gen1, and 30"],
    [
      added(resource("AppSync::GraphQLSchema", { Definition: "type Note { id: ID! text: Int }" })),
      "api/notes/schema:Note",
      "Note.text is String in Gen1 and Int here",
    ],
    [set("BelowAny", { AuthorizationType: "NONE" }), "api/desk/access", "anyone may now POST /loans/x, GET /loans/x"],
    [added(policy("Guest", ["execute-api:*", invoke("GET/*")])), "api/desk/access", "guests may now GET /loans"],
    [added(policy("User", ["execute-api:Invoke", invoke("DELETE/loans")])), "api/desk/access", "now DELETE /loans."],
    [without("Invoke"), "api/desk/access", "signed-in users may no longer GET /loans"],
    [added(policy("Guest", ["s3:Put*", files("public/")])), "storage/media/access", "guests may now write public/*."],
    [added(policy("User", ["s3:GetObject", files("private/")])), "storage/media/access", "read private/{other id}/*"],
    [added(policy("User", ["s3:GetObject", files("exports/")])), "storage/media/access", "now read exports/*."],
    [added(resource("S3::BucketPolicy", open)), "storage/media/access", "anyone may now read public/*."],
    [without("EditorFiles"), "storage/media/access", "the group Editors may no longer read public/*"],
    [
      set("Api", { AdditionalAuthenticationProviders: [{ AuthenticationType: "API_KEY" }] }),
      "api/notes/access",
      "API_KEY",
    ],
    [
      set("NoteTable", { globalSecondaryIndexes: [] }),
      "api/notes/import:Note",
      "byText is text (S) in Gen1, and absent",
    ],
    [set("NoteTable", { billingMode: undefined }), "api/notes/import:Note", "and PROVISIONED in the templates"],
    [without("NoteTable"), "api/notes/import:Note", "import no table for Note"],
    [
      set("Create", { RequestMappingTemplate: '"$ownerClaim0::$currentClaim1"' }),
      "api/notes/owner:Note",
      "sub::username",
    ],
    [
      set("visits", { AttributeDefinitions: [{ AttributeName: "day", AttributeType: "S" }] }),
      "storage/visits/keys",
      "day (S)",
    ],
    [set("Timer", { ScheduleExpression: "cron(*/2 * * * ? *)" }), "function/digest/schedule", "rate(2 hours) in Gen1"],
    [set("Timer", { State: "DISABLED" }), "function/digest/schedule", "absent in the templates"],
    [without("Mail"), "function/digest/policy:sqs:SendMessage", "in the templates it may not"],
    [added(policy("DigestRole", ["sqs:SendMessage", "*"])), "function/digest/grants", "sqs:SendMessage on more"],
    [
      set("DigestRole", { ManagedPolicyArns: ["arn:aws:iam::aws:policy/AdministratorAccess"] }),
      "function/digest/grants",
      "*",
    ],
    [
      added(policy("DigestRole", ["dynamodb:DeleteItem", { "Fn::GetAtt": ["NoteTable", "TableArn"] }])),
      "function/digest/grants",
      "now call dynamodb:DeleteItem on the table of Note.",
    ],
    [
      added(policy("Guest", ["dynamodb:Scan", arnOf("visits")])),
      "auth/users/grants",
      "guests may now call dynamodb:Scan on storage/visits.",
    ],
  ])("%# finds $1", (change, field, text) => {
    const all = gen2();
    change(all);
    expect(differences(app, all)).toEqual(field ? [[field, expect.stringContaining(text)]] : []);
  });

  test("a table that only the validator refuses is a fault", () => {
    expect(differences(app, gen2(), new Map([["Note", "Projection does not match"]]))).toEqual([
      ["api/notes/import:Note", expect.stringContaining("Projection does not match")],
    ]);
  });

  test.each([
    [[], []],
    [["s3:PutObject", files("public/")], [expect.stringContaining("guests may now write public/*.")]],
  ])("with imported auth, the policies of its roles are compared: %#", (statement, expected) => {
    const { Roles, Editors, User, Guest, Editor, ...all } = gen2();
    const role = (name) => `arn:aws:iam::111122223333:role/app/${name}`;
    const roles = { authRoleArn: role("User"), unauthRoleArn: role("Guest"), groups: { Editors: role("Editor") } };
    all.Reference = resource("Custom::AmplifyRefAuth", roles);
    all.Added = policy("Guest", ...(statement.length > 0 ? [statement] : []));
    for (const { Type, Properties } of Object.values(all))
      if (Type === "AWS::IAM::Policy" && Properties.Roles[0].Ref !== "DigestRole")
        Properties.Roles = [Properties.Roles[0].Ref];
    expect(differences(app, all).map(([, message]) => message)).toEqual(expected);
  });
});

test.each([
  ["COGNITO_USER_POOLS", []],
  ["AWS_IAM", [expect.stringContaining("would refuse the tokens")]],
  ["NONE", [expect.stringContaining("anyone may now")]],
])("the admin API with the authorization %s", async (AuthorizationType, expected) => {
  const inputs = { "cli-inputs.json": { paths: { "/{proxy+}": { permissions: { setting: "private" } } } } };
  const app = await appOf((all) => add(all, "api/AdminQueries", "API Gateway", inputs));
  const { Loans, LoansAny, ...all } = gen2();
  const AuthorizationScopes = AuthorizationType === "NONE" ? [] : ["aws.cognito.signin.user.admin"];
  Object.assign(all.BelowAny.Properties, { AuthorizationType, AuthorizationScopes });
  expect(within("api/AdminQueries", differences(app, all))).toEqual(expected);
});

test.each([
  ["visits-prod", []],
  [
    "visits-gen2-main",
    [expect.stringContaining("is named visits-prod in Gen1, and is visits-gen2-main in the templates")],
  ],
  [undefined, [expect.stringContaining("has no name in the templates")]],
])("after refactor, a table that the templates name %s is held to Gen1's name", async (TableName, messages) => {
  const all = gen2();
  Object.values(all).find(({ Type }) => Type === "AWS::DynamoDB::Table").Properties.TableName = TableName;
  const names = [{ id: "storage/visits", pin: "tableName", gen1: { text: "visits-prod", pattern: /^visits-prod$/ } }];
  const comparing = {
    assembly: readAssembly(folder(assemblyFiles(all)).dir),
    app: await appOf(gen1),
    branch: "gen2-main",
  };
  const faults = builtNameFaults({ read: () => ({ folder: "." }) }, names, comparing);
  expect(faults.map(({ message }) => message)).toEqual(messages);
});

test("the user pool that Gen2 adds to an API with a key is no wider access", async () => {
  const app = await appOf((all) => Object.assign(apiSettings(all), { defaultAuthType: { mode: "API_KEY" } }));
  const all = templateResources();
  all.Api.Properties = { AuthenticationType: "API_KEY", AdditionalAuthenticationProviders: [all.Api.Properties] };
  expect(within("api/notes", differences(app, all))).toEqual([]);
});

describe("a function's grants on the app's own resources", () => {
  const DIGEST = `${BACKEND}/function/digest`;
  const NOTES = { "Fn::ImportValue": { "Fn::Sub": "${apinotesGraphQLAPIIdOutput}:GetAtt:NoteTable:Name" } };
  const inTemplate = (statement) => (all) =>
    Object.assign(all[`${DIGEST}/digest-cloudformation-template.json`].Resources, {
      Role: resource("IAM::Role"),
      Policy: policy("Role", statement),
    });
  const reads = inTemplate([["dynamodb:Get*", "dynamodb:Query", "dynamodb:Scan"], NOTES]);
  const queries = inTemplate(["appsync:GraphQL", { "Fn::Sub": "apis/${apinotesGraphQLAPIIdOutput}/types/Query/*" }]);
  const answered = (all) =>
    Object.assign(all[`${DIGEST}/function-parameters.json`], { permissions: { storage: { visits: ["create"] } } });
  const trigger = (code) => (all) => {
    all[`${BACKEND}/storage/media/cli-inputs.json`].triggerFunction = "digest";
    all[`${DIGEST}/src/index.js`] = code;
  };
  const onType = (type) => ["appsync:GraphQL", { "Fn::Sub": `apis/\${Api.ApiId}/types/${type}` }];
  const READS = ["dynamodb:GetItem", "dynamodb:Query", "dynamodb:Scan"];

  test.each([
    [reads, [READS, arnOf("NoteTable")], undefined],
    [reads, ["dynamodb:*", arnOf("NoteTable")], "may now call dynamodb:PutItem on the table of Note"],
    [reads, [READS, "arn:aws:dynamodb:*:*:table/*"], "may now call dynamodb:GetItem on storage/visits"],
    [reads, ["dynamodb:GetItem", arnOf("NoteTable")], "may no longer call dynamodb:Query on the table of Note"],
    [queries, onType("Query/*"), undefined],
    [queries, onType("*"), "may now call appsync:GraphQL Mutation on api/notes."],
    [inTemplate(["dynamodb:Scan", "arn:aws:dynamodb:*:*:table/vis*"]), ["dynamodb:Scan", arnOf("visits")], undefined],
    [inTemplate(["sns:*", "*"]), ["sns:Publish", "*"], undefined],
    [inTemplate(["translate:TranslateText", "*"]), ["sns:Publish", "*"], "no longer call translate:TranslateText."],
    [answered, ["dynamodb:PutItem", arnOf("visits")], undefined],
    [
      answered,
      [["dynamodb:PutItem", "dynamodb:Scan"], arnOf("visits")],
      "may now call dynamodb:Scan on storage/visits.",
    ],
    [trigger("s3.getObject(key);"), ["s3:GetObject", files("")], undefined],
    [trigger("s3.getObject(key);"), ["s3:PutObject", files("")], "may no longer call s3:GetObject on storage/media."],
    [trigger(""), ["cognito-idp:AdminDeleteUser", arnOf("Pool")], "cognito-idp:AdminDeleteUser on auth/users."],
  ])("%# gives $2", async (change, statement, text) => {
    const app = await appOf((all) => [gen1, change].map((each) => each(all)));
    const found = differences(app, { ...gen2(), Added: policy("DigestRole", statement) });
    expect(found.filter(([field]) => !field.endsWith("/events"))).toEqual(
      text ? [["function/digest/grants", expect.stringContaining(text)]] : [],
    );
  });
});

describe("what a function is wired to", async () => {
  const app = await appOf((all) => {
    gen1(all);
    all[`${API}/schema.graphql`] +=
      'type Query { due: ID @function(name: "digest-${env}") @auth(rules: [{ allow: public }]) }';
    all[`${API}/parameters.json`] = { CreateAPIKey: 0 };
    all[`${BACKEND}/function/digest/src/index.js`] = "/* Amplify Params\n UNUSED\n*/\nconst { POOL } = process.env;";
    const { Properties } =
      all[`${BACKEND}/function/digest/digest-cloudformation-template.json`].Resources.LambdaFunction;
    Properties.Environment = { Variables: { POOL: "", UNUSED: "" } };
  });

  test.each([
    [() => undefined, []],
    [(all) => delete all[LAMBDA].Properties.FunctionName, ["function/digest/resolver"]],
    [(all) => delete all[LAMBDA].Properties.Environment, ["function/digest/variables"]],
    [(all) => Object.assign(all, { Key: resource("AppSync::ApiKey") }), ["api/notes/access"]],
  ])("%# finds $1", (change, fields) => {
    const LambdaConfig = { LambdaFunctionArn: "arn:aws:lambda:::function:digest-gen2-main" };
    const all = { ...gen2(), Source: resource("AppSync::DataSource", { LambdaConfig }) };
    Object.assign(all[LAMBDA].Properties, {
      FunctionName: "digest-gen2-main",
      Environment: { Variables: { POOL: "" } },
    });
    change(all);
    expect(differences(app, all).map(([field]) => field)).toEqual(fields);
  });
});

test("a value is followed out of one stack and into another, and stacks that need each other are a cycle", () => {
  const stack = (name, from) =>
    resource("CloudFormation::Stack", {
      TemplateURL: name,
      Parameters: { In: { "Fn::GetAtt": [from, "Outputs.Out"] } },
    });
  const nested = () => ({
    Resources: { Own: resource("SQS::Queue", { Other: { Ref: "In" } }) },
    Outputs: { Out: { Value: arnOf("Own") } },
  });
  const assembly = flattenStacks(
    [{ Resources: { auth0A1B2C3D: stack("auth", "fn"), fn: stack("fn", "auth0A1B2C3D") } }],
    nested,
  );
  expect(assembly.resources.find(({ ref }) => ref === "<<0/fn/Own>>").properties.Other).toBe(
    "<<0/auth0A1B2C3D/Own>>.Arn",
  );
  expect(templateCycles(assembly)).toEqual([["auth", "fn", "auth"]]);
});

describe("a build", () => {
  const BUNDLE = "b".repeat(64);
  const withHandler = (code) => {
    const Environment = { Variables: { AMPLIFY_SSM_ENV_CONFIG: "{}", LEVEL: "3" } };
    const lambda = resource("Lambda::Function", {
      FunctionName: "digest",
      Code: { S3Key: `${BUNDLE}.zip` },
      Environment,
    });
    const assembly = assemblyFiles({ lambda }, { [BUNDLE]: { source: { path: "bundle" } } });
    return { assembly: { ...assembly, "bundle/index.mjs": code } };
  };
  const build = async (stubs, seconds, tables = []) => {
    const run = folder();
    if (stubs) stubPackages(run.dir, stubs);
    return { run, ...(await buildBackend({ folder: run.dir, branch: "gen2-main", tables }, (all) => all, seconds)) };
  };

  test.each([
    ["missing packages", undefined, "packages", "not installed: @aws-amplify/backend, aws-cdk-lib"],
    [
      "a type error",
      { tsc: 'console.log("a.ts(1,1): error TS2304: No x."); process.exit(2);' },
      "types",
      "TS2304: No x.",
    ],
    ["a synthesis that throws", { before: 'throw new TypeError("No table");' }, "synthesis", "TypeError: No table"],
    [
      "an error of the CDK",
      { before: 'throw "«NoLock» No lock file";' },
      "synthesis",
      "failed: «NoLock» No lock file.",
    ],
    ["a synthesis that writes nothing", { assembly: {} }, "synthesis", "wrote no template"],
    ["a handler that does not load", withHandler("exports.handler = 1;"), "handler", "exports is not defined"],
    ["a bundle with no handler", withHandler("export const handler = 1;"), "handler", "no function named handler"],
  ])("fails on %s, with the cause", async (_, stubs, step, text) => {
    expect((await build(stubs)).failures).toMatchObject([{ step, message: expect.stringContaining(text) }]);
  });

  test.each([
    ['exports.importTable = async () => { throw new Error("No match"); };', "Amplify's validator says: No match"],
    ['require("gone");', "could not be rehearsed. The table manager failed: Error: Cannot find module 'gone'"],
  ])("does not pass an import that the table manager refuses, or cannot judge: %#", async (code, text) => {
    const assembly = { ...assemblyFiles(templateResources()), "manager/import-table.js": code };
    const { refusedImports } = await build({ assembly }, undefined, [{ model: "Note", keys: [], indexes: [] }]);
    expect([...refusedImports]).toEqual([["Note", expect.stringContaining(text)]]);
  });

  test("that does not end is a failure, and is in the log", async () => {
    const { run, failures } = await build({ before: "for (;;);" }, 0.2);
    expect(failures[0].message).toBe("Synthesis and bundling did not end within 0.2 s.");
    expect(run.text(".amplify/phasegate/build.log")).toContain("did not end within");
  });

  test("gives a handler its own variables, and none of the user's", async () => {
    process.env.PHASEGATE_TEST_TOKEN = "private";
    const code = `if (process.env.PHASEGATE_TEST_TOKEN || process.env.LEVEL !== "3") throw new Error("Wrong variables");
export const handler = () => 1;`;
    expect((await build(withHandler(code))).failures).toEqual([]);
  });
});

const overriding = (id, body) => (all) => {
  gen1(all);
  all[`${BACKEND}/${id}/override.ts`] = `export function override(resources: Template, info) {\n${body}\n}`;
};
const fieldsOf = (app, all) => differences(app, all).map(([field]) => field);

describe("an override that puts a user pool before a REST API", async () => {
  const app = await appOf(
    overriding(
      "api/desk",
      `resources.addCfnParameter({ type: "String" }, name, { "Fn::GetAtt": ["authusers", "Outputs.UserPoolArn"] });
resources.restApi.addPropertyOverride("Body.securityDefinitions", {
  Pool: { "x-amazon-apigateway-authorizer": { type: "cognito_user_pools", providerARNs: [{ Ref: name }] } },
});
for (const path in resources.restApi.body.paths)
  resources.restApi.addPropertyOverride(\`Body.paths.\${path}.x-amazon-apigateway-any-method.security\`, [{ Pool: [] }]);`,
    ),
  );

  test.each([
    [{ AuthorizationType: "COGNITO_USER_POOLS" }, []],
    [{ AuthorizationType: "AWS_IAM" }, ["/loans has COGNITO_USER_POOLS in Gen1, and AWS_IAM"]],
    [{ AuthorizationType: "COGNITO_USER_POOLS", AuthorizationScopes: ["openid"] }, ["with the scope openid"]],
    [{ AuthorizationType: "NONE" }, ["anyone may now"]],
  ])("ported as %j", (properties, texts) => {
    const all = gen2();
    for (const each of [all.LoansAny, all.BelowAny]) Object.assign(each.Properties, properties);
    expect(within("api/desk", differences(app, all))).toEqual(texts.map((text) => expect.stringContaining(text)));
  });
});

const LONGER = "policies = { passwordPolicy: { ...resources.userPool.policies.passwordPolicy, minimumLength: 12 } };";
test.each([
  ["", {}, []],
  [`resources.userPool.${LONGER}`, {}, ["override"]],
  [`resources.userPool.${LONGER}`, { Policies: { PasswordPolicy: { MinimumLength: 12 } } }, []],
  ['const { userPool } = resources; userPool.mfaConfiguration = "ON";', { MfaConfiguration: "ON" }, []],
  ['resources.userPool.addPropertyOverride("UsernameAttributes", ["phone_number"]);', {}, ["override"]],
  ['resources.userPool.deletionProtection = "ACTIVE";', { MfaConfiguration: "ON" }, ["mfa", "override"]],
  ['if (info.envName === "prod") resources.userPool.mfaConfiguration = "ON";', {}, ["unread-override"]],
  ["resources.userPool.userPoolName = info.envName;", {}, ["unread-override"]],
  ["delete resources.userPool.policies;", {}, ["unread-override"]],
  ["harden(resources);", {}, ["unread-override"]],
])("the override `%s` against a pool with %j", async (body, properties, parts) => {
  const all = gen2();
  Object.assign(all.Pool.Properties, properties);
  expect(fieldsOf(await appOf(overriding("auth/users", body)), all)).toEqual(parts.map((part) => `auth/users/${part}`));
});

describe("a function's variables and events", async () => {
  const app = await appOf((all) => {
    gen1(all);
    all[`${BACKEND}/storage/media/cli-inputs.json`].triggerFunction = "digest";
    all[`${BACKEND}/function/digest/src/index.js`] = "const { POOL } = process.env;";
    all["amplify/team-provider-info.json"] = { prod: { categories: { function: { digest: { limit: "five" } } } } };
    const template = all[`${BACKEND}/function/digest/digest-cloudformation-template.json`];
    template.Parameters = { limit: {} };
    template.Resources.Stream = resource("Lambda::EventSourceMapping");
    template.Resources.LambdaFunction.Properties.Environment = {
      Variables: {
        POOL: { Ref: "authusersUserPoolId" },
        GROUP: "admins",
        ENV: { Ref: "env" },
        LIMIT: { Ref: "limit" },
      },
    };
  });
  const variable = (values) => (all) => Object.assign(all[LAMBDA].Properties.Environment.Variables, values);
  const events = (all) => all.Events.Properties.NotificationConfiguration.LambdaFunctionConfigurations;

  test.each([
    [() => undefined, undefined],
    [variable({ LIMIT: "<value will be resolved during runtime>" }), undefined],
    [variable({ POOL: "eu-west-1_Ab3Cd4Ef5" }), "takes POOL (auth/users) from the resource"],
    [variable({ POOL: { Ref: "Bucket" } }), "takes POOL (auth/users) from the resource"],
    [variable({ GROUP: "NONE", LIMIT: "six" }), "has another value for GROUP and LIMIT than in Gen1."],
    [(all) => events(all).pop(), "s3:ObjectRemoved:* of storage/media (onDelete)"],
    [(all) => Object.assign(events(all)[0], { Filter: { Key: {} } }), "s3:ObjectCreated:* of storage/media"],
    [(all) => Object.assign(all.Stream.Properties, { FilterCriteria: {} }), "every record"],
  ])("%# finds $1", (change, text) => {
    const LambdaFunctionConfigurations = ["Created", "Removed"].map((event) => ({
      Events: [`s3:Object${event}:*`],
      LambdaFunctionArn: arnOf(LAMBDA),
    }));
    const all = {
      ...gen2(),
      Stream: resource("Lambda::EventSourceMapping", { FunctionName: { Ref: LAMBDA } }),
      Events: resource("Custom::S3BucketNotifications", {
        NotificationConfiguration: { LambdaFunctionConfigurations },
      }),
    };
    all[LAMBDA].Properties.Environment = {
      Variables: { POOL: { Ref: "Pool" }, GROUP: "admins", ENV: "gen2-main", LIMIT: "five" },
    };
    change(all);
    expect(within("function/digest", differences(app, all))).toEqual(text ? [expect.stringContaining(text)] : []);
  });
});
