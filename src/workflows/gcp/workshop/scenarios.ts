import { digestOf, sha256 } from "../../../data/digest.ts";
import type { ScenarioIndex } from "../../../generated/gcp/scenarios.ts";
import { InputError } from "../../../project/input-error.ts";
import { type Problem, UsageError } from "../../../runner/failure.ts";
import type { Check, Choices, Context } from "../../../runner/workflow.ts";
import {
  AI_DESIGN,
  AI_ESTIMATE,
  BILLING_DESIGN,
  BILLING_ESTIMATE,
  CODE_DESIGN,
  DESIGN,
  ESTIMATE,
  PREFERENCES,
} from "../artifacts.ts";

export const INDEX = "scenarios.json";
export const FOLDER = "scenarios/";
const BASELINE = "baseline";
/** What stands in the run folder, when it is no kept scenario. No scenario can have this name. */
export const UNSAVED = "(current)";
/** The sections of choices.json that a scenario may change. The rest decide the inventory, which is frozen. */
export const KEYED_SETTINGS = ["answers", "usage", "tokens", "overrides"];
export const SETTINGS = [...KEYED_SETTINGS, "prices"];
export const NO_SETTINGS: Choices = Object.fromEntries(SETTINGS.map((section) => [section, undefined]));

const MOST_SCENARIOS = 50;
const REVISED = [PREFERENCES, DESIGN, BILLING_DESIGN, AI_DESIGN, CODE_DESIGN, ESTIMATE, BILLING_ESTIMATE, AI_ESTIMATE];

export interface Scenario {
  choices: Choices;
  artifacts: Record<string, unknown>;
}

export interface Named extends Scenario {
  name: string;
}

type Listed = ScenarioIndex["scenarios"][number];

export function currentScenario(context: Context): Scenario {
  return {
    choices: Object.fromEntries(SETTINGS.map((section) => [section, context.choice(section)])),
    artifacts: Object.fromEntries(REVISED.filter(context.has).map((file) => [file, context.read(file)])),
  };
}

export function listScenarios(context: Context): Listed[] {
  return context.readIfThere<ScenarioIndex>(INDEX)?.scenarios ?? [];
}

export function findScenario(context: Context, typed: string): Listed {
  const known = listScenarios(context);
  const found = known.find(({ name }) => name === spelled(typed));
  if (found) return found;
  const names = known.map(({ name }) => name).join(", ");
  throw new UsageError(`There is no scenario "${typed}". ${names ? `There is ${names}.` : "None has been made."}`);
}

export function readScenario(context: Context, typed: string): Named {
  const found = findScenario(context, typed);
  const scenario = whole(context, found);
  if (!scenario) throw new InputError(damage(found), { file: fileOf(found.name) });
  return { ...scenario, name: found.name, choices: { ...NO_SETTINGS, ...scenario.choices } };
}

/** Keeps the state before a change, unless it is kept already, and any state after it. Gives both, and their files. */
export function keep(before: Context, after?: { name: string | undefined; context: Context }) {
  const scenarios = [...listScenarios(before)];
  const files: Record<string, unknown> = {};
  const unused = (number = scenarios.length + 1): string => {
    const name = `scenario-${String(number).padStart(3, "0")}`;
    return name === after?.name || scenarios.some((taken) => taken.name === name) ? unused(number + 1) : name;
  };
  const add = (name: string, { digest, text }: ReturnType<typeof stored>) => {
    scenarios.push({ name, digest });
    files[fileOf(name)] = text;
    return name;
  };
  const previous = currentScenario(before);
  const file = stored(previous);
  const known = scenarios.findLast(({ digest }) => digest === file.digest)?.name;
  const kept: Named[] = [{ ...previous, name: known ?? add(scenarios.length === 0 ? BASELINE : unused(), file) }];
  if (after) {
    const next = currentScenario(after.context);
    kept.push({ ...next, name: add(after.name ?? unused(), stored(next)) });
  }
  return { kept, files: { ...files, [INDEX]: { scenarios } } };
}

/** The name as it is kept, which is also a file's name on any file system. */
export function newName(context: Context, typed: string | undefined): string | undefined {
  const known = listScenarios(context);
  if (known.length >= MOST_SCENARIOS)
    throw new UsageError(`The run has ${MOST_SCENARIOS} scenarios, which is the limit. Drop one with gcp drop.`);
  if (typed === undefined) return undefined;
  const name = spelled(typed);
  if (!/^[a-z0-9][a-z0-9_.-]{0,39}$/.test(name))
    throw new UsageError("--name takes up to 40 letters, digits, spaces, dots and dashes.");
  if (name === BASELINE || known.some((each) => each.name === name))
    throw new UsageError(`There is a scenario "${name}" already. Give another --name.`);
  return name;
}

export const scenariosAreWhole: Check = (context) =>
  listScenarios(context)
    .filter((each) => !whole(context, each))
    .map((each): Problem => ({ file: fileOf(each.name), message: damage(each), fix: `gcp drop ${each.name}` }));

export function digestOfScenario(scenario: Scenario): string {
  return stored(scenario).digest;
}

/** The artifacts may be megabytes, so they are turned into text once for both. */
function stored({ choices, artifacts }: Scenario): { digest: string; text: string } {
  const json = JSON.stringify(artifacts);
  return {
    digest: sha256(digestOf(choices) + json),
    text: `{"choices":${JSON.stringify(choices)},"artifacts":${json}}\n`,
  };
}

export function fileOf(name: string): string {
  return `${FOLDER}${name}.json`;
}

export function spelled(typed: string): string {
  return typed.trim().toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replace(/\s+/g, "-");
}

function whole(context: Context, { name, digest }: Listed): Scenario | undefined {
  try {
    const scenario = context.read<Scenario>(fileOf(name));
    return digestOfScenario(scenario) === digest ? scenario : undefined;
  } catch {
    return undefined;
  }
}

function damage({ name }: Listed): string {
  return `The scenario ${name} is gone or has been edited, so its figures are not those that passed the gate.`;
}
