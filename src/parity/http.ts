import { type IncomingHttpHeaders, request as plainRequest } from "node:http";
import { brotliDecompressSync, inflateRawSync, unzipSync } from "node:zlib";
import { remember } from "../data/lists.ts";
import { MAX_OUTPUT_MB } from "../exec/group.ts";
import { filled, type HttpRequest } from "./requests.ts";
import { carriedValue } from "./web/carried.ts";

export interface ServerAddress {
  host: string;
  port: number;
  /** HTTPS, with its certificate checked. */
  secure?: boolean;
  /** Goes before each request's path. */
  prefix?: string;
  /** The address of this machine that requests come from. */
  localAddress?: string;
}

export interface SendOptions {
  /** For all the requests together. */
  timeoutSeconds: number;
  maxBodyMb?: number;
  keepsEncoding?: boolean;
  /** Where `$NAME` in a request is looked up. */
  env?: NodeJS.ProcessEnv;
  /** Whether the headers are enough, as for a stream that never ends. */
  skipsBody?(headers: IncomingHttpHeaders): boolean;
}

export interface HttpResponse {
  /** As it was written, with no value filled in. */
  request: HttpRequest;
  /** 0 when no answer began. */
  status: number;
  headers: NodeJS.Dict<string[]>;
  /** With its content encoding undone, unless that is to be kept. */
  body: Buffer;
  /** The `{{names}}` in the request that no answer had a value for. */
  unfilled?: string[];
  /** Why the answer is missing or incomplete. Follows "The server". */
  fault?: string;
  timedOut?: boolean;
}

/** Sends the requests in order, with the cookies and values that earlier answers gave, up to the first fault. No redirect is followed. */
export async function sendRequests(
  address: ServerAddress,
  requests: HttpRequest[],
  options: SendOptions,
): Promise<HttpResponse[]> {
  const signal = AbortSignal.timeout(Math.ceil(options.timeoutSeconds * 1000));
  const jars = new Map<string | undefined, Map<string, string>>();
  const responses: HttpResponse[] = [];
  const [asked, found] = [new Map<HttpRequest, string[]>(), new Set<string>()];
  for (const request of requests) {
    const cookies = remember(jars, request.as, () => new Map<string, string>());
    const sent = filled(request, options.env ?? {}, (name) => {
      const value = carriedValue(name, responses, request.as);
      remember(asked, request, () => []).push(name);
      if (value !== undefined) found.add(name);
      return value;
    });
    if (cookies.size > 0) sent.headers = { cookie: [...cookies.values()].join("; "), ...sent.headers };
    const response = await exchange(address, request, sent, { ...options, signal });
    responses.push(response);
    if (response.fault) break;
    keepCookies(cookies, response);
  }
  return responses.map((response) => {
    const unfilled = asked.get(response.request)?.filter((name) => !found.has(name));
    return unfilled?.length ? { ...response, unfilled } : response;
  });
}

/** The answer as it is once each content encoding is undone. One that cannot be undone keeps its header. */
export function decodedAnswer<T extends Pick<HttpResponse, "headers" | "body">>(answer: T): T {
  const { "content-encoding": encodings = [], ...headers } = answer.headers;
  const limit = { maxOutputLength: MAX_OUTPUT_MB * 1e6 };
  const undo = (bytes: Buffer, encoding: string) => {
    if (encoding === "identity" || bytes.length === 0) return bytes;
    if (encoding === "br") return brotliDecompressSync(bytes, limit);
    if (!/^(x-)?gzip$|^deflate$/.test(encoding)) throw new RangeError();
    // Deflate is sent both with zlib's header, whose first byte ends in 8, and without it.
    return encoding === "deflate" && (bytes.readUInt8(0) & 15) !== 8
      ? inflateRawSync(bytes, limit)
      : unzipSync(bytes, limit);
  };
  try {
    const applied = encodings.flatMap((list) => list.toLowerCase().split(/\s*,\s*/));
    return { ...answer, headers, body: applied.reduceRight(undo, answer.body) };
  } catch {
    return answer;
  }
}

/** A jar holds each cookie as `name=value`, by its name. */
export function keepCookies(cookies: Map<string, string>, response: HttpResponse): void {
  for (const value of response.headers["set-cookie"] ?? []) {
    const [cookie = ""] = value.split(";");
    if (isExpired(value)) cookies.delete(cookie.replace(/=.*/, ""));
    else cookies.set(cookie.replace(/=.*/, ""), cookie);
  }
}

function isExpired(cookie: string): boolean {
  const [age, date = ""] = [/;\s*max-age=(-?\d+)/i, /;\s*expires=([^;]*)/i].map((part) => part.exec(cookie)?.[1]);
  return age === undefined ? Date.parse(date) < Date.now() : Number(age) <= 0;
}

async function exchange(
  { host, port, secure, prefix = "", localAddress }: ServerAddress,
  request: HttpRequest,
  sent: HttpRequest,
  {
    signal,
    timeoutSeconds,
    maxBodyMb = MAX_OUTPUT_MB,
    keepsEncoding,
    skipsBody,
  }: SendOptions & { signal: AbortSignal },
): Promise<HttpResponse> {
  const { method } = request;
  const send = secure ? (await import("node:https")).request : plainRequest;
  const body = sent.body === undefined ? undefined : Buffer.from(sent.body, sent.encoding);
  const headers = { ...(body && { "content-length": body.length }), ...sent.headers };
  const path = prefix + sent.path;
  return new Promise((resolve) => {
    const head = { status: 0, headers: {} };
    const chunks: Buffer[] = [];
    const finish = (error?: NodeJS.ErrnoException) => {
      const why = signal.aborted ? `within ${timeoutSeconds} s` : `(${error?.code ?? error?.message})`;
      const failure = error && { fault: `did not answer ${method} ${request.path} ${why}`, timedOut: signal.aborted };
      const answer = { request, ...head, body: Buffer.concat(chunks), ...failure };
      resolve(keepsEncoding ? answer : decodedAnswer(answer));
    };
    try {
      const outgoing = send({ host, port, localAddress, method, path, headers, agent: false, signal }, (incoming) => {
        Object.assign(head, { status: incoming.statusCode ?? 0, headers: incoming.headersDistinct });
        let size = 0;
        incoming.on("error", finish).on("end", finish);
        incoming.on("data", (chunk: Buffer) => {
          size += chunk.length;
          chunks.push(chunk);
          if (size <= maxBodyMb * 1e6) return;
          finish(new Error(`it sent over ${maxBodyMb} MB`));
          outgoing.destroy();
        });
        if (!skipsBody?.(incoming.headers)) return;
        finish();
        outgoing.destroy();
      });
      outgoing.on("error", finish).end(body);
    } catch (error) {
      // Node refuses a header or a path with a character that HTTP does not allow.
      finish(error as Error);
    }
  });
}
