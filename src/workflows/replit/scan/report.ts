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

/** The first of each key, in order. */
export function uniqueBy<T>(items: T[], keyOf: (item: T) => string): T[] {
  const seen = new Set<string>();
  return items.filter((item) => seen.size < seen.add(keyOf(item)).size);
}

export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

/** By code unit, so that the order is the same in every locale. */
export function sortedBy<T>(items: T[], keyOf: (item: T) => string): T[] {
  return items.toSorted((a, b) => (keyOf(a) < keyOf(b) ? -1 : keyOf(a) > keyOf(b) ? 1 : 0));
}

export function placeKey({ file, line }: Place): string {
  return `${file}\0${String(line).padStart(9, "0")}`;
}
