// Templates in the shape that Gen2 1.25.1 synthesises. test/suites/amplify holds the same comparisons against real ones.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const HASH = "a".repeat(64);
const MANAGER = "c".repeat(64);
export const OWN = "${cognito-identity.amazonaws.com:sub}";

export const resource = (Type, Properties = {}) => ({ Type: Type.replace(/^(?!Custom)/, "AWS::"), Properties });
export const arnOf = (id) => ({ "Fn::GetAtt": [id, "Arn"] });
export const files = (...folders) => folders.map((folder) => ({ "Fn::Join": ["", [arnOf("Bucket"), `/${folder}*`]] }));
export const policy = (role, ...statements) =>
  resource("IAM::Policy", {
    Roles: [{ Ref: role }],
    PolicyDocument: { Statement: statements.map(([Action, Resource]) => ({ Effect: "Allow", Action, Resource })) },
  });

/** The resources of `everything` in projects.ts. */
export function templateResources() {
  return {
    Pool: resource("Cognito::UserPool", { UsernameAttributes: ["email"], MfaConfiguration: "OFF" }),
    Roles: resource("Cognito::IdentityPoolRoleAttachment", {
      Roles: { authenticated: arnOf("User"), unauthenticated: arnOf("Guest") },
    }),
    Editors: resource("Cognito::UserPoolGroup", { GroupName: "Editors", RoleArn: arnOf("Editor") }),
    ...Object.fromEntries(["User", "Guest", "Editor", "DigestRole"].map((role) => [role, resource("IAM::Role")])),
    Api: resource("AppSync::GraphQLApi", { AuthenticationType: "AMAZON_COGNITO_USER_POOLS" }),
    NoteTable: resource("Custom::ImportedAmplifyDynamoDBTable", {
      tableName: "Note-abc-prod",
      attributeDefinitions: [{ attributeName: "id", attributeType: "S" }],
      keySchema: [{ attributeName: "id", keyType: "HASH" }],
      billingMode: "PAY_PER_REQUEST",
      streamSpecification: { streamViewType: "NEW_AND_OLD_IMAGES" },
    }),
    Manager: resource("Lambda::Function", { Handler: "amplify-table-manager-handler.onEvent", Code: MANAGER }),
    digestlambda0A1B2C3D: resource("Lambda::Function", { Role: arnOf("DigestRole") }),
    Bucket: resource("S3::Bucket"),
    UserFiles: policy(
      "User",
      ["s3:GetObject", files("public/", "protected/", `private/${OWN}/`)],
      ["s3:PutObject", files("public/", `protected/${OWN}/`, `private/${OWN}/`)],
    ),
    EditorFiles: policy("Editor", ["s3:GetObject", files("public/", "protected/", "private/")]),
  };
}

/** The files of a cloud assembly that has these resources in one nested stack. */
export function assemblyFiles(Resources, more = {}) {
  const nested = resource("CloudFormation::Stack", { TemplateURL: `https://example.com/${HASH}.json` });
  return {
    "app.template.json": { Resources: { storage0A1B2C3D: nested } },
    "app.assets.json": {
      files: {
        [HASH]: { source: { path: "storage.nested.template.json" } },
        [MANAGER]: { source: { path: "manager" } },
        ...more,
      },
    },
    "manager/amplify-table-manager-handler.js": "exports.toCreateTableInput = (properties) => properties;",
    "manager/import-table.js": "exports.importTable = async () => undefined;",
    "storage.nested.template.json": { Resources },
  };
}

/** Stubs for Gen2's packages, which `npm test` does without: tsx writes `assembly` and ends, and tsc runs `tsc`. */
export function stubPackages(folder, { assembly = assemblyFiles(templateResources()), tsc = "", before = "" } = {}) {
  const stubs = {
    "typescript/bin/tsc": tsc,
    "tsx/index.js": `${before}
const { mkdirSync, writeFileSync } = require("node:fs");
const { dirname, join } = require("node:path");
for (const [name, content] of Object.entries(${JSON.stringify(assembly)})) {
  const path = join(process.env.CDK_OUTDIR, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
}
process.exit(0);`,
  };
  for (const name of ["@aws-amplify/backend", "aws-cdk-lib", "esbuild", "tsx", "typescript"])
    stubs[`${name}/package.json`] = '{ "main": "index.js" }';
  for (const [name, text] of Object.entries(stubs)) {
    const path = join(folder, "node_modules", name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
