import type { Client } from "../../client/read.ts";
import { serviceKey } from "../../tables.ts";
import { type Signal, signal } from "../signal.ts";
import { packageVersionSignals } from "./project.ts";

interface Gen1Names {
  env: string | null;
  resources: { category: string; service: string; imported: boolean }[];
}

/** What in the frontends would break against Gen2. */
export function clientSignals(
  { manifests, calls, leftovers, configuration, addresses }: Client,
  app: Gen1Names,
): Signal[] {
  // An imported resource keeps its name.
  const kinds = new Set(app.resources.filter(({ imported }) => !imported).map(serviceKey));
  const own = addresses.filter(({ kind, env }) => kinds.has(kind) && (!env || !app.env || env === app.env));
  return [
    ...manifests.flatMap((manifest) => packageVersionSignals(manifest, "old-client-library")),
    ...calls.flatMap((found) => signal("v5-call", found, `${found.call} becomes ${found.v6}`)),
    ...leftovers.flatMap((found) => signal("v5-leftover", found, `${found.call} becomes ${found.v6}`)),
    ...configuration.flatMap((found) => signal("gen1-config-import", found, found.change)),
    ...own.flatMap((found) => signal("gen1-address", found, found.what)),
  ];
}
