import type { NativeTarget, ScanReport, Table } from "../artifacts.ts";
import { USER_TABLE } from "../own-login.ts";
import { MODEL_TARGETS } from "./names.ts";

const { server_only } = MODEL_TARGETS.swiftdata;

const fits = (pattern: string, name: string) =>
  new RegExp(pattern).test(name.replace(/(?<=[a-z\d])[A-Z]/g, "_$&").toLowerCase());

export const isCredential = (column: string) => fits(server_only.columns, column);

function isServerTable({ name, columns }: Table): boolean {
  const holdsLogin = columns.some((column) => fits(server_only.session_columns, column.name));
  return fits(server_only.tables, name) || (fits(server_only.sessions, name) && holdsLogin);
}

/** The tables as a device may hold them, and what that leaves out. With no server, only the login's credentials go. */
export function deviceTables(
  scan: ScanReport,
  { keep_api }: NativeTarget,
): { tables: Table[]; leftOut: { table: string; column?: string }[] } {
  const leftOut: { table: string; column?: string }[] = [];
  const tables = scan.database.tables.flatMap((table) => {
    const hidesCredentials = keep_api || USER_TABLE.test(table.name);
    const hidden = table.columns.filter(
      ({ name, type }) => hidesCredentials && type !== "boolean" && isCredential(name),
    );
    if (isServerTable(table) || (hidden.length > 0 && hidden.length === table.columns.length)) {
      leftOut.push({ table: table.name });
      return [];
    }
    leftOut.push(...hidden.map(({ name }) => ({ table: table.name, column: name })));
    return { ...table, columns: table.columns.filter((column) => !hidden.includes(column)) };
  });
  return { tables, leftOut };
}
