import { execFileSync } from "node:child_process";
import { add, addBucket, addFunction, BACKEND, clean, textOf } from "../../bench/amplify/projects.mjs";
import { assess } from "../../src/workflows/amplify/assess/index.ts";
import { findProjects } from "../../src/workflows/amplify/gen1/locate.ts";
import { ENV, folder } from "../cli.ts";

export * from "../../bench/amplify/projects.mjs";

/** The clean project with one change, on disk. */
export function project(change = (_files) => undefined) {
  const files = clean();
  change(files);
  return onDisk(files);
}

export function onDisk(files) {
  const texts = Object.entries(files).map(([file, content]) => [file, textOf(content)]);
  return folder(Object.fromEntries(texts), { run: ".migration/amplify-001", within: "amplify" });
}

export function assessed(change = undefined, env = undefined) {
  return assess(findProjects(project(change).dir), ".", env);
}

export function git({ dir }, ...args) {
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  return execFileSync("git", [...identity, ...args], { cwd: dir, env: { PATH: ENV.PATH }, encoding: "utf8" });
}

export function commit(run) {
  git(run, "add", "-A");
  git(run, "commit", "-qm", "Change");
  return run;
}

/** The clean project with a bucket, a group and a secret, which is one of all that the gates look for. */
export function everything(files) {
  addBucket(files)[`${BACKEND}/storage/media/cli-inputs.json`].groupAccess = { Editors: ["READ"] };
  add(files, "auth/userPoolGroups", "Cognito-UserPool-Groups", {
    "user-pool-group-precedence.json": [{ groupName: "Editors", precedence: 1 }],
  });
  addFunction(files, "digest", { settings: { secretNames: ["MAIL_KEY"] } });
}

/** Its Gen2 code, laid out as CLI 14.5 lays it out, with the edits made. */
export const GEN2 = {
  "amplify/backend.ts": `import { defineBackend } from "@aws-amplify/backend";
import * as auth from "./auth/resource";
import * as data from "./data/resource";
import * as digest from "./function/digest/resource";
import * as storage from "./storage/resource";
import * as visits from "./storage/visits/resource";

const backend = defineBackend({
  auth: auth.auth,
  data: data.data,
  digest: digest.digest,
  storage: storage.storage,
});
const table = visits.defineVisits(backend);

export function postRefactor() {
  storage.postRefactor(backend);
  visits.postRefactor(table);
}

// postRefactor();
`,
  "amplify/auth/resource.ts": `export const auth = defineAuth({ loginWith: { email: true }, groups: ["Editors"] });\n`,
  "amplify/data/resource.ts": `export const data = defineData({
  migratedAmplifyGen1DynamoDbTableMappings: [
    {
      branchName: "gen2-main",
      modelNameToTableNameMapping: { Note: "Note-abc-prod" },
    },
  ],
  schema: "type Note @model @auth(rules: [{ allow: owner }]) { id: ID! text: String }",
});
`,
  "amplify/function/digest/resource.ts": `export const digest = defineFunction({
  entry: "./index.js",
  environment: { MAIL_KEY: secret("MAIL_KEY") },
});
`,
  "amplify/function/digest/index.js": "export const handler = async () => ({});\n",
  "amplify/storage/resource.ts": `export const storage = defineStorage({
  access: (allow) => ({
    "public/*": [allow.authenticated.to(["read", "write"])],
    "protected/{entity_id}/*": [allow.entity("identity").to(["read", "write"]), allow.authenticated.to(["read"])],
    "private/{entity_id}/*": [allow.entity("identity").to(["read", "write"]), allow.groups(["Editors"]).to(["read"])],
  }),
});

export function postRefactor(backend) {
  backend.storage.resources.cfnResources.cfnBucket.bucketName = "media-prod";
}
`,
  "amplify/storage/visits/resource.ts": `export function defineVisits(backend) {
  return new Table(backend.createStack("storagevisits"), "visits", {});
}

export function postRefactor(table) {
  table.node.defaultChild.tableName = "visits-prod";
}
`,
};

export function replace(run, file, before, after) {
  const text = run.text(file);
  if (text.replace(before, after) === text) throw new Error(`${file} has no ${before}`);
  return run.write(file, text.replace(before, after));
}
