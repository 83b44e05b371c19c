// Runs beside a service's container, and turns each message of its queues into a request to it on the loopback address.
// ROUTES lists the queues. The image has Node and no packages, so the calls to SQS are signed here.
import { createHash, createHmac } from "node:crypto";
import { request } from "node:http";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const { env } = process;
const MOST_AT_ONCE = 10;
const LONGEST_BACKOFF_SECONDS = 600;
const stopping = new AbortController();
process.on("SIGTERM", () => stopping.abort());

let cached;
async function credentials() {
  if (env.AWS_ACCESS_KEY_ID)
    return {
      AccessKeyId: env.AWS_ACCESS_KEY_ID,
      SecretAccessKey: env.AWS_SECRET_ACCESS_KEY,
      Token: env.AWS_SESSION_TOKEN,
    };
  if (Date.parse(cached?.Expiration) > Date.now() + 300_000) return cached;
  const path = env.AWS_CONTAINER_CREDENTIALS_RELATIVE_URI;
  const response = await fetch(path ? `http://169.254.170.2${path}` : env.AWS_CONTAINER_CREDENTIALS_FULL_URI);
  cached = await response.json();
  return cached;
}

async function sqs(action, input, signal = AbortSignal.timeout(30_000)) {
  const url = new URL("/", env.AWS_ENDPOINT_URL ?? input.QueueUrl);
  const { AccessKeyId, SecretAccessKey, Token } = await credentials();
  const [body, time] = [JSON.stringify(input), new Date().toISOString().replace(/[-:]|\.\d+/g, "")];
  const headers = {
    "content-type": "application/x-amz-json-1.0",
    host: url.host,
    "x-amz-date": time,
    ...(Token && { "x-amz-security-token": Token }),
    "x-amz-target": `AmazonSQS.${action}`,
  };
  const digest = (text) => createHash("sha256").update(text).digest("hex");
  const names = Object.keys(headers).join(";");
  const lines = Object.entries(headers).map((header) => header.join(":"));
  const canonical = ["POST", "/", "", ...lines, "", names, digest(body)].join("\n");
  const scope = [time.slice(0, 8), env.AWS_REGION, "sqs", "aws4_request"];
  const signature = [...scope, ["AWS4-HMAC-SHA256", time, scope.join("/"), digest(canonical)].join("\n")]
    .reduce((key, text) => createHmac("sha256", key).update(text).digest(), `AWS4${SecretAccessKey}`)
    .toString("hex");
  const authorization = `AWS4-HMAC-SHA256 Credential=${AccessKeyId}/${scope.join("/")}, SignedHeaders=${names}, Signature=${signature}`;
  const response = await fetch(url, { method: "POST", headers: { ...headers, authorization }, body, signal });
  const text = await response.text();
  if (!response.ok) throw new Error(`${action} got ${response.status}: ${text}`);
  return JSON.parse(text || "{}");
}

/** An event of S3, as Cloud Storage describes an object. */
function objectOf({ time, detail }) {
  const { key: name, size, etag } = detail.object;
  return { bucket: detail.bucket.name, name, size: size?.toString(), etag, updated: time };
}

/** A message's data and attributes. An event of S3 is given those of a bucket's notification. */
function contentOf({ Body, MessageAttributes = {} }) {
  const event = /^\{[^{]*"source": ?"aws\.s3"/.test(Body) && JSON.parse(Body);
  if (!event) {
    const attributes = Object.entries(MessageAttributes).map(([name, each]) => [name, each.StringValue]);
    return { data: Body, attributes: Object.fromEntries(attributes) };
  }
  const object = objectOf(event);
  const eventType = event["detail-type"] === "Object Deleted" ? "OBJECT_DELETE" : "OBJECT_FINALIZE";
  return {
    data: JSON.stringify(object),
    attributes: {
      eventType,
      eventTime: event.time,
      bucketId: object.bucket,
      objectId: object.name,
      payloadFormat: "JSON_API_V1",
    },
  };
}

function pushOf(message, route) {
  const { data, attributes } = contentOf(message);
  const [id, time] = [message.MessageId, new Date(Number(message.Attributes.SentTimestamp)).toISOString()];
  return {
    message: {
      data: Buffer.from(data).toString("base64"),
      attributes,
      messageId: id,
      message_id: id,
      publishTime: time,
      publish_time: time,
      orderingKey: message.Attributes.MessageGroupId,
    },
    subscription: route.name,
    deliveryAttempt: Number(message.Attributes.ApproximateReceiveCount),
  };
}

const json = (value, headers) => ({
  headers: { "content-type": "application/json", ...headers },
  body: JSON.stringify(value),
});
const cloudEvent = (type, id, source, time) => ({
  "ce-specversion": "1.0",
  "ce-type": `google.cloud.${type}`,
  "ce-id": id,
  "ce-source": source,
  "ce-time": time,
});

/** The request for a message, in the form that the service took before it moved. */
const FORMATS = {
  request: (message) => JSON.parse(message.Body),
  raw: (message) => ({ body: contentOf(message).data }),
  push: (message, route) => json(pushOf(message, route)),
  "message-event"(message, route) {
    const push = pushOf(message, route);
    return json(
      push,
      cloudEvent("pubsub.topic.v1.messagePublished", message.MessageId, route.name, push.message.publishTime),
    );
  },
  "object-event"(message, route) {
    const event = JSON.parse(message.Body);
    const change = event["detail-type"] === "Object Deleted" ? "deleted" : "finalized";
    return json(objectOf(event), {
      ...cloudEvent(`storage.object.v1.${change}`, event.id, route.name, event.time),
      "ce-subject": `objects/${encodeURI(event.detail.object.key)}`,
    });
  },
};

function send(message, route) {
  const given = FORMATS[route.format](message, route);
  const options = {
    host: "127.0.0.1",
    port: env.PORT,
    method: route.method ?? given.method ?? "POST",
    path: (route.path ?? given.path ?? "/").replace(/[^!-~]+/g, encodeURI),
    headers: { ...given.headers, "content-length": Buffer.byteLength(given.body ?? "") },
    agent: false,
    signal: AbortSignal.timeout(route.timeout * 1000),
  };
  return new Promise((resolve, reject) => {
    const answered = (response) =>
      response
        .resume()
        .on("error", reject)
        .on("end", () => (response.statusCode < 300 ? resolve() : reject(new Error(`got ${response.statusCode}`))));
    request(options, answered).on("error", reject).end(given.body);
  });
}

async function deliver(message, route) {
  const receipt = { QueueUrl: route.queue, ReceiptHandle: message.ReceiptHandle };
  const attempt = Number(message.Attributes.ApproximateReceiveCount);
  try {
    await send(message, route);
  } catch (error) {
    // A parser's message would quote the body.
    console.error(
      `${route.name}: attempt ${attempt} at ${message.MessageId} failed: ${error instanceof SyntaxError ? "it is not JSON" : error.message}`,
    );
    const VisibilityTimeout = Math.min(2 ** attempt, LONGEST_BACKOFF_SECONDS);
    if (attempt < (route.attempts ?? Infinity))
      return sqs("ChangeMessageVisibility", { ...receipt, VisibilityTimeout });
  }
  return sqs("DeleteMessage", receipt);
}

/** A message that is taken while the service is not listening would use up an attempt. */
function isListening() {
  return new Promise((resolve) => {
    const socket = connect(env.PORT, "127.0.0.1", () => resolve(Boolean(socket.end())));
    socket.on("error", () => resolve(false));
  });
}

async function receive(route) {
  if (!(await isListening())) return sleep(1000, []);
  const input = {
    QueueUrl: route.queue,
    WaitTimeSeconds: 20,
    VisibilityTimeout: route.timeout + 30,
    AttributeNames: ["All"],
    MessageAttributeNames: ["All"],
  };
  const { Messages = [] } = await sqs(
    "ReceiveMessage",
    input,
    AbortSignal.any([stopping.signal, AbortSignal.timeout(30_000)]),
  );
  return Messages;
}

/** One message is taken at a time, so a FIFO queue holds back the rest of its group until that one is deleted. */
async function poll(route) {
  const running = new Set();
  const report = (error) => stopping.signal.aborted || console.error(`${route.name}: ${error.message}`);
  while (!stopping.signal.aborted) {
    const messages = await receive(route).catch((error) => sleep(report(error) ? 0 : 5000, []));
    for (const message of messages) {
      const delivery = deliver(message, route)
        .catch(report)
        .finally(() => running.delete(delivery));
      running.add(delivery);
    }
    if (running.size >= MOST_AT_ONCE) await Promise.race(running);
  }
  await Promise.all(running);
}

await Promise.all(JSON.parse(env.ROUTES).map(poll));
