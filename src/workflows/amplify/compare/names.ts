import { textAt } from "../../../data/values.ts";
import { type Assembly, resourcesOfType, type TemplateResource } from "../build/assembly.ts";
import { withoutHash } from "../build/cycles.ts";
import type { Gen1App } from "../gen1/app.ts";
import type { Gen1Resource } from "../gen1/resource.ts";
import { answersOf } from "../gen1/settings.ts";
import { normalisedName } from "../gen2/definitions.ts";

/** The two generations. `branch` is the name that Gen2 deploys under. */
export interface Comparing {
  assembly: Assembly;
  app: Gen1App;
  branch: string;
  /** By model, why Amplify's validator would not import its table. */
  refusedImports: Map<string, string>;
}

const TYPES: Record<string, string[]> = {
  "auth:Cognito": ["AWS::Cognito::UserPool", "Custom::AmplifyRefAuth"],
  "api:AppSync": ["AWS::AppSync::GraphQLApi"],
  "api:API Gateway": ["AWS::ApiGateway::RestApi", "AWS::ApiGatewayV2::Api"],
  "storage:S3": ["AWS::S3::Bucket"],
  "storage:DynamoDB": ["AWS::DynamoDB::Table", "AWS::DynamoDB::GlobalTable"],
  "function:Lambda": ["AWS::Lambda::Function"],
  "analytics:Kinesis": ["AWS::Kinesis::Stream"],
};

/** What a Gen1 resource has become in the templates. */
export function counterpartOf(
  resource: Gen1Resource,
  assembly: Assembly,
  branch: string,
): TemplateResource | undefined {
  const { kind, resourceName } = resource;
  const candidates = resourcesOfType(assembly, ...(TYPES[kind] ?? []));
  if (kind === "auth:Cognito" || kind === "api:AppSync") return candidates[0];
  // defineStorage() is given a stack of this name.
  if (kind === "storage:S3") return candidates.find(({ ref }) => /^<<\d+\/storage[\dA-F]{8}\//.test(ref));
  const names = [resourceName, textAt(answersOf(resource).data, "tableName") ?? resourceName];
  const isSole = candidates.length === 1 && (kind === "api:API Gateway" || kind === "analytics:Kinesis");
  return findNamed(candidates, names, branch) ?? (isSole ? candidates[0] : undefined);
}

/** The resource that bears one of Gen1's names, with or without the branch's after it. */
export function findNamed(
  candidates: TemplateResource[],
  names: string[],
  branch: string,
): TemplateResource | undefined {
  const wanted = new Set(names.flatMap((name) => [name, name + branch]).map(normalisedName));
  return candidates.find(({ logicalId, properties }) =>
    [
      ...["FunctionName", "TableName", "Name"].flatMap((key) => textAt(properties, key) ?? []),
      withoutHash(logicalId),
      withoutHash(logicalId).replace(/lambda$/, ""),
    ].some((name) => wanted.has(normalisedName(name))),
  );
}

export function notFound(id: string, what: string): string {
  return `The templates have no ${what} that is named after ${id}, so nothing of it was compared. Give it its Gen1 name.`;
}
