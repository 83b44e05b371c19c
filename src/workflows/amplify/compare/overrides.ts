import { distinct } from "../../../data/lists.ts";
import { entriesAt, isObject, listAt } from "../../../data/values.ts";
import { listed } from "../../../report/text.ts";
import { importedTableOf, resourcesOfType, type TemplateResource } from "../build/assembly.ts";
import type { OverrideChange } from "../gen1/override.ts";
import type { Gen1Resource } from "../gen1/resource.ts";
import { authorizerChanges } from "./authorizers.ts";
import type { Difference } from "./gen1.ts";
import { type Comparing, counterpartOf } from "./names.ts";

/** The members of an override's parameter that stand for the resource itself. */
const OWN = ["userPool", "s3Bucket", "dynamoDBTable", "restApi", "api.GraphQLAPI"];
const OTHERS: Record<string, string> = {
  identityPool: "AWS::Cognito::IdentityPool",
  userPoolClient: "AWS::Cognito::UserPoolClient",
  userPoolClientWeb: "AWS::Cognito::UserPoolClient",
};
/** A template's references and a REST API's OpenAPI text take another form in Gen2. */
const RESHAPED = /"(Ref|Fn::\w+)":|^\[\["restApi","body"/i;

/** Each literal setting of an override must be in the templates. A person answers for the rest. */
export function overrideDifferences(resource: Gen1Resource, comparing: Comparing): Difference[] {
  const { id, override } = resource;
  const [missing, unread]: [string[], number[]] = [[], []];
  const ofAuthorizers = authorizerChanges(resource);
  for (const change of override.filter((each) => !ofAuthorizers.includes(each))) {
    const isComparable = change.isLiteral && !RESHAPED.test(JSON.stringify([change.path, change.value]));
    const { targets, keys } = (isComparable && targetsOf(change, resource, comparing)) || {};
    if (!targets || !keys?.length) unread.push(change.line);
    else if (!targets.some(({ properties }) => contains(keys.reduce(memberOf, properties), change.value)))
      missing.push(`${change.path.join(".")} (line ${change.line})`);
  }
  const differences = [
    missing.length > 0 && {
      part: "override",
      message: `The override.ts of ${id} sets ${listed(missing)}, and the templates have another value or none. Set each through cfnResources.`,
    },
    unread.length > 0 && {
      part: "unread-override",
      message: `The override.ts of ${id} makes changes that cannot be compared with the templates, at line ${listed(distinct(unread).map(String))}. Port them, then list ${id}/unread-override with \`amplify manual\`. Do the same for any other difference of ${id} that they explain.`,
    },
  ];
  return differences.filter((difference) => difference !== false);
}

function targetsOf(
  { path }: OverrideChange,
  resource: Gen1Resource,
  { assembly, branch }: Comparing,
): { targets: TemplateResource[]; keys: string[] } | undefined {
  const [first = "", model = "", member] = path;
  const own = OWN.find((name) => `${path.join(".")}.`.startsWith(`${name}.`));
  const only = (found: TemplateResource | undefined, depth: number) =>
    found && { targets: [found], keys: path.slice(depth) };
  if (own) return only(counterpartOf(resource, assembly, branch), own.split(".").length);
  if (first === "models" && member === "modelDDBTable") return only(importedTableOf(model, assembly), 3);
  const type = Object.hasOwn(OTHERS, first) && OTHERS[first];
  return type ? { targets: resourcesOfType(assembly, type), keys: path.slice(1) } : undefined;
}

/** The CDK and CloudFormation spell a key with another first letter. */
function memberOf(data: unknown, key: string): unknown {
  if (Array.isArray(data)) return data[Number(key)];
  return entriesAt(data).find(([name]) => name.toLowerCase() === key.toLowerCase())?.[1];
}

function contains(found: unknown, wanted: unknown): boolean {
  if (Array.isArray(wanted)) {
    const items = listAt(found);
    // Gen2 adds attributes and tags of its own, but one more plain value, such as an origin, allows more.
    const mayHaveMore = wanted.some(isObject);
    return (
      (mayHaveMore || items.length === wanted.length) &&
      wanted.every((one) => items.some((item) => contains(item, one)))
    );
  }
  if (isObject(wanted)) return Object.entries(wanted).every(([key, value]) => contains(memberOf(found, key), value));
  return found === undefined ? !wanted : String(found) === String(wanted);
}
