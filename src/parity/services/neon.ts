import type { IncomingMessage } from "node:http";
import { connect } from "node:net";
import type { Duplex } from "node:stream";
import type pg from "pg";
import { createWebSocketStream, WebSocketServer } from "ws";
import { listAt, textAt } from "../../data/values.ts";
import { jsonAnswer, jsonBody, type ServiceAnswer, type ServiceCall } from "./call.ts";
import type { PostgresServer } from "./postgres.ts";

/** Neon's driver goes to this port of the database's host, whatever port the address has. */
export const NEON_PORT = 443;
const AS_TEXT = { getTypeParser: () => (text: string) => text } as pg.CustomTypesConfig;

/** Neon's pool speaks PostgreSQL's own protocol inside a WebSocket. */
export function tunnelNeon({ port }: PostgresServer, request: IncomingMessage, socket: Duplex, head: Buffer): boolean {
  const address = request.url?.startsWith("/") ? `wss://${request.headers.host}${request.url}` : request.url;
  if (!/^\w+:\/\/localhost\/v[12]\b/.test(address ?? "")) return false;
  new WebSocketServer({ noServer: true }).handleUpgrade(request, socket, head, (webSocket) => {
    const [app, database] = [createWebSocketStream(webSocket), connect(port, "127.0.0.1")];
    for (const [from, to] of [
      [app, database],
      [database, app],
    ] as [Duplex, Duplex][])
      from
        .on("error", () => to.destroy())
        .on("close", () => to.destroy())
        .pipe(to);
  });
  return true;
}

/** `neon()` posts one query, or a transaction's, and takes rows as arrays of text. */
export async function answerNeon(server: PostgresServer, call: ServiceCall): Promise<ServiceAnswer | undefined> {
  const address = String(call.headers["neon-connection-string"]);
  if (call.url.hostname !== "localhost" || !URL.canParse(address)) return undefined;
  const sent = jsonBody(call);
  const batch = listAt(sent, "queries");
  try {
    return await server.connected(new URL(address).pathname.slice(1), async (client) => {
      const results = [];
      await client.query("begin");
      for (const one of batch.length > 0 ? batch : [sent]) {
        const query = { text: textAt(one, "query") ?? "", values: listAt(one, "params"), types: AS_TEXT };
        const { command, rowCount, rows, fields } = await client.query({ ...query, rowMode: "array" });
        results.push({ command, rowCount, rows, fields, rowAsArray: true });
      }
      await client.query("commit");
      return jsonAnswer(batch.length > 0 ? { results } : results[0]);
    });
  } catch (error) {
    return jsonAnswer({ ...(error as object), message: (error as Error).message }, 400);
  }
}
