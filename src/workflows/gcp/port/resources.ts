import type { EnvRead } from "../../../code/source.ts";
import { escapeRegExp } from "../../../data/strings.ts";
import type { ResourceArgument } from "../../../targets/aws/code/resources.ts";
import type { ParsedRoot } from "../../../targets/aws/terraform/checks/root.ts";
import { textsGivenTo } from "./addresses.ts";
import type { PortedWorkload, PortFinding } from "./findings.ts";

/** By the end of a parameter's name, how its value starts, or may start when it is computed. */
const FORMS: [parameter: RegExp, value: RegExp, what: string][] = [
  [/Arn$/, /^(arn:|…)/, "an ARN"],
  [/Url$/, /^(https:|…)/, "a queue's URL"],
];
const NAME_ATTRIBUTES = ["name", "bucket", "function_name"];

/** AWS calls whose resource is not one that the Terraform gives. A name that served on GCP means nothing to AWS. */
export function unknownResources(
  workload: PortedWorkload,
  named: ResourceArgument[],
  reads: EnvRead[],
  root: ParsedRoot,
): PortFinding[] {
  const { name: who, resource, variables } = workload;
  const own = named.filter(({ file }) => workload.holds(file));
  if (own.length === 0) return [];
  const given = new Map(textsGivenTo(workload, root).reverse());
  const names = root.resources
    .flatMap(({ config }) => NAME_ATTRIBUTES.map((key) => config[key]))
    .filter((name) => typeof name === "string");
  const isNamed = (text: string) => {
    const name = text.replace(/^(arn:.*:|https:.*\/|….*[:/])/, "");
    const pattern = new RegExp(`^${escapeRegExp(name).replace(/…+/g, ".*")}$`);
    return names.some((each) => pattern.test(each));
  };
  return own.flatMap(({ file, line, parameter, variable = "", literal }) => {
    const [, form, what = "the name of a resource"] = FORMS.find(([end]) => end.test(parameter)) ?? [];
    const finding = (id: string, message: string) => ({
      ...{ file, line, id, message: `In ${who}, ${parameter} must be ${what}, and ${message}` },
      advice: `Take it from a variable of ${who} that refers to the resource in ${resource.file}, and pass the generate gate again.`,
    });
    if (literal !== undefined)
      return (form?.test(literal) ?? true) && isNamed(literal)
        ? []
        : finding(`${file}:${line}`, "is text that names nothing in the Terraform");
    if (!reads.some((read) => read.name === variable && workload.holds(read.file))) return [];
    const id = `${who}:${variable}`;
    if (!variables.has(variable)) return finding(id, `comes from ${variable}, which the Terraform does not set`);
    const text = variables.get(variable)?.length === 0 && !workload.machine ? given.get(variable) : undefined;
    // An ARN that is written in the Terraform may be of a resource elsewhere.
    const fits = text === undefined || (form?.test(text) ?? (text.startsWith("arn:") || isNamed(text)));
    return fits ? [] : finding(id, `comes from ${variable}, which holds other text`);
  });
}
