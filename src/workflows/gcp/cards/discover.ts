import { counted, plain } from "../../../report/text.ts";
import type { Context } from "../../../runner/workflow.ts";
import { groupBy, INVENTORY, type Inventory } from "../artifacts.ts";
import { estateOf } from "../source/estate.ts";
import { readSource } from "../source/read.ts";
import { bullets } from "./bullets.ts";

const MOST_LISTED = 8;

export function discoverCard(context: Context): string[] {
  if (!context.has(INVENTORY)) return [];
  const estate = estateOf(context);
  const variables = [
    ...new Set(
      estate.resources.flatMap((resource) => readSource(resource, estate).gaps.flatMap((gap) => gap.variables)),
    ),
  ].sort();
  const wanted =
    variables.length > 0
      ? plain(`Sizes depend on variables with no value: ${some(variables)}. Give them with --var or --var-file.`)
      : "";
  return [...describeInventory(context.read<Inventory>(INVENTORY), MOST_LISTED), wanted];
}

export function describeInventory({ metadata = {}, resources, warnings }: Inventory, mostWarnings: number): string[] {
  const { root = ".", root_chosen_by, other_roots: others = [] } = metadata;
  const primary = resources.filter(({ classification }) => classification === "PRIMARY").length;
  const summary = [
    `Found ${counted(resources.length, "GCP resource")} (${primary} primary) in ${root === "." ? "the project's top folder" : root}.`,
    root_chosen_by === "default" &&
      `That root was taken by default: production if one is so named, else the largest. Not counted: ${some(others)}. Choose with --root.`,
  ];
  const alike = [...groupBy(warnings, ({ code, message }) => `${code} ${message}`).values()];
  const said = alike.flatMap((same) =>
    same
      .slice(0, 1)
      .map(
        ({ file, line, message }) =>
          `${file}:${line}${same.length > 1 ? ` (and ${same.length - 1} more)` : ""}: ${message}`,
      ),
  );
  return [
    summary
      .filter((line) => line !== false)
      .map(plain)
      .join("\n"),
    bullets("Warnings:", said, mostWarnings, INVENTORY),
  ];
}

function some(names: string[]): string {
  return `${names.slice(0, MOST_LISTED).join(", ")}${names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : ""}`;
}
