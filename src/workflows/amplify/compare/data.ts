import { entriesAt, listAt, textAt, valueAt } from "../../../data/values.ts";
import { readText } from "../../../project/text.ts";
import {
  type Assembly,
  builtSchemaOf,
  importedTableOf,
  resourcesOfType,
  type TemplateResource,
} from "../build/assembly.ts";
import type { Gen1App } from "../gen1/app.ts";
import { tableSettings } from "../gen1/flags.ts";
import { modelTables } from "../gen1/model-tables.ts";
import type { Gen1Resource } from "../gen1/resource.ts";
import { authRules } from "../gen1/schema.ts";
import { answersOf, authModes, isOverridden } from "../gen1/settings.ts";
import { type Difference, modelsOwnedByUsername } from "./gen1.ts";
import { type Comparing, counterpartOf, notFound } from "./names.ts";
import { builtSchemaDifferences } from "./schema.ts";

const FIELD_TYPES: Record<string, string> = { string: "S", number: "N", binary: "B" };
/** Gen2 adds these unasked. Beside the default mode, one reaches only what an @auth rule gives it. */
const ALWAYS_ADDED = ["AWS_IAM", "AMAZON_COGNITO_USER_POOLS"];
/** How a resolver joins a user's sub and username into the owner that it stores. */
const JOINED_OWNER = /"\$ownerClaim\d+::\$currentClaim\d+"/;
const TABLE_PROPERTIES = {
  "the billing mode": "billingMode",
  "encryption with KMS": "sseSpecification",
  "the stream": "streamSpecification",
};

/** A table's settings as texts, by what a message calls each. */
type TableShape = Map<string, string>;

export function apiDifferences(api: Gen1Resource, comparing: Comparing): Difference[] {
  const { assembly, app } = comparing;
  const built = builtSchemaOf(assembly);
  return [
    ...(built ? builtSchemaDifferences(api, built.definitions) : []),
    ...modeDifferences(api, assembly),
    ...keyDifferences(api, assembly),
    ...importDifferences(api, comparing),
    ...ownerDifferences(api, assembly, app),
  ];
}

function modeDifferences(api: Gen1Resource, assembly: Assembly): Difference[] {
  if (
    ["authenticationType", "additionalAuthenticationProviders"].some((key) =>
      isOverridden(api, `api.GraphQLAPI.${key}`),
    )
  )
    return [];
  const gen1 = authModes(api);
  const settings = resourcesOfType(assembly, "AWS::AppSync::GraphQLApi")[0]?.properties;
  const gen2 = [settings, ...listAt(settings, "AdditionalAuthenticationProviders")].flatMap(
    (provider) => textAt(provider, "AuthenticationType") ?? [],
  );
  const usual = textAt(answersOf(api, "serviceConfiguration").data, "defaultAuthType", "mode");
  const added = gen1.size > 0 ? gen2.filter((mode) => !ALWAYS_ADDED.includes(mode) && !gen1.has(mode)) : [];
  return [
    ...(usual && usual !== gen2[0]
      ? [`The default authorization mode of ${api.id} is ${usual} in Gen1, and ${gen2[0]} in the templates.`]
      : []),
    ...added.map((mode) => `Access to ${api.id} is wider than in Gen1, which did not accept ${mode}.`),
    ...[...gen1.keys()].filter((mode) => !gen2.includes(mode)).map((mode) => `${api.id} no longer accepts ${mode}.`),
  ].map((message) => ({ part: "access", message: `${message} Set authorizationModes as Gen1 has them.` }));
}

/** Gen1 can keep the API_KEY mode and have no key. A key opens only what a public rule gives it. */
function keyDifferences(api: Gen1Resource, assembly: Assembly): Difference[] {
  const hadNone = String(valueAt(api.documents.get("parameters.json")?.data, "CreateAPIKey")) === "0";
  const isOpened = authRules(api.schema).some(
    (rule) => textAt(rule, "allow") === "public" && (textAt(rule, "provider") ?? "apiKey") === "apiKey",
  );
  const message = `Access to ${api.id} is wider than in Gen1: CreateAPIKey is 0 there, and the templates make a key for its public rules. Take the key away, or list the change as meant.`;
  return hadNone && isOpened && resourcesOfType(assembly, "AWS::AppSync::ApiKey").length > 0
    ? [{ part: "access", message }]
    : [];
}

/** The validator does not know the table's name, and says the rest in DynamoDB's JSON, so plain differences come first. */
function importDifferences(api: Gen1Resource, { assembly, app, refusedImports }: Comparing): Difference[] {
  return modelTables(api.schema, tableSettings(app, api)).flatMap((table): Difference[] => {
    const part = `import:${table.model}`;
    const found = importedTableOf(table.model, assembly);
    if (!found)
      return [{ part, message: `The templates import no table for ${table.model}, so Gen2 would not see its rows.` }];
    const keysText = (keys: { name: string; type: string }[]) =>
      keys.map(({ name, type }) => `${name} (${type})`).join(", ");
    const gen1 = new Map([
      ["the name", table.name],
      ["the key", keysText(table.keys)],
      ...table.indexes
        .filter(({ local }) => !local)
        .map(({ name, keys }): [string, string] => [`the index ${name}`, keysText(keys)]),
      ["the billing mode", table.billing],
      ["encryption with KMS", String(table.encrypted)],
      ["the stream", "NEW_AND_OLD_IMAGES"],
    ]);
    const gen2 = new Map([
      ["the name", textAt(found.properties, "tableName")?.split("-")[0] ?? "absent"],
      ...keysOf(found),
      ["the billing mode", textAt(found.properties, "billingMode") ?? "PROVISIONED"],
      ["encryption with KMS", String(valueAt(found.properties, "sseSpecification", "sseEnabled") ?? false)],
      ["the stream", textAt(found.properties, "streamSpecification", "streamViewType") ?? "absent"],
    ]);
    const overridden = Object.entries(TABLE_PROPERTIES).filter(([, key]) =>
      isOverridden(api, `models.${table.model}.modelDDBTable.${key}`),
    );
    for (const [setting] of overridden) for (const shape of [gen1, gen2]) shape.delete(setting);
    const changes = changesBetween(gen1, gen2);
    // The validator was given the table as it is without the override.
    const refusal = overridden.length > 0 ? undefined : refusedImports.get(table.model);
    const why = changes ? `${changes}. Make the model describe the Gen1 table.` : refusal;
    return why ? [{ part, message: `Gen2 would refuse to import the table of ${table.model}: ${why}` }] : [];
  });
}

function ownerDifferences(api: Gen1Resource, assembly: Assembly, app: Gen1App): Difference[] {
  const resolvers = resourcesOfType(assembly, "AWS::AppSync::FunctionConfiguration");
  return modelsOwnedByUsername(api, app).flatMap((model) => {
    const create = resolvers.find(
      ({ properties }) => textAt(properties, "Name") === `Mutationcreate${model}auth0Function`,
    );
    const asset = assembly.assetPath(valueAt(create?.properties, "RequestMappingTemplateS3Location"));
    const text = asset ? readText(asset) : (textAt(create?.properties, "RequestMappingTemplate") ?? "");
    const message = `Gen1 stores the owner of a ${model} as a username, and Gen2 would store sub::username, which Gen1's clients cannot read. Add identityClaim: "username" to its owner rules.`;
    return JOINED_OWNER.test(text) ? [{ part: `owner:${model}`, message }] : [];
  });
}

/** After refactor, a key that differs makes CloudFormation replace the table. */
export function tableDifferences(table: Gen1Resource, { assembly, branch }: Comparing): Difference[] {
  const { data } = answersOf(table);
  if (table.imported || valueAt(data, "partitionKey") === undefined) return [];
  if (["keySchema", "globalSecondaryIndexes"].some((key) => isOverridden(table, `dynamoDBTable.${key}`))) return [];
  const found = counterpartOf(table, assembly, branch);
  if (!found) return [{ part: "keys", message: notFound(table.id, "table") }];
  const keysText = (owner: unknown) =>
    ["partitionKey", "sortKey"]
      .map((key) => valueAt(owner, key))
      .filter(Boolean)
      .map((field) => `${textAt(field, "fieldName")} (${FIELD_TYPES[textAt(field, "fieldType") ?? ""] ?? "S"})`)
      .join(", ");
  const indexes = listAt(data, "gsi").map((index): [string, string] => [
    `the index ${textAt(index, "name")}`,
    keysText(index),
  ]);
  const changes = changesBetween(new Map([["the key", keysText(data)], ...indexes]), keysOf(found));
  return changes
    ? [{ part: "keys", message: `The table ${table.id} is not Gen1's: ${changes}. Define it as Gen1 has it.` }]
    : [];
}

/** CloudFormation's tables and Amplify's have the same properties, with another first letter. */
function keysOf({ properties }: TemplateResource): TableShape {
  const at = (data: unknown, key: string) =>
    entriesAt(data).find(([name]) => name.toLowerCase() === key.toLowerCase())?.[1];
  const types = new Map(
    listAt(at(properties, "AttributeDefinitions")).map((item) => [
      at(item, "AttributeName"),
      at(item, "AttributeType"),
    ]),
  );
  const keysText = (owner: unknown) =>
    listAt(at(owner, "KeySchema"))
      .map((key) => `${at(key, "AttributeName")} (${types.get(at(key, "AttributeName"))})`)
      .join(", ");
  const indexes = listAt(at(properties, "GlobalSecondaryIndexes")).map((index): [string, string] => [
    `the index ${at(index, "IndexName")}`,
    keysText(index),
  ]);
  return new Map([["the key", keysText(properties)], ...indexes]);
}

function changesBetween(gen1: TableShape, gen2: TableShape): string {
  return [...new Set([...gen1.keys(), ...gen2.keys()])]
    .filter((name) => gen1.get(name) !== gen2.get(name))
    .map(
      (name) => `${name} is ${gen1.get(name) ?? "absent"} in Gen1, and ${gen2.get(name) ?? "absent"} in the templates`,
    )
    .join("; ");
}
