import { readdirSync, statSync } from "node:fs";
import { workflow } from "../../../src/generated/gcp/workflow.ts";

const checks = workflow.phases
  .find(({ name }) => name === "generate")
  .checks.filter((name) => name !== "terraform-validates");

/** What generate's step and checks are given for a run on disk. It checks no schema and keeps no receipt. */
export function contextOf(run) {
  const has = (name) => run.has(`@${name}`);
  const filesIn = (folder) =>
    readdirSync(run.at(`@${folder}`), { recursive: true }).filter(
      (name) => statSync(run.at(`@${folder}${name}`)).isFile() && !name.endsWith(".tfvars"),
    );
  const read = (name) => {
    if (name.endsWith("/")) return filesIn(name);
    return name.endsWith(".json") ? run.read(`@${name}`) : run.text(`@${name}`);
  };
  const parsed = new Map();
  const readOnce = (name) => parsed.get(name) ?? parsed.set(name, read(name)).get(name);
  return {
    runDir: run.at("@"),
    project: run.dir,
    original: async () => run.dir,
    has,
    read: readOnce,
    readIfThere: (name) => (has(name) ? readOnce(name) : undefined),
    choice: (section) => (has("choices.json") ? readOnce("choices.json")[section] : undefined),
  };
}

/** What generate's checks say of a run, less the numbers of the lines. No Terraform program is started. */
export async function complaints(run) {
  const context = contextOf(run);
  const problems = [];
  for (const name of checks) problems.push(...(await workflow.code.checks[name](context)));
  return problems.map(({ message }) => message.replace(/^Line \d+: /, ""));
}

export const regenerated = (run) => workflow.code.steps.generate(contextOf(run));
