import { expect, test } from "vitest";
import {
  API,
  add,
  addFunction,
  authSettings,
  BACKEND,
  CONFIG,
  commit,
  everything,
  GEN2,
  git,
  NOTE,
  project,
  replace,
} from "./projects.ts";
import { approve, DATA, ENTRY, leaveRecords } from "./runs.ts";

const TEAM = "amplify/team-provider-info.json";
const DIGEST = "amplify/function/digest/resource.ts";
const secret = (where) => `hunter2-${where}`;

function planted(files) {
  everything(files);
  files[TEAM].prod = {
    awscloudformation: { StackName: secret("stack"), AmplifyAppId: secret("app") },
    categories: { auth: { users: { hostedUIProviderCreds: secret("team") } } },
  };
  files[CONFIG].api.notes.output = { GraphQLAPIKeyOutput: secret("listing") };
  files[`${BACKEND}/amplify-meta.json`] = { ...files[CONFIG], providers: files[TEAM].prod };
  files["amplify/.config/local-env-info.json"] = { envName: "prod", projectPath: secret("local") };
  files["amplify/cli.json"].token = secret("flags");
  Object.assign(authSettings(files), {
    hostedUI: true,
    hostedUIProviderCreds: secret("answers"),
    oAuthMetadata: secret("oauth"),
    verificationBucketName: secret("bucket"),
  });
  files[`${API}/schema.graphql`] = `${NOTE}type Query { a: String @http(headers: [{ value: "${secret("schema")}" }]) }`;
  files["package.json"].dependencies["aws-amplify"] = `git+https://${secret("manifest")}@example.com/fork.git`;
  files[".nvmrc"] = secret("nvmrc");
  files["src/main.js"] = `import config from "./aws-exports"; const key = "${secret("frontend")}";`;
  addFunction(files, "digest", {
    settings: {
      secretNames: ["MAIL_KEY"],
      lambdaLayers: [{ arn: `arn:aws:lambda:eu-west-1:111122223333:layer:${secret("layer")}` }],
    },
    own: {
      "parameters.json": { CloudWatchRule: secret("schedule") },
      "custom-policies.json": [{ Action: [secret("action")], Resource: [secret("policy")] }],
      "src/index.js": `exports.key = "arn:aws:ssm:eu-west-1:111122223333:${secret("handler")}";`,
    },
  });
  files[`${BACKEND}/function/digest/digest-cloudformation-template.json`].Parameters = { Key: secret("template") };
}

/** Runs each command, and keeps all that it prints. */
function recorder(run) {
  const printed = [];
  const exits = (...commands) =>
    commands.map((command) => {
      const { exit, stdout, stderr } = run.cli(...(Array.isArray(command) ? command : command.split(" ")));
      printed.push(stdout, stderr);
      return exit;
    });
  const leaks = () => {
    const kept = Object.entries(run.snapshot()).filter(([file]) => file.startsWith(".migration"));
    return JSON.stringify([printed, kept, run.text("@.journal.jsonl")]).match(/hunter2[\w-]*/g);
  };
  return { exits, leaks };
}

test("no secret of the Gen1 project, the Gen2 code or the tool's records reaches an output or the run", () => {
  const run = project(planted);
  const { exits, leaks } = recorder(run);
  git(run, "init", "-qb", "main");
  commit(run);
  const formats = ["text", "json", "sarif", "markdown"].map((format) => `amplify assess --format ${format}`);
  expect(exits(...formats, "run", "next", approve("locked"), "done lock --json")).toEqual([0, 0, 0, 0, 3, 0, 0, 0]);
  expect(run.read("@assessment.json").findings.length).toBeGreaterThan(8);

  git(run, "checkout", "-qb", "gen2-main");
  run.remove("amplify");
  for (const [file, text] of Object.entries(GEN2)) run.write(file, `${text}const key = "${secret("module")}";\n`);
  replace(run, DIGEST, "  entry:", `  schedule: "${secret("cron")}", layers: { a: "${secret("arn")}" },\n  entry:`);
  replace(run, DIGEST, 'secret("MAIL_KEY")', `"${secret("pasted")}", OLD: "/amplify/${secret("path")}/AMPLIFY_a_b"`);
  replace(run, DATA, "allow: owner", `allow: groups, groups: '${secret("rule")}'`);
  commit(run);
  expect(exits("step generate", "done generate", "done generate --json")).toEqual([0, 1, 1]);
  commit(replace(run, DIGEST, /MAIL_KEY: .*b"/, 'MAIL_KEY: secret("MAIL_KEY")').write(DATA, GEN2[DATA]));
  commit(replace(run, "src/main.js", "./aws-exports", "../amplify_outputs.json"));
  const dropped = ["amplify", "manual", "api/notes/schema", "--reason", "No client sends the query"];
  expect(exits(dropped, "step generate", approve("commands"), "done generate")).toEqual([0, 0, 0, 1]);
  const byHand = ["amplify", "manual", "function/digest/schedule", "--reason", "Another service starts it"];
  expect(exits(byHand, approve("gen2-tested"), "done generate")).toEqual([0, 0, 0]);

  commit(replace(run, ENTRY, "// postRefactor();", "postRefactor();"));
  leaveRecords(run, "prod", "authusers", "storagemedia", "storagevisits");
  run.edit(".amplify/gen2-migration/refactor.operations/prod-authusers.mappings.json", ([mapping]) =>
    Object.assign(mapping, { Parameters: secret("record") }),
  );
  const ending = [
    "step refactor",
    ...["refactored", "gen2-redeployed"].map(approve),
    "run",
    ...["gen1-idle", "retained", "delete-gen1", "gen1-deleted"].map(approve),
    "run",
    "report",
  ];
  expect(exits(...ending)).toEqual([0, 0, 0, 3, 0, 0, 0, 0, 0, 0]);
  expect(leaks()).toBeNull();
});

test("the message about a broken file quotes none of it", () => {
  const run = project((files) => {
    files[TEAM] = `{ "prod": { "key": "${secret("team")}`;
    files[`${API}/schema.graphql`] = `type A @http(headers: "${secret("schema")}") "${secret("token")}" {`;
    files[`${API}/parameters.json`] = `{ "key": "${secret("json")}" "other" }`;
    add(files, "custom/it", "customCDK", { "template.yml": `Resources:\n  A: [${secret("yaml")}\n` });
  });
  const { exits, leaks } = recorder(run);
  expect(exits("amplify assess", "run --until assess --json", "report")).toEqual([0, 0, 0]);
  expect(run.read("@assessment.json").findings.map(({ rule }) => rule)).toEqual(Array(4).fill("unreadable-file"));
  run.write(CONFIG, `{ "auth": "${secret("listing")}`);
  expect(exits("amplify assess", "step assess")).toEqual([2, 1]);
  expect(leaks()).toBeNull();
});
