import { accessPath, nodesOfKind } from "../../../code/ast.ts";
import { textAt } from "../../../data/values.ts";
import { addressesIn, ownAddresses } from "../client/addresses.ts";
import type { Gen1App } from "../gen1/app.ts";
import { tableSettings } from "../gen1/flags.ts";
import { compiledSources } from "../gen1/handler.ts";
import { modelTables } from "../gen1/model-tables.ts";
import type { Gen1Resource } from "../gen1/resource.ts";
import { directivesNamed, RELATIONS } from "../gen1/schema.ts";
import type { ParsedBackend } from "../gen2/backend.ts";
import { constantProperties, constantString, hasNoSpread } from "../gen2/constants.ts";
import { definitionOptions, type ResourceDefinition } from "../gen2/definitions.ts";
import { isBuiltSchema, writtenDefinitions, writtenTypes } from "../gen2/schema.ts";
import { storagePaths } from "../gen2/storage.ts";
import { accessDifferences, OTHER_ID } from "./access.ts";
import { bucketActions, type Difference, gen1AllowsFile, gen1SignIn, OWN_ID, restPaths, signInText } from "./gen1.ts";
import { writtenSchemaDifferences } from "./schema.ts";

const ROUTE_CALLS = ["addResource", "resourceForPath", "addRoutes", "addMethod", "addProxy"];
const AUTHORIZATION = ["IAM", "AWS_IAM", "COGNITO", "CUSTOM", "authorizer", "defaultAuthorizer"];

type Comparison = (
  resource: Gen1Resource,
  definition: ResourceDefinition,
  backend: ParsedBackend,
  app: Gen1App,
) => Difference[];

const COMPARISONS: Record<string, Comparison> = {
  "auth:Cognito"(auth, definition, backend) {
    const [gen1, gen2] = [gen1SignIn(auth), writtenSignIn(definition, backend)];
    if (!gen1 || !gen2 || signInText(gen1) === signInText(gen2)) return [];
    const message = `Users of ${auth.id} sign in with ${signInText(gen1)} in Gen1, and with ${signInText(gen2)} here. Set loginWith and the pool's usernameAttributes as Gen1 has them.`;
    return [{ part: "sign-in", message }];
  },
  "api:API Gateway": (api, definition, { search }) =>
    restPaths(api).flatMap(({ path, isOpen }) => {
      const segments = path.split("/").filter((segment) => /^[^{]/.test(segment));
      const isPublic =
        search.inStatement(ROUTE_CALLS, ...segments) &&
        !search.inStatement(ROUTE_CALLS, ...segments, AUTHORIZATION) &&
        !search.inStatement([definition.callee], AUTHORIZATION);
      const message = `Access to ${api.id} is wider than in Gen1: ${path} was private, and anyone may now call it. Give its methods authorizationType: AuthorizationType.IAM.`;
      return isPublic && !isOpen ? [{ part: "access", message }] : [];
    }),
  "function:Lambda"(lambda, definition, backend, app) {
    const message = `In Gen1, ${lambda.id} is compiled from source such as ${compiledSources(lambda)[0]}, and Gen2 deploys none of that. \`amplify apply\` restores it and makes it the entry.`;
    const addresses = ownAddresses((backend.handlers.get(definition) ?? []).flatMap(addressesIn), app);
    return [
      ...(keepsSource(lambda, definition, backend) ? [] : [{ part: "source", message }]),
      ...addresses.map(({ file, line, what }) => ({
        part: "addresses",
        message: `${lambda.id} has ${what} written into ${file}:${line}, and Gen2's is another. Read it from a variable.`,
      })),
    ];
  },
  "storage:S3"(bucket, definition) {
    const actions = bucketActions(bucket);
    if (!actions) return [];
    const probes = storagePaths(definition).flatMap(({ path, rules }) =>
      rules.flatMap(({ subject, callers, actions: granted }) => {
        const key = path.replace("{entity_id}", subject === "entity" ? OWN_ID : OTHER_ID);
        return callers.flatMap((caller) =>
          granted.map((action) => {
            const gen1 = gen1AllowsFile(actions, caller, action, key);
            return { part: "access", caller, what: `${action} ${key}`, gen1, gen2: true };
          }),
        );
      }),
    );
    return accessDifferences(bucket.id, probes);
  },
  "api:AppSync"(api, definition, _, app) {
    const types = writtenTypes(definition);
    if (types.length === 0) return [];
    const has = (schema: typeof types, name: string) => new Set(directivesNamed(schema, name).map(({ on }) => on));
    const joins = modelTables(api.schema, tableSettings(app, api)).filter(({ join }) => join);
    const models = has(types, "model");
    const indexes = new Set(
      directivesNamed(types, "index").map(({ on, args }) => `${on.split(".")[0]} ${textAt(args, "name")}`),
    );
    const [gen1Models, gen1Rules] = [has(api.schema, "model"), has(api.schema, "auth")];
    const kept = new Set(directivesNamed(types, ...RELATIONS).map(({ on, name }) => on + name));
    return [
      ...(isBuiltSchema(definition) ? [] : writtenSchemaDifferences(api, writtenDefinitions(definition), app)),
      ...[...has(types, "manyToMany")].map((on) => ({
        part: "relations",
        message: `${on} still has @manyToMany, so Gen2 cannot import its join table. Write the join model out, with Gen1's indexes.`,
      })),
      ...joins.flatMap(({ model, indexes: wanted }) =>
        wanted
          .filter(({ name }) => models.has(model) && !indexes.has(`${model} ${name}`))
          .map(({ name, keys }) => ({
            part: `import:${model}`,
            message: `The Gen1 table of ${model} has the index ${name}, and Gen2 refuses to import it without. Add @index(name: "${name}") to ${model}.${keys[0]?.name}, and name it in @hasMany(indexName).`,
          })),
      ),
      ...directivesNamed(api.schema, ...RELATIONS)
        .filter(({ on, name }) => models.has(on.split(".")[0] ?? "") && !kept.has(on + name))
        .map(({ on, name }) => ({
          part: "relations",
          message: `Gen1's schema has ${on} @${name}, and this one has not. Put it back.`,
        })),
      // A field's own rules replace its model's.
      ...[...has(types, "auth")]
        .filter((on) => on.includes(".") && gen1Models.has(on.split(".")[0] ?? "") && !gen1Rules.has(on))
        .map((on) => ({
          part: "access",
          message: `${on} has @auth rules of its own, which it had not in Gen1. Take them away.`,
        })),
    ];
  },
};

/** How the Gen2 code differs from a Gen1 resource, as far as that is plain without building it. */
export function sourceDifferences(resource: Gen1Resource, backend: ParsedBackend, app: Gen1App): Difference[] {
  const definition = backend.definitions.get(resource.id);
  return definition ? (COMPARISONS[resource.kind]?.(resource, definition, backend, app) ?? []) : [];
}

/** Whether a function that Gen1 compiled is bundled from its source, and not from the compiler's output. */
export function keepsSource(lambda: Gen1Resource, definition: ResourceDefinition, backend: ParsedBackend): boolean {
  const sources = compiledSources(lambda);
  if (sources.length === 0 || definition.callee !== "defineFunction") return true;
  const bundled = (backend.handlers.get(definition) ?? []).map(({ file }) => file);
  // Compiled JavaScript has the name of its source, so only the folder tells them apart.
  return bundled.some((file) => /\.[cm]?tsx?$/.test(file) || sources.some((name) => file.endsWith(`/${name}`)));
}

/** The last assignment to the pool's usernameAttributes, which wins over loginWith. */
export function signInOverride({ deployed }: ParsedBackend) {
  return deployed.run
    .flatMap(({ module, node }) => nodesOfKind([node], "assign").map((assignment) => ({ module, ...assignment })))
    .findLast(({ target }) => accessPath(target).endsWith(".usernameAttributes"));
}

/** Undefined when only running the code would tell. */
export function writtenSignIn(auth: ResourceDefinition, backend: ParsedBackend): string[] | undefined {
  const override = signInOverride(backend);
  if (override) {
    const { module, value } = override;
    if (value.kind === "list") return value.items.map((item) => constantString(module, item) ?? "?").sort();
    return value.kind === "literal" || accessPath(value) === "undefined" ? [] : undefined;
  }
  const login = definitionOptions(auth).get("loginWith");
  if (!hasNoSpread(auth.unit.module, login) || backend.search.inStatement(["usernameAttributes"])) return undefined;
  const ways = constantProperties(auth.unit.module, login);
  return Object.entries({ email: "email", phone: "phone_number" }).flatMap(([way, name]) =>
    ways.has(way) ? name : [],
  );
}
