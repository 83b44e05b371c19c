import { textAt } from "../../../data/values.ts";
import { listed } from "../../../report/text.ts";
import { resourcesOfType, type TemplateResource } from "../build/assembly.ts";
import type { Gen1Resource } from "../gen1/resource.ts";
import { directivesNamed } from "../gen1/schema.ts";
import type { Difference } from "./gen1.ts";
import type { Comparing } from "./names.ts";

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
