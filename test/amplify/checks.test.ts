import { describe, expect, test } from "vitest";
import { differences } from "../../src/runner/differences.ts";
import { assessmentMatchesProject, verdictFollowsResources } from "../../src/workflows/amplify/checks/assess.ts";
import { deletionApproved } from "../../src/workflows/amplify/checks/decommission.ts";
import { gen2Redeployed, gen2Tested } from "../../src/workflows/amplify/checks/gen2.ts";
import { lockConfirmed } from "../../src/workflows/amplify/checks/lock.ts";
import { handover } from "../../src/workflows/amplify/handover.ts";
import { code as amplify } from "../../src/workflows/amplify/index.ts";
import { assessChosen } from "../../src/workflows/amplify/steps/assess.ts";
import { planDecommission } from "../../src/workflows/amplify/steps/decommission.ts";
import { generateEvidence, lockEvidence, refactorEvidence } from "../../src/workflows/amplify/steps/evidence.ts";
import {
  API,
  add,
  addFunction,
  authSettings,
  commit,
  everything,
  GEN2,
  git,
  NOTE,
  project,
  replace,
} from "./projects.ts";
import { DATA, ENTRY, leaveRecords } from "./runs.ts";

const STORAGE = "amplify/storage/resource.ts";

/** What the runner would give a check. `asked` has the approvals that it waited for. */
function contextOf(run, phase, files, { given = [], choices = {}, ...rest } = {}) {
  const asked = [];
  const context = {
    phase,
    project: run.dir,
    asked,
    read: (name) => files[name],
    readIfThere: (name) => files[name],
    choice: (section) => choices[section],
    approval: (id) => (given.includes(id) ? { id } : undefined),
    requireApproval: (id) => given.includes(id) || (asked.push(id) && false),
    requireCommands: async () => true,
    watch: () => undefined,
    note: () => undefined,
    notChecked: () => undefined,
    original: async () => run.dir,
    recompute: () => amplify.steps[phase](context),
    compareWithStep: async (name, ignored = []) =>
      differences(name, files[name], (await context.recompute())[name], ignored),
    ...rest,
  };
  return context;
}

/** The fields that fail, and then the approvals that are asked for. */
async function outcome(check, context) {
  const problems = await check(context);
  return [
    ...problems.map(({ file, path, reason }) => `${path?.join(".") ?? file} ${reason ?? "invalid"}`),
    ...context.asked,
  ];
}

async function gen1(change = everything) {
  const run = project(change);
  git(run, "init", "-qb", "main");
  const files = { "assessment.json": await assessChosen(contextOf(commit(run), "assess", {})) };
  files["lock.json"] = await lockEvidence(contextOf(run, "lock", files));
  return { run, files };
}

const locked = await gen1();
const copy = () => ({ run: locked.run.copy(), files: structuredClone(locked.files) });

async function gen2(code = GEN2) {
  const { run, files } = copy();
  git(run, "checkout", "-qb", "gen2-main");
  run.remove("amplify");
  for (const [file, text] of Object.entries(code)) run.write(file, text);
  files["generate.json"] = await generateEvidence(contextOf(commit(run), "generate", files));
  return { run, files };
}

describe("an assessment", () => {
  const fewerFindings = (assessment) => assessment.findings.pop();
  const otherParts = ({ resources }) => resources[0].parts.features.push("schedule");
  const kept = { original: async () => copy().run.dir };
  test.each([
    ["that is untouched", () => undefined, {}, []],
    ["of a clone with another name", (assessment) => Object.assign(assessment, { app: "copy" }), {}, []],
    ["with a finding dropped", fewerFindings, {}, ["findings invalid"]],
    [
      "with a finding dropped, once the original is kept",
      fewerFindings,
      kept,
      ["findings invalid", "assessment.json stale"],
    ],
    ["with other parts", otherParts, {}, ["resources invalid"]],
    ["with other parts, and no original", otherParts, { original: async () => undefined }, ["assessment.json stale"]],
  ])("%s", async (_, edit, options, expected) => {
    const files = structuredClone(locked.files);
    edit(files["assessment.json"]);
    expect(await outcome(assessmentMatchesProject, contextOf(locked.run, "assess", files, options))).toEqual(expected);
  });

  test.each([
    [false, true, "error", []],
    [true, true, "error", ["blocked invalid"]],
    [true, false, "blocker", []],
    [false, false, "blocker", ["blocked invalid"]],
    [true, false, "error", ["findings invalid"]],
  ])(
    "blocked %s, with refactor supported %s and a finding that is %s",
    async (blocked, supported, severity, expected) => {
      const resources = [{ category: "geo", resourceName: "zones", refactor: { supported } }];
      const files = { "assessment.json": { blocked, resources, findings: [{ severity, resource: "geo/zones" }] } };
      expect(await outcome(verdictFollowsResources, contextOf(locked.run, "assess", files))).toEqual(expected);
    },
  );
});

describe("lock", () => {
  const confirmed = { given: ["locked"] };
  const otherBranch = ({ run }) => git(run, "checkout", "-qb", "other");
  const changed = (file, before, after) => (scene) => commit(replace(scene.run, file, before, after));
  test.each([
    ["asks for its confirmation", () => undefined, {}, ["locked"]],
    ["sees a changed rule", changed(`${API}/schema.graphql`, "owner", "public"), {}, ["assessment.json stale"]],
    [
      "sees another environment",
      changed("amplify/team-provider-info.json", '"prod"', '"dev"'),
      {},
      ["assessment.json stale"],
    ],
    [
      "does without team-provider-info.json",
      ({ run }) => commit(run.remove("amplify/team-provider-info.json")),
      {},
      ["locked"],
    ],
    [
      "takes an environment that was not known",
      ({ files }) => Object.values(files).map((file) => Object.assign(file, { env: null })),
      {},
      ["locked"],
    ],
    ["wants Gen1 in the checkout", ({ run }) => commit(run.remove("amplify")), {}, ["branch invalid"]],
    ["cannot be confirmed from another branch", otherBranch, {}, ["branch invalid"]],
    ["holds on another branch once confirmed", otherBranch, confirmed, []],
    ["holds with an unrelated file once confirmed", ({ run }) => run.write("a", ""), confirmed, []],
    [
      "sees a changed rule once confirmed",
      changed(`${API}/schema.graphql`, "owner", "public"),
      confirmed,
      ["assessment.json stale"],
    ],
    [
      "sees a new error",
      changed(`${API}/schema.graphql`, "@model", "@model @searchable"),
      confirmed,
      ["assessment.json stale"],
    ],
    [
      "wants Gen1 on its branch once confirmed",
      ({ run }) => commit(run.remove("amplify")),
      confirmed,
      ["branch invalid"],
    ],
    ["cannot be confirmed with a file that is not recorded", ({ run }) => run.write("a", ""), {}, ["lock.json stale"]],
  ])("%s", async (_, change, options, expected) => {
    const scene = copy();
    change(scene);
    expect(await outcome(lockConfirmed, contextOf(scene.run, "lock", scene.files, options))).toEqual(expected);
  });
});

describe("evidence as it was recorded", () => {
  const inGen1 = (change) => async () => {
    const { run, files } = copy();
    change(run);
    files["lock.json"] = await lockEvidence(contextOf(run, "lock", files));
    return outcome(lockConfirmed, contextOf(run, "lock", files));
  };
  const inGen2 = (before, after) => async () => {
    const { run, files } = await gen2();
    before?.(run);
    const context = contextOf(run, "generate", files, { choices: { branch: "gen2-main" } });
    files["generate.json"] = await generateEvidence(context);
    after?.(run);
    return outcome(gen2Tested, context);
  };
  const detach = (run) => git(run, "checkout", "-q", "--detach");
  const change = (run) => run.write(DATA, `${GEN2[DATA]}export const later = 1;\n`);
  test.each([
    ["Gen1 on no branch", inGen1(detach), ["branch invalid"]],
    ["Gen1 with a change", inGen1((run) => run.write("a", "")), ["uncommitted invalid"]],
    ["Gen2 that is sound", inGen2(), ["gen2-tested"]],
    ["Gen2 on no branch", inGen2(detach), ["code.branch invalid"]],
    ["Gen2 with a change", inGen2(change), ["code.uncommitted invalid"]],
    ["Gen2 on Gen1's branch", inGen2((run) => git(run, "checkout", "-qB", "main")), ["code.branch invalid"]],
    ["Gen2 that has changed since", inGen2(undefined, (run) => commit(change(run))), ["generate.json stale"]],
    ["Gen2 whose fault has been fixed since", inGen2(change, commit), ["generate.json stale"]],
    ["no Gen2", inGen2((run) => run.remove(ENTRY)), [`${ENTRY} missing`]],
  ])("%s", async (_, judge, expected) => {
    expect(await judge()).toEqual(expected);
  });
});

test("generate offers manual work for a missing resource, and for nothing else", async () => {
  const edited = GEN2[ENTRY]
    .replace("  digest: digest.digest,\n", "")
    .replace("// postRefactor", "if (late) postRefactor");
  const { run, files } = await gen2({ ...GEN2, [ENTRY]: edited, [DATA]: GEN2[DATA].replace("gen2-main", "prod") });
  const problems = await gen2Tested(contextOf(run, "generate", files));
  expect(problems.map(({ path, fix }) => [path[0], fix])).toEqual([
    ["branchName", undefined],
    ["function/digest", 'amplify manual function/digest --reason "<why>"'],
    [`${ENTRY}:20`, undefined],
  ]);
});

describe("refactor", () => {
  const CALL = [ENTRY, "// postRefactor();", "postRefactor();"];
  const NO_NAME = [STORAGE, /backend\.storage.*/, ""];
  // Previews of the tool had no postRefactor().
  const PREVIEW = {
    ...GEN2,
    [ENTRY]: GEN2[ENTRY].replace(/export function postRefactor.*/s, ""),
    [STORAGE]: GEN2[STORAGE].replace(/export function postRefactor.*/s, ""),
  };
  const VISITS = "amplify/storage/visits/resource.ts";
  const MISNAMED = { ...GEN2, [VISITS]: GEN2[VISITS].replace("visits-prod", "visits-main") };
  const pulled = (env) => (run) =>
    run.write("amplify/backend/amplify-meta.json", {
      providers: { awscloudformation: { StackName: `amplify-notebook-${env}-1a2b3` } },
      storage: { media: { output: { BucketName: `media1a2b3-${env}` } } },
    });
  const moved =
    (...owners) =>
    (run) =>
      leaveRecords(run, "prod", ...owners);
  const ALL = ["authusers", "storagemedia", "storagevisits"];
  const BY_HAND = { choices: { manual_data: { "storage/media": "Copied" } } };
  test.each([
    ["passes with the call", { edits: [CALL] }, ["gen2-redeployed"]],
    ["asks for the person's word before it reads the code", { edits: [], options: { given: [] } }, ["refactored"]],
    [
      "fails with the call under a condition",
      { edits: [[ENTRY, "// post", "if (late) post"]] },
      ["postRefactor invalid"],
    ],
    ["fails with the function removed", { edits: [[ENTRY, /export function post.*/s, ""]] }, ["postRefactor invalid"]],
    [
      "fails with one of its calls removed",
      { edits: [CALL, [ENTRY, "storage.postRefactor(backend);", ""]] },
      ["postRefactor invalid"],
    ],
    ["fails with a Gen1 name removed", { edits: [CALL, NO_NAME] }, ["postRefactor invalid"]],
    [
      "fails with another name than generate passed with",
      { edits: [CALL, [STORAGE, "media-prod", "media-gen2-prod"]] },
      ["postRefactor invalid"],
    ],
    ["fails with a name that was never Gen1's", { code: MISNAMED, edits: [CALL] }, ["postRefactor invalid"]],
    [
      "passes when that is corrected",
      { code: MISNAMED, edits: [CALL, [VISITS, "visits-main", "visits-prod"]] },
      ["gen2-redeployed"],
    ],
    ["takes the name from amplify-meta.json", { edits: [CALL], after: pulled("prod") }, ["postRefactor invalid"]],
    ["but not from another environment's", { edits: [CALL], after: pulled("clone") }, ["gen2-redeployed"]],
    ["takes a removed name for data moved by hand", { edits: [CALL, NO_NAME], options: BY_HAND }, ["gen2-redeployed"]],
    [
      "passes if the name was never there",
      { code: { ...GEN2, [STORAGE]: GEN2[STORAGE].replace(NO_NAME[1], "") }, edits: [CALL] },
      ["gen2-redeployed"],
    ],
    [
      "fails with a table mapped for no model",
      { edits: [CALL, [DATA, "{ Note:", '{ Draft: "Draft-abc-prod", Note:']] },
      ["api/notes/Draft invalid"],
    ],
    ["checks the rest of the code again", { edits: [CALL, [DATA, "gen2-main", "prod"]] }, ["branchName invalid"]],
    ["wants a preview's names set", { code: PREVIEW, edits: [] }, ["postRefactor invalid"]],
    [
      "passes when they are",
      { code: PREVIEW, edits: [[ENTRY, /$/, 'bucket.bucketName = "media-prod";']] },
      ["gen2-redeployed"],
    ],
    ["passes with every move on record", { edits: [CALL], before: moved(...ALL) }, ["gen2-redeployed"]],
    ["fails with one missing", { edits: [CALL], before: moved("authusers", "storagevisits") }, ["moves invalid"]],
    ["sees records that appear later", { edits: [CALL], after: moved("authusers") }, ["refactor.json stale"]],
    [
      "does without records that are deleted",
      { edits: [CALL], before: moved(...ALL), after: (run) => run.remove(".amplify") },
      ["gen2-redeployed"],
    ],
    [
      "wants the branch that was tested",
      { edits: [CALL], before: (run) => git(run, "checkout", "-qb", "other") },
      [`${ENTRY} missing`],
    ],
    [
      "cannot be confirmed from another branch",
      { edits: [CALL], after: (run) => git(run, "checkout", "-qb", "other") },
      ["code.branch invalid"],
    ],
  ])("%s", async (_, { code, edits, before, after, options }, expected) => {
    const { run, files } = await gen2(code);
    for (const edit of edits) replace(run, ...edit);
    if (edits.length > 0) commit(run);
    before?.(run);
    files["refactor.json"] = await refactorEvidence(contextOf(run, "refactor", files));
    after?.(run);
    const context = contextOf(run, "refactor", files, { given: ["refactored"], ...options });
    expect(await outcome(gen2Redeployed, context)).toEqual(expected);
  });
});

describe("the plan for what is left", async () => {
  const { run, files } = await gen1((all) => {
    everything(all);
    add(all, "geo/streets", "Map");
    add(all, "custom/jobs", "customCDK");
    add(all, "storage/archive", "S3", {}, { serviceType: "imported" });
    add(all, "hosting/site", "amplifyhosting");
  });
  const choices = { manual_code: { "geo/streets": "Not used" } };
  const remove = (id) => (plan) => {
    plan.keep = plan.keep.filter(({ resource }) => resource !== id);
    plan.removable.push({ resource: id });
  };
  test.each([
    ["as it is made", () => undefined, ["gen1-idle"]],
    ["may keep more", (plan) => plan.keep.push(plan.removable.pop()), ["gen1-idle"]],
    ...["auth/users", "custom/jobs", "storage/archive", "geo/streets", "hosting/site"].map((id) => [
      `may not remove ${id}`,
      remove(id),
      ["removable invalid"],
    ]),
    ["may not leave one out", (plan) => plan.keep.shift(), ["keep invalid"]],
    ["may not list one twice", (plan) => plan.keep.push(plan.removable[0]), ["keep invalid"]],
  ])("%s", async (_, edit, expected) => {
    // The Gen2 branch is not in this repository, so only the plan is checked.
    const all = { ...files, "refactor.json": { code: { branch: "gen2-main" }, files: {}, moves: null } };
    const context = contextOf(run, "decommission", all, { choices });
    all["decommission.json"] = planDecommission(context);
    edit(all["decommission.json"]);
    expect(await outcome(deletionApproved, context)).toEqual(expected);
  });
});

test("next gives the run's branches, and the phase's part of the to-do list", async () => {
  const { run, files } = await gen1((all) => {
    authSettings(all).triggers = { PreSignup: ["custom"] };
    all[`${API}/schema.graphql`] = NOTE.replace("@model", "@model @searchable");
  });
  const said = (phase) => handover(contextOf(run, phase, { ...files, "generate.json": { code: { branch: "next" } } }));
  expect(said("assess")).toBeUndefined();
  expect(said("lock")).toMatch(
    /Environment: prod\n\n.*\n\n {4}amplify gen2-migration lock\n\nBefore lock:\n\n- Replace @searchable\. .* In Gen1:\n {2}- api\/notes, .*graphql:1: Note$/,
  );
  expect(said("refactor")).toContain("- Gen1 branch: main\n- Gen2 branch: next\n");
  expect(said("refactor")).toContain('refactor --to <gen2-root-stack>\n\nNothing is under "Before refactor".');
  expect(said("decommission")).toContain("- Test each auth trigger after refactor.");
});

test("next names the Gen2 root stack, from the app's id and the name that Gen2 deploys under", async () => {
  const { run, files } = await gen1((all) => {
    all["amplify/team-provider-info.json"].prod.awscloudformation.AmplifyAppId = "d1a2b3c4d5e6f7";
  });
  const lock = await lockEvidence(contextOf(run, "lock", files));
  const later = { ...files, "lock.json": lock, "generate.json": { code: { branch: "next", deploys_as: "gen2-main" } } };
  // From toStackName() of @aws-amplify/platform-core.
  expect(handover(contextOf(run, "refactor", later))).toContain(
    "--to amplify-d1a2b3c4d5e6f7-gen2main-branch-479ee2ca09\n",
  );
});

test("next says how to get past the official tool's refusal, in the step that has one", async () => {
  const { run, files } = await gen1((all) => addFunction(all, "report", { runtime: "python3.12" }));
  const said = (phase) => handover(contextOf(run, phase, files)).includes("--skip-validations");
  expect(["lock", "generate", "refactor"].map(said)).toEqual([false, true, false]);
});

test.each([
  ["AWS::DynamoDB::Table", ["moves invalid"]],
  ["AWS::IAM::Role", ["refactored"]],
])("refactor, of a custom stack that has an %s and no record, gives %j", async (Type, expected) => {
  const template = { "build/ledger-cloudformation-template.json": { Resources: { Own: { Type } } } };
  const { run, files } = await gen1((all) => add(all, "custom/ledger", "customCDK", template));
  const moves = [{ resource: "auth/users" }, { resource: "storage/visits" }];
  const all = { ...files, "generate.json": { code: null }, "refactor.json": { code: null, files: {}, moves } };
  expect(await outcome(gen2Redeployed, contextOf(run, "refactor", all))).toEqual(expected);
  all["refactor.json"].moves = null;
  expect(await outcome(gen2Redeployed, contextOf(run, "refactor", all))).toEqual(expected);
});
