import { entryIn } from "../../../../data/values.ts";

import { printValue } from "../hcl/print.ts";
import { block, type HclBody, type HclDeclaration, type HclValue, hclCode, hclDeclaration } from "../hcl/tree.ts";

export type VariableKind = keyof typeof FORMS | keyof typeof TYPES | "text" | "file" | "password";

/** A variable with no default. */
export interface RequiredInput {
  name: string;
  kind: VariableKind;
  description: string;
  /** For a map, the keys that it must have. */
  keys?: string[];
}

const PLACEHOLDER = "(?i)^\\s*(todo|tbd|fixme|change.?me|replace.?me|placeholder|x{3,}|<.*>)?\\s*$";

/** What a value of each kind of text must look like, and how that is said. */
const FORMS = {
  domain: ["^(\\*\\.)?([a-z0-9-]+\\.)+[a-z][a-z0-9-]+$", "a domain name in lower case"],
  arn: ["^arn:[^*]+$", "an ARN"],
  ami: ["^ami-[0-9a-f]+$", "the id of an AMI"],
  image: ["^[a-z0-9][^\\s<>]*[/:][^\\s<>]+$", "an image with its repository and tag"],
  url: ["^https://[^\\s<>]+$", "an https URL"],
  email: ["^[^@\\s<>]+@[^@\\s<>]+\\.[a-z]+$", "an email address"],
  ip: ["^([0-9]+\\.){3}[0-9]+$", "an IPv4 address"],
  schedule: ["^(cron|rate)\\(.+\\)$", "a cron(...) or rate(...) expression"],
} as const;

const TYPES = {
  number: "number",
  list: "list(string)",
  ranges: "list(string)",
  settings: "map(string)",
  arns: "map(string)",
};

const EMPTY: Record<string, HclValue> = { number: 0, "list(string)": [] };

/** No default, so that a plan stops until it is given; and a validation, so that a placeholder does not get past. */
export function declareVariable({ name, kind, description, keys = [] }: RequiredInput): HclDeclaration {
  const rule = ruleFor(`var.${name}`, kind, keys);
  const secret: HclBody = kind === "password" ? { sensitive: true, ephemeral: true } : {};
  return hclDeclaration("variable", [name], {
    description,
    type: hclCode(entryIn(TYPES, kind) ?? "string"),
    ...secret,
    validation: rule && block({ condition: hclCode(rule[0]), error_message: `Give ${rule[1]}.` }),
  });
}

/** Every line is a comment, so the copy that a person starts from holds no value that could be applied by mistake. */
export function exampleValues(variables: RequiredInput[]): string {
  const parts = variables.map(({ name, kind, description, keys = [] }) => {
    const type = entryIn(TYPES, kind) ?? "string";
    const value = printValue(
      type === "map(string)" ? Object.fromEntries(keys.map((key) => [key, ""])) : (EMPTY[type] ?? ""),
    );
    const line = kind === "password" ? `Keep it out of files: export TF_VAR_${name}` : `${name} = ${value}`;
    return `${printValue(description).slice(1, -1)}\n${line}`.replace(/^/gm, "# ");
  });
  return `${["# Copy this to terraform.tfvars, and give each of these a value.", ...parts].join("\n\n")}\n`;
}

function ruleFor(value: string, kind: VariableKind, keys: string[]): [condition: string, wanted: string] | undefined {
  const matches = (pattern: string, subject = value) => `can(regex(${printValue(pattern)}, ${subject}))`;
  const list = `[${keys.map(printValue).join(", ")}]`;
  const form = entryIn(FORMS, kind);
  if (form) return [matches(form[0]), form[1]];
  if (kind === "number") return [`${value} > 0`, "a number above 0"];
  if (kind === "list") return undefined;
  if (kind === "ranges")
    return [`length(${value}) > 0 && alltrue([for range in ${value} : can(cidrnetmask(range))])`, "IPv4 ranges"];
  if (kind === "arns")
    return [
      `alltrue([for name in ${list} : ${matches(FORMS.arn[0], `${value}[name]`)}])`,
      "an ARN for each name in the description",
    ];
  if (kind === "settings")
    return [
      `alltrue([for name in ${list} : try(${value}[name] == "" || !${matches(PLACEHOLDER, `${value}[name]`)}, false)])`,
      "a value, and no placeholder, for each name in the description",
    ];
  return [`!${matches(PLACEHOLDER)}`, "a real value"];
}
