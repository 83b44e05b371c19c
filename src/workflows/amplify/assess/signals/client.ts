import { type Gen1Names, ownAddresses } from "../../client/addresses.ts";
import type { Client } from "../../client/read.ts";
import { type Signal, signal } from "../signal.ts";
import { packageVersionSignals } from "./project.ts";

/** What in the frontends would break against Gen2. */
export function clientSignals(
  { manifests, calls, leftovers, configuration, addresses }: Client,
  app: Gen1Names,
): Signal[] {
  return [
    ...manifests.flatMap((manifest) => packageVersionSignals(manifest, "old-client-library")),
    ...calls.flatMap((found) => signal("v5-call", found, `${found.call} becomes ${found.v6}`)),
    ...leftovers.flatMap((found) => signal("v5-leftover", found, `${found.call} becomes ${found.v6}`)),
    ...configuration.flatMap((found) => signal("gen1-config-import", found, found.change)),
    ...ownAddresses(addresses, app).flatMap((found) => signal("gen1-address", found, found.what)),
  ];
}
