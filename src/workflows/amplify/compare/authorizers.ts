import { entriesAt, listAt, textAt, textsAt, valueAt } from "../../../data/values.ts";
import type { OverrideChange } from "../gen1/override.ts";
import type { Gen1Resource } from "../gen1/resource.ts";

export const ADMIN_API = "AdminQueries";
const ANY_METHOD = /^restApi\.body\.paths\.([^.]+)\.x-amazon-apigateway-any-method\.(security|parameters)$/i;
const DEFINITIONS = /^restApi\.body\.securityDefinitions(?:\.(\w+))?$/i;

/** What checks a request's token in place of IAM. */
export interface Authorizer {
  type: "COGNITO_USER_POOLS" | "CUSTOM";
  /** With none it takes an ID token, and with some an access token. */
  scopes: string[];
}

/** The authorizer of a route, which the CLI gives its admin API and an override may give any. */
export function authorizerOf(api: Gen1Resource, route: string): Authorizer | undefined {
  const last = api.override.findLast((change) => {
    const [, path, key] = ANY_METHOD.exec(change.path.join(".")) ?? [];
    return key === "security" && (path === route || path === "?");
  });
  if (last) return authorizerIn(api, last);
  return api.resourceName === ADMIN_API
    ? { type: "COGNITO_USER_POOLS", scopes: ["aws.cognito.signin.user.admin"] }
    : undefined;
}

/** The changes that `authorizerOf` accounts for. A function's code, or a pool outside the app, is not compared. */
export function authorizerChanges(api: Gen1Resource): OverrideChange[] {
  const isOwnPool = (change: OverrideChange) => authorizerIn(api, change)?.type === "COGNITO_USER_POOLS";
  if (!api.override.some(isOwnPool)) return [];
  return api.override.filter((change) => {
    const path = change.path.join(".");
    if (DEFINITIONS.test(path)) return !/arn:aws:cognito-idp:[a-z]/.test(JSON.stringify(change.value));
    // In OpenAPI, parameters only describe a method.
    return ANY_METHOD.exec(path)?.[2] === "parameters" || isOwnPool(change);
  });
}

function authorizerIn(api: Gen1Resource, { path, value, isConditional }: OverrideChange): Authorizer | undefined {
  if (isConditional || ANY_METHOD.exec(path.join("."))?.[2] !== "security") return undefined;
  const [name = "", scopes] = entriesAt(listAt(value)[0])[0] ?? [];
  const definitions = api.override.flatMap((change) => {
    const match = DEFINITIONS.exec(change.path.join("."));
    return match ? (valueAt(match[1] ? { [match[1]]: change.value } : change.value, name) ?? []) : [];
  });
  const type = textAt(definitions.at(-1), "x-amazon-apigateway-authorizer", "type")?.toUpperCase();
  return type ? { type: type === "COGNITO_USER_POOLS" ? type : "CUSTOM", scopes: textsAt(scopes) } : undefined;
}
