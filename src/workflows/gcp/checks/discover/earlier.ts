import type { Problem } from "../../../../runner/failure.ts";
import { blockAddress } from "../../../../terraform/state/address.ts";
import { REDACTED } from "../../../../terraform/types.ts";
import { INVENTORY, type Inventory } from "../../artifacts.ts";

/**
 * An inventory that an earlier release passed may know less than today's reading: it may have an unknown for a value,
 * or one instance for an unknown count. It may not leave a block out, invent one, or say something else.
 */
export function contradictions(saved: Inventory, found: Inventory): Problem[] {
  const actual = new Map(found.resources.map((resource) => [resource.address, resource]));
  const blocks = new Set(
    saved.resources
      .filter(({ unknowns }) => unknowns.some(({ path }) => path === "count" || path === "for_each"))
      .map(({ address }) => blockAddress(address)),
  );
  const wasUncounted = (address: string) => blocks.has(blockAddress(address));
  const listed = new Set(saved.resources.map(({ address }) => address));
  const dropped = [...actual.keys()].filter((address) => !listed.has(address) && !wasUncounted(address));
  return [
    ...saved.resources.flatMap(({ address, config, source }, index): Problem[] => {
      const real = actual.get(address);
      // What only the capture had may now be known for a declared resource.
      if (wasUncounted(address) || (real ? agrees(config, real.config) : source === "live")) return [];
      const message = `${address} is not what the Terraform gives.`;
      return [{ file: INVENTORY, path: ["resources", index], message }];
    }),
    ...dropped.map(
      (address): Problem => ({
        file: INVENTORY,
        path: ["resources"],
        reason: "missing",
        message: `${address} is in the Terraform, and is not here.`,
      }),
    ),
  ];
}

function agrees(saved: unknown, found: unknown): boolean {
  if (saved === null || saved === REDACTED || found === REDACTED) return true;
  if (typeof saved !== "object" || typeof found !== "object" || found === null) return saved === found;
  // An unknown in a list stands for any number of blocks.
  if (Array.isArray(saved) && saved.includes(null)) return true;
  const keys = Object.keys({ ...saved, ...found });
  return keys.every((key) => agrees(Reflect.get(saved, key), Reflect.get(found, key)));
}
