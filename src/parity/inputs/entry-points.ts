import { posix } from "node:path";
import { distinct, groupBy } from "../../data/lists.ts";
import { shellWord } from "../../report/text.ts";
import type { Master } from "../baseline.ts";
import type { Boundary } from "../boundaries.ts";
import { type HttpRequest, requestOf } from "../requests.ts";
import type { SourceSyntax } from "./edges.ts";
import { argumentEditorFor, inTurns } from "./maker.ts";
import { type InputParts, isList, withParts } from "./parts.ts";
import { parseArguments } from "./words.ts";

const MOST_PROGRAMS = 5;
/** Enough of a flow to sign in and make something to look at. */
const MOST_LEADING = 12;
/** Files of one kind in one folder are served alike, unless they are programs. */
const MOST_ALIKE = 3;
const MOST_FILES = 40;
const SIGNS_OUT = /(log|sign)[-_]?(out|off)/i;
/** A request for one of these may act on a real database or machine. */
const HAZARD = /deploy|install|setup|reset|drop|purge|wipe|clean|migrat|upgrade|backup|restore|cron|shutdown|reboot/i;
const SERVER_PAGE = /\.(php\d?|phtml|f?cgi|jsp|aspx?)$/i;
const DOCUMENT_ROOT = /^(public|public_html|www|htdocs|web|webroot)\//;

/** A recorded boundary, as each side runs it. */
export interface BoundaryPair {
  boundary: Boundary;
  rewritten: Boundary;
  master: Master;
  parts: InputParts;
  /** Its difference, where a person has approved one. Inputs that differ in the same way are passed over. */
  approvedDiff?: string;
}

/** A way to call the program that no boundary records. `master` is of the boundary that it was made from. */
export interface EntryPoint extends Pick<BoundaryPair, "boundary" | "rewritten" | "master"> {
  /** Such as `--help` or `GET /orders`. */
  label: string;
}

export interface EntryPointSources {
  project: string;
  syntax?: SourceSyntax;
  /** The old code in scope. */
  sources: string[];
  /** All of the original's files. */
  files: string[];
}

/** The same boundaries and old code give the same list, so one approval holds for every gate. */
export function entryPointsOf(pairs: BoundaryPair[], old: EntryPointSources): EntryPoint[] {
  const unchangedFirst = pairs.toSorted((a, b) => Number(!!a.approvedDiff) - Number(!!b.approvedDiff));
  const commands = unchangedFirst.filter(({ boundary }) => boundary.boundary_type !== "http");
  const servers = groupBy(
    unchangedFirst.filter(({ boundary }) => boundary.requests),
    ({ boundary }) => boundary.command,
  );
  return [...commandLines(commands, old), ...[...servers.values()].flatMap((flows) => requestsTo(flows, old))];
}

function commandLines(pairs: BoundaryPair[], { project, syntax }: EntryPointSources): EntryPoint[] {
  const editor = argumentEditorFor(project, pairs, syntax);
  const calls = pairs.flatMap((pair) =>
    Object.entries(pair.parts)
      .filter(([name]) => isList(name))
      .slice(-1)
      .map(([name, text]) => ({
        pair,
        list: parseArguments(text) ?? [],
        given: (boundary: Boundary, list: string[]) => withParts(boundary, { [name]: JSON.stringify(list) }, project),
      })),
  );
  // What is echoed into a program does not make it another.
  const programs = groupBy(calls, ({ pair, given }) => given(pair.boundary, []).command.replace(/^.*\| */s, ""));
  return [...programs].slice(0, MOST_PROGRAMS).flatMap(([program, own]) => {
    const [{ pair, list, given }] = own as [(typeof calls)[number]];
    return editor
      .conventional(list, syntax?.staysInSandbox === true)
      .filter((made) => !own.some((call) => `${call.list}` === `${made}`))
      .map((made) => ({
        label: [program, ...made.map(shellWord)].join(" "),
        boundary: given(pair.boundary, made),
        rewritten: given(pair.rewritten, made),
        master: pair.master,
      }));
  });
}

function requestsTo(flows: BoundaryPair[], { syntax, sources, files }: EntryPointSources): EntryPoint[] {
  const requestsOf = ({ boundary }: BoundaryPair) => (boundary.requests ?? []).map(requestOf);
  const recorded = flows.flatMap(requestsOf);
  const [pair] = flows.toSorted(
    (a, b) => Number(!!a.approvedDiff) - Number(!!b.approvedDiff) || requestsOf(b).length - requestsOf(a).length,
  ) as [BoundaryPair];
  const flow = pair.approvedDiff ? [] : requestsOf(pair).slice(0, MOST_LEADING);
  const end = flow.findIndex(({ method, path }) => method === "DELETE" || SIGNS_OUT.test(path));
  const leading = end < 0 ? flow : flow.slice(0, end);
  const { "content-type": _, ...headers } = leading.at(-1)?.headers ?? {};

  const root = /\s-t\s+(?:\.\/)?([\w./-]+?)\/?(\s|$)/.exec(pair.boundary.command)?.[1];
  const urlOf = (file: string) =>
    `/${root && file.startsWith(`${root}/`) ? file.slice(root.length + 1) : file.replace(DOCUMENT_ROOT, "")}`;
  const fileUrls = new Set(files.map(urlOf));
  const pages = sources.filter((file) => SERVER_PAGE.test(file)).map(urlOf);
  const routes = distinct([
    "/",
    ...recorded.map(({ path }) => pathOf(path)).filter((path) => path.startsWith("/") && !fileUrls.has(path)),
    ...pages,
    ...(syntax?.routes ?? []),
  ]);
  const named = ["GET", ...(syntax?.methods ?? [])].flatMap((method) =>
    routes.map((path) => {
      const like = recorded.find((each) => each.body && method !== "GET" && pathOf(each.path) === path);
      return { before: leading, request: requestOf({ headers, ...like, method, path, status: undefined }) };
    }),
  );
  const alike = groupBy(
    files.filter((file) => !SERVER_PAGE.test(file) && !/(^|\/)\./.test(file)),
    (file) => `${posix.dirname(file)} ${posix.extname(file)}`,
  );
  const served = inTurns([...alike.values()].map((group) => group.slice(0, MOST_ALIKE)))
    .slice(0, MOST_FILES)
    .map((file) => ({ before: [], request: requestOf({ path: urlOf(file) }) }));

  const known = new Set(recorded.map(routeOf));
  return [...named, ...served]
    .filter(({ request }) => !HAZARD.test(request.path) && known.size < known.add(routeOf(request)).size)
    .map(({ before, request }) => ({
      label: `${request.method} ${request.path}`,
      boundary: { ...pair.boundary, requests: [...before, request] },
      rewritten: { ...pair.rewritten, requests: [...before, request] },
      master: pair.master,
    }));
}

function pathOf(path: string): string {
  return path.replace(/\?.*/s, "");
}

/** One id is as good as another. */
function routeOf({ method, path }: HttpRequest): string {
  return `${method} ${pathOf(path).replace(/\/(\d+|\{\{[^}]*\}\})(?=\/|$)/g, "/1")}`;
}
