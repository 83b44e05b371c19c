import { distinct } from "../../../data/lists.ts";
import type { FileLine } from "../../../project/location.ts";
import { table } from "../../../report/table.ts";
import { counted, plain } from "../../../report/text.ts";
import type { ApiRoute, Field, ScanReport } from "../../../sources/app/report.ts";

const CARD_WARNINGS = 5;

const at = ({ file, line }: FileLine) => `${file}:${line}`;
const paragraphs = (parts: (string | false)[]) => parts.filter(Boolean).join("\n\n");

/** The card that follows the scan's gate. */
export function replitScanCard(report: ScanReport): string {
  return paragraphs([overview(report), lockIns(report), warningLines(report, CARD_WARNINGS)]);
}

export function describeScanReport(report: ScanReport): string {
  const { api_routes, unregistered_routes, database, env_vars, file_stats } = report;
  const tables = database.tables.map((one) => [one.name, String(one.columns.length), at(one)]);
  const variables = env_vars.map(({ name, replit }) => (replit ? `${name} (Replit's)` : name));
  const leftOut = file_stats.left_out.map(({ as, count }) => `${as.replace("_", " ")} ${count}`);
  return paragraphs([
    overview(report),
    api_routes.length > 0 && routeTable(api_routes),
    unregistered_routes.length > 0 && `Declared, and never registered:\n\n${routeTable(unregistered_routes)}`,
    tables.length > 0 && table(["Table", "Columns", "Declared at"], tables),
    variables.length > 0 && plain(`Variables: ${variables.join(", ")}.`),
    lockIns(report),
    `Read ${counted(file_stats.source_files, "source file")}.${leftOut.length > 0 ? ` Left out: ${leftOut.join(", ")}.` : ""}`,
    warningLines(report, Number.POSITIVE_INFINITY),
  ]);
}

function overview({
  stack,
  auth,
  database,
  api_routes,
  pages,
  external_services,
  browser_apis,
  needs,
}: ScanReport): string {
  const guarded = api_routes.filter(({ auth_required }) => auth_required).length;
  const { large_bodies: _, ...asked } = needs;
  const lines = {
    Stack: [stack.runtime, ...stack.frameworks, stack.frontend, stack.bundler],
    Login: [auth.method, ...(auth.other_methods ?? [])],
    Database: [
      ...(database.types.length > 0 ? database.types : ["none"]),
      database.orm,
      database.tables.length > 0 && counted(database.tables.length, "table"),
    ],
    Routes: [`${api_routes.length}, of which ${guarded} ${guarded === 1 ? "refuses" : "refuse"} an anonymous caller`],
    Pages: [pages.length > 0 && String(pages.length)],
    Services: external_services.map(({ name }) => name),
    "Browser APIs": browser_apis.map(({ api }) => api),
    "Needs of a host": distinct(Object.values(asked).flatMap((list) => list.map(({ what }) => what))),
  };
  return Object.entries(lines)
    .filter(([, parts]) => parts.some(Boolean))
    .map(([name, parts]) => plain(`${name}: ${parts.filter(Boolean).join(", ")}`))
    .join("\n");
}

function routeTable(routes: ApiRoute[]): string {
  const isDeep = routes.some(({ response }) => response);
  const names = (fields: Field[] = [], sign = "") => fields.map(({ name }) => sign + name);
  const shape = ({ query, body, response }: ApiRoute) => [
    [...names(query, "?"), ...names(body)].join(", "),
    response?.kind === "unknown"
      ? ""
      : [response?.kind, response?.table ?? names(response?.fields).join(", ")].filter(Boolean).join(": "),
  ];
  return table(
    ["Method", "Path", "Guard", "Declared at", ...(isDeep ? ["Takes", "Gives"] : [])],
    routes.map((route) => [route.method, route.path, route.guard ?? "", at(route), ...(isDeep ? shape(route) : [])]),
  );
}

function lockIns({ lock_in: { score, parts, items } }: ScanReport): string {
  const rows = parts.map(({ kind, points }) => {
    const [first, ...others] = items.filter((item) => item.kind === kind);
    const more = others.length > 0 ? ` and ${others.length} more` : "";
    return [kind, String(points), first?.blocking ? "yes" : "", first ? `${first.subject} at ${at(first)}${more}` : ""];
  });
  return paragraphs([
    `Lock-in: ${score} of 10.`,
    rows.length > 0 && table(["Kind", "Points", "Blocks", "Found"], rows),
  ]);
}

function warningLines({ warnings }: ScanReport, most: number): string {
  const lines = warnings
    .slice(0, most)
    .map(({ code, file, line, message }) =>
      plain(`Warning (${code}): ${file ? `${file}${line ? `:${line}` : ""}: ` : ""}${message}`),
    );
  return [...lines, ...(warnings.length > most ? [`The report has ${warnings.length - most} more.`] : [])].join("\n");
}
