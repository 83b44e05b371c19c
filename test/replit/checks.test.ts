import { describe, expect, test } from "vitest";
import { plansCoverTheScan, tasksAreSound } from "../../src/workflows/replit/plan/check.ts";
import { scanMatchesProject } from "../../src/workflows/replit/scan/check.ts";
import { scene } from "../cli.ts";
import { recipeBox, replace } from "./apps.ts";

const NEEDS = 'import fs from "fs";\nsetInterval(() => fs.writeFileSync("a", ""), 1);\nconst port';
const drafted = scene(() =>
  replace(recipeBox(), "server/index.ts", "const port", NEEDS).must(
    "run --defaults --set plans=both --set target=vercel --until plan",
  ),
);
let shared = null;

/** The fields that a check finds fault with, once `change` has had the run's artifacts. */
async function faults(check, change) {
  shared ??= drafted();
  const seen = new Map();
  const read = (name) => {
    const load = name.endsWith(".json") ? shared.read : shared.text;
    if (!seen.has(name)) seen.set(name, shared.has(`@${name}`) ? load(`@${name}`) : undefined);
    return seen.get(name);
  };
  const task = (id) => read(`${id.split(".")[0]}-plan.json`).tasks.find((one) => one.id === id);
  change({
    scan: read("scan-report.json"),
    web: read("web-plan.json"),
    native: read("native-plan.json"),
    read,
    task,
    set: (name, content) => seen.set(name, content),
  });
  const problems = await check({
    project: shared.dir,
    original: async () => shared.dir,
    keptOriginal: async () => shared.dir,
    read,
    readIfThere: read,
    isSound: (name) => read(name) !== undefined,
    choice: (section) => read("choices.json")[section],
    watch() {},
    note() {},
  });
  return problems.map(({ file, path }) => path?.join(".") ?? file);
}

const put = Object.assign;

describe.each(
  [
    [
      scanMatchesProject,
      [
        ["api_routes", ({ scan }) => put(scan.api_routes[0], { auth_required: !scan.api_routes[0].auth_required })],
        ["database.tables", ({ scan }) => scan.database.tables.pop()],
        ["auth.form", ({ scan }) => delete scan.auth.form],
        ["stack.host", ({ scan }) => put(scan.stack, { host: "vercel" })],
        ["api_routes", ({ scan }) => scan.api_routes[0].line++],
        ["lock_in.score", ({ scan }) => scan.lock_in.score--],
        [["lock_in.score", "lock_in.parts"], ({ scan }) => put(scan.lock_in, { score: 0, parts: [] })],
        ["lock_in.parts", ({ scan }) => put(scan.lock_in.parts[0], { kind: "keep-alive" })],
        [[], ({ scan }) => put(scan, { file_stats: {} }).replit.files.pop()],
      ],
    ],
    [
      tasksAreSound,
      [
        ["tasks.0", ({ web }) => put(web.tasks[0], { checks: [], confirm: undefined })],
        ["tasks.0", ({ web }) => web.tasks[0].depends_on.push("web.cut-over")],
        ["tasks.1", ({ native }) => native.tasks.unshift(native.tasks[0])],
        ["tasks.0", ({ web }) => web.tasks.unshift({ ...web.tasks[0], id: "web.own" })],
        [["tasks.0", "tasks.0"], ({ web, native }) => web.tasks.unshift(native.tasks[0])],
        ["web/vercel.json", ({ set }) => set("web/vercel.json", "")],
        ["fixes.patch", ({ set }) => set("fixes.patch", undefined)],
        ["preferences.json", ({ web }) => web.files.push("preferences.json")],
        [[], () => {}],
      ],
    ],
    [
      plansCoverTheScan,
      [
        ["target", ({ web }) => put(web, { target: "standalone" })],
        [
          ["web.addresses", "lock_ins.replit-domains"],
          ({ task }) => put(task("web.addresses"), { waiver: "it can stay" }),
        ],
        ["lock_ins.replit-db", ({ task }) => task("web.fixes").checks[0].names.push("replit-db")],
        ["web.postgres", ({ task }) => task("web.postgres").checks[0].names.pop()],
        ["web.postgres", ({ task }) => put(task("web.postgres").checks[0], { path: "copies/other.json" })],
        ["web.login", ({ task }) => put(task("web.login"), { confirm: "the login page opens" })],
        ["web.cut-over", ({ task }) => task("web.cut-over").depends_on.pop()],
        ["hosts.vercel", ({ web }) => web.hosts[0].obstacles.shift()],
        ["hosts.vercel", ({ web }) => web.hosts.shift()],
        ["hosts.cloudflare", ({ web }) => put(web.hosts[1], { fits: true })],
        ...["web.postgres", "web.login", "web.vercel", "native.architecture"].map((id) => [
          id,
          ({ task }) => delete task(id).confirm,
        ]),
        ...[
          ...["web.login", "web.host-background-work", "web.variables", "web.vercel"],
          ...["native.project", "native.screens", "native.speech-synthesis"],
        ].map((id) => [id, ({ task }) => task(id).checks.pop()]),
        ...["web.local-files", "web.roll-back", "web.cut-over", "native.login", "native.device"].map((id) => [
          id,
          ({ task }) => put(task(id), { waiver: "it can wait" }),
        ]),
        ["platforms", ({ native }) => native.platforms.push("macos")],
        ["keep_api", ({ native }) => put(native, { keep_api: false })],
        ["native.limits", ({ native }) => native.tasks.splice(1, 1)],
        ["native.architecture", ({ task }) => put(task("native.architecture"), { id: "native.other" })],
        ["browser_apis", ({ native }) => native.browser_apis.pop()],
        ["browser_apis", ({ native }) => put(native.browser_apis[0], { api: "geolocation" })],
        ["native.models", ({ task }) => task("native.models").checks[0].names.shift()],
        ["models.users", ({ native }) => native.models.find(({ table }) => table === "users").fields.pop()],
        [[], ({ web, native }) => web.hosts.reverse() && native.browser_apis.reverse()],
        [[], ({ task }) => put(task("web.fixes"), { confirm: "it builds" }).steps.push("Tell the team.")],
        [[], ({ task }) => delete task("web.replit-files").waiver],
        [[], () => {}],
      ],
    ],
  ].map(([check, rows]) => [check.name, check, rows]),
)("%s", (_, check, rows) => {
  test.each(rows)("finds %j", async (fields, change) => {
    expect(await faults(check, change)).toEqual([fields].flat());
  });
});

describe("the clarify gate", () => {
  const answered = scene(() =>
    recipeBox().must("run --until scan", "step clarify --defaults --set plans=both --set target=vercel"),
  );
  const answer = (key, change) => (run) =>
    run.edit("@preferences.json", ({ design_constraints }) => put(design_constraints[key], change));
  const target = (name, change) => (run) => run.edit(`@${name}-target.json`, (saved) => put(saved, change));
  const both = (first, second) => (run) => second(first(run));

  test.each([
    [["design_constraints.target"], answer("target", { chosen_by: "default" })],
    [["design_constraints.platforms"], answer("platforms", { chosen_by: "user" })],
    [["design_constraints.target"], answer("target", { value: "cloudflare" })],
    [["platforms"], target("native", { platforms: ["ios", "macos"] })],
    [["native-target.json"], (run) => run.remove("@native-target.json")],
    [["auth_strategy"], target("web", { auth_strategy: "clerk" })],
    [["copy_data"], target("web", { copy_data: false })],
    [
      ["design_constraints.auth_strategy", "auth_strategy"],
      both(answer("auth_strategy", { value: "none" }), target("web", { auth_strategy: "none" })),
    ],
    [
      ["design_constraints.keep_api", "keep_api"],
      both(answer("keep_api", { value: "no" }), target("native", { keep_api: false })),
    ],
    [[], (run) => run.must("step clarify --set auth_strategy=none --set copy_data=no --set keep_api=no")],
  ])("finds %j", (fields, change) => {
    expect(
      change(answered())
        .json("check", "clarify")
        .failures.map(({ field }) => field),
    ).toEqual(fields);
  });
});

test.each([
  ["replit-db", "web.replit-db-data"],
  ["replit-object-storage", "web.object-storage-data"],
])("a plan that leaves out the data of %s fails", async (kind, id) => {
  const found = ({ scan }) => scan.lock_in.items.push({ ...scan.lock_in.items[0], kind });
  expect(await faults(plansCoverTheScan, found)).toContain(id);
});
