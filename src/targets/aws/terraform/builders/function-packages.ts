import { entryIn } from "../../../../data/values.ts";
import type { FunctionCode } from "../../../../infra/kinds.ts";
import { isKind } from "../../../../infra/model.ts";
import { lambdaRuntimeFor, languageVersionOf, versionChange } from "../../lambda-runtimes.ts";
import type { HclValue } from "../hcl/tree.ts";
import { textIn } from "../stack/config.ts";
import type { DesignItem } from "../stack/design-index.ts";
import type { Stack } from "../stack/stack.ts";

export const PACKAGE_SCRIPT = "package-functions.sh";
/** The languages that the script packages. */
const PACKAGED = ["python", "nodejs"];
const HANDLERS: Record<string, (entryPoint: string, module: string | undefined) => string> = {
  python: (entryPoint) => `main.${entryPoint}`,
  nodejs: (entryPoint, module = "index") => `${module}.${entryPoint}`,
  ruby: (entryPoint) => `app.${entryPoint}`,
  java: (entryPoint) => `${entryPoint}::handleRequest`,
  go: () => "bootstrap",
};

export interface FunctionPackage extends FunctionCode {
  /** Its zip is packages/NAME.zip. */
  name: string;
  runtime: string;
  architecture: "arm64" | "x86_64";
}

/** What the script builds. */
export function packagesOf(stack: Stack): FunctionPackage[] {
  return stack.once("packages", () => []);
}

/** A function's zip, handler and runtime. The first two are variables, whose defaults follow from the source. */
export function packageOf(stack: Stack, item: DesignItem): Record<"archive" | "handler" | "runtime", HclValue> {
  const { key, config, resource } = item;
  const source = textIn(config.runtime) ?? "";
  const { language } = languageVersionOf(source);
  const code = (isKind(resource, "function") && resource.code) || {};
  const runtime = lambdaRuntimeFor(source);
  const name = stack.at("aws_lambda_function", item).label;
  const zip = `packages/${name}.zip`;
  const architecture = config.cpu_architecture === "arm64" ? "arm64" : "x86_64";
  if (runtime && PACKAGED.includes(language)) {
    packagesOf(stack).push({ ...code, name, runtime, architecture });
    if (!code.folder)
      stack.addTask(
        item,
        `The function's code was not found. Give ${PACKAGE_SCRIPT} its folder or zip in ${name.toUpperCase()}_SOURCE.`,
      );
  } else
    stack.addTask(item, `Build the function${code.folder ? ` in ${code.folder}` : ""} for ${architecture}, as ${zip}.`);
  const change = runtime && versionChange(source, runtime);
  if (change)
    stack.addTask(
      item,
      `The runtime changes from ${source} to ${runtime}, since Lambda has ended the older one or soon will. Test the code on ${change.to}.`,
    );
  const handler = code.entryPoint && entryIn(HANDLERS, language)?.(code.entryPoint, code.module);
  const ofHandler = `The handler of ${key}, rewritten for Lambda.`;
  const ofRuntime = `The Lambda runtime of ${key}.${source ? ` On ${stack.design.platform.name} it is ${source}.` : ""}`;
  return {
    archive: stack.optionalInput(item, "package", `../${zip}`, `A zip of ${key}, with its dependencies.`),
    handler: handler
      ? stack.optionalInput(item, "handler", handler, ofHandler)
      : stack.requireInput(item, "handler", "text", ofHandler),
    runtime: runtime ?? stack.requireInput(item, "runtime", "text", ofRuntime),
  };
}
