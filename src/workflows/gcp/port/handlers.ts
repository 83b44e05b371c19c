import { type AstNode, nodesOfKind, stringsIn, templateText } from "../../../code/ast.ts";
import { distinctBy } from "../../../data/lists.ts";
import type { WorkItem } from "../../../generated/gcp/port-plan.ts";
import { eventSourceOf } from "../../../infra/deliveries.ts";
import { isKind, linkedFrom, linkedTo, ofKind, type Resource } from "../../../infra/model.ts";
import type { FileLine } from "../../../project/location.ts";
import type { ParsedRoot } from "../../../targets/aws/terraform/checks/root.ts";
import { fieldReads } from "./fields.ts";
import type { PortedWorkload, PortFinding } from "./findings.ts";
import type { OwnSource } from "./imported.ts";
import { misreadMessages } from "./messages.ts";
import type { ProjectCode } from "./project.ts";
import { frontOf, HTTP_ANSWER, misreadPushes, misreadRequests, responseCalls } from "./requests.ts";

/** What design-refs/aws/forwarder.mjs cannot give of an object, since S3's event lacks it. */
const LOST_FIELDS =
  /^(content(Type|Encoding)|metadata|(meta|object)?[gG]eneration|md5Hash|crc32c|timeCreated|(media|self)Link|storageClass)$/;
const BUCKET_FIELD = /^bucket(Id)?$/;
const HTTP_EVENT = new RegExp(`\\b(rawPath|requestContext|queryStringParameters)\\b|${HTTP_ANSWER.source}`, "i");

/** The shapes in which AWS gives an event, each with the sign that code reads it. */
const SHAPES = {
  records: {
    sign: /\b(get)?records\b/i,
    name: "Records",
    text: "a batch in Records, with the text in Sns.Message or body, and no base64",
  },
  object: {
    sign: /\b(get)?detail\b/i,
    name: "detail",
    text: "S3's event, with detail.bucket.name and detail.object.key",
  },
  request: {
    sign: HTTP_EVENT,
    name: "Lambda's HTTP event",
    text: "an object and no request, and the answer has statusCode, headers and body",
  },
};
const FORWARDED = "The forwarder makes the same request, from 127.0.0.1 and with no identity token.";
const FORWARDED_PUSH = "The body is still Pub/Sub's and not SNS's, so leave the code that reads it as it is.";
const FORWARDED_OBJECT =
  "Of an object it gives only bucket, name, size, etag and updated. Get the rest with HeadObject.";

interface Trigger {
  /** What sends the event. For a function's own trigger, the function. */
  sender: Resource;
  path: string | undefined;
  isOfObjects: boolean;
  /** Empty when a forwarder gives it as it came on GCP. */
  shapes: (keyof typeof SHAPES)[];
}

/** The handler of each trigger, in the code as it was. */
export function handlerWork(workload: PortedWorkload, { sources }: ProjectCode, root: ParsedRoot): WorkItem[] {
  const own = sources.filter(({ file }) => workload.holds(file));
  return triggersOf(workload).flatMap((trigger) => {
    const { sender, shapes, isOfObjects } = trigger;
    const place = handlerOf(trigger, own);
    if (!place) return [];
    const forwarded = [FORWARDED, isPushed(trigger) && FORWARDED_PUSH, isOfObjects && FORWARDED_OBJECT];
    const front = shapes.includes("request") && frontOf(workload, root);
    const changes = [
      ...shapes.map((shape) => `The handler is now given ${SHAPES[shape].text}.`),
      front && `The function is behind ${front.name}, whose event has ${front.text}.`,
    ];
    return {
      ...{ ...place, product: "Handler of", call: sender.id },
      replacement: shapes.length > 0 ? "A handler for AWS's event" : "The same handler",
      difference: (shapes.length > 0 ? changes : forwarded).filter(Boolean).join(" "),
      playbook: workload.kind === "function" ? "functions" : isOfObjects ? "storage" : "messaging",
    };
  });
}

export function unportedHandlers(workload: PortedWorkload, code: ProjectCode, root: ParsedRoot): PortFinding[] {
  const triggers = triggersOf(workload);
  if (triggers.length === 0) return [];
  const own = code.sources.filter(({ file }) => workload.holds(file));
  const compiled = code.compiled.filter(({ file }) => workload.holds(file));
  const [first] = [...own, ...compiled];
  if (!first) return [];
  const words = [...own.flatMap(namesIn), ...compiled.map(({ text }) => text)];
  // A notification that was written by hand, straight to a topic, a queue or a function, has S3's other format.
  const isDirect = root
    .ofType("aws_s3_bucket_notification")
    .some(({ config }) => !config.eventbridge && (config.topic || config.queue || config.lambda_function));
  const unhandled = triggers.flatMap((trigger) => {
    const { sender, isOfObjects } = trigger;
    const shapes = isOfObjects && isDirect ? ["records" as const] : trigger.shapes;
    const unread = shapes
      .filter((shape) => !words.some((word) => SHAPES[shape].sign.test(word)))
      .map((shape) => ({
        ...(handlerOf(trigger, own) ?? { file: first.file, line: 1 }),
        id: `${workload.name}:handler`,
        message: `${workload.name} handles ${sender.id}, and its code never reads ${SHAPES[shape].name}`,
        advice: `On AWS the handler is given ${shape === "records" && isOfObjects && isDirect ? "Records, with s3.bucket.name and a URL-encoded s3.object.key" : SHAPES[shape].text}.`,
      }));
    const lost = (isOfObjects ? own.flatMap(lostFieldsIn) : []).map(({ field, ...place }) => ({
      ...{ ...place, id: `${workload.name}:${field}` },
      message: `The event's ${field} is read here, and S3's event has none`,
      advice: "Get it with HeadObject.",
    }));
    // Where the workload also polls a queue, SNS's envelope may be read in another file.
    const polls = own.some(({ text }) => /receive_?message/i.test(text));
    const routes = polls ? own.filter(({ file }) => file === handlerOf(trigger, own)?.file) : own;
    return [...unread, ...lost, ...(isPushed(trigger) ? misreadPushes(workload, routes) : [])];
  });
  const isHttp = triggers.some(({ shapes }) => shapes.includes("request"));
  const unanswered = isHttp && unhandled.length === 0 ? responseCalls(workload, own, words) : [];
  return [
    ...unhandled,
    ...unanswered,
    ...misreadMessages(workload, root, own, words),
    ...misreadRequests(workload, root, own),
  ];
}

function isPushed({ sender, shapes }: Trigger): boolean {
  const isPush = isKind(sender, "subscription")
    ? sender.isPush
    : linkedTo(sender, "subscribes-to").length > 0 || eventSourceOf(sender)?.kind === "topic";
  return shapes.length === 0 && isPush === true;
}

function triggersOf({ source, kind }: PortedWorkload): Trigger[] {
  if (!source) return [];
  const isLambda = kind === "function";
  const callers = ofKind(linkedFrom(source, "calls"), "subscription", "event-trigger", "task-queue", "schedule");
  const pulled = ofKind(linkedTo(source, "configured-with"), "subscription").filter(({ isPush }) => !isPush);
  const isOwn = isKind(source, "function") && (source.isTriggered || (isLambda && callers.length === 0));
  const senders = source.kind === "job" ? pulled : [...callers, ...pulled, ...(isOwn ? [source] : [])];
  return senders.flatMap((sender): Trigger | Trigger[] => {
    const [origin = eventSourceOf(sender)] = linkedTo(sender, "subscribes-to");
    const isOfObjects = origin !== undefined && (origin.kind === "bucket" || linkedFrom(origin, "notifies").length > 0);
    const [start] = ("request" in sender && sender.request?.path) || [];
    const trigger = { sender, isOfObjects, path: typeof start === "string" ? start.replace(/\?.*/s, "") : undefined };
    const object = isOfObjects ? (["object"] as const) : [];
    if (pulled.some((each) => each === sender)) return isOfObjects ? { ...trigger, shapes: [...object] } : [];
    if (!isLambda) return { ...trigger, shapes: [] };
    if (sender.kind === "schedule" || (isKind(sender, "function") && !sender.isTriggered))
      return { ...trigger, shapes: ["request"] };
    // A function's trigger on anything but a topic or a bucket is connected by hand, in a shape that is not known.
    if (sender === source && origin?.kind !== "topic") return origin ? { ...trigger, shapes: [...object] } : [];
    return { ...trigger, shapes: ["records", ...object] };
  });
}

/** Where its path is written, or else where it reads an event's bucket, or else the first function of the likeliest file. */
function handlerOf({ path, isOfObjects }: Trigger, sources: OwnSource[]): FileLine | undefined {
  const first = (find: (source: OwnSource) => AstNode | undefined, among = sources) => {
    for (const source of among) {
      const node = find(source);
      if (node) return source.locationAt("at" in node ? node.at : node.start);
    }
    return undefined;
  };
  const mains = sources.filter(({ file }) => /(^|\/)(main|index|app|server)\.\w+$/.test(file));
  return (
    first((source) =>
      path && path !== "/" ? stringsIn(source.tree()).find((node) => templateText(node, "?") === path) : undefined,
    ) ??
    first((source) =>
      isOfObjects ? fieldReads(source).find(({ field }) => BUCKET_FIELD.test(field))?.node : undefined,
    ) ??
    first(
      (source) => nodesOfKind(source.tree(), "function").find(({ params }) => params.length > 0),
      [...mains, ...sources],
    )
  );
}

/** Its members, keys, strings and modules. A comment is none of these. */
function namesIn(source: OwnSource): string[] {
  const parameters = nodesOfKind(source.tree(), "function").flatMap(({ params }) => params.map(({ target }) => target));
  return nodesOfKind([...source.tree(), ...parameters], "string").flatMap(({ value }) =>
    /\s/.test(value) ? [] : value,
  );
}

/** The lost fields that are read from the same value as a bucket's name is. */
function lostFieldsIn(source: OwnSource): (FileLine & { field: string })[] {
  const reads = fieldReads(source);
  const events = new Set(reads.filter(({ field }) => BUCKET_FIELD.test(field)).map(({ of }) => of));
  const lost = reads.filter(({ field, of }) => LOST_FIELDS.test(field) && events.has(of));
  return distinctBy(lost, ({ field }) => field).map(({ field, node }) => ({ ...source.locationAt(node.start), field }));
}
