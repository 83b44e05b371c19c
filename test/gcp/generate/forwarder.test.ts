import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { ROOT } from "../../cli.ts";

const SCRIPT = readFileSync(join(ROOT, "design-refs/aws/forwarder.mjs"), "utf8");

async function listening(handle) {
  const server = createServer(async (request, response) => handle(request, await text(request), response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return server.address().port;
}

/** Gives the forwarder one message on each route, and returns the requests it made and what it then told each queue. */
async function forward(routes) {
  const [requests, verdicts, waiting] = [{}, {}, new Map(routes.map((route) => [route.name, route]))];
  const progress = new EventEmitter();
  const app = await listening(({ method, url, headers }, body, response) => {
    requests[url] = { method, headers, body };
    response.writeHead(url.startsWith("/fails") ? 500 : 204).end();
  });
  const queues = await listening(({ headers }, body, response) => {
    const [action, name] = [headers["x-amz-target"].split(".")[1], JSON.parse(body).QueueUrl.split("/").at(-1)];
    if (action !== "ReceiveMessage") {
      verdicts[name] = action;
      response.end("{}");
      if (Object.keys(verdicts).length === routes.length) progress.emit("done");
    } else if (waiting.has(name)) {
      const Attributes = { SentTimestamp: "0", ApproximateReceiveCount: "1" };
      const message = { MessageId: "m", Attributes, ...waiting.get(name).message };
      waiting.delete(name);
      response.end(JSON.stringify({ Messages: [message] }));
    }
  });
  const ROUTES = JSON.stringify(
    routes.map((route) => ({ ...route, timeout: 60, queue: `http://127.0.0.1:${queues}/1/${route.name}` })),
  );
  const env = { ROUTES, PORT: app, AWS_REGION: "us-east-1", AWS_ACCESS_KEY_ID: "a", AWS_SECRET_ACCESS_KEY: "b" };
  const child = spawn(process.execPath, ["--input-type=module", "-e", SCRIPT], { env, stdio: "ignore" });
  const exited = once(child, "exit");
  await Promise.race([once(progress, "done"), exited]);
  child.kill();
  return { requests, verdicts, exit: (await exited)[0] };
}

test("the forwarder makes each kind of request, and deletes only what was answered or has had its attempts", async () => {
  const request = (path) => ({ Body: JSON.stringify({ method: "PUT", path, headers: { "X-A": "b" }, body: "né" }) });
  const created = { id: "e", time: "t", detail: { bucket: { name: "files" }, object: { key: "a b", size: 3 } } };
  const { requests, verdicts, exit } = await forward([
    { name: "tick", format: "request", message: request("/run?full=1") },
    {
      name: "push",
      format: "push",
      path: "/events",
      message: { Body: "order", MessageAttributes: { shop: { StringValue: "eu" } } },
    },
    { name: "order", format: "message-event", path: "/ordered", message: { Body: "order" } },
    { name: "upload", format: "object-event", path: "/uploaded", message: { Body: JSON.stringify(created) } },
    {
      name: "notice",
      format: "push",
      path: "/notified",
      message: { Body: JSON.stringify({ source: "aws.s3", ...created }) },
    },
    { name: "again", format: "raw", path: "/fails", message: { Body: "x" } },
    { name: "once", format: "request", attempts: 1, message: request("/fails/once") },
    { name: "broken", format: "request", message: { Body: "{" } },
  ]);
  expect(requests["/run?full=1"]).toMatchObject({ method: "PUT", headers: { "x-a": "b" }, body: "né" });
  expect(JSON.parse(requests["/events"].body)).toMatchObject({
    message: { data: "b3JkZXI=", attributes: { shop: "eu" }, messageId: "m", publishTime: "1970-01-01T00:00:00.000Z" },
  });
  expect(requests["/ordered"].headers["ce-type"]).toBe("google.cloud.pubsub.topic.v1.messagePublished");
  expect(requests["/uploaded"].headers["ce-type"]).toBe("google.cloud.storage.object.v1.finalized");
  expect(JSON.parse(requests["/uploaded"].body)).toMatchObject({ bucket: "files", name: "a b", size: "3" });
  const { data, attributes } = JSON.parse(requests["/notified"].body).message;
  expect([JSON.parse(atob(data)), attributes]).toMatchObject([
    { bucket: "files", name: "a b", size: "3" },
    { eventType: "OBJECT_FINALIZE", bucketId: "files", objectId: "a b" },
  ]);
  const kept = Object.keys(verdicts).filter((name) => verdicts[name] !== "DeleteMessage");
  expect([kept.sort(), Object.keys(verdicts).length, exit]).toEqual([["again", "broken"], 8, 0]);
});
