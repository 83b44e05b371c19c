import type { Gen1Resource } from "../gen1/resource.ts";
import { bucketDifferences, restDifferences } from "./access.ts";
import { authDifferences, groupDifferences, refreshTokenDifferences } from "./auth.ts";
import { apiDifferences, tableDifferences } from "./data.ts";
import { functionDifferences } from "./functions.ts";
import type { Difference } from "./gen1.ts";
import { userGrantDifferences } from "./grants.ts";
import type { Comparing } from "./names.ts";
import { overrideDifferences } from "./overrides.ts";

type Comparison = (resource: Gen1Resource, comparing: Comparing) => Difference[];

const COMPARISONS: Record<string, Comparison> = {
  "auth:Cognito": (auth, comparing) => [
    ...authDifferences(auth, comparing.assembly),
    ...refreshTokenDifferences(auth, comparing.assembly),
    ...userGrantDifferences(comparing),
  ],
  "auth:Cognito-UserPool-Groups": groupDifferences,
  "api:AppSync": apiDifferences,
  "api:API Gateway": restDifferences,
  "storage:S3": bucketDifferences,
  "storage:DynamoDB": tableDifferences,
  "function:Lambda": functionDifferences,
};

/** How the synthesised templates differ from a Gen1 resource. */
export const templateDifferences: Comparison = (resource, comparing) => [
  ...(COMPARISONS[resource.kind]?.(resource, comparing) ?? []),
  ...overrideDifferences(resource, comparing),
];
