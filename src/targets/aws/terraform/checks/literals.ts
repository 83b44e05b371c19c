import { isSecretKey } from "../../../../secrets/names.ts";
import { hasSecretShape } from "../../../../secrets/shapes.ts";
import type { AstBlock, Expression } from "../../../../terraform/syntax/ast.ts";
import type { Json } from "../../../../terraform/types.ts";
import { findingAt, type ParsedRoot, type TerraformFinding } from "./root.ts";

const PLACEHOLDER =
  /\b(TODO|FIXME|TBD|PLACEHOLDER|(CHANGE|REPLACE)[_-]?ME|YOUR_[A-Z_]+)\b|^(changeme|<[^<>]+>|ami-x+)$/;
/** Their text is for people, or is one of AWS's own words. */
const NO_VALUES = ["description", "error_message", "condition", "http_tokens"];

export function literalFaults(root: ParsedRoot, source: string): TerraformFinding[] {
  const isPlaceholder = (text: string) =>
    PLACEHOLDER.test(text) &&
    text.split("\n").some((line) => PLACEHOLDER.test(line) && !source.includes(JSON.stringify(line).slice(1, -1)));
  const inBlock = (block: AstBlock): TerraformFinding[] => [
    ...[...block.attributes].flatMap(([key, attribute]) => {
      if (NO_VALUES.includes(key)) return [];
      const name = block.type === "variable" && key === "default" ? (block.labels[0] ?? "") : key;
      const texts = textsIn(attribute.value, name);
      if (
        texts.some(
          ([under, text]) => text !== "" && (hasSecretShape(text) || (isSecretKey(under) && !text.startsWith("arn:"))),
        )
      )
        return [findingAt(attribute, `${name} has a secret written in it.`)];
      return texts.some(([, text]) => isPlaceholder(text))
        ? [findingAt(attribute, `${name} holds a placeholder.`)]
        : [];
    }),
    ...block.blocks.flatMap(inBlock),
  ];
  const inFiles = root.blocks.flatMap(inBlock);
  if (inFiles.length > 0) return inFiles;
  return root.resources
    .filter(({ config }) => stringsIn({ ...config, description: null }).some(isPlaceholder))
    .map((each) => findingAt(each, `${each.address} gets a placeholder from a variable.`));
}

/** Each piece of text in an expression, with the name that it is the whole value of. */
export function textsIn(expression: Expression, under: string): [under: string, text: string][] {
  if (expression.kind === "literal") return typeof expression.value === "string" ? [[under, expression.value]] : [];
  if (expression.kind === "object") {
    const label = wordOf(expression.entries.find(([key]) => wordOf(key) === "name")?.[1]);
    return expression.entries.flatMap(([key, value]) => textsIn(value, wordOf(key) === "value" ? label : wordOf(key)));
  }
  const parts = Object.values(expression)
    .flat()
    .filter((part): part is Expression => typeof part === "object" && part !== null && "kind" in part);
  return parts.flatMap((part) => textsIn(part, ""));
}

function wordOf(expression: Expression | undefined): string {
  if (expression?.kind === "name") return expression.name;
  return expression?.kind === "literal" ? String(expression.value) : "";
}

function stringsIn(value: Json): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}
