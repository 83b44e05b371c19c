import { chmodSync, existsSync } from "node:fs";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { BIN, ENV, fail, folder, scene } from "../cli.ts";
import { recover } from "../recovery.ts";
import { generated } from "./generate/every-service.ts";
import { API, at, DB, DESIGN, ESTIMATE, entry, project, resource, SMALL, STATUS, small } from "./projects.ts";

const built = scene(() => generated(SMALL).must("begin generate"));
const repriced = scene(() => small().must("gcp reprice --set egress_gb=1 --name quiet"));
const override =
  (...flags) =>
  () =>
    at.design().must(`gcp override ${flags.join(" ")}`);
const edited = (phase, file, change) => () => at[phase]().edit(file, change);
const WHY = "--reason 'We measured it'";

/** The gate, the scene, the reason, and the commands that lead out. */
const FAILURES = {
  "a resource is dropped": [
    "done design",
    edited("design", DESIGN, (design) => design.clusters.pop()),
    "missing",
    ["step design"],
  ],
  "a size is lowered by hand": [
    "done design",
    edited("design", DESIGN, (design) => Object.assign(entry(design, DB).aws_config, { storage_gb: 20 })),
    "invalid",
    ["step design"],
  ],
  "a size is lowered by an override": [
    "done design",
    override(DB, "--size db.t4g.small", WHY),
    "invalid",
    [`gcp override ${DB} --clear`],
  ],
  "an override's reason holds a cost": [
    "done design",
    override(DB, "--size 4x32 --reason 'It is only $90 more'"),
    "invalid",
    [`gcp override ${DB} --reason "<why>"`],
  ],
  "an addition's config holds one": [
    "done design",
    override("aws.nat --config monthly_cost=9", WHY),
    "invalid",
    ["gcp override aws.nat --clear"],
  ],
  "an override is of an addition that is no longer made": [
    "step design",
    () =>
      at
        .design()
        .edit("@choices.json", (choices) =>
          Object.assign(choices, { overrides: { "aws.cluster": { count: "2", reason: "Two teams" } } }),
        ),
    "invalid",
    ["gcp override aws.cluster --clear"],
  ],
  "an answer cannot be designed": [
    "run",
    () => project(SMALL).must(`init --defaults --set target@${API}=Lambda`),
    "invalid",
    [`run --confirm --set target@${API}=`],
  ],
  "the design is of other answers": [
    "done design",
    () => small().must("begin workshop", "step clarify --set cpu_architecture=x86", "done clarify"),
    "stale",
    ["step design"],
  ],
  "a database is put off": [
    "done design",
    override(DB, "--target defer", WHY),
    "needs_approval",
    ['approve design-departures --reason "<why>"'],
  ],
  "NAT is left out": [
    "done design",
    override("aws.nat --target none", WHY),
    "needs_approval",
    ['approve design-omissions --reason "<why>"'],
  ],
  "a total is wrong": [
    "done estimate",
    edited("estimate", ESTIMATE, (estimate) => Object.assign(estimate.projected_costs, { aws_monthly_premium: 1 })),
    "invalid",
    ["step estimate"],
  ],
  "the cost of moving is gone": [
    "done estimate",
    edited("estimate", ESTIMATE, (estimate) => delete estimate.migration_costs),
    "missing",
    ["step estimate"],
  ],
  "the rates are of a later release": [
    "done estimate",
    edited("estimate", ESTIMATE, (estimate) => Object.assign(estimate.price_book, { edition: 999 })),
    "invalid",
    ["step estimate"],
  ],
  "the estimate is of another design": [
    "done estimate",
    () => small().must("begin workshop", `gcp override ${API} --config ingress=public ${WHY}`, "done design"),
    "stale",
    ["step estimate"],
  ],
  "usage is set for what has none": [
    "run",
    () => project(SMALL).must(`init --defaults --set bucket_gb@${API}=5`),
    "invalid",
    [`step estimate --set bucket_gb@${API}=`],
  ],
  "a scenario is gone": [
    "done workshop",
    () => repriced().remove("@scenarios/quiet.json"),
    "invalid",
    ["gcp drop quiet"],
  ],
  "the list of scenarios is broken": [
    "gcp reprice",
    () => repriced().write("@scenarios.json", "{"),
    "invalid",
    ["skip workshop"],
  ],
};

describe("every failure of design, estimate, workshop and generate", () => {
  test.each(Object.entries(FAILURES))("clears when %s", (_, [gate, make, reason, commands]) => {
    expect(recover(make(), gate.split(" "))).toMatchObject({
      reason,
      commands: commands.map((command) => `phasegate ${command}`),
      ok: true,
    });
  });

  test("in edited Terraform clears when it is corrected, and the other edits stay", () => {
    const run = built().write("@terraform/more.tf", 'resource "aws_s3_bucket" "open" {}\n');
    const { fix } = run.write("@terraform/notes.md", "Ours").json("done", "generate").failures[0];
    expect([run.cli("run", "--until", "generate").exit, run.has("@terraform/more.tf")]).toEqual([1, true]);
    run.remove("@terraform/more.tf").follow(fix);
    expect([fix, run.json("verify").ok, run.has("@terraform/notes.md")]).toEqual([
      "phasegate done generate",
      true,
      true,
    ]);
  });

  test("clears when node groups were left without their cluster", () => {
    const run = project(SMALL).must(
      "run --defaults --until clarify --set multi_cloud=yes",
      `gcp override aws.cluster --target none ${WHY}`,
      "approve design-omissions --reason 'We have a cluster'",
      "run",
    );
    expect(recover(run, ["run", "--until", "generate"])).toMatchObject({
      reason: "invalid",
      commands: ["phasegate gcp override aws.cluster --clear --confirm"],
      ok: true,
    });
  });

  test.each([
    ["paused = true", "terraform/containers.tf", "A tfvars file in terraform/ causes this. Change its value there."],
    ["paused = ", "terraform/terraform.tfvars", "Line 1: "],
  ])("clears when the tfvars no longer say %s, which the step would not fix", (text, file, message) => {
    const run = built().write("@terraform/terraform.tfvars", text);
    const [failure] = run.json("done", "generate").failures;
    expect(failure).toMatchObject({ file, message: expect.stringContaining(message), fix: "phasegate done generate" });
    expect(run.write("@terraform/terraform.tfvars", "paused = false").follow(failure.fix).exit).toBe(0);
  });

  test("clears when a tofu that gave no verdict has been fixed", () => {
    const [run, tools] = [built(), folder({ "bin/tofu": "#!/bin/sh\nexit 1\n", "plugins/aws": "" })];
    const env = { PATH: tools.at("bin"), TF_PLUGIN_CACHE_DIR: tools.at("plugins") };
    chmodSync(tools.at("bin/tofu"), 0o755);
    const { failures } = JSON.parse(run.exec(["done", "generate", "--json"], { env }).stdout);
    expect(failures).toMatchObject([{ reason: "command_failed", fix: "phasegate check generate" }]);
    tools.write("bin/tofu", "#!/bin/sh\necho '{}'\n");
    expect(run.exec(["check", "generate"], { env })).toMatchObject({
      exit: 0,
      stdout: expect.stringContaining("tofu validate passed."),
    });
  });
});

describe("the command that a failure suggests", () => {
  test.each([
    [["run", "--set", "target_region=eu-west-1"], (run) => run.read(ESTIMATE).aws_region, "eu-west-1"],
    [["step", "clarify", "--set", `count@${API}=3`], (run) => entry(run.read(DESIGN), API).aws_config.count, 3],
    [
      ["gcp", "override", DB, "--size", "4x32", "--reason", "The data grows fast"],
      (run) => entry(run.read(DESIGN), DB).aws_config.instance_class,
      "db.r6g.xlarge",
    ],
  ])("keeps the choice that %j was refused for", (args, read, value) => {
    const run = small();
    expect(run.follow(run.json(...args).failures.at(-1).fix).exit).toBe(0);
    expect(read(run.must("run"))).toBe(value);
  });

  test("does not repeat a variable's value", () => {
    expect(small().json("run", "--var", "anything=hunter2").failures[0].fix).toBe(
      "phasegate run --var 'anything=<value>' --confirm",
    );
  });

  test("takes back an answer for a resource that is not there", () => {
    const run = project(SMALL).must("init --defaults --set size@google_sql_database_instance.typo=2x8");
    run.follow(run.json("run").failures[0].fix);
    expect(run.cli("run").exit).toBe(0);
  });

  test.each(["{", '{"phases": {"design": "done"}}'])(
    "replaces the status file %s, and keeps it and the choices",
    (text) => {
      const run = small().must("run --set egress_gb=7").write(STATUS, text);
      expect(run.follow(run.json("status").failures[0].fix).exit).toBe(0);
      expect(run.must("run").read(ESTIMATE).assumptions[0].value).toBe(7);
      expect(Object.values(run.snapshot())).toContain(text);
      expect(run.cli("init", "--confirm").exit).toBe(2);
    },
  );

  test("asks for the project, and not for a reset, when the run is reached from elsewhere", () => {
    const [run, elsewhere] = [project(SMALL), folder()];
    run.must(["run", "--defaults", "--run", elsewhere.at("run")]);
    expect(elsewhere.json("status", "--run", "run").next).toBe('phasegate status --project "<folder>" --run run');
    expect(elsewhere.cli("status", "--run", "run", "--project", run.dir).exit).toBe(0);
  });
});

test.each(["cpu_architecture=graviton", `count@${API}=2`, "db_io_workload=high"])(
  "done alone does not carry the design over to %s",
  (answer) => {
    const run = small().must("begin workshop", `step clarify --set ${answer}`, "done clarify");
    expect(run.cli("done", "design").gates[0]).toBe(fail("design", "aws-design.json", "stale"));
  },
);

test("done alone does not carry the recommendation over to other answers", () => {
  const run = small().must(
    "begin workshop",
    "step clarify --set compliance=hipaa",
    "done clarify",
    "step design",
    "done design",
  );
  expect(run.cli("done", "estimate").gates).toEqual([fail("estimate", "estimation-infra.json", "stale")]);
});

test("--run, mistaken for --root, does not take over a folder of Terraform", () => {
  const run = project({
    "envs/dev/main.tf": resource("storage_bucket", "a"),
    "envs/prod/main.tf": resource("storage_bucket", "b"),
  });
  const before = run.snapshot();
  expect(run.cli("run", "--defaults", "--run", "envs/prod")).toMatchObject({
    exit: 2,
    stdout: expect.stringContaining("prod holds main.tf"),
  });
  expect(run.snapshot()).toEqual(before);
});

test("--until goes on to a phase that run would have stopped before", () => {
  expect(small().json("run", "--until", "generate")).toMatchObject({
    ok: true,
    phase: "generate",
    phases: { generate: "completed" },
  });
});

test("two first runs at once make one run, and both succeed", async () => {
  const run = project(SMALL);
  const results = await Promise.all(
    [1, 2].map(() => execa(process.execPath, [BIN, "run", "--defaults"], { cwd: run.dir, env: ENV, reject: false })),
  );
  expect([
    results.map(({ exitCode }) => exitCode),
    run.cli("verify").exit,
    existsSync(run.at(".migration/gcp-002")),
  ]).toEqual([[0, 0], 0, false]);
});

test("output that cannot be written is an error", () => {
  const hook = folder({
    "full.cjs":
      'const fs = require("fs"), real = fs.writeSync; fs.writeSync = (fd, ...rest) => { if (fd === 1) throw Object.assign(new Error(), { code: "ENOSPC" }); return real(fd, ...rest); };',
  });
  expect(project(SMALL).exec(["gcp", "inventory", "--json"], { node: ["-r", hook.at("full.cjs")] })).toMatchObject({
    exit: 2,
    stderr: "The output could not be written: the disk is full.",
  });
});
