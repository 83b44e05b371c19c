import { join } from "node:path";
import { expect, test } from "vitest";
import { files, stack } from "../../aws/model-in-code.ts";
import { fail, folder, ROOT } from "../../cli.ts";
import { SENDERS, STORES } from "../../gcp/generate/connected.ts";
import { everything, GENERATE, generated, HOSTILE } from "../../gcp/generate/every-service.ts";
import { filesOf, stackOf } from "../../gcp/generate/in-memory-terraform.ts";
import { MORE, podsOn } from "../../gcp/generate/pods.ts";
import { SMALL } from "../../gcp/projects.ts";
import { offline, validateTogether } from "./offline.mjs";

const TOOLS = process.env.PHASEGATE_TERRAFORM_TOOLS;

test("stacks that cover every service, the skeleton and hostile names are formatted and valid", () => {
  const bill = folder({}, { from: join(ROOT, "examples/bill"), run: ".migration/gcp-001" })
    .remove(".migration?")
    .must(GENERATE);
  const runs = [
    everything("account_settings=yes"),
    generated(HOSTILE, "multi_cloud=no", "db_io_workload=high", "database_traffic=read-heavy"),
    generated(STORES + SENDERS),
    bill,
  ];
  const roots = runs.map((run) => ({
    path: run.at("@terraform"),
    variables: run.has("@generation-infra.json")
      ? run.read("@generation-infra.json").variables
      : [...run.text("@terraform/terraform.tfvars.example").matchAll(/^# (\w+) = /gm)].map(([, name]) => ({ name })),
  }));
  for (const run of runs)
    expect(offline(TOOLS, run.at("@"), "tofu fmt -check -diff -recursive terraform")).toMatchObject({
      exit: 0,
      output: "",
    });
  roots.push({ path: runs[0].at("@terraform/copy-host"), variables: [{ name: "stack" }] });
  expect(validateTogether(TOOLS, folder().dir, roots)).toEqual([]);
});

test("so are the stack of a model that was built in code, and those of pods on ECS and on EKS", async () => {
  const pods = [await podsOn("ecs-fargate", MORE), await podsOn("eks-managed", MORE)];
  const roots = [[files, stack], ...pods.map((run) => [filesOf(run), stackOf(run)])].map(([written, built]) => ({
    path: folder(written).dir,
    variables: built.finish().variables,
  }));
  for (const { path } of roots)
    expect(offline(TOOLS, path, "tofu fmt -check -diff -recursive")).toMatchObject({ exit: 0, output: "" });
  expect(validateTogether(TOOLS, folder().dir, roots)).toEqual([]);
});

test("the gate runs validate with this machine's provider, and reports what it finds", () => {
  const run = generated(SMALL).must("begin generate");
  const script = `TF_PLUGIN_CACHE_DIR='${TOOLS}/plugins' node '${ROOT}bin/phasegate' check generate --run '${run.at("@")}' --project '${run.dir}'`;
  expect(offline(TOOLS, folder().dir, script)).toMatchObject({
    exit: 0,
    output: expect.stringContaining("tofu validate passed."),
  });
  run.write("@terraform/more.tf", 'resource "aws_sqs_queue" "more" {\n  nmae = "more"\n}\n');
  const { exit, output } = offline(TOOLS, folder().dir, script);
  expect([exit, output.split("\n")[0]]).toEqual([1, fail("generate", "terraform/more.tf", "invalid")]);
  expect(output).toContain("Line 2: Unsupported argument.");
});
