import { lineFinder } from "../../../data/strings.ts";
import type { CodePlace, Source } from "../gen1/document.ts";
import { serviceKey } from "../tables.ts";
import { withoutComments } from "./configuration.ts";

/** The files that the CLI writes, whose import is a finding of its own. */
const WRITTEN_BY_CLI = /(^|\/)(aws-exports|amplifyconfiguration|amplify_outputs)\.\w+$/;
const REGION = "[a-z]{2}(?:-gov)?-[a-z]{4,9}-\\d";

/** How the Gen1 CLI names each kind of resource. Where a name ends in the environment's, that is the first group. */
const FORMS: [kind: string, what: string, pattern: RegExp][] = [
  ["storage:S3", "the bucket's address", /-(\w{1,20})\.s3[.-][\w.-]{0,40}amazonaws\.com/g],
  [
    "storage:S3",
    "the bucket's address",
    /(?:\/\/s3[\w.-]{0,40}\.amazonaws\.com|s3:\/)\/[\w.-]{1,63}-(\w{1,20})\b(?!-)/g,
  ],
  ["storage:S3", "the bucket's name", /bucket\w{0,20}["']?\s{0,8}[:=]\s{0,8}["'`][\w.-]{1,63}-(\w{1,20})["'`]/gi],
  ["api:API Gateway", "a REST API's address", /\.execute-api\.[\w-]{1,20}\.amazonaws\.com\/(\w{1,20})\b/g],
  ["api:AppSync", "the GraphQL API's address", /\w\.appsync-(?:realtime-)?api\.[\w-]{1,20}\.amazonaws\.com/g],
  ["api:AppSync", "the API key", /["'`]da2-[a-z\d]{26}["'`]/g],
  ["auth:Cognito", "the user pool's id", new RegExp(`\\b${REGION}_[A-Za-z\\d]{9}\\b`, "g")],
  ["auth:Cognito", "the identity pool's id", new RegExp(`PoolId\\W{1,12}${REGION}:[\\da-f-]{36}`, "gi")],
  ["auth:Cognito", "the hosted UI's domain", /-(\w{1,20})\.auth\.[\w-]{1,20}\.amazoncognito\.com/g],
  ["function:Lambda", "a function's name", /FunctionName["']?\s{0,8}[:=]\s{0,8}["'`]\w{1,64}-(\w{1,20})["'`]/g],
];

/** What looks like the name or address of a Gen1 resource, if the app has one of that kind in that environment. */
export interface Address extends CodePlace {
  kind: string;
  what: string;
  env: string | undefined;
}

export interface Gen1Names {
  env: string | null;
  resources: { category: string; service: string; imported: boolean }[];
}

export function addressesIn({ file, text }: Source): Address[] {
  const suspected = WRITTEN_BY_CLI.test(file) ? [] : FORMS.filter(([, , pattern]) => text.search(pattern) >= 0);
  if (suspected.length === 0) return [];
  const code = withoutComments(text);
  const lineOf = lineFinder(code);
  return suspected.flatMap(([kind, what, pattern]) =>
    [...code.matchAll(pattern)].map(({ 1: env, index }) => ({ kind, what, env, file, line: lineOf(index) })),
  );
}

/** Those that can be the app's own. An imported resource keeps its name. */
export function ownAddresses(addresses: Address[], app: Gen1Names): Address[] {
  if (addresses.length === 0) return [];
  const kinds = new Set(app.resources.filter(({ imported }) => !imported).map(serviceKey));
  return addresses.filter(({ kind, env }) => kinds.has(kind) && (!env || !app.env || env === app.env));
}
