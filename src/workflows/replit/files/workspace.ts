import { parse as parseToml } from "smol-toml";
import { type DeployedPart, partsIn } from "../../../sources/app/project/deployed-parts.ts";
import { lockIns } from "../app.ts";
import type { ScanReport } from "../artifacts.ts";
import { readExactly } from "../patch/patch.ts";

/** The parts of a workspace that Replit runs in production, as each artifact.toml has them. */
export function deployedParts(scan: ScanReport, project: string): DeployedPart[] {
  return lockIns(scan, "replit-artifacts").flatMap(({ file }) => {
    try {
      return partsIn(parseToml(readExactly(project, file) ?? ""));
    } catch {
      // The scan has warned of it.
      return [];
    }
  });
}
