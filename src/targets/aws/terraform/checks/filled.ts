import type { AstBlock, Expression } from "../../../../terraform/syntax/ast.ts";
import type { ParsedRoot } from "./root.ts";

/**
 * An empty text under each key that a map variable with no value is validated to have. An apply needs those keys, and
 * without them nothing is known of a map that the variable is merged into.
 */
export function requiredKeys({ resources, blocks }: ParsedRoot): Record<string, string> {
  const open = new Set(resources.flatMap(({ unknowns }) => unknowns.flatMap(({ variables }) => variables)));
  const unfilled = blocks.filter(({ type, labels }) => type === "variable" && open.has(`var.${labels[0]}`));
  return Object.fromEntries(
    unfilled.flatMap((variable) => {
      const type = variable.attributes.get("type")?.value;
      if (type?.kind !== "call" || type.name !== "map") return [];
      return [[variable.labels[0], JSON.stringify(Object.fromEntries(keysOf(variable).map((key) => [key, ""])))]];
    }),
  );
}

/** The names in `alltrue([for name in ["A", "B"] : …])`. */
function keysOf({ blocks }: AstBlock): string[] {
  return blocks.flatMap(({ attributes }) => {
    const condition = attributes.get("condition")?.value;
    const [loop]: Expression[] = condition?.kind === "call" && condition.name === "alltrue" ? condition.args : [];
    const names = loop?.kind === "for" && loop.source.kind === "tuple" ? loop.source.items : [];
    return names.flatMap((name) => (name.kind === "literal" ? String(name.value) : []));
  });
}
