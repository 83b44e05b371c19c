import { entriesAt, textAt, textsAt, valueAt } from "../../../../data/values.ts";
import { counted } from "../../../../report/text.ts";
import type { Document } from "../../gen1/document.ts";
import type { Gen1Resource } from "../../gen1/resource.ts";
import { authRules, type Directive, directivesNamed, type SchemaType } from "../../gen1/schema.ts";
import { answersOf, authModes, conflictResolution } from "../../gen1/settings.ts";
import { LIMITS } from "../../tables.ts";
import { type Signal, signal } from "../signal.ts";

const UNSUPPORTED_DIRECTIVES = {
  searchable: "searchable",
  predictions: "predictions-directive",
};

export function graphqlSignals(resource: Gen1Resource): Signal[] {
  const modes = authModes(resource);
  const roles = textsAt(resource.documents.get("custom-roles.json")?.data, "adminRoleNames");
  const { files, folder, schema } = resource;
  const transform = resource.documents.get("transform.conf.json");
  const hasPlugins = textsAt(transform?.data, "transformers").length > 0;
  const inFolder = files.find((file) => /^schema\/.*\.graphql$/i.test(file));
  const noSchemaFile = inFolder ? { file: `${folder}/${inFolder}`, line: 1 } : resource.place();
  return [
    ...signal("no-schema-file", !files.includes("schema.graphql") && noSchemaFile),
    ...signal("transformer-plugin", hasPlugins && transform?.place("transformers")),
    ...signal("oidc-auth", modes.get("OPENID_CONNECT")),
    ...signal("lambda-authorizer", modes.get("AWS_LAMBDA")),
    ...signal(
      "iam-auth-roles",
      usesIam(resource) && !roles.some((role) => role.startsWith("amplify-")) && modes.get("AWS_IAM"),
    ),
    ...Object.entries(UNSUPPORTED_DIRECTIVES).flatMap(([name, rule]) =>
      directivesNamed(schema, name).flatMap((directive) => signal(rule, directive, directive.on)),
    ),
    ...schema.flatMap((type) => modelSignals(resource, type)),
    ...apiSize(resource, modes.has("AWS_IAM")),
    ...customResolvers(resource),
    ...dataStoreLeftovers(resource),
  ];
}

/** As an additional mode that no rule names, IAM serves only the app's functions. */
function usesIam(api: Gen1Resource): boolean {
  return (
    api.schema.length === 0 ||
    [...authModes(api).keys()][0] === "AWS_IAM" ||
    api.schemaFiles.some(({ text }) => text.includes("@aws_iam")) ||
    authRules(api.schema).some((rule) => /^(iam|identityPool)$/.test(textAt(rule, "provider") ?? ""))
  );
}

function modelSignals(resource: Gen1Resource, type: SchemaType): Signal[] {
  const [model] = directivesNamed([type], "model");
  if (!model) return [];
  const isProtected = directivesNamed([type], "auth").some(({ on }) => on === type.name);
  return [
    ...signal("model-without-auth", !isProtected && model, type.name),
    ...signal("model-without-queries", model.args.queries === null && model, type.name),
    ...modelSize(resource, type, model),
  ];
}

/** Measured where the API has been built. A fresh clone has no build, and then the schema only suggests it. */
function modelSize(resource: Gen1Resource, type: SchemaType, model: Directive): Signal[] {
  const built = resource.documents.get(`build/stacks/${type.name}.json`);
  if (built) return oversized("oversized-model-stack", built, type.name);
  const indexes = directivesNamed([type], "index", "key").filter(
    ({ name, args }) => name === "index" || "name" in args,
  );
  const relations = directivesNamed([type], "hasOne", "hasMany", "belongsTo", "manyToMany", "connection");
  const isLarge = LIMITS.large_models.some(
    (large) => indexes.length >= large.indexes && relations.length >= large.relations,
  );
  const detail = `${type.name} has ${indexes.length} indexes and ${counted(relations.length, "relation")}`;
  return signal("oversized-model-stack", isLarge && model, detail, true);
}

function apiSize(resource: Gen1Resource, hasIam: boolean): Signal[] {
  const built = builtTemplate(resource);
  if (built) return oversized("oversized-api-stack", built, "the API");
  const models = directivesNamed(resource.schema, "model");
  const isLarge = hasIam && models.length >= LIMITS.large_api_models;
  return signal("oversized-api-stack", isLarge && models[0], `${models.length} models with IAM auth`, true);
}

/** The tool sends a template without its white space. */
function oversized(rule: string, template: Document, name: string): Signal[] {
  const bytes = Buffer.byteLength(JSON.stringify(template.data));
  const limit = LIMITS.inline_template_bytes;
  return signal(rule, bytes > limit && template.place(), `${name} takes ${bytes} bytes of ${limit}`);
}

function customResolvers({ files, folder, documents }: Gen1Resource): Signal[] {
  const resolvers = files.filter((file) => /^(resolvers|functions|pipelineFunctions)\/[^/]*\.(vtl|js)$/.test(file));
  const first = resolvers.length > 0 && { file: `${folder}/${resolvers[0]}`, line: 1 };
  const stacks = [...documents].filter(([name]) => name.startsWith("stacks/"));
  return [
    ...signal("custom-resolvers", first, counted(resolvers.length, "resolver file")),
    ...stacks.flatMap(([, stack]) => {
      // Every API starts with a stack that holds one placeholder.
      const own = entriesAt(stack.data, "Resources").filter(
        ([, body]) => textAt(body, "Type") !== "Custom::EmptyResource",
      );
      return signal("custom-resolvers", own[0] && stack.place("Resources", own[0][0]), counted(own.length, "resource"));
    }),
  ];
}

function dataStoreLeftovers(resource: Gen1Resource): Signal[] {
  const { data } = answersOf(resource, "serviceConfiguration");
  const answered = conflictResolution(resource);
  const isOff = textAt(data, "conflictResolution", "defaultResolutionStrategy", "type") === "NONE";
  if (answered) return signal("datastore-leftovers", isOff && answered, "the strategy is NONE");
  const transform = resource.documents.get("transform.conf.json");
  if (transform && entriesAt(transform.data, "ResolverConfig").length > 0)
    return signal(
      "datastore-leftovers",
      transform.place("ResolverConfig"),
      "ResolverConfig is set, so clients may still use DataStore",
    );
  const built = builtTemplate(resource);
  const hasTable = valueAt(built?.data, "Resources", "DataStore") !== undefined;
  return signal("datastore-leftovers", hasTable && built?.place("Resources", "DataStore"), "the table is still built");
}

function builtTemplate({ templates }: Gen1Resource): Document | undefined {
  return templates.find(({ file }) => file.endsWith("/build/cloudformation-template.json"));
}
