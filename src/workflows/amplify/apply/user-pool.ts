import { accessPath, nodesOfKind } from "../../../code/ast.ts";
import { DEFAULT_REFRESH_DAYS, refreshTokenDays } from "../compare/auth.ts";
import { ADMIN_API, authorizerChanges, authorizerOf } from "../compare/authorizers.ts";
import { restPaths } from "../compare/gen1.ts";
import { templateStatements } from "../compare/gen1-grants.ts";
import { gen1Variables } from "../compare/variables.ts";
import type { Gen1Resource } from "../gen1/resource.ts";
import { definitionOptions, type ResourceDefinition } from "../gen2/definitions.ts";
import { POLICY } from "../gen2/features.ts";
import {
  addToBackend,
  backendVariable,
  type Draft,
  definedOfKind,
  functionHandle,
  quoted,
  quotedList,
  replace,
} from "./draft.ts";

/** generate leaves the admin API open to anyone, and an API whose override gave it a user pool on IAM. */
export function addAuthorizers(draft: Draft): void {
  const backend = backendVariable(draft);
  for (const [api, definition] of definedOfKind(draft, "api:API Gateway")) {
    const routes = restPaths(api).flatMap(({ path }) => [path, `${path}/{proxy+}`]);
    const [first, ...others] = routes.map((route) => authorizerOf(api, route));
    const { search } = draft.backend;
    const isWritten = search.inStatement(
      ["CfnAuthorizer", "CognitoUserPoolsAuthorizer"],
      [`${api.resourceName}Authorizer`, ...definition.unit.names],
    );
    if (isWritten || ![first, ...others].some(Boolean)) continue;
    const isUniform = others.every((other) => JSON.stringify(other) === JSON.stringify(first));
    const isWhole = authorizerChanges(api).length === api.override.length;
    if (!first || !isUniform || !isWhole || !backend || definition.callee !== "RestApi") {
      draft.tasks.push(`Give the methods of ${api.id} the authorizer that they had in Gen1.`);
      continue;
    }
    // Without a method of its own, a browser's preflight would meet the authorizer.
    const preflight = `
  const proxy = api.root.resourceForPath('{proxy+}');
  if (!proxy.node.tryFindChild('OPTIONS'))
    proxy.addCorsPreflight({ allowOrigins: aws_apigateway.Cors.ALL_ORIGINS });`;
    const code = `for (const api of ${backend}.stack.node.findAll()) {
  if (!(api instanceof aws_apigateway.RestApi) || api.restApiName.split('-')[0] !== ${quoted(api.resourceName)}) continue;${api.resourceName === ADMIN_API ? preflight : ""}
  const authorizer = new aws_apigateway.CfnAuthorizer(api, ${quoted(`${api.resourceName}Authorizer`)}, {
    name: 'Cognito',
    type: 'COGNITO_USER_POOLS',
    restApiId: api.restApiId,
    identitySource: 'method.request.header.Authorization',
    providerArns: [${backend}.auth.resources.userPool.userPoolArn],
  });
  for (const method of api.methods.filter(({ httpMethod }) => httpMethod !== 'OPTIONS')) {
    const settings = method.node.defaultChild as aws_apigateway.CfnMethod;
    settings.authorizationType = 'COGNITO_USER_POOLS';
    settings.authorizerId = authorizer.ref;${first.scopes.length > 0 ? `\n    settings.authorizationScopes = ${quotedList(first.scopes)};` : ""}
  }
  api.latestDeployment?.addToLogicalId('Cognito');
}`;
    addToBackend(draft, code, "aws_apigateway");
    draft.changes.push(`Put the user pool's authorizer before ${api.id}, as in Gen1.`);
  }
}

/** generate gives Gen1's lifetime to the native client alone. */
export function keepRefreshToken(draft: Draft): void {
  const isSet = draft.backend.deployed.run
    .flatMap(({ node }) => nodesOfKind([node], "assign"))
    .some(({ target }) => accessPath(target).endsWith(".refreshTokenValidity"));
  for (const [auth, { callee }] of definedOfKind(draft, "auth:Cognito")) {
    const [days, backend] = [refreshTokenDays(auth), backendVariable(draft)];
    if (isSet || !days || days === DEFAULT_REFRESH_DAYS || !backend || callee !== "defineAuth") continue;
    addToBackend(draft, `${backend}.auth.resources.cfnResources.cfnUserPoolClient.refreshTokenValidity = ${days};`);
    draft.changes.push(`Set the web client's refresh tokens to last ${days} days, as in Gen1.`);
  }
}

/** The function behind the admin API, which generate gives neither its user pool nor its access. */
export function isAdminFunction({ resourceName }: Gen1Resource): boolean {
  return new RegExp(`^${ADMIN_API}[\\da-f]*$`).test(resourceName);
}

export function grantAdminActions(draft: Draft, lambda: Gen1Resource): void {
  const { search } = draft.backend;
  const handle = functionHandle(draft, lambda.resourceName);
  const actions = (templateStatements(lambda, draft.app.env) ?? [])
    .filter(({ allows, isExact, resources }) => allows && isExact && resources.some((arn) => /UserPoolId>>$/.test(arn)))
    .flatMap((statement) => statement.actions);
  const isGranted = (action: string) => search.inStatement(POLICY, search.variablesFor(lambda.resourceName), action);
  if (actions.length > 0 && actions.every(isGranted)) return;
  if (!handle || actions.length === 0) {
    draft.tasks.push(`Give ${lambda.id} the Cognito actions of its Gen1 template, with addToRolePolicy().`);
    return;
  }
  const code = `${handle}.resources.lambda.addToRolePolicy(
  new aws_iam.PolicyStatement({
    actions: ${quotedList(actions)},
    resources: [${backendVariable(draft)}.auth.resources.userPool.userPoolArn],
  }),
);`;
  addToBackend(draft, code, "aws_iam");
  draft.changes.push(`Gave ${lambda.id} the Cognito actions that it had in Gen1.`);
}

/** generate writes the id of Gen1's user pool into each variable that has not the CLI's usual name. */
export function linkUserPool(draft: Draft, lambda: Gen1Resource, definition: ResourceDefinition): void {
  const handle = functionHandle(draft, lambda.resourceName);
  const environment = definitionOptions(definition).get("environment");
  const { module } = definition.unit;
  for (const [name, gen1] of gen1Variables(lambda, draft.app)) {
    const entries = nodesOfKind(environment ? [environment] : [], "object")[0]?.entries ?? [];
    const { key, value } = entries.find(({ key }) => key?.kind === "string" && key.value === name) ?? {};
    if (!handle || !key || value?.kind !== "string" || !/^<<auth\w+UserPoolId>>$/.test(gen1)) continue;
    const before = /\s*$/.exec(module.text.slice(0, key.start).slice(-80))?.[0] ?? "";
    const end = value.end + Number(module.text[value.end] === ",");
    replace(draft, module, { start: key.start - before.length, end }, "");
    const pool = `${backendVariable(draft)}.auth.resources.userPool.userPoolId`;
    addToBackend(draft, `${handle}.addEnvironment(${quoted(name)}, ${pool});`);
    draft.changes.push(`Set ${name} of ${lambda.id} from Gen2's user pool, in place of Gen1's id.`);
  }
}
