import type { Container } from "../../../../infra/containers.ts";
import { isUnknown } from "../../../../infra/field.ts";
import { hasSecretPart } from "../../../../infra/templates.ts";
import { mayBeSecretName } from "../../../../secrets/names.ts";
import { type HclObject, type HclValue, hclCall } from "../hcl/tree.ts";
import { type DesignItem, isService, type Labeled } from "../stack/design-index.ts";
import { slugOf } from "../stack/names.ts";
import type { Stack } from "../stack/stack.ts";
import { type Access, arnOf, statementsFor } from "./access.ts";
import { formOnAws, valueOnAws } from "./values.ts";

export interface Environment {
  /** A map of names to values, if there are any. */
  values?: HclValue;
  /** A map of names to the ARNs of secrets, if there are any. */
  secrets?: HclValue;
  /** The secrets of the design among those, and the ARNs of the others, which variables give. */
  held: DesignItem[];
  given: HclValue[];
}

/** What could not be read, and what may be a secret, comes from a variable, which may also replace what was worked out. */
export function environmentOf(stack: Stack, who: Labeled, container: Container, fixed: HclObject = {}): Environment {
  const values = new Map(Object.entries(fixed));
  const secrets = new Map<string, DesignItem>();
  const sharedSecrets = new Map<string, HclValue>();
  const [open, openSecrets] = [new Set<string>(), new Set<string>()];
  for (const variable of container.environment ?? []) {
    if (isUnknown(variable)) {
      stack.addTask(who, `An environment variable could not be read: ${variable.cause} Add it.`);
      continue;
    }
    const { name, isSecret, value, sameAs, refersTo } = variable.value;
    const held = isSecret ? stack.design.itemsAt(...refersTo).find(isService("secretsManager")) : undefined;
    const written = valueOnAws(stack, who, name, value);
    const isHidden = isSecret || mayBeSecretName(name) || hasSecretPart(value);
    if (held) secrets.set(name, held);
    else if (written !== undefined) values.set(name, written);
    else if (sameAs) (isHidden ? sharedSecrets : values).set(name, sharedInput(stack, who, name, sameAs, isHidden));
    else (isHidden ? openSecrets : open).add(name);
    const form = written === undefined && formOnAws(stack, value);
    if (form) stack.addTask(who, `Make a secret for ${name} with the value ${form}.`);
  }
  const ask = (what: string, kind: "settings" | "arns", names: Set<string>, description: string) =>
    names.size > 0
      ? stack.requireInput(who, what, kind, `${description} ${[...names].join(", ")}.`, [...names])
      : undefined;
  const asked = ask("environment", "settings", open, `Environment variables of ${who.key}, which are not kept secret:`);
  const given = ask(
    "secret-arns",
    "arns",
    openSecrets,
    `The ARNs of secrets that you make in Secrets Manager for ${who.key}:`,
  );
  const merged = (own: [string, HclValue | undefined][], more: HclValue | undefined) => {
    if (own.length === 0) return more;
    return more ? hclCall("merge", Object.fromEntries(own), more) : Object.fromEntries(own);
  };
  return {
    values: merged([...values], asked),
    secrets: merged(
      [
        ...[...secrets].map(([name, held]): [string, HclValue | undefined] => [name, arnOf(stack, held)]),
        ...sharedSecrets,
      ],
      given,
    ),
    held: [...secrets.values()],
    given: [
      ...(given ? [hclCall("values", given)] : []),
      ...(sharedSecrets.size > 0 ? [[...sharedSecrets.values()]] : []),
    ],
  };
}

/** Asked for once, however many containers hold the value. */
function sharedInput(stack: Stack, first: Labeled, name: string, sameAs: string, isSecret: boolean): HclValue {
  const who = { key: sameAs, slug: slugOf(name) };
  const holders = `${name} in ${first.key}, and wherever else it has that value`;
  return isSecret
    ? stack.requireInput(
        who,
        "secret-arn",
        "arn",
        `The ARN of a secret that you make in Secrets Manager for ${holders}.`,
      )
    : stack.requireInput(who, "setting", "text", `The variable ${holders}. It is not kept secret.`);
}

/** Permission to read the secrets of these environments. */
export function secretStatements(stack: Stack, ...environments: Environment[]): HclObject[] {
  const accesses = environments.flatMap(({ held }) => held.map((item): Access => ({ item, levels: ["read"] })));
  const others = environments.flatMap(({ given }) => given);
  return [
    ...statementsFor(stack, accesses),
    ...others.map((given) => ({ Action: ["secretsmanager:GetSecretValue"], Resource: given })),
  ];
}

/** A container's command or arguments. If one word may be a secret, or needs a shell to expand it, all are asked for. */
export function wordsOf(
  stack: Stack,
  who: Labeled,
  key: "command" | "args",
  container: Container,
): HclValue | undefined {
  const names = new Set(container.environment?.map(({ value }) => `$(${value?.name})`));
  const expands = (part: unknown) =>
    String(part)
      .match(/\$\(\w+\)/g)
      ?.some((each) => names.has(each));
  const words = container[key]?.map((word) =>
    word?.some(expands) ? undefined : valueOnAws(stack, who, `An item of ${key}`, word),
  );
  if (!words || words.every((word) => word !== undefined)) return words;
  return stack.requireInput(
    who,
    key,
    "list",
    `The container's ${key} in ${who.key}. ECS does not expand $(NAME) in them.`,
  );
}
