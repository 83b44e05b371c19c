import { posix } from "node:path";
import { valueAt } from "../../../data/values.ts";
import { shellWord } from "../../../report/text.ts";
import { nonEmptyString, stringList } from "./manifests.ts";
import { replitCommand } from "./replit-config.ts";

export interface DeployedPart {
  /** The URL paths that Replit routes to it, with no slash at the end. */
  paths: string[];
  /** Of a site: where its built pages lie. */
  folder: string | null;
  build: string | null;
}

/** The services of one artifact.toml that Replit runs in production. */
export function partsIn(artifact: unknown): DeployedPart[] {
  return [valueAt(artifact, "services")].flat().flatMap((service) => {
    if (!valueAt(service, "production")) return [];
    const paths = stringList(valueAt(service, "paths")).map((path) => path.replace(/\/$/, ""));
    const folder = nonEmptyString(valueAt(service, "production", "publicDir"));
    const command = replitCommand(valueAt(service, "production", "build"));
    const base = folder && paths[0] ? `BASE_PATH=${shellWord(`${paths[0]}/`)} ` : "";
    return { paths, folder: folder && posix.normalize(folder), build: command && base + command };
  });
}
