import type { ScanReport } from "../../generated/replit/scan-report.ts";
import type { FileLine } from "../../project/location.ts";

export type * from "../../generated/replit/scan-report.ts";

export type ScanWarning = ScanReport["warnings"][number];
export type EnvVar = ScanReport["env_vars"][number];

export function locationKey({ file, line }: FileLine): string {
  return `${file}\0${String(line).padStart(9, "0")}`;
}
