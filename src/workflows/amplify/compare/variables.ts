import { escapeRegExp } from "../../../data/strings.ts";
import { entriesAt, textAt, valueAt } from "../../../data/values.ts";
import { listed } from "../../../report/text.ts";
import { flattenStacks, importedTableOf, resourcesOfType, type TemplateResource } from "../build/assembly.ts";
import type { Gen1App } from "../gen1/app.ts";
import type { Gen1Resource } from "../gen1/resource.ts";
import type { Difference } from "./gen1.ts";
import { type Comparing, counterpartOf } from "./names.ts";

/** The comment in which the CLI lists each variable of a handler, used or not. */
const CLI_COMMENT = /\/\* Amplify Params[\s\S]*?(\*\/|$)/g;
/** What Gen2 writes for a secret(). */
const SECRET = "<value will be resolved during runtime>";
const OUTPUTS = /^(UserPoolId|GraphQLAPI\w+Output|BucketName|Name|Arn|StreamArn|ApiId|ApiName|kinesisStreamArn)$/;

/** A function's variables, with the parameters that are on disk filled in. Any other stays in the text as <<name>>. */
export function gen1Variables({ id, templates, documents }: Gen1Resource, app: Gen1App): [string, string][] {
  const stacks = flattenStacks(
    templates.map(({ data }) => {
      const parameters = entriesAt(data, "Parameters").map(([name]) => {
        const value = app.envParameters.get(`${id}/${name}`)?.value;
        return [name, { Default: value ?? valueAt(documents.get("parameters.json")?.data, name) }];
      });
      return { ...Object.fromEntries(entriesAt(data)), Parameters: Object.fromEntries(parameters) };
    }),
    () => undefined,
  );
  return stacks.resources
    .flatMap(({ properties }) => entriesAt(properties, "Environment", "Variables"))
    .map(([name, value]) => [name, asText(value)]);
}

/** The resource of the app whose id, name or address a variable holds. */
export function referencedBy(value: string, { resources }: Gen1App): Gen1Resource | undefined {
  const parameters = value.match(/(?<=<<)\w+/g) ?? [];
  return resources.find(({ category, resourceName }) => {
    const prefix = category + resourceName;
    return parameters.some((name) => name.startsWith(prefix) && OUTPUTS.test(name.slice(prefix.length)));
  });
}

/** No message has a value, which may be a secret. */
export function variableDifferences(
  resource: Gen1Resource,
  lambda: TemplateResource,
  comparing: Comparing,
): Difference[] {
  const { id, handler } = resource;
  const words = new Set(handler.modules.flatMap(({ text }) => text.replace(CLI_COMMENT, "").match(/\w+/g) ?? []));
  const [lost, unlinked, changed]: [string[], string[], string[]] = [[], [], []];
  for (const [name, gen1] of gen1Variables(resource, comparing.app)) {
    const gen2 = valueAt(lambda.properties, "Environment", "Variables", name);
    const owner = referencedBy(gen1, comparing.app);
    if (gen2 === undefined) {
      if (words.has(name)) lost.push(name);
    } else if (owner) {
      if (words.has(name) && !pointsAt(owner, gen1, asText(gen2), comparing)) unlinked.push(`${name} (${owner.id})`);
    } else if (!isSameLiteral(gen1, asText(gen2), comparing)) changed.push(name);
  }
  const about = (names: string[], sentence: (list: string) => string) =>
    names.length > 0 ? [{ part: "variables", message: sentence(listed(names)) }] : [];
  return [
    ...about(
      lost,
      (list) =>
        `The handler of ${id} reads ${list}, which Gen1 sets and the templates do not. Add each with addEnvironment().`,
    ),
    ...about(
      unlinked,
      (list) =>
        `In Gen1, ${id} takes ${list} from the resource, and in the templates it does not, so it would use another one. Set each from Gen2's resource with addEnvironment().`,
    ),
    ...about(changed, (list) => `${id} has another value for ${list} than in Gen1. Set each as Gen1 has it.`),
  ];
}

function pointsAt(owner: Gen1Resource, gen1: string, gen2: string, { assembly, branch }: Comparing): boolean {
  const model = /:GetAtt:(\w+)Table:/.exec(gen1)?.[1];
  const found = model ? importedTableOf(model, assembly) : counterpartOf(owner, assembly, branch);
  if (!found || owner.imported || gen2 === SECRET) return true;
  const targets = gen1.includes("GraphQLAPIKeyOutput") ? resourcesOfType(assembly, "AWS::AppSync::ApiKey") : [found];
  const names = ["tableName", "TableName", "FunctionName", "BucketName", "Name"].flatMap(
    (key) => textAt(found.properties, key) ?? [],
  );
  return targets.length === 0 || [...targets.map(({ ref }) => ref), ...names].some((name) => gen2.includes(name));
}

/** A literal may become a secret or a reference, and the environment's name in it may become the branch's. */
function isSameLiteral(gen1: string, gen2: string, { app, branch }: Comparing): boolean {
  if (gen2 === SECRET || gen2.includes("<<") || /<<(?!env>>|AWS::)|"Fn::/.test(gen1)) return true;
  const env = app.env ? `(${escapeRegExp(app.env)}|${escapeRegExp(branch)})` : ".+";
  const pattern = gen1
    .split(/(<<[\w:]+>>)/)
    .map((part, index) => (index % 2 === 0 ? escapeRegExp(part) : part === "<<env>>" ? env : ".+"));
  return new RegExp(`^${pattern.join("")}$`).test(gen2);
}

function asText(value: unknown): string {
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}
