import { join, posix } from "node:path";
import { escapeRegExp } from "../../../data/strings.ts";
import { textAt, valueAt } from "../../../data/values.ts";
import { isFile } from "../../../project/walk.ts";
import type { Gen1App } from "./app.ts";
import { readDocument } from "./document.ts";
import { META } from "./locate.ts";
import { collectingErrors, type Gen1Resource } from "./resource.ts";
import { answersOf, isOverridden } from "./settings.ts";

/** The answer that a name begins with, the output that has all of it, and the property that an override sets. */
const NAMES: Record<string, { answer: string; output: string; property: string }> = {
  "storage:S3": { answer: "bucketName", output: "BucketName", property: "s3Bucket.bucketName" },
  "storage:DynamoDB": { answer: "tableName", output: "Name", property: "dynamoDBTable.tableName" },
  "analytics:Kinesis": { answer: "kinesisStreamName", output: "kinesisStreamId", property: "name" },
};

/** What the files tell of a resource's name in AWS. */
export interface DeployedName {
  text: string;
  pattern: RegExp;
  isExact: boolean;
}

/** amplify-meta.json, if `amplify pull` has left one of this environment. Git ignores it, so it outlasts a checkout. */
export async function pulledResources(root: string, folder: string, env: string | null): Promise<unknown> {
  const file = posix.join(folder, "amplify", META);
  const meta = isFile(join(root, file)) ? await collectingErrors([], file, () => readDocument(root, file)) : undefined;
  const stack = textAt(meta?.data, "providers", "awscloudformation", "StackName");
  return stack?.split("-")[2] === env ? meta?.data : undefined;
}

export function deployedName(resource: Gen1Resource, app: Gen1App, pulled: unknown): DeployedName | undefined {
  const { kind, category, resourceName, entry } = resource;
  const [keys, { env }] = [NAMES[kind], app];
  if (!keys || env === null) return undefined;
  const exactly = (text: string) => ({ text, pattern: new RegExp(`^${escapeRegExp(text)}$`), isExact: true });
  const listedEnv = textAt(app.listing.data, "providers", "awscloudformation", "StackName")?.split("-")[2];
  const output = [valueAt(pulled, category, resourceName), listedEnv === env && entry]
    .map((each) => textAt(each, "output", keys.output))
    .find(Boolean);
  if (output) return exactly(output);
  const start = textAt(answersOf(resource).data, keys.answer);
  if (!start || isOverridden(resource, keys.property)) return undefined;
  if (kind !== "storage:S3") return exactly(`${start}-${env}`);
  // The CLI puts the hash of the root stack's name into a bucket's, and its early releases did not.
  const hash = /^amplify-\w+-\w+-([a-z\d]{1,10})$/.exec(app.stackName ?? "")?.[1];
  const pattern = new RegExp(`^${escapeRegExp(start)}(${hash ? escapeRegExp(hash) : "[a-z\\d]+"})?-${env}$`);
  return { text: `${start}${hash ?? "<hash>"}-${env} (or ${start}-${env})`, pattern, isExact: false };
}
