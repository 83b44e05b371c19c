import { posix } from "node:path";
import type { Interpreter } from "../evaluate/interpreter.ts";
import { loadModule } from "../evaluate/modules.ts";
import { prop, stringOf, type Value } from "../evaluate/values.ts";
import { joinPaths } from "./router.ts";

const HOOKS = /\/[_.]?auto_?hooks\.\w+$/i;
const INDEX = /\/index\.\w+$/;

// https://github.com/fastify/fastify-autoload
export function autoloaded(vm: Interpreter, options: Value): { exported: Value; prefix: string; hooks: Value[] }[] {
  const root = `${stringOf(prop(options, "dir"))?.slice(1)}/`;
  const paths = [...vm.project.files.sources.keys()].filter((path) => path.startsWith(root));
  const hookFiles = prop(options, "autoHooks") ? paths.filter((path) => HOOKS.test(path)) : [];
  const indexed = new Set(paths.filter((path) => INDEX.test(path)).map((path) => posix.dirname(path)));
  return paths
    .filter((path) => !hookFiles.includes(path) && (INDEX.test(path) || !indexed.has(posix.dirname(path))))
    .map((path) => {
      const exported = loadModule(vm, path);
      const folder = prop(options, "dirNameRoutePrefix") === false ? "/" : posix.dirname(path.slice(root.length - 1));
      const own =
        stringOf(prop(exported, "autoPrefix")) ??
        (prop(options, "routeParams") ? folder.replaceAll("/_", "/:") : folder);
      const reaches = (hook: string) =>
        prop(options, "cascadeHooks")
          ? path.startsWith(`${posix.dirname(hook)}/`)
          : posix.dirname(hook) === posix.dirname(path);
      return {
        exported,
        prefix:
          stringOf(prop(exported, "prefixOverride")) ??
          joinPaths(stringOf(prop(options, "options", "prefix")) ?? "", own),
        hooks: hookFiles.filter(reaches).map((hook) => loadModule(vm, hook)),
      };
    });
}
