import { groupBy } from "../../data/lists.ts";
import { type Boundary, isIgnored, namedFiles } from "../../parity/boundaries.ts";
import { UNGUARDED_CALLS } from "../../parity/outbound/guard.ts";
import { counted } from "../../report/text.ts";
import { mayVary, searchBudget } from "./evidence/original.ts";
import { listAll } from "./names.ts";
import type { State } from "./state.ts";

/** What the planned commands cannot show, in sentences. The gates, the approval and the report all give these. */
export function notCompared({ boundaries, plan }: State): string[] {
  const allowances = boundaries.flatMap((boundary) =>
    allowancesOf(boundary).map((text) => ({ id: boundary.id, text })),
  );
  const { inputs } = searchBudget(plan);
  const where = (ids: string[]) =>
    ids.length > 1 && ids.length === boundaries.length ? "every boundary" : listAll(ids);
  return [
    boundaries.length === 0
      ? "No boundary compares the program's output."
      : `Behaviour is compared only on the inputs of ${counted(boundaries.length, "boundary", "boundaries")}${inputs === 0 ? "" : `, and on up to ${counted(inputs, "fresh input")} made from those at a gate`}.`,
    ...[...groupBy(allowances, ({ text }) => text)].map(
      ([text, own]) => `${text} at ${where(own.map(({ id }) => id))}.`,
    ),
    ...(boundaries.some((boundary) => !isIgnored(boundary, "outbound")) ? [UNGUARDED_CALLS] : []),
    ...(boundaries.length > 0 ? freshLimits(boundaries, inputs) : []),
    ...(plan.lint === undefined ? ["No linter is named, so static warnings are not measured."] : []),
  ];
}

function freshLimits(boundaries: Boundary[], inputs: number): string[] {
  if (inputs === 0) return ["The search for fresh inputs is turned off."];
  const outside = boundaries.filter((boundary) => !mayVary(boundary)).map(({ id }) => id);
  return outside.length > 0
    ? [`No fresh input is made from ${listAll(outside)}, which may reach outside the sandbox.`]
    : [];
}

const IGNORED = {
  stdout: "Standard output is left out",
  stderr: "Standard error is left out",
  exit: "The exit code is left out",
  files: "Written files are left out",
  home: "Files under HOME and TMPDIR are left out",
  modes: "The modes of files are left out",
  outbound: "Calls to other machines are let through and left out",
};

function allowancesOf(boundary: Boundary): string[] {
  const { compare = [], ignore = [], files = [], masks = [], tolerance, relative_tolerance, ordered } = boundary;
  const named = namedFiles(boundary);
  const excluded = files.filter((path) => !named.includes(path)).map((path) => path.slice(1));
  const hasAllFiles = boundary.boundary_type === "file" || compare.includes("files") || ignore.includes("files");
  return [
    ...ignore.map((channel) => IGNORED[channel]),
    ![...compare, ...ignore].includes("stderr") && "Standard error, apart from a failure's message, is left out",
    named.length > 0
      ? `Written files other than ${listAll(named)} are left out`
      : !hasAllFiles && "Log files and caches are left out",
    excluded.length > 0 && `What is written to ${listAll(excluded)} is left out`,
    boundary.boundary_type === "http" && boundary.dump === undefined && "Rows in a database server are left out",
    boundary.boundary_type === "http" && "Routes that neither a request nor the old source names in full are left out",
    ...masks.map((mask) => `Text that matches /${mask}/ is masked`),
    tolerance !== undefined && `Decimal numbers may differ by ${tolerance}`,
    relative_tolerance !== undefined && `Decimal numbers may differ by ${relative_tolerance} of their size`,
    ordered === false && "The order of lines or rows is left out",
  ].filter((text) => text !== false);
}
