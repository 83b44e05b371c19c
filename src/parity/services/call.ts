import type { IncomingHttpHeaders, OutgoingHttpHeaders } from "node:http";

/** An HTTP request to a mock service, whether an app or a visitor's browser makes it. */
export interface ServiceCall {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

export interface ServiceAnswer {
  status: number;
  headers?: OutgoingHttpHeaders;
  body?: Buffer | string;
}

export function jsonAnswer(value: unknown, status = 200): ServiceAnswer {
  return { status, headers: { "content-type": "application/json" }, body: JSON.stringify(value) };
}

/** Undefined for what is not JSON. */
export function jsonBody({ body }: { body: Buffer }): unknown {
  try {
    return JSON.parse(body.toString());
  } catch {
    return undefined;
  }
}
