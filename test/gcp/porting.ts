import { expect } from "vitest";
import { missingLinks } from "../../src/targets/aws/terraform/checks/links.ts";
import { parseRoot } from "../../src/targets/aws/terraform/checks/parse.ts";
import { missingPermissions } from "../../src/targets/aws/terraform/checks/permissions.ts";
import { policyViolations } from "../../src/targets/aws/terraform/checks/policy.ts";
import { awsDesignOf } from "../../src/workflows/gcp/design/artifact.ts";
import { openPortsIn } from "../../src/workflows/gcp/generate/open-ports.ts";
import { codeIsPorted } from "../../src/workflows/gcp/port/check.ts";
import { port } from "../../src/workflows/gcp/port/step.ts";
import { folder } from "../cli.ts";
import { filesOf, stackOf } from "./generate/in-memory-terraform.ts";
import { estimated } from "./in-memory.ts";

/** The work list, and what the gate says of the code and the generated Terraform after some changes. */
export async function porting(source, original, located = {}) {
  const run = await estimated({ "main.tf": source }, { target_region: "us-east-1" });
  const generated = Object.entries(filesOf(run)).map(([file, text]) => [`terraform/${file}`, text]);
  const built = [...stackOf(run).handles].map(([{ key }, { address }]) => ({ subject: key, address }));
  const files = { "generation-infra.json": { built } };
  const [base, before] = [run.context(), folder(original).dir];
  const contextOf = (code, edit = (text) => text) => ({
    ...base,
    project: folder({ ...original, ...code }).dir,
    runDir: folder(Object.fromEntries(generated.map(([file, text]) => [file, edit(text)]))).dir,
    has: (name) => name in files || base.has(name),
    read: (name) => files[name] ?? base.read(name),
    choice: (section) => (section === "port" ? { code: located } : base.choice(section)),
    original: async () => before,
    ...{ compareWithStep: async () => [], watch() {}, notChecked() {} },
  });
  const plan = (await port(contextOf({})))["port-plan.json"];
  files["port-plan.json"] = plan;
  return {
    work: plan.work.map(({ file, line, call, difference }) => `${file}:${line} ${call} ${difference}`),
    faults: async (code, edit) => (await codeIsPorted(contextOf(code, edit))).map(({ message }) => message),
    workloads: plan.workloads,
    terraform: generated.map(([, text]) => text).join(""),
    refused: async (edit) => {
      const context = contextOf({}, edit);
      const root = await parseRoot(context.runDir, "terraform", () => false);
      const addresses = new Map(built.map(({ subject, address }) => [subject, address]));
      const tasks = stackOf(run)
        .finish()
        .byHand.map(({ task }) => task)
        .join();
      return [
        ...policyViolations(root, "", openPortsIn(context, root)).map(({ message }) => message),
        ...missingLinks(awsDesignOf(context), root, addresses).flatMap(({ sentence }) =>
          tasks.includes(sentence) ? [] : sentence,
        ),
      ];
    },
    denied: async (edit) =>
      missingPermissions(await parseRoot(contextOf({}, edit).runDir, "terraform", () => false)).map(
        ({ message }) => message,
      ),
  };
}
export const saying = (...texts) => texts.map((text) => expect.stringContaining(text));
