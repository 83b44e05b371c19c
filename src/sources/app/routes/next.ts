import { posix } from "node:path";
import { RE2JS } from "re2js";
import { scriptAt } from "../../../code/javascript/resolve.ts";
import { distinct } from "../../../data/lists.ts";
import { externalTerm, type Interpreter } from "../evaluate/interpreter.ts";
import { loadModule } from "../evaluate/modules.ts";
import { innerFunction, termName } from "../evaluate/terms.ts";
import { flat, prop, stringOf, strings, type Value } from "../evaluate/values.ts";
import type { AppProject } from "../project/project.ts";
import { type AppRouter, type Framework, type Layer, METHODS } from "./router.ts";
import { methodsTested } from "./tested-methods.ts";

// https://nextjs.org/docs/app/api-reference/file-conventions/route
export const nextjs: Framework = {
  name: "next",
  read: (vm) => nextRoots(vm.project).map((root) => readApp(vm, root)),
  serve({ vm, request, response, next, run }, handler) {
    const isClerk = termName(handler).endsWith(".clerkMiddleware()");
    return run(handler, isClerk ? [externalTerm(vm, "@clerk/nextjs/server.auth"), request] : [request, response, next]);
  },
};

/** The folders of Next.js apps, each empty or with a slash at its end. A dependency alone makes none. */
export function nextRoots({ files, manifests, imports }: AppProject): string[] {
  const marked = [
    ...manifests.filter(({ dependencies }) => dependencies.includes("next")).map(({ path }) => path),
    ...[...files.sources.keys()].filter((path) => /(^|\/)next\.config\./.test(path)).map((path) => posix.dirname(path)),
  ];
  const folders = marked.length === 0 && imports.first(/^next(\/|$)/) ? ["."] : marked;
  const roots = distinct(folders).map((folder) => (folder === "." ? "" : `${folder}/`));
  const isUsed = (root: string) => {
    const scripts = Object.values(manifests.find(({ manifest }) => manifest === `${root}package.json`)?.scripts ?? {});
    const isOthers = scripts.some((line) => /\bvite\b/.test(line)) && !scripts.some((line) => /\bnext\b/.test(line));
    return !isOthers && routedFiles(files.sources.keys(), root).length > 0;
  };
  return roots.filter(isUsed);
}

interface Routed {
  file: string;
  path: string;
  kind: "route" | "api" | "page";
}

export function routedFiles(paths: Iterable<string>, root: string): Routed[] {
  return [...paths].flatMap((file): Routed[] => {
    const [, router, inner = ""] =
      (file.startsWith(root) && /^(?:src\/)?(app|pages)(\/.*)\.[cm]?[jt]sx?$/.exec(file.slice(root.length))) || [];
    if (router === "pages") {
      const kind = /^\/api(\/|$)/.test(inner) ? "api" : "page";
      return kind === "page" && inner.includes("/_")
        ? []
        : [{ file, path: inner.replace(/\/index$/, "") || "/", kind }];
    }
    const kind = /\/(route|page)$/.exec(inner)?.[1] as "route" | "page" | undefined;
    const path = posix.dirname(inner).replace(/\/(\([^/]*\)|@[^/]*)(?=\/|$)/g, "") || "/";
    return kind && !inner.includes("/_") ? [{ file, path, kind }] : [];
  });
}

function readApp(vm: Interpreter, root: string): AppRouter {
  const { files } = vm.project;
  const exportsOf = (...stems: string[]) => {
    const path = stems.map((stem) => scriptAt(files.isSource, root + stem)).find(Boolean);
    return path ? loadModule(vm, path) : undefined;
  };
  const middlewareModule = exportsOf("middleware", "src/middleware", "proxy", "src/proxy");
  const middleware =
    prop(middlewareModule, "middleware") ?? prop(middlewareModule, "proxy") ?? prop(middlewareModule, "default");
  const matchers = flat(prop(middlewareModule, "config", "matcher")).flatMap((one) =>
    strings(prop(one, "source") ?? one),
  );
  const config = exportsOf("next.config");
  const routed = routedFiles(files.sources.keys(), root);
  const layers = routed.flatMap(({ file, path, kind }): Layer[] => {
    if (kind === "page") return [];
    const exported = loadModule(vm, file);
    const before =
      middleware && (matchers.length === 0 || matchers.some((matcher) => matcherCovers(matcher, path)))
        ? [middleware]
        : [];
    const layer = (handler: Value, methods: Layer["methods"] = []): Layer => {
      const inner = innerFunction(handler);
      const line = inner?.source.path === file ? inner.source.locationAt(inner.node.at).line : 1;
      return { path, methods, handlers: [...before, handler], live: true, file, line };
    };
    if (kind === "route")
      return METHODS.filter((method) => prop(exported, method) !== undefined).map((method) =>
        layer(prop(exported, method), [method]),
      );
    const handler = prop(exported, "default") ?? (innerFunction(exported) && exported);
    const tested = methodsTested(handler);
    return handler ? [layer(handler, tested.length > 0 ? tested : ["ALL"])] : [];
  });
  const prefix = stringOf(prop(prop(config, "default") ?? config, "basePath")) ?? "";
  return {
    framework: nextjs,
    isApp: true,
    live: true,
    prefix,
    layers,
    hooks: [],
    file: routed[0]?.file ?? root,
    line: 1,
  };
}

/** A matcher is a path with `:name*`, or a pattern that most often lists what it leaves out. RE2 has no lookahead. */
export function matcherCovers(matcher: string, path: string): boolean {
  const test = (pattern: string, text: string) => {
    try {
      return RE2JS.compile(pattern).matches(text);
    } catch {
      return false;
    }
  };
  const excluded = /^\/\(\(\?!(.*)\)\.\*\)$/.exec(matcher)?.[1];
  if (excluded !== undefined) return !test(`/(?:${excluded.replace(/\(\?!\w+\)/g, "")}).*`, path);
  return test(
    matcher
      .replace(/\/:\w+\*/g, "(?:/.*)?")
      .replace(/:\w+\+/g, ".+")
      .replace(/(?<!\?):\w+/g, "[^/]+"),
    path,
  );
}
