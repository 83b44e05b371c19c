import { addressesIn, ownAddresses } from "../../client/addresses.ts";
import type { Gen1App } from "../../gen1/app.ts";
import { firstMatch } from "../../gen1/document.ts";
import type { Gen1Resource } from "../../gen1/resource.ts";
import { perUserAccess } from "../../gen1/settings.ts";
import { TYPES } from "../../tables.ts";
import { typesOf } from "../refactor.ts";
import { type Signal, signal } from "../signal.ts";
import { cognitoSignals } from "./auth.ts";
import { functionSignals } from "./function.ts";
import { graphqlSignals } from "./graphql.ts";
import { modelTableSignals } from "./models.ts";
import { faultSignals } from "./project.ts";
import { wiringSignals } from "./wiring.ts";

const FIXED_ARN = /arn:aws[\w-]*:[\w-]+:[\w-]*:\d{12}:(?!layer:)/;
const CDK_V1 = /["']@aws-cdk\/(core|aws-[\w-]+(?<!-alpha))["']/;

/** What the official assessment does not look for, by category and service. */
const SIGNALS: Record<string, (resource: Gen1Resource, app: Gen1App) => Signal[]> = {
  "auth:Cognito": cognitoSignals,
  "api:AppSync": (api, app) => [...graphqlSignals(api), ...modelTableSignals(api, app)],
  "api:API Gateway": (api) =>
    signal(api.resourceName === "AdminQueries" ? "admin-queries" : "rest-api-name", api.place()),
  "storage:S3": (bucket) => signal("s3-user-scoping", perUserAccess(bucket)),
  "function:Lambda": (lambda, app) => [...functionSignals(lambda), ...wiringSignals(lambda, app)],
  "custom:customCDK": ({ code }) =>
    [...code.values()].flatMap((source) => signal("cdk-v1", firstMatch(source, CDK_V1))),
  "analytics:Kinesis": (stream, { frontend = "javascript" }) =>
    signal(frontend === "javascript" ? "kinesis-stream-name" : "mobile-analytics", stream.place()),
};

export function resourceSignals(resource: Gen1Resource, app: Gen1App): Signal[] {
  const policies = resource.documents.get("custom-policies.json") ?? [];
  const handWritten = [...resource.templates, ...resource.code.values(), ...resource.handler.modules, policies]
    .flat()
    .filter(({ file }) => !file.startsWith(`${resource.folder}/build/`));
  return [
    ...(SIGNALS[resource.kind]?.(resource, app) ?? []),
    ...faultSignals(resource.faults),
    ...[...typesOf(resource)].flatMap(([type, place]) =>
      signal("unprotected-state", TYPES.unprotected.includes(type) && place(), type),
    ),
    ...ownAddresses(resource.handler.modules.flatMap(addressesIn), app).flatMap((found) =>
      signal("gen1-address", found, found.what),
    ),
    ...handWritten.flatMap((source) => signal("hardcoded-arn", firstMatch(source, FIXED_ARN))),
  ];
}
