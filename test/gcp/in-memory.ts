import { readdirSync } from "node:fs";
import { workflow } from "../../src/generated/gcp/workflow.ts";

/**
 * A copy of a run's artifacts and choices, on which steps and checks run without starting a process. It checks no
 * schema and keeps no receipt. `standing` replaces what a check is told of the phase, such as `wasCompleted`.
 */
export function inMemory(run) {
  const names = readdirSync(run.at("@")).filter((name) => /^[^.].*\.json$/.test(name));
  return over(Object.fromEntries(names.map((name) => [name, run.read(`@${name}`)])));
}

function over(files) {
  const context = (more = {}) => ({
    has: (name) => name in files,
    read: (name) => files[name],
    readIfThere: (name) => files[name],
    choice: (section) => files["choices.json"]?.[section],
    isVouchedFor: () => false,
    ...more,
  });
  const self = {
    copy: () => over(structuredClone(files)),
    read: (name) => files[name.replace("@", "")],
    edit(name, change) {
      change(self.read(name));
      return self;
    },
    async step(...phases) {
      for (const phase of phases) {
        const made = await workflow.code.steps[phase](context({ phase }));
        Object.assign(files, JSON.parse(JSON.stringify(made)));
      }
      return self;
    },
    /** A wanted approval is listed as a problem that has its id for a message. */
    async problems(phase, standing = {}) {
      const found = [];
      const requireApproval = (id) => found.push({ reason: "needs_approval", message: id });
      // The checks keep what they have worked out by the artifact's identity.
      files = structuredClone(files);
      const seen = context({ phase, requireApproval, ...standing });
      for (const name of workflow.phases.find((each) => each.name === phase).checks)
        found.push(...(await workflow.code.checks[name](seen)));
      return found;
    },
    complaints: async (...args) => (await self.problems(...args)).map(({ message }) => message),
  };
  return self;
}
