import { distinct, groupBy } from "../../data/lists.ts";
import type { HealingPlan } from "../../generated/heal/healing-plan.ts";
import { type Boundary, shellCommandsOf } from "../../parity/boundaries.ts";
import { requestOf } from "../../parity/requests.ts";
import { replaceSecrets } from "../../secrets/commands.ts";
import { inScope } from "./components.ts";
import type { State } from "./state.ts";

export const PASS_BY_VARIABLE =
  'The secret would be saved in the run. Export it in your shell, under a name such as DB_PASSWORD or API_TOKEN, and write "$DB_PASSWORD" in its place.';

interface Planned {
  id: string;
  command: string;
  component?: string;
}

/** Each test command, by the id of its suite. */
export function suitesOf({ tests, components }: HealingPlan): Planned[] {
  return given([
    { id: "tests", command: tests },
    ...inScope(components).flatMap(({ name, adapter_test, replacement_test }) => [
      { id: `adapter:${name}`, command: adapter_test, component: name },
      { id: `replacement:${name}`, command: replacement_test, component: name },
    ]),
  ]);
}

export function plannedCommands(plan: HealingPlan): Planned[] {
  return [...suitesOf(plan), ...given([{ id: "lint", command: plan.lint }])];
}

/** Every distinct command, fit to be shown, with what uses it. */
export function commandLines({ plan, boundaries }: State): { text: string; labels: string[] }[] {
  const uses = [
    ...plannedCommands(plan),
    ...boundaries.flatMap((boundary) =>
      shellCommandsOf(boundary).map((command) => ({ id: boundary.id, command: envOf(boundary) + command })),
    ),
  ];
  return [...groupBy(uses, ({ command }) => command)].map(([command, users]) => ({
    text: withoutSecrets(command),
    labels: distinct(users.map(({ id }) => id)),
  }));
}

/** All in a boundary where a password might be typed. */
export function typedIn(boundary: Boundary): string {
  const requests = (boundary.requests ?? [])
    .map(requestOf)
    .flatMap(({ path, headers, body = "" }) => [path, body, ...Object.entries(headers).map((pair) => pair.join(": "))]);
  return [envOf(boundary), ...shellCommandsOf(boundary), ...requests].join("\n");
}

/** Only plain values are hidden: a person must see anything that the shell would run. */
function withoutSecrets(command: string): string {
  return replaceSecrets(command, ({ value }) => (/[`;&|<>]|\$\(/.test(value) ? value : "…"));
}

function envOf({ env = {} }: Boundary): string {
  return Object.entries(env)
    .map(([name, value]) => `${name}=${JSON.stringify(value)} `)
    .join("");
}

function given(all: Partial<Planned>[]): Planned[] {
  return all.filter((planned): planned is Planned => planned.command !== undefined);
}
