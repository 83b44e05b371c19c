import { readdirSync } from "node:fs";
import { workflow } from "../../src/generated/gcp/workflow.ts";
import { differences } from "../../src/runner/differences.ts";
import { INVENTORY } from "../../src/workflows/gcp/artifacts.ts";
import { readSettingTexts } from "../../src/workflows/gcp/generate/setting-texts.ts";
import { folder } from "../cli.ts";

/**
 * A copy of a run's artifacts and choices, on which steps and checks run without starting a process. It checks no
 * schema and keeps no receipt. `standing` replaces what a check is told of the phase.
 */
export function inMemory(run) {
  const names = readdirSync(run.at("@")).filter((name) => /^[^.].*\.json$/.test(name));
  return over(Object.fromEntries(names.map((name) => [name, run.read(`@${name}`)])), run.dir);
}

/** What a check or step is told when it can read the project with these files. */
export const beside = (files) => ({ project: folder(files).dir });

/** The same, for a project's files, with every step up to the estimate taken in this process. */
export async function estimated(files, answers = {}) {
  const { project } = beside(files);
  const found = await workflow.code.steps.discover(over({}).context({ project }));
  const artifacts = JSON.parse(JSON.stringify({ ...found, "choices.json": { answers } }));
  const texts = found[INVENTORY] && (await readSettingTexts(over(artifacts, project).context()));
  return over(artifacts, project, texts).step("clarify", "design", "estimate");
}

/** `texts` are the settings' values, which no artifact holds. */
function over(files, project = undefined, texts = undefined) {
  const context = (more = {}) => ({
    original: async () => project,
    has: (name) => name in files,
    read: (name) => files[name],
    readIfThere: (name) => files[name],
    choice: (section) => files["choices.json"]?.[section],
    ...more,
  });
  const self = {
    context,
    texts,
    copy: () => over(structuredClone(files), project, texts),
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
    /** A wanted approval is listed as a problem whose path is its id. */
    async problems(phase, standing = {}, only = undefined) {
      const found = [];
      const requireApproval = (id, _, what) => found.push({ reason: "needs_approval", path: [id], message: what });
      // The checks keep what they have worked out by the artifact's identity.
      files = structuredClone(files);
      const recompute = async () => JSON.parse(JSON.stringify(await workflow.code.steps[phase](context({ phase }))));
      const compareWithStep = async (name, ignored = []) =>
        differences(name, files[name], (await recompute())[name], ignored);
      const seen = context({ phase, requireApproval, recompute, compareWithStep, ...standing });
      for (const name of only ?? workflow.phases.find((each) => each.name === phase).checks)
        found.push(...(await workflow.code.checks[name](seen)));
      return found;
    },
    /** What one check finds, as `field: message`, with a star for each index in the field. */
    faults: async (check, standing) =>
      (await self.problems("", standing, [check])).map(
        ({ path = [], message }) => `${path.map((key) => (typeof key === "number" ? "*" : key)).join(".")}: ${message}`,
      ),
    /** Adds to a section of the choices. */
    choose: (section, values) =>
      self.edit("choices.json", (choices) => Object.assign(choices, { [section]: { ...choices[section], ...values } })),
    complaints: async (...args) => (await self.problems(...args)).map(({ message }) => message),
  };
  return self;
}
