import { describe, expect, test } from "vitest";
import { restNameProblems } from "../../src/workflows/amplify/checks/rest-names.ts";
import { v5CodeIn } from "../../src/workflows/amplify/client/calls.ts";
import { gen1ConfigIn } from "../../src/workflows/amplify/client/configuration.ts";
import { addRestUse } from "../../src/workflows/amplify/client/rest.ts";
import { handover } from "../../src/workflows/amplify/handover.ts";
import { renderAssessmentMarkdown } from "../../src/workflows/amplify/render/markdown.ts";
import { renderText } from "../../src/workflows/amplify/render/text.ts";
import { fail, folder } from "../cli.ts";
import { add, addBucket, assessed, commit, everything, GEN2, git, project } from "./projects.ts";
import { approve, gates } from "./runs.ts";

test.each([
  [
    "named imports",
    'import { API, graphqlOperation as op } from "aws-amplify";\nAPI.graphql(op(list));',
    "2 API.graphql, 2 graphqlOperation",
  ],
  [
    "an alias",
    'import { Auth as A } from "aws-amplify";\nconst f = async () =>\n  (await A.currentSession()).x;',
    "3 Auth.currentSession",
  ],
  ["the default import", 'import Amplify from "aws-amplify";\nAmplify.configure(c);', "2 Amplify.configure"],
  ["a category's package", 'import S from "@aws-amplify/storage";\nS.put("a", b);', "2 Storage.put"],
  ["require", 'const { Hub } = require("aws-amplify");\nHub.listen("auth", f);', "2 Hub.listen"],
  [
    "a namespace",
    'import * as aws from "aws-amplify";\naws.Auth.signOut();\naws.Amplify.configure(c);',
    "2 Auth.signOut",
  ],
  ["a re-export", 'export { Auth } from "aws-amplify";', "1 Auth"],
  ["JSX", 'import { Auth } from "aws-amplify";\nconst b = <a onClick={() => Auth.signOut()} />;', "2 Auth.signOut"],
  [
    "v6",
    'import { Amplify } from "aws-amplify";\nimport { Hub } from "aws-amplify/utils";\nHub.listen(Amplify.getConfig().Auth);',
    "",
  ],
  [
    "comments and the project's own Auth",
    'import { Amplify } from "aws-amplify";\nimport Auth from "./Auth";\n// import { API } from "aws-amplify";\nAuth.signIn();',
    "",
  ],
])("v5 calls: %s", async (_, text, expected) => {
  const { calls } = await v5CodeIn({ file: "src/app.jsx", text });
  expect(calls.map(({ line, call }) => `${line} ${call}`).join(", ")).toBe(expected);
});

test("a Vue component's call is in the assessment, with its line and its v6 form", async () => {
  const component =
    '<template><p>Auth.signIn()</p></template>\n<script>\nimport { Auth } from "aws-amplify";\nAuth.forgotPassword(name);\n</script>\n';
  const { findings } = await assessed((files) => Object.assign(files, { "src/Login.vue": component }));
  expect(findings).toMatchObject([
    {
      rule: "v5-call",
      file: "src/Login.vue",
      line: 4,
      detail: "Auth.forgotPassword becomes resetPassword({ username }), from aws-amplify/auth",
    },
  ]);
});

test.each([
  [
    "web",
    "main.ts",
    'import c from "./aws-exports";',
    '// import c from "./aws-exports";\nimport c from "../amplify_outputs.json";',
  ],
  ["web", "api.ts", "fetch(c.aws_appsync_graphqlEndpoint);", "fetch(c.data.url);"],
  [
    "Android",
    "App.java",
    "Amplify.configure(getApplicationContext());",
    "Amplify.configure(\n  AmplifyOutputs.fromResource(R.raw.amplify_outputs), this);",
  ],
  ["iOS", "App.swift", "try Amplify.configure()", "try Amplify.configure(with: .amplifyOutputs)"],
  [
    "iOS",
    "project.pbxproj",
    "path = amplifyconfiguration.json;",
    "path = amplifyconfiguration.json; path = amplify_outputs.json;",
  ],
  ["Flutter", "main.dart", "import 'package:a/amplifyconfiguration.dart';", "import 'amplify_outputs.dart';"],
])("%s's %s has a change to make, and none once it is made", (platform, file, before, after) => {
  const platforms = (text) => gen1ConfigIn({ file, text }).map(({ change }) => change.split(":")[0]);
  expect([platforms(before), platforms(after)]).toEqual([[platform], []]);
});

test("the generate gate fails for a frontend file until it is changed, or listed as manual work", () => {
  const run = project((files) => {
    everything(files);
    files["src/login.js"] = 'import { Auth } from "aws-amplify";\nAuth.signOut();\n';
    files["admin/main.js"] = 'import config from "./aws-exports";\n';
  });
  git(run, "init", "-qb", "main");
  commit(run).must("run --until assess", "step lock", approve("locked"), "done lock");
  git(run, "checkout", "-qb", "gen2-main");
  git(run, "rm", "-rq", "amplify");
  for (const [file, text] of Object.entries(GEN2)) run.write(file, text);
  const ofFrontend = () =>
    gates(commit(run).must("step generate"), "check", "generate").filter((line) => /login|admin/.test(line));
  expect(ofFrontend()).toEqual([
    fail("generate", "src/login.js", "invalid"),
    fail("generate", "admin/main.js", "invalid"),
  ]);
  run.write("src/login.js", 'import { signOut } from "aws-amplify/auth";\nsignOut();\n');
  run.must(["amplify", "manual", "admin/main.js", "--reason", "The admin pages stay on Gen1"]);
  expect(ofFrontend()).toEqual([]);
});

describe("a REST API's name", async () => {
  const assessment = await assessed((files) => add(files, "api/desk", "API Gateway", { "cli-inputs.json": {} }));
  const backend = `const stack = defineBackend({}).createStack("desk");
const desk = new RestApi(stack, "RestApi", { restApiName: \`desk-\${branchName}\` });`;
  const { dir } = folder({ "amplify/backend.ts": backend });
  const CONFIGURE = "Amplify.configure({ API: { REST: outputs.custom.API } });";

  test.each([
    [
      `${CONFIGURE}\nget({ apiName: "desk" });`,
      "Line 2: Gen2 has no REST API named desk. Change apiName to desk-next.",
    ],
    [`${CONFIGURE} const mine = 'desk-main'; get({ apiName: mine });`, "no REST API named desk-main."],
    ['Amplify.configure(outputs); get({ apiName: "desk-next" });', "never given the endpoint of api/desk"],
    [`${CONFIGURE} get({ apiName: "desk-next" }); get({ apiName: "other" });`, undefined],
    ['Amplify.configure({ API: { REST: { desk: endpoint } } }); get({ apiName: "desk" });', undefined],
  ])("in %s", async (text, expected) => {
    const use = { names: [], configuration: [] };
    addRestUse(use, { file: "src/api.js", text });
    const messages = (await restNameProblems(dir, assessment, "next", use)).map(({ message }) => message);
    expect(messages).toEqual(expected ? [expect.stringContaining(expected)] : []);
  });
});

test("advice is printed once with all its places, and a phase's to-do list shows each change", async () => {
  const assessment = await assessed((files) =>
    Object.assign(files, {
      "src/a.js":
        'import { API } from "aws-amplify";\nAPI.graphql(a);\nAPI.graphql(b);\nimport c from "./aws-exports";',
    }),
  );
  for (const report of [renderText(assessment), renderAssessmentMarkdown(assessment)]) {
    expect(report.match(/API\.graphql becomes/g)).toHaveLength(1);
    expect(report).toContain("src/a.js:2, src/a.js:3");
  }
  const next = handover({
    phase: "generate",
    readIfThere: (file) => (file === "assessment.json" ? assessment : undefined),
  });
  expect(next).toContain("src/a.js:4: web: import amplify_outputs.json");
  expect(next).toContain("--out-dir src");
});

test.each([
  ["https://media202245-prod.s3.eu-north-1.amazonaws.com/", 1],
  ["https://s3.eu-north-1.amazonaws.com/media202245-prod/", 1],
  ["https://partner-logos.s3.eu-north-1.amazonaws.com/", 0],
])("%s is the Gen1 bucket's address %i times", async (address, count) => {
  const { findings } = await assessed((files) => {
    addBucket(files);
    files["src/Profile.svelte"] = `<img src="${address}{path}" />`;
  }, "prod");
  expect(findings.filter(({ rule }) => rule === "gen1-address")).toHaveLength(count);
});
