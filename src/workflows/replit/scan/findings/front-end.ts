import { type AstNode, accessPath, propertyNamed, stringValue } from "../../../../code/ast.ts";
import { distinct, distinctBy } from "../../../../data/lists.ts";
import type { FileLine } from "../../../../project/location.ts";
import { compilePatterns, SIGNALS } from "../../../../sources/app/catalogue.ts";
import type { ScanReport } from "../../../../sources/app/report.ts";
import { nextRoots, routedFiles } from "../../../../sources/app/routes/next.ts";
import type { ScanContext } from "./context.ts";
import { expoScreens } from "./expo.ts";
import { matchesIn, visitNodes } from "./texts.ts";

type Api = ScanReport["browser_apis"][number]["api"];

const HINT =
  /SpeechRecognition|[sS]peechSynthesis|geolocation|mediaDevices|getUserMedia|MediaRecorder|localStorage|WebSocket\(|socket\.io-client|Notification(\(|\.permission|\.request)|\.clipboard|\.getContext\(|<canvas|IntersectionObserver/;
const CHAIN = /<canvas\b|\b[A-Za-z]\w{0,40}(\.\w{1,40}){0,3}\(?/;

export function browserApis({ project, vm, markup, used }: ScanContext): ScanReport["browser_apis"] {
  const apis = compilePatterns<Api>(SIGNALS.browser);
  const locations = new Map<Api, FileLine[]>(apis.map(([api]) => [api, []]));
  const note = (chain: string, location: () => FileLine) =>
    locations.get(apis.find(([, pattern]) => pattern.test(chain))?.[0] as Api)?.push(location());
  const isServer = (path: string) => used.has(path) && vm.modules.has(path) && !/\.[jt]sx$/.test(path);
  const sources = [...project.files.sources.values()].filter(({ python, path }) => !python && !isServer(path));
  visitNodes(sources, HINT, (node, source) => {
    if (node.kind === "element") note(`<${node.tag}`, () => source.locationAt(node.at));
    else if (node.kind === "name" || node.kind === "member" || node.kind === "call" || node.kind === "import")
      note(accessPath(node, 4), () => source.locationAt(node.kind === "name" ? node.start : node.at));
  });
  for (const { found, ...location } of matchesIn(
    markup.filter(({ text }) => HINT.test(text)),
    CHAIN,
  )) {
    if (!HINT.test(found)) continue;
    const parts = found.replace("(", "").split(".");
    for (const chain of [found.replace("(", "()"), ...parts.map((_, index) => parts.slice(0, index + 1).join("."))])
      note(chain, () => location);
  }
  return [...locations].flatMap(([api, all]) =>
    all[0] ? [{ api, files: distinct(all.map(({ file }) => file)), ...all[0] }] : [],
  );
}

export function pages({ project, routes }: ScanContext): ScanReport["pages"] {
  const { files } = project;
  const found: ScanReport["pages"] = nextRoots(project)
    .flatMap((root) => routedFiles(files.sources.keys(), root))
    .flatMap(({ kind, path, file }) => (kind === "page" ? [{ path, file, line: 1 }] : []));
  const bases = new Map<AstNode | undefined, string>();
  visitNodes(files.sources.values(), /<\w*Route\s|create(Browser|Hash)?Router\(/, (node, source, parent) => {
    const entries =
      node.kind === "element" && node.tag.endsWith("Route")
        ? node.attributes
        : node.kind === "object"
          ? node.entries
          : [];
    const own = stringValue(propertyNamed(entries, "path"));
    const shown = propertyNamed(entries, "component") ?? propertyNamed(entries, "element");
    const base = bases.get(parent) ?? "";
    const path = own === undefined || own.startsWith("/") || own === "*" ? own : `${base.replace(/\/$/, "")}/${own}`;
    bases.set(node, path ?? base);
    if (path === undefined || path === "*" || (node.kind === "object" && !shown)) return;
    const component = componentOf(
      shown ?? (node.kind === "element" ? node.children.find(({ kind }) => kind === "element") : undefined),
    );
    const at = propertyNamed(entries, "path");
    found.push({ path, ...(component && { component }), ...source.locationAt(at?.kind === "string" ? at.at : 0) });
  });
  const rendering = new Set(files.mentioning(/\brender(_template)?\(|TemplateResponse/).map(({ path }) => path));
  const rendered = routes.filter(({ method, file }) => method === "GET" && rendering.has(file));
  const served = rendered
    .filter(({ path }) => !/^\/api(\/|$)/.test(path))
    .map(({ path, file, line }) => ({ path, file, line }));
  found.push(...expoScreens(project));
  const plain = found.length + served.length > 0 ? [] : [...files.paths].filter((path) => /\.html?$/.test(path));
  const statics = plain.map((file) => ({
    path: `/${file.replace(/^(.*\/)?(public|static|client|templates)\//, "").replace(/index\.html?$/, "")}`,
    file,
    line: 1,
  }));
  return distinctBy([...found, ...served, ...statics], ({ path }) => path);
}

/** The innermost one, past any wrapper that guards it. */
function componentOf(node: AstNode | undefined): string | undefined {
  if (node?.kind === "element")
    return componentOf(node.children.find(({ kind }) => kind === "element")) ?? (node.tag || undefined);
  return node?.kind === "name" ? node.name : undefined;
}
