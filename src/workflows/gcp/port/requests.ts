import { accessPath, calleeName, nodesOfKind } from "../../../code/ast.ts";
import { distinctBy } from "../../../data/lists.ts";
import type { ParsedRoot } from "../../../targets/aws/terraform/checks/root.ts";
import { type FieldRead, fieldReads } from "./fields.ts";
import type { PortedWorkload, PortFinding } from "./findings.ts";
import type { OwnSource } from "./imported.ts";

/**
 * What can be in front of a function, and the fields that only its event has. From urls-invocation.md and
 * services-alb.md in awsdocs/aws-lambda-developer-guide (806c0eb), read on 2026-12-31.
 */
const FRONTS = [
  {
    type: "aws_lambda_function_url",
    name: "a function URL",
    own: /\.(rawPath|rawQueryString|routeKey)$|requestContext\.http$/,
    text: "requestContext.http.method, rawPath, rawQueryString and cookies",
  },
  {
    type: "aws_lb_target_group_attachment",
    name: "a load balancer",
    own: /\.httpMethod$|^(event|evt)\.(path|multiValue\w+)$/,
    text: "httpMethod, path and queryStringParameters",
  },
];
/** Only API Gateway gives these. */
const OF_NEITHER = /^(event|evt)\.(pathParameters|stageVariables)$|requestContext\.identity$/;
const SNS_FIELD = /^(Message|Records|Sns|SubscribeURL)$/;
/** The fields of Lambda's HTTP answer, and the libraries that make one of a web framework's response. */
export const HTTP_ANSWER =
  /\b(statusCode|isBase64Encoded|serverless.(http|express|wsgi)|mangum|awsgi|apig_wsgi|aws.lambda.(fastify|powertools)|aws-lambda)\b/i;
const RESPONSE_METHOD = /^(send|sendStatus|json|status|redirect|end)$/;

/** What is in front of a function, and where its event has the request. Undefined unless that is one thing. */
export function frontOf({ resource }: PortedWorkload, root: ParsedRoot) {
  const hasGateway = root.referrers(resource).some(({ type }) => /^aws_api_?gateway/.test(type));
  const [front, other] = FRONTS.filter(({ type }) => root.referrers(resource, type).length > 0);
  return hasGateway || other ? undefined : front;
}

/** A function that reads the fields of another front's event. Code that reads the path, or the rest, in both ways is taken to choose. */
export function misreadRequests(workload: PortedWorkload, root: ParsedRoot, sources: OwnSource[]): PortFinding[] {
  const front = frontOf(workload, root);
  if (!front) return [];
  const pathOf = ({ of, field }: FieldRead) => `${of}.${field}`;
  return sources.flatMap((source) => {
    const reads = fieldReads(source);
    const own = reads.map(pathOf).filter((path) => front.own.test(path));
    const isWrong = (read: FieldRead) =>
      OF_NEITHER.test(pathOf(read)) ||
      (FRONTS.some((other) => other !== front && other.own.test(pathOf(read))) &&
        !own.some((path) => /path$/i.test(path) === /path$/i.test(read.field)));
    return distinctBy(reads.filter(isWrong), ({ field }) => field).map(({ field, node }) => ({
      ...{ ...source.locationAt(node.start), id: `${workload.name}:${field}` },
      message: `The event's ${field} is read here, and ${workload.name} is behind ${front.name}, whose event has none`,
      advice: `That event has ${front.text}.`,
    }));
  });
}

/** A function that still answers through Express's response, with nothing in `words` that makes Lambda's answer of it. */
export function responseCalls({ name }: PortedWorkload, sources: OwnSource[], words: string[]): PortFinding[] {
  if (words.some((word) => HTTP_ANSWER.test(word))) return [];
  return sources.flatMap((source) => {
    const functions = nodesOfKind(source.tree(), "function");
    const seconds = new Set(functions.flatMap(({ params: [, second] }) => (second ? accessPath(second.target) : [])));
    const call = nodesOfKind(source.tree(), "call").find(
      (each) =>
        each.callee.kind === "member" &&
        /^res(p|ponse)?$/.test(accessPath(each.callee.object)) &&
        seconds.has(accessPath(each.callee.object)) &&
        RESPONSE_METHOD.test(calleeName(each) ?? ""),
    );
    if (!call) return [];
    return {
      ...{ ...source.locationAt(call.start), id: `${name}:handler` },
      message: `${name} answers with ${accessPath(call.callee)}(), and Lambda gives a handler no response object`,
      advice: "Return an object with statusCode, headers and body.",
    };
  });
}

/** A push route that looks for SNS's envelope. `sources` are those that may hold the route. */
export function misreadPushes({ name }: PortedWorkload, sources: OwnSource[]): PortFinding[] {
  return sources.flatMap((source) => {
    const reads = fieldReads(source);
    const kept = new Set(reads.filter(({ field }) => field === "message").map(({ of }) => of));
    // boto3's errors have a Message too.
    const wrong = reads.find(({ of, field }) => SNS_FIELD.test(field) && !kept.has(of) && !/err|exc/i.test(of));
    if (!wrong) return [];
    return {
      ...{ ...source.locationAt(wrong.node.start), id: `${name}:handler` },
      message: `SNS's ${wrong.field} is read here, and the forwarder pushes to ${name} as Pub/Sub did`,
      advice: "Read the body as the original does: Pub/Sub's envelope has message.data, in base64.",
    };
  });
}
