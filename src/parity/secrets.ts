import { sha256 } from "../data/digest.ts";
import { escapeRegExp } from "../data/strings.ts";
import { dotEnv } from "../secrets/dot-env.ts";
import { isSecretVariable } from "../secrets/names.ts";
import { hasSecretShape, replaceShapes } from "../secrets/shapes.ts";
import { placeholder } from "./content.ts";

const SHORTEST = 6;
const LONGEST_LINE = 10_000;
const WORD = /^[A-Za-z][a-z]{1,11}$/;
const SPEAKS_OF_SECRET = /passw|secret|token/i;
const NAMED_SECRET = new RegExp(`(${placeholder("\\$\\w+")})`);
const ASSIGNMENT =
  /(?<![^\s;&|(])(?:--(\w[\w-]{0,60})[= ]|(\w{1,60})=)(?:"([^"$`]*)"|'([^']*)'|([^\s"'$`;&|()-][^\s"'$`;&|()]*))/g;

export interface SecretFilter {
  /**
   * Takes secrets out of text. One from a variable or a .env file becomes its name, and so may differ between machines.
   * One typed in a command, or known by its shape, becomes a digest, so that a change in it still shows.
   */
  hide(text: string): string;
  /** Prose with each variable's name for its value. An ordinary word stays, unless its line speaks of a password. */
  hideInProse(text: string): string;
  /** Whether two lines differ only by a variable that was set on one of the two machines, as `postgres` may be. */
  isSameLine(recorded: string, line: string): boolean;
}

export function secretFilter(project: string, environments: NodeJS.ProcessEnv[], commands: string[]): SecretFilter {
  const names = new Map<string, string>();
  const learn = (name: string, value: string, shown: string) => {
    const isSecret =
      value.length >= SHORTEST && !value.startsWith("/") && (isSecretVariable(name) || isKey(name, value));
    if (isSecret && !names.has(value)) names.set(value, shown);
  };
  for (const [name, value = ""] of [...environments.flatMap(Object.entries<string | undefined>), ...dotEnv(project)])
    learn(name, value, `$${name}`);
  for (const [name, value] of [...new Set(commands)].flatMap(assignedIn)) learn(name, value, secretDigest(value));
  const values = [...names.keys()].sort((a, b) => b.length - a.length);
  const known = values.length > 0 ? new RegExp(values.map(escapeRegExp).join("|"), "g") : undefined;
  const hide = (text: string) => {
    const named = known ? text.replace(known, (value) => placeholder(names.get(value) ?? "")) : text;
    return replaceShapes(named, (value) => placeholder(secretDigest(value)));
  };
  const hideInLine = (line: string) =>
    line.replace(known ?? /(?!)/, (value) =>
      WORD.test(value) && !SPEAKS_OF_SECRET.test(line) ? value : (names.get(value) ?? ""),
    );
  const isSet = new Set([...names.values()].map(placeholder));
  const isSameLine = (recorded: string, line: string) => {
    if (hide(recorded) === line) return true;
    const parts = hide(recorded).split(NAMED_SECRET);
    const pattern = parts.map((part, index) => (index % 2 === 1 && !isSet.has(part) ? "\\w+" : escapeRegExp(part)));
    return parts.length > 1 && recorded.length < LONGEST_LINE && new RegExp(`^${pattern.join("")}$`).test(line);
  };
  return { hide, hideInProse: (text) => text.replace(/.+/g, hideInLine), isSameLine };
}

export function secretDigest(value: string): string {
  return `secret ${sha256(value).slice(0, 8)}`;
}

/** Whether a string literal may be a secret, by its shape or by a name in the code just before it. */
export function maySpellSecret(literal: string, code: string, at: number): boolean {
  const before = code.slice(Math.max(0, at - 120), at).replace(/^.*\n/s, "");
  return hasSecretShape(literal) || (before.match(/[A-Za-z][\w-]*/g) ?? []).some(isSecretVariable);
}

/** As in STRIPE_KEY. A sort key or a partition key is a word, and has no digit in it. */
function isKey(name: string, value: string): boolean {
  return /_KEY$/.test(name) && value.length >= 10 && /\d/.test(value) && /^\S*[a-z]\S*$/i.test(value);
}

/** What a command sets for itself, as in `DB_PASSWORD=x ./job` or `--api-key x`. */
function assignedIn(command: string): [string, string][] {
  return [...command.matchAll(ASSIGNMENT)].map(([, flag, name, double, single, bare]) => [
    flag ?? name ?? "",
    double ?? single ?? bare ?? "",
  ]);
}
