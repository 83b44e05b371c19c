import { createServer, type IncomingMessage } from "node:http";
import { connect, type Socket } from "node:net";
import { pipeline } from "node:stream";
import { createSecureContext, TLSSocket } from "node:tls";
import { MAX_OUTPUT_MB } from "../../exec/group.ts";
import { contentOf } from "../content.ts";
import { transcriptEntry } from "../web/transcript.ts";
import type { Authority } from "./certificates.ts";
import type { Mocks, OutboundCalls } from "./guard.ts";

const TLS_HANDSHAKE = 0x16;
/** A client of SMTP or MySQL waits for the server to speak first. */
const SILENCE_MS = 3000;
const REFUSED = 503;

/** Reads HTTP from a socket, as a proxy or as the host itself and through TLS, and refuses what no mock answers. */
export function recordCalls(connection: Socket, authority: Authority, calls: OutboundCalls, mocks?: Mocks): void {
  // workerd gives a proxy the whole address, and no Host header.
  const server = createServer({ requireHostHeader: false }, async (request, response) => {
    const scheme = request.socket instanceof TLSSocket ? "https" : "http";
    const base = `${scheme}://${request.headers.host}`;
    if (!URL.canParse(request.url ?? "", base)) return void request.destroy();
    const url = new URL(request.url ?? "", base);
    calls.hosts.push(`${url.hostname}:${url.port || (url.protocol === "https:" ? 443 : 80)}`);
    const { method = "GET", headers } = request;
    const body = await bodyOf(request);
    const answer = await mocks?.answer({ method, url, headers, body });
    if (answer) return void response.writeHead(answer.status, answer.headers).end(answer.body);
    calls.requests.push(transcriptEntry(`${method} ${url.href}`, REFUSED, [], comparableBody(request, body)));
    response.writeHead(REFUSED, { connection: "close" }).end();
  });
  if (mocks) server.on("upgrade", (request, socket, head) => mocks.upgrade(request, socket, head) || socket.destroy());
  const accept = (socket: Socket, host = "localhost") => {
    const silence = setTimeout(() => socket.destroy(), SILENCE_MS).unref();
    socket.once("readable", () => {
      clearTimeout(silence);
      const start: Buffer | null = socket.read();
      if (start === null) return;
      socket.unshift(start);
      server.emit("connection", start[0] === TLS_HANDSHAKE ? decrypted(socket, host, authority) : socket);
    });
  };
  server.on("connect", ({ url = "" }, socket: Socket, head: Buffer) => {
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    socket.unshift(head);
    const port = mocks?.tunnelPort;
    if (port && url === `localhost:${port}`) return void pipeline(socket, connect(port, "127.0.0.1"), socket, () => {});
    calls.hosts.push(url);
    accept(socket, url.replace(/:\d+$/, ""));
  });
  server.on("clientError", (_, socket) => socket.destroy());
  accept(connection);
}

function decrypted(socket: Socket, host: string, authority: Authority): TLSSocket {
  const secureContext = createSecureContext(authority.issue(host));
  return new TLSSocket(socket, { isServer: true, secureContext }).on("error", () => {});
}

async function bodyOf(request: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  request.on("data", (chunk: Buffer) => {
    size += chunk.length;
    if (size <= MAX_OUTPUT_MB * 1e6) chunks.push(chunk);
  });
  await new Promise((resolve) => request.on("end", resolve).on("error", resolve));
  return Buffer.concat(chunks);
}

/** A multipart body's boundary is random, and a form's fields may be escaped in several ways. */
function comparableBody({ headers }: IncomingMessage, body: Buffer): string {
  const [type = "", text] = [headers["content-type"], contentOf(body)];
  const boundary = /boundary="?([^";]+)/.exec(type)?.[1];
  if (boundary) return text.replaceAll(boundary, "boundary");
  const isForm = type.includes("urlencoded") && /^[\w.%[\]-]+=[\x21-\x7e]*$/.test(text);
  return isForm ? String(new URLSearchParams(text)) : text;
}
