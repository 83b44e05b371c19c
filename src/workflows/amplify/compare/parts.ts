import type { AssessedResource } from "../../../generated/amplify/assessment.ts";
import { serviceKey, serviceOf } from "../tables.ts";

const PARTS: Record<string, string[]> = {
  "auth:Cognito": ["sign-in", "attributes", "mfa", "password-policy", "guests", "grants", "refresh-token"],
  "auth:Cognito-UserPool-Groups": ["precedence"],
  "api:AppSync": ["access", "relations", "schema"],
  "api:API Gateway": ["access"],
  "storage:S3": ["access"],
  "storage:DynamoDB": ["keys"],
  "function:Lambda": ["schedule", "grants", "resolver", "variables", "events", "source", "addresses", "load"],
};

/** The `part` of each difference that a resource can have, beside its features. */
export function comparedParts(resource: AssessedResource): string[] {
  const ofModels = (resource.parts.models ?? []).flatMap((model) =>
    ["import", "owner", "schema"].map((part) => `${part}:${model}`),
  );
  const ofOverride = serviceOf(resource)?.overridable ? ["override", "unread-override"] : [];
  return [...(PARTS[serviceKey(resource)] ?? []), ...ofModels, ...ofOverride];
}
