import { distinctBy, groupBy } from "../../../data/lists.ts";
import { prefixesOf } from "../../../terraform/system/load.ts";
import { type Location, REDACTED, type Root, type TerraformResource } from "../../../terraform/types.ts";
import { rowFor } from "../resource-types.ts";

/** Two roots that cannot both run, whatever their folders are called. The location is in the second. */
export interface Overlap extends Location {
  first: string;
  second: string;
  /** What both do, such as `write one state`. */
  shared: string;
  /** The user named both. */
  isCounted?: boolean;
}

/** A state belongs to one root. A bucket or prefix that is given only at `init` shows nothing. */
export function sharedStates(roots: Root[]): Overlap[] {
  const stated = roots.filter(({ backend }) => backend?.store && backend.name);
  return [...groupBy(stated, ({ backend }) => JSON.stringify(backend)).values()].flatMap((same) => {
    const [first = "", ...others] = same.map(({ dir }) => dir).sort();
    return others.map((second) => ({ first, second, shared: "write one state", file: second, line: 1 }));
  });
}

/** GCP gives a name to one resource only. */
export function sharedResources(dirs: string[], resources: TerraformResource[]): Overlap[] {
  if (dirs.length < 2) return [];
  const byPrefix = new Map([...prefixesOf(dirs)].map(([dir, prefix]) => [prefix, dir]));
  const rootOf = ({ address }: TerraformResource) => byPrefix.get(`${address.split(".", 2).join(".")}.`) ?? "";
  const named = resources.filter(
    ({ type, config: { name } }) =>
      typeof name === "string" &&
      name !== REDACTED &&
      type.startsWith("google_") &&
      (rowFor(type).primary || type.endsWith("network")),
  );
  const identity = ({ type, config, provider }: TerraformResource) =>
    JSON.stringify([
      type,
      config.name,
      config.project ?? provider.project,
      config.zone ?? config.location ?? config.region ?? provider.region,
      config.cluster,
    ]);
  const found = [...groupBy(named, identity).values()].flatMap((same) => {
    const [one, ...others] = distinctBy(same, rootOf);
    return others.map((other) => ({
      first: rootOf(one ?? other),
      second: rootOf(other),
      shared: `declare the ${other.type} ${other.config.name}`,
      file: other.file,
      line: other.line,
    }));
  });
  return distinctBy(found, ({ second }) => second);
}
