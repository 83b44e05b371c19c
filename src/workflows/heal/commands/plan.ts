import { keyAndValue } from "../../../command-api/answers.ts";
import type { Handler, Input } from "../../../command-api/command.ts";
import type { Component } from "../../../generated/heal/healing-plan.ts";
import { listed, plain } from "../../../report/text.ts";
import { UsageError } from "../../../runner/failure.ts";
import { openRun } from "../../../runner/run.ts";
import { holdsSecret } from "../../../secrets/commands.ts";
import { commandLines, PASS_BY_VARIABLE } from "../planned-commands.ts";
import type { State } from "../state.ts";
import { numberFlag } from "./boundary-flags.ts";
import { componentNamed, edit, healRun, soundState } from "./working.ts";

export const planCommand: Handler = async (input, io) => {
  refuseSecrets(input, "tests", "lint", "command", "new", "build");
  const settings = given(input, {
    tests: "tests",
    report: "report",
    lint: "lint",
    timeout: "timeout",
    search: "search_inputs",
  });
  if (Object.keys(settings).length === 0 && !input.command && !input.new && !input.build) {
    const { said, data } = described(soundState(openRun(await healRun(input, io))));
    io.say(said);
    return { exit: 0, data: { ok: true, ...data } };
  }
  const builds = (input.build as string[] | undefined)?.map((text) => text || "*=");
  return edit(input, io, (state) => {
    Object.assign(state.plan, settings, settings.timeout !== undefined && { timeout: Number(settings.timeout) });
    if (settings.search_inputs !== undefined) state.plan.search_inputs = Math.ceil(numberFlag(input, "search", 0) ?? 0);
    repoint(state, "command", pairs(input.command, "--command"));
    repoint(state, "new_command", pairs(input.new, "--new"));
    repoint(state, "build", pairs(builds, "--build"));
    return described(state);
  });
};

export const componentCommand: Handler = (input, io) =>
  edit(input, io, (state) => {
    refuseSecrets(input, "adapterTest", "replacementTest");
    const [name, { components }] = [String(input.name), state.plan];
    const known = components.find((candidate) => candidate.name === name);
    if (input.remove || input.path === undefined)
      componentNamed(components, name, input.remove ? "" : ", and a new one needs --path");
    if (known && input.remove) {
      if (components.length === 1) throw new UsageError("That is the only component. Add another first.");
      components.splice(components.indexOf(known), 1);
      return { said: `Removed ${name}.`, data: { components: components.map((each) => each.name) } };
    }
    const changed: Component = known ?? { name, paths: [], critical_paths: [] };
    // A file belongs to the first component that names it, so a new one takes its files from the guesses.
    if (!known) components.unshift(changed);
    const keys = {
      path: "paths",
      leave: "left_because",
      adapter: "adapter",
      adapterTest: "adapter_test",
      replacement: "replacement",
      replacementTest: "replacement_test",
    };
    Object.assign(changed, given(input, keys));
    for (const { key, value } of pairs(input.critical, "--critical")) {
      const path = changed.critical_paths.find((other) => other.name === key) ?? { name: key, covered_by: [] };
      if (!changed.critical_paths.includes(path)) changed.critical_paths.push(path);
      path.covered_by = value === "" ? [] : [...new Set([...path.covered_by, value])];
    }
    return { said: describeComponent(changed), data: { components: components.map((each) => each.name) } };
  });

function repoint(
  { boundaries }: State,
  part: "command" | "new_command" | "build",
  commands: ReturnType<typeof pairs>,
): void {
  for (const { key, value } of commands) {
    const isId = boundaries.some(({ id }) => id === key);
    const chosen = boundaries.filter(({ id }) => key === "*" || id === key || (!isId && id.startsWith(`${key}/`)));
    if (chosen.length === 0) throw new UsageError(`There is no boundary "${key}".`);
    for (const boundary of chosen) Object.assign(boundary, { [part]: value || undefined });
  }
}

/** The flags that were given, by their keys in the plan. An empty one takes its setting back. */
function given(input: Input, keys: Record<string, string>): Record<string, unknown> {
  const flags = Object.entries(keys).filter(([flag]) => input[flag] !== undefined);
  return Object.fromEntries(
    flags.map(([flag, key]) => [key, String(input[flag]).trim() === "" ? undefined : input[flag]]),
  );
}

function refuseSecrets(input: Input, ...flags: string[]): void {
  // The flags that may be repeated start with a boundary's id, which may well be "password".
  const commands = (typed: unknown) =>
    Array.isArray(typed) ? typed.map((pair) => pair.replace(/^[^=]*=/, "")) : [String(typed ?? "")];
  if (flags.flatMap((flag) => commands(input[flag])).some(holdsSecret))
    throw new UsageError(`A secret is typed in that command. ${PASS_BY_VARIABLE}`);
}

function pairs(values: unknown, flag: string): { key: string; value: string }[] {
  return ((values as string[] | undefined) ?? []).map((text) => keyAndValue(text, flag));
}

function described(state: State): { said: string; data: object } {
  const commands = commandLines(state);
  const lines = commands.map(({ text, labels }) => plain(`  [${listed(labels, 3)}] ${text.replaceAll("\n", " ⏎ ")}`));
  const said = [
    "Components:",
    ...state.plan.components.map((each) => `  ${describeComponent(each)}`),
    lines.length > 0 ? "Commands:" : "There is no command yet.",
    ...lines,
  ];
  return { said: said.join("\n"), data: { components: state.plan.components.map(({ name }) => name), commands } };
}

function describeComponent({ name, paths, critical_paths, adapter, replacement, left_because }: Component): string {
  const parts = [
    paths.join(", "),
    ...(critical_paths.length > 0 ? [`critical: ${listed(critical_paths.map((path) => path.name))}`] : []),
    ...(adapter ? [`adapter: ${adapter.join(", ")}`] : []),
    ...(replacement ? [`replacement: ${replacement.join(", ")}`] : []),
    ...(left_because ? [`out of scope: ${left_because}`] : []),
  ];
  return plain(`${name}: ${parts.join("; ")}`);
}
