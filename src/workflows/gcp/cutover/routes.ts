import { posix } from "node:path";
import { distinct, distinctBy } from "../../../data/lists.ts";
import { newInterpreter } from "../../../sources/app/evaluate/interpreter.ts";
import { openProject } from "../../../sources/app/project/project.ts";
import { listRoutes } from "../../../sources/app/routes/routes.ts";
import { startApp } from "../../../sources/app/routes/start.ts";
import { entriesOf } from "../port/entries.ts";
import type { ProjectCode } from "../port/project.ts";

const FIXED_PATH = /^\/[\w./~-]*$/;
/** For Go, Java, and the frameworks that the route reader does not know. */
const ROUTE_IN_TEXT =
  /(?:\b(?:HandleFunc|Handle|GET|Get|GetMapping)|\.get|\.route)\(\s*["'`](?:GET )?(\/[\w./~-]*)["'`](?!, *methods?=(?![^)]*GET))/g;

/** The paths without parameters that the code serves by GET, so that the agent's choice is not all that is asked for. */
export async function routesIn(code: ProjectCode): Promise<string[]> {
  const routes = code.sources.length > 0 ? await declaredRoutes(code) : [];
  const read = new Set(routes.map(({ file }) => file));
  const matched = [...code.sources, ...code.compiled]
    .filter(({ file }) => !read.has(file))
    .flatMap(({ text }) => [...text.matchAll(ROUTE_IN_TEXT)].map((match) => match[1] as string));
  const declared = routes
    .filter(({ method, file }) => (method === "GET" || method === "ALL") && !code.isExcluded(file))
    .map(({ path }) => path);
  return distinct([...declared, ...matched].filter((path) => FIXED_PATH.test(path))).sort();
}

/** A project has several apps, so it is read as its packages start it, and then as each Dockerfile does. */
async function declaredRoutes(code: ProjectCode) {
  const app = await openProject(code.folder);
  const ofImages = code.dockerfiles.flatMap(({ file }) =>
    [posix.dirname(file), "."].map((context) => entriesOf(app, code, { dockerfile: file, context })),
  );
  const starts = distinctBy([app.entries, ...ofImages.filter(({ length }) => length > 0)], (entries) =>
    entries.map(({ path }) => path).join(),
  );
  const found = starts.map((entries) => {
    const vm = newInterpreter({ ...app, entries });
    return listRoutes(vm, startApp(vm).routers, undefined);
  });
  const live = found.flatMap(({ live }) => live);
  const served = new Set(live.map(({ file }) => file));
  return [...live, ...found.flatMap(({ unregistered }) => unregistered).filter(({ file }) => !served.has(file))];
}
