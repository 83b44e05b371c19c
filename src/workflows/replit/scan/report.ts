import type { ScanReport } from "../../../generated/replit/scan-report.ts";

export type {
  ApiRoute,
  Column,
  Field,
  LockIn,
  LockInKind,
  Need,
  ScanReport,
  Table,
  Workspace,
} from "../../../generated/replit/scan-report.ts";

export type Warning = ScanReport["warnings"][number];
export type EnvVar = ScanReport["env_vars"][number];

export interface Place {
  file: string;
  line: number;
}

export function placeKey({ file, line }: Place): string {
  return `${file}\0${String(line).padStart(9, "0")}`;
}
