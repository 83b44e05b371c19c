import { spawn } from "node:child_process";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const MAX_REQUESTS = 60;

/**
 * A mock of the hosts' models, which takes one scripted turn for each request, and a git server beside it.
 * A turn is `{say}` or `{tool, input}`; for Codex it may also have `namespace`, or `patch` in place of `input`.
 */
export function mockModel(turns, gitRoot) {
  const requests = [];
  const server = createServer(async (request, response) => {
    if (request.url.startsWith("/git/")) return serveGit(request, response, gitRoot);
    const body = await text(request);
    const protocol = { messages, responses, streamGenerateContent }[/(\w+)(\?|$)/.exec(request.url)?.[1]];
    if (!protocol || requests.length >= MAX_REQUESTS) return response.writeHead(400).end("{}");
    // A request with no tools is a client's aside, such as for a session's title.
    const isAside = !JSON.parse(body).tools?.length;
    const turn = (!isAside && turns[requests.length]) || { say: "That is all." };
    if (!isAside) requests.push(JSON.parse(body));
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of protocol(turn, `call_${requests.length}`))
      response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    response.end();
  });
  return { server, requests };
}

function messages({ say, tool, input }, id) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  return [
    {
      type: "message_start",
      message: { id: `msg_${id}`, type: "message", role: "assistant", model: "mock", content: [], usage },
    },
    {
      type: "content_block_start",
      index: 0,
      content_block: tool ? { type: "tool_use", id, name: tool, input: {} } : { type: "text", text: "" },
    },
    {
      type: "content_block_delta",
      index: 0,
      delta: tool
        ? { type: "input_json_delta", partial_json: JSON.stringify(input) }
        : { type: "text_delta", text: say },
    },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: tool ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
}

function responses({ say, tool, namespace, input, patch }, id) {
  const call = patch
    ? { type: "custom_tool_call", input: patch }
    : { type: "function_call", namespace, arguments: JSON.stringify(input) };
  const item = tool
    ? { ...call, call_id: id, name: tool }
    : { type: "message", role: "assistant", content: [{ type: "output_text", text: say }] };
  return [
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id, usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } } },
  ];
}

function streamGenerateContent({ say, tool, input }) {
  const part = tool ? { functionCall: { name: tool, args: input } } : { text: say };
  return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] }];
}

/** The hosts refuse a file:// URL, so a true clone needs HTTP. */
async function serveGit(request, response, root) {
  const [path, query = ""] = request.url.slice("/git".length).split("?");
  const env = {
    PATH: process.env.PATH,
    GIT_PROJECT_ROOT: root,
    GIT_HTTP_EXPORT_ALL: "1",
    PATH_INFO: path,
    QUERY_STRING: query,
    REQUEST_METHOD: request.method,
    CONTENT_TYPE: request.headers["content-type"] ?? "",
    HTTP_CONTENT_ENCODING: request.headers["content-encoding"] ?? "",
    GIT_PROTOCOL: request.headers["git-protocol"] ?? "",
  };
  const backend = spawn("git", ["http-backend"], { env, stdio: ["pipe", "pipe", "inherit"] });
  request.pipe(backend.stdin);
  const reply = Buffer.concat(await backend.stdout.toArray());
  const end = reply.indexOf("\r\n\r\n");
  const headers = Object.fromEntries(
    reply
      .subarray(0, end)
      .toString()
      .split("\r\n")
      .map((line) => line.split(": ")),
  );
  response.writeHead(Number.parseInt(headers.Status ?? "200", 10), headers).end(reply.subarray(end + 4));
}
