import { entriesAt, textAt } from "../../../data/values.ts";
import { listed } from "../../../report/text.ts";
import { resourcesOfType, type TemplateResource } from "../build/assembly.ts";
import type { Gen1Resource } from "../gen1/resource.ts";
import { directivesNamed } from "../gen1/schema.ts";
import type { Difference } from "./gen1.ts";
import type { Comparing } from "./names.ts";

/** The comment in which the CLI lists each variable of a handler, used or not. */
const CLI_COMMENT = /\/\* Amplify Params[\s\S]*?(\*\/|$)/g;

/** `@function` calls a function by its name in AWS, and defineFunction() does not set that. */
export function resolverDifferences(
  { id, resourceName }: Gen1Resource,
  { ref, properties }: TemplateResource,
  { app, assembly, branch }: Comparing,
): Difference[] {
  const names = ["${env}", app.env].map((env) => `${resourceName}-${env}`);
  const fields = app.resources
    .flatMap(({ schema }) => directivesNamed(schema, "function"))
    .flatMap(({ on, args }) => (names.includes(textAt(args, "name") ?? "") ? on : []));
  const name = textAt(properties, "FunctionName");
  const isCalled = resourcesOfType(assembly, "AWS::AppSync::DataSource").some((source) => {
    const arn = textAt(source.properties, "LambdaConfig", "LambdaFunctionArn") ?? "";
    return arn.includes(ref) || (name !== undefined && arn.endsWith(`:function:${name}`));
  });
  const message = `${id} resolves ${listed(fields)} in Gen1, and no data source in the templates calls it. Set its cfnFunction.functionName to the name in @function, such as ${resourceName}-${branch}.`;
  return fields.length > 0 && !isCalled ? [{ part: "resolver", message }] : [];
}

/** Beside the team's own variables, a Gen1 template has those that name the resources which the function may use. */
export function variableDifferences({ id, templates, handler }: Gen1Resource, lambda: TemplateResource): Difference[] {
  const namesIn = (...at: [unknown, ...string[]]) => entriesAt(...at, "Environment", "Variables").map(([name]) => name);
  const words = new Set(handler.modules.flatMap(({ text }) => text.replace(CLI_COMMENT, "").match(/\w+/g) ?? []));
  const kept = namesIn(lambda.properties);
  const lost = templates
    .flatMap(({ data }) => entriesAt(data, "Resources"))
    .flatMap(([, body]) => namesIn(body, "Properties"))
    .filter((name) => words.has(name) && !kept.includes(name));
  const message = `The handler of ${id} reads ${listed(lost)}, which Gen1 sets and the templates do not. Add each with addEnvironment().`;
  return lost.length > 0 ? [{ part: "variables", message }] : [];
}
