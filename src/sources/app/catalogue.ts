import lockIns from "../../../design-refs/replit/lock-ins.yaml";
import packages from "../../../design-refs/replit/packages.yaml";
import python from "../../../design-refs/replit/python.yaml";
import shapes from "../../../design-refs/replit/shapes.yaml";
import signals from "../../../design-refs/replit/signals.yaml";
import type { ApiRoute, Column, Field, LockInKind } from "./report.ts";

type Patterns = Record<string, string>;
type Method = ApiRoute["method"];

export type PackageGroup =
  | "frameworks"
  | "frontends"
  | "bundlers"
  | "styling"
  | "databases"
  | "unread_orms"
  | "services"
  | "websockets"
  | "background_work"
  | "programs"
  | "session_stores"
  | "lock_ins";

export interface AuthSignal {
  method: string;
  weight: number;
  packages?: string[];
  code?: string;
  /** A word that the file must hold for `code` to count. */
  needs?: string;
  route?: string;
}

export const LOCK_INS = lockIns as Record<LockInKind, { points: number; blocking: boolean; message: string }>;
export const PACKAGES = packages as Record<PackageGroup, Record<string, string[]>>;
export const SIGNALS = signals as Record<"env" | "texts" | "browser" | "hosts", Patterns> & {
  auth: AuthSignal[];
  sdk_variables: { packages: string[]; names: string[]; call?: string; option?: string }[];
  files: string[];
  package_managers: Record<"file" | "runtime" | "name" | "install", string>[];
};
export const SHAPES = shapes as Record<"request_parts" | "response_kinds" | "type_names", Patterns> &
  Record<"conversions" | "column_types", Record<string, Field["type"]>>;
export const PYTHON_FRAMEWORKS = python as {
  generic_views: { from: string; methods: Method[] }[];
  view_set_actions: { from: string; action: string; method: Method; detail: boolean }[];
  inherited_columns: { from: string; name: string; type: string; options?: Partial<Column> }[];
  star_imports: string[];
};

export function compilePatterns<Name extends string>(table: Patterns, flags = ""): [Name, RegExp][] {
  return Object.entries(table).map(([name, pattern]) => [name as Name, new RegExp(pattern, flags)]);
}
