import { distinct } from "../../../../data/lists.ts";
import { entriesAt, entryIn, listAt, textAt, textsAt } from "../../../../data/values.ts";
import { firstMatch } from "../../gen1/document.ts";
import { compiledSources } from "../../gen1/handler.ts";
import type { Gen1Resource } from "../../gen1/resource.ts";
import { upperFirst } from "../../gen1/schema.ts";
import { functionSettings, runtimeOf, scheduleOf } from "../../gen1/settings.ts";
import { RUNTIMES } from "../../tables.ts";
import { type Signal, signal } from "../signal.ts";
import { namedBy } from "../stacks.ts";

export const COMMONJS_EXPORT = /^[ \t]*(module\.exports|exports\.\w+|Object\.defineProperty\(exports)\b/m;
const OWN_FOLDER = /\b(__dirname|LAMBDA_TASK_ROOT)\b|readFile(Sync)?\(\s*["'`]\.\//;

/** generate makes a constant of a function's name, beside these. */
const TAKEN_NAMES =
  /^(auth|data|storage|backend|branchName|delete|export|import|default|function|new|class|switch|\d.*)$/;

/** Gen2 has no `every 2d`, and takes only numbers in a cron expression. */
const REFUSED_SCHEDULE = /^rate\(\d+ days?\)|^cron\(.*[A-Za-z#]/;

export function functionSignals(resource: Gen1Resource): Signal[] {
  const settings = functionSettings(resource);
  const listing = (rule: string, names: string[], ...keys: string[]) =>
    signal(rule, names.length > 0 && settings?.place(...keys), names.join(", "));
  const layers = listAt(settings?.data, "lambdaLayers").map(
    (layer) => textAt(layer, "resourceName") ?? "an external layer",
  );
  const reached = ["function", "geo"].flatMap((category) =>
    entriesAt(settings?.data, "permissions", category).map(([name]) => `${category}/${name}`),
  );
  const { modules } = resource.handler;
  const [handler] = modules;
  const [compiled] = compiledSources(resource);
  const schedule = textAt(resource.documents.get("parameters.json")?.data, "CloudWatchRule") ?? "";
  return [
    ...listing("function-secrets", textsAt(settings?.data, "secretNames"), "secretNames"),
    ...listing("function-layers", layers, "lambdaLayers"),
    ...listing("function-access", reached, "permissions"),
    ...runtimeSignals(resource),
    ...signal("commonjs-handler", handler && firstMatch(handler, COMMONJS_EXPORT)),
    ...signal("compiled-source", compiled !== undefined && { file: `${resource.folder}/${compiled}`, line: 1 }),
    ...signal("function-files", modules.map((module) => firstMatch(module, OWN_FOLDER)).find(Boolean)),
    ...signal("scheduled-function", scheduleOf(resource)),
    ...signal("schedule-expression", REFUSED_SCHEDULE.test(schedule) && scheduleOf(resource)),
    ...(runtimeOf(resource)?.name.startsWith("nodejs") ? nameSignals(resource) : []),
  ];
}

function runtimeSignals(resource: Gen1Resource): Signal[] {
  const runtime = runtimeOf(resource);
  const dates = entryIn(RUNTIMES.runtimes, runtime?.name ?? "");
  if (!runtime || !dates || dates.deprecated > RUNTIMES.as_of) return [];
  const detail = `${runtime.name}: deprecated on ${dates.deprecated}, and no new functions from ${dates.no_create}`;
  return signal("old-runtime", runtime, detail);
}

/** generate gets these names back from upper-case variables, such as API_APP_TOOLLOANTABLE_NAME. */
function nameSignals(resource: Gen1Resource): Signal[] {
  const named = distinct(namedBy(resource));
  const models = named
    .flatMap((id) => /^storage\/(\w+):@model/.exec(id)?.[1] ?? [])
    .map((model) => [model, upperFirst(model.replace(/.*_/, "").toLowerCase())])
    .filter(([model, rebuilt]) => model !== rebuilt);
  const functions = entriesAt(functionSettings(resource)?.data, "permissions", "function")
    .map(([name]) => [name, name.toLowerCase()])
    .filter(([name, rebuilt]) => name !== rebuilt);
  const place = functionSettings(resource)?.place("permissions") ?? resource.place("dependsOn");
  const renamed = (rule: string, pairs: string[][]) =>
    signal(rule, pairs.length > 0 && place, pairs.map((pair) => pair.join(" becomes ")).join(", "));
  return [
    ...renamed("table-name-casing", models),
    ...renamed("function-name-casing", functions),
    ...signal("function-name", TAKEN_NAMES.test(resource.resourceName) && resource.place()),
  ];
}
