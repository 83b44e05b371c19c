import { isAbsolute, join } from "node:path";
import type { Handler, Input, Io, Result } from "../../../command-api/command.ts";
import { onPhase } from "../../../command-api/phase.ts";
import { distinct } from "../../../data/lists.ts";
import type { Assessment, Parts } from "../../../generated/amplify/assessment.ts";
import { isFile } from "../../../project/walk.ts";
import { listed } from "../../../report/text.ts";
import { artifactProblems } from "../../../runner/artifacts.ts";
import { contextFor } from "../../../runner/context.ts";
import { Refusal, UsageError } from "../../../runner/failure.ts";
import { phaseNamed } from "../../../runner/graph.ts";
import { PROSE } from "../../../runner/json.ts";
import { failureIn, type Run, statusOf } from "../../../runner/run.ts";
import { saveChoices } from "../../../runner/transitions.ts";
import { operationsIn } from "../client/operations.ts";
import { comparedParts } from "../compare/parts.ts";
import { readTextSource } from "../gen1/document.ts";
import { idOf } from "../tables.ts";

const SHOWN_NAMES = 20;
/** A frontend that stays on Gen1 is listed by the files of these findings. */
const CLIENT_RULES = ["old-client-library", "v5-call", "v5-leftover", "gen1-config-import", "gen1-address"];

/** One exception to a gate. It is only a request until a person approves it there. */
interface Exception {
  phase: string;
  section: string;
  name: string;
  what: string;
  among(assessment: Assessment, project: string): string[];
  /** The arguments of the command that comes next. */
  next: string;
}

export const waive: Handler = (input, io) =>
  record(input, io, {
    phase: "assess",
    section: "waivers",
    name: String(input.finding),
    what: "blocker",
    among: ({ findings }) => findings.filter(({ severity }) => severity === "blocker").map(({ id }) => id),
    next: "done assess",
  });

export const manual: Handler = (input, io) =>
  record(input, io, {
    phase: input.data ? "refactor" : "generate",
    section: input.data ? "manual_data" : "manual_code",
    name: String(input.item),
    what: "assessed item",
    among: ({ resources, findings }, project) => [
      ...resources.flatMap((resource) => {
        const parts: Partial<Parts> = input.data ? {} : resource.parts;
        const { models = [], groups = [], secrets = [], features = [], directives = {} } = parts;
        const names = [
          ...models,
          ...groups,
          ...secrets,
          ...features,
          ...Object.keys(directives),
          ...(input.data ? [] : comparedParts(resource)),
        ];
        return [idOf(resource), ...names.map((name) => `${idOf(resource)}/${name}`)];
      }),
      ...distinct(findings.filter(({ rule }) => !input.data && CLIENT_RULES.includes(rule)).map(({ file }) => file)),
      ...(!input.data && hasOperations(project, String(input.item)) ? [String(input.item)] : []),
    ],
    next: input.data ? "done refactor" : "done generate",
  });

function record(input: Input, io: Io, { phase: name, section, ...exception }: Exception): Promise<Result> {
  return onPhase({ ...input, phase: name, workflow: "amplify" }, io, async (run, phase) => {
    const reasons = new Map(Object.entries(run.choices[section] ?? {}));
    if (input.clear) {
      if (!reasons.delete(exception.name)) throw new UsageError(`Nothing is recorded for ${exception.name}.`);
    } else {
      const known = exception.among(assessmentOf(run), run.project);
      if (!known.includes(exception.name))
        throw new UsageError(
          `There is no ${exception.what} "${exception.name}". ${known.length > 0 ? `Name one of: ${listed(known, SHOWN_NAMES)}.` : "There is none."}`,
        );
      if (!PROSE.test(String(input.reason ?? ""))) throw new UsageError(`${exception.name} needs a real --reason.`);
      reasons.set(exception.name, input.reason);
    }
    // The change would make the phase stale, and with it all that was done in the cloud since.
    if (statusOf(run, phase) === "completed")
      throw new UsageError(
        `The ${name} phase is completed. To change what it passed, first run: ${run.command(`begin ${name}`)}`,
      );
    saveChoices(run, { ...run.choices, [section]: Object.fromEntries(reasons) });
    const next = run.command(exception.next);
    io.say(
      input.clear
        ? `Took back ${exception.name}.`
        : `Recorded ${exception.name}. The ${name} gate will ask a person to approve it.`,
      `Next: ${next}`,
    );
    return {
      exit: 0,
      data: { ok: true, workflow: "amplify", phase: name, [section]: Object.fromEntries(reasons), next },
    };
  });
}

/** Only the build shows which operations are refused, so the assessment does not list their files. */
function hasOperations(project: string, file: string): boolean {
  const isInside = !isAbsolute(file) && !file.split("/").includes("..");
  return isInside && isFile(join(project, file)) && operationsIn(readTextSource(project, file)).length > 0;
}

function assessmentOf(run: Run): Assessment {
  const phase = phaseNamed(run.workflow, "assess");
  const problems = artifactProblems(run, phase);
  if (problems.length > 0)
    throw new Refusal(
      problems.map((problem) => failureIn(run, problem, "step assess")),
      "assess",
    );
  return contextFor(run, phase).read<Assessment>("assessment.json");
}
