import { entriesAt, listAt, textAt, textsAt, valueAt } from "../../../data/values.ts";
import { listed } from "../../../report/text.ts";
import { resourcesOfType, type TemplateResource } from "../build/assembly.ts";
import type { Gen1Resource } from "../gen1/resource.ts";
import { answersOf, storageTriggers } from "../gen1/settings.ts";
import type { Difference } from "./gen1.ts";
import { type Comparing, counterpartOf } from "./names.ts";

/** The Gen1 CLI subscribes a bucket's trigger to both. */
const BUCKET_EVENTS = { "s3:ObjectCreated:*": "onUpload", "s3:ObjectRemoved:*": "onDelete" };
const MAPPING = "AWS::Lambda::EventSourceMapping";

/** The events of a bucket or a stream that called a function in Gen1, and no longer do. */
export function triggerDifferences(
  resource: Gen1Resource,
  lambda: TemplateResource,
  comparing: Comparing,
): Difference[] {
  const lost = [...lostBucketEvents(resource, lambda, comparing), ...lostRecords(resource, lambda, comparing)];
  const message = `In Gen1, ${resource.id} is called for ${listed(lost)}, and in the templates it is not. Put that back, with no filter that Gen1 had not.`;
  return lost.length > 0 ? [{ part: "events", message }] : [];
}

function lostBucketEvents({ resourceName }: Gen1Resource, { ref }: TemplateResource, comparing: Comparing): string[] {
  const { app, assembly, branch } = comparing;
  const bucket = app.resources.find(
    (each) => each.kind === "storage:S3" && storageTriggers(each).includes(resourceName),
  );
  if (!bucket || bucket.imported || !counterpartOf(bucket, assembly, branch)) return [];
  if (bucket.override.some(({ path }) => /notification/i.test(path.join()))) return [];
  // Beside a second trigger, the CLI gives each its own folders.
  const { data } = answersOf(bucket);
  const hadFilters = valueAt(data, "adminTriggerFunction") || listAt(data, "additionalTriggerFunctions").length > 0;
  const events = resourcesOfType(assembly, "Custom::S3BucketNotifications", "AWS::S3::Bucket")
    .map(({ properties }) => valueAt(properties, "NotificationConfiguration"))
    .flatMap((all) => [...listAt(all, "LambdaFunctionConfigurations"), ...listAt(all, "LambdaConfigurations")])
    .filter((each) => (textAt(each, "LambdaFunctionArn") ?? textAt(each, "Function")) === `${ref}.Arn`)
    .filter((each) => hadFilters || valueAt(each, "Filter") === undefined)
    .flatMap((each) => [...textsAt(each, "Events"), textAt(each, "Event")]);
  return Object.entries(BUCKET_EVENTS).flatMap(([event, option]) =>
    events.includes(event) ? [] : `${event} of ${bucket.id} (${option})`,
  );
}

function lostRecords({ templates }: Gen1Resource, { ref }: TemplateResource, { assembly }: Comparing): string[] {
  const isWhole = (properties: unknown) =>
    valueAt(properties, "Enabled") !== false && valueAt(properties, "FilterCriteria") === undefined;
  const gen1 = templates
    .flatMap(({ data }) => entriesAt(data, "Resources"))
    .filter(([, body]) => textAt(body, "Type") === MAPPING && isWhole(valueAt(body, "Properties")));
  const gen2 = resourcesOfType(assembly, MAPPING).filter(
    ({ properties }) => textAt(properties, "FunctionName")?.startsWith(ref) && isWhole(properties),
  );
  return gen2.length < gen1.length ? ["every record of each of its streams"] : [];
}
