import table from "../../../../design-refs/replit/questions.yaml";
import { UsageError } from "../../../runner/failure.ts";
import type { ChoiceInput, Choices } from "../../../runner/workflow.ts";
import { holdsSecret } from "../../../secrets/commands.ts";
import type { ReplitChoices } from "../artifacts.ts";

interface QuestionRow {
  prompt: string;
  why?: string;
  options: string[];
  several?: boolean;
}

export const REPLIT_QUESTIONS = new Map(Object.entries(table as Record<string, QuestionRow>));

const COMMANDS = [
  "install",
  "build",
  "start",
  "old_install",
  "old_build",
  "old_start",
  "schema",
  "migrate",
  "flows",
  "skip",
  "build_network",
  "engine",
];
const SPELLINGS = new Map(
  Object.entries({ true: "yes", y: "yes", false: "no", n: "no", authjs: "auth-js", "auth.js": "auth-js" }),
);

/** Answers and commands are sections of their own, so that a new start command leaves the plans standing. */
export function choose(saved: Choices, { set }: ChoiceInput): Choices {
  const choices: ReplitChoices = { ...saved };
  for (const { key: typed, value } of set) {
    const key = typed.toLowerCase().replaceAll("-", "_");
    const section = COMMANDS.includes(key) ? "commands" : "answers";
    if (section === "answers" && !REPLIT_QUESTIONS.has(key))
      throw new UsageError(
        `There is no setting "${key}". There is ${[...REPLIT_QUESTIONS.keys(), ...COMMANDS].join(", ")}.`,
      );
    if (section === "commands" && holdsSecret(value))
      throw new UsageError(`The ${key} command seems to hold a secret, and a run keeps none. Export it instead.`);
    const entries = Object.entries(choices[section] ?? {}).filter(([other]) => other !== key);
    if (value !== "") entries.push([key, section === "answers" ? readAnswer(key, value) : value]);
    choices[section] = entries.length > 0 ? Object.fromEntries(entries.sort()) : undefined;
  }
  return { ...choices };
}

function readAnswer(key: string, typed: string): string {
  const { options = [], several = false } = REPLIT_QUESTIONS.get(key) ?? {};
  return oneOf(key, typed.trim().toLowerCase() === "both" && key === "plans" ? "web,native" : typed, options, several);
}

/** The options that the text names, in their own order and spelling. */
export function oneOf(what: string, typed: string, options: string[], several = false): string {
  const words = (several ? typed.split(/(?:[\s,;+]|\band\b)+/).filter(Boolean) : [typed]).map((word) => {
    const spelt = word.trim().toLowerCase().replace(/[_ ]/g, "-");
    return SPELLINGS.get(spelt) ?? spelt;
  });
  if (words.length === 0 || words.some((word) => !options.includes(word)))
    throw new UsageError(`"${typed}" is not known for ${what}. Choose from ${options.join(", ")}.`);
  return options.filter((option) => words.includes(option)).join(",");
}
