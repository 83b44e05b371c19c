import { distinct } from "../../../data/lists.ts";
import { isObject } from "../../../data/values.ts";
import type { HttpRequest } from "../../../parity/requests.ts";
import { jsonBody } from "../../../parity/services/call.ts";

export const UPLOADED = "The bytes of a file that a rehearsal uploaded.\n";
const PART = /name="([^"]*)"(; filename=)?.*?\r\n\r\n(.*?)\r\n--rehearsal/gs;

export type Body = Record<string, unknown>;

export const formOf = (body: Body) => String(new URLSearchParams(body as Record<string, string>));

export function multipart(body: Body, files: string[]): Partial<HttpRequest> {
  const parts = distinct([...files, ...Object.keys(body)]).map((name) =>
    files.includes(name)
      ? `name="${name}"; filename="sample.txt"\r\nContent-Type: text/plain\r\n\r\n${UPLOADED}`
      : `name="${name}"\r\n\r\n${body[name]}`,
  );
  const text = parts.map((part) => `--rehearsal\r\nContent-Disposition: form-data; ${part}\r\n`).join("");
  return { headers: { "content-type": "multipart/form-data; boundary=rehearsal" }, body: `${text}--rehearsal--\r\n` };
}

/** The fields of a request that was made here. */
export function bodyOf({ headers, body = "" }: HttpRequest): Body | undefined {
  const type = headers["content-type"] ?? "";
  if (type.includes("multipart")) return Object.fromEntries([...body.matchAll(PART)].map((part) => [part[1], part[3]]));
  if (type.includes("urlencoded")) return Object.fromEntries(new URLSearchParams(body));
  const json = jsonBody({ body: Buffer.from(body) });
  return isObject(json) ? json : undefined;
}

/** The request with other fields, in the same encoding. */
export function withBody(request: HttpRequest, fields: Body): HttpRequest {
  const body = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
  const type = request.headers["content-type"] ?? "";
  if (!type.includes("multipart"))
    return { ...request, body: type.includes("urlencoded") ? formOf(body) : JSON.stringify(body) };
  const files = [...(request.body ?? "").matchAll(PART)].flatMap(([, name = "", file]) => (file ? name : []));
  return { ...request, ...multipart(body, files) };
}
