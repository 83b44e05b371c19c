// Objects in any S3-compatible store, behind the calls that the app already makes. Requests are signed with Signature
// Version 4: https://docs.aws.amazon.com/AmazonS3/latest/API/sigv4-query-string-auth.html
import { createHash, createHmac } from "node:crypto";
import { Readable, Writable } from "node:stream";

type Strings = Record<string, string>;
export interface ObjectMetadata {
  name?: string;
  size?: string;
  updated?: string;
  etag?: string;
  contentType?: string;
  cacheControl?: string;
  contentDisposition?: string;
  contentEncoding?: string;
  metadata?: Strings;
}
interface SaveOptions {
  contentType?: string;
  metadata?: ObjectMetadata;
  resumable?: boolean;
}
interface Signing {
  bucketName: string;
  objectName: string;
  method: string;
  ttlSec: number;
  contentType?: string;
}

const HEADERS = {
  contentType: "content-type",
  cacheControl: "cache-control",
  contentDisposition: "content-disposition",
  contentEncoding: "content-encoding",
};
/** The old client gave an object with no stated type the one of its name's ending. */
const TYPES: Strings = {
  txt: "text/plain",
  md: "text/markdown",
  csv: "text/csv",
  html: "text/html",
  css: "text/css",
  json: "application/json",
  xml: "application/xml",
  pdf: "application/pdf",
  zip: "application/zip",
  png: "image/png",
  jpg: "image/jpeg",
  jpeg: "image/jpeg",
  gif: "image/gif",
  webp: "image/webp",
  svg: "image/svg+xml",
  avif: "image/avif",
  heic: "image/heic",
  mp3: "audio/mpeg",
  wav: "audio/wav",
  ogg: "audio/ogg",
  m4a: "audio/mp4",
  mp4: "video/mp4",
  webm: "video/webm",
  mov: "video/quicktime",
  docx: "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
};
const CUSTOM = "x-amz-meta-";
/** A header's name has no colon and no capitals. */
const ACL = { key: "custom:aclPolicy", header: `${CUSTOM}acl-policy` };

const region = () => process.env.S3_REGION || "us-east-1";
const encode = (text: string) =>
  encodeURIComponent(text).replace(/[!'()*]/g, (one) => `%${one.charCodeAt(0).toString(16).toUpperCase()}`);

function required(name: string, value: string | undefined): string {
  if (!value) throw new Error(`${name} is not set, so objects cannot be stored or read.`);
  return value;
}

export const storageOrigin = () => new URL(process.env.S3_ENDPOINT || `https://s3.${region()}.amazonaws.com`).origin;
export const bucketName = () => required("S3_BUCKET", process.env.S3_BUCKET);
export const privateObjectDir = () => `/${bucketName()}/${process.env.S3_PRIVATE_DIR || ".private"}`;
export const publicObjectDirs = () =>
  (process.env.S3_PUBLIC_DIRS || "public")
    .split(",")
    .map((folder) => `/${bucketName()}/${folder.trim()}`)
    .join(",");

function objectPath(bucket: string, name: string): string {
  const parts = [bucket, ...name.split("/")];
  // A URL would resolve these, and so reach outside the object's folder.
  if (parts.some((part) => part === "." || part === "..")) throw new Error("An object's name has a . or .. segment.");
  return `/${parts.map(encode).join("/")}`;
}

function signedUrl(method: string, path: string, seconds: number, headers: Strings = {}, search: Strings = {}): string {
  const time = new Date().toISOString().replace(/[-:]|\.\d+/g, "");
  const scope = [time.slice(0, 8), region(), "s3", "aws4_request"];
  const signed: Strings = { ...headers, host: new URL(storageOrigin()).host };
  const names = Object.keys(signed).sort();
  const token = process.env.AWS_SESSION_TOKEN || "";
  const query = Object.entries({
    "X-Amz-Algorithm": "AWS4-HMAC-SHA256",
    "X-Amz-Credential": [required("AWS_ACCESS_KEY_ID", process.env.AWS_ACCESS_KEY_ID), ...scope].join("/"),
    "X-Amz-Date": time,
    "X-Amz-Expires": String(seconds),
    ...(token ? { "X-Amz-Security-Token": token } : {}),
    "X-Amz-SignedHeaders": names.join(";"),
    // A signature needs the names in order: these begin with small letters, and their callers sort them.
    ...search,
  })
    .map(([name, value]) => `${name}=${encode(value)}`)
    .join("&");
  const lines = names.map((name) => `${name}:${signed[name].trim().replace(/\s+/g, " ")}\n`).join("");
  const request = [method, path, query, lines, names.join(";"), "UNSIGNED-PAYLOAD"].join("\n");
  const text = ["AWS4-HMAC-SHA256", time, scope.join("/"), createHash("sha256").update(request).digest("hex")];
  let key = Buffer.from(`AWS4${required("AWS_SECRET_ACCESS_KEY", process.env.AWS_SECRET_ACCESS_KEY)}`);
  for (const part of [...scope, text.join("\n")]) key = Buffer.from(createHmac("sha256", key).update(part).digest());
  return `${storageOrigin()}${path}?${query}&X-Amz-Signature=${key.toString("hex")}`;
}

export async function presign({ bucketName, objectName, method, ttlSec }: Signing): Promise<string> {
  return signedUrl(method, objectPath(bucketName, objectName), ttlSec);
}

/** The names of all objects that begin with the prefix. */
export async function listObjects(prefix: string): Promise<string[]> {
  const names: string[] = [];
  let token = "";
  do {
    const search = { ...(token ? { "continuation-token": token } : {}), "list-type": "2", prefix };
    const answer = await fetch(signedUrl("GET", `/${encode(bucketName())}`, 300, {}, search));
    const xml = await answer.text();
    if (!answer.ok)
      throw Object.assign(new Error(`Listing the objects got ${answer.status}.`), { code: answer.status });
    names.push(...textsIn(xml, "Key"));
    token = textsIn(xml, "NextContinuationToken")[0];
  } while (token);
  return names;
}

function textsIn(xml: string, tag: string): string[] {
  const entities: Strings = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };
  return Array.from(xml.matchAll(new RegExp(`<${tag}>([^<]*)`, "g")), ([, text]) =>
    text.replace(/&#?(\w+);/g, (_, name) => entities[name] ?? String.fromCodePoint(Number(`0${name}`))),
  );
}

function headersOf({ metadata = {}, ...standard }: ObjectMetadata): Strings {
  const headers: Strings = {};
  for (const [key, header] of Object.entries(HEADERS))
    if ((standard as Strings)[key]) headers[header] = (standard as Strings)[key];
  for (const [key, value] of Object.entries(metadata))
    headers[key === ACL.key ? ACL.header : CUSTOM + key.toLowerCase()] = encodeURIComponent(value);
  return headers;
}

function metadataOf(headers: Headers): ObjectMetadata {
  const metadata: Strings = {};
  headers.forEach((value, name) => {
    if (!name.startsWith(CUSTOM)) return;
    metadata[name === ACL.header ? ACL.key : name.slice(CUSTOM.length)] = decodeURIComponent(value);
  });
  const standard = Object.entries({ ...HEADERS, size: "content-length", etag: "etag", updated: "last-modified" });
  return { ...Object.fromEntries(standard.map(([key, name]) => [key, headers.get(name) ?? undefined])), metadata };
}

export class File {
  bucket: { name: string };
  name: string;

  constructor(bucket: { name: string }, name: string) {
    this.bucket = bucket;
    this.name = name;
  }

  async exists(): Promise<[boolean]> {
    try {
      return [(await this.request("HEAD")).ok];
    } catch (error) {
      if ((error as { code?: number }).code === 404) return [false];
      throw error;
    }
  }

  async getMetadata(): Promise<[ObjectMetadata]> {
    return [{ ...metadataOf((await this.request("HEAD")).headers), name: this.name }];
  }

  /** S3 changes metadata only by copying an object onto itself, which drops whatever is not sent again. */
  async setMetadata(changes: ObjectMetadata): Promise<void> {
    const [current] = await this.getMetadata();
    const answer = await this.request("PUT", {
      ...headersOf(current),
      ...headersOf(changes),
      "x-amz-copy-source": objectPath(this.bucket.name, this.name),
      "x-amz-metadata-directive": "REPLACE",
    });
    // A copy can fail after its status was sent.
    if ((await answer.text()).includes("<Error>")) throw new Error(`The metadata of ${this.name} was not saved.`);
  }

  async save(data: Uint8Array | string, { contentType, metadata }: SaveOptions = {}): Promise<void> {
    const [, guessed] = Object.entries(TYPES).find(([ending]) => this.name.toLowerCase().endsWith(`.${ending}`)) ?? [];
    const headers = headersOf({ contentType: contentType ?? guessed ?? "application/octet-stream", ...metadata });
    await this.request("PUT", headers, Buffer.from(data));
  }

  async download(): Promise<[Buffer]> {
    return [Buffer.from(await (await this.request("GET")).arrayBuffer())];
  }

  async delete({ ignoreNotFound = false } = {}): Promise<void> {
    // S3 reports success for an object that is not there.
    if (!ignoreNotFound) await this.request("HEAD");
    await this.request("DELETE");
  }

  createReadStream({ start, end }: { start?: number; end?: number } = {}): Readable {
    const whole = start === undefined && end === undefined;
    const get = () => this.request("GET", whole ? {} : { range: `bytes=${start ?? 0}-${end ?? ""}` });
    async function* chunks() {
      yield* (await get()).body as unknown as Readable;
    }
    return Readable.from(chunks(), { objectMode: false });
  }

  /** S3 needs the length first, so the object is held in memory until the stream ends. */
  createWriteStream(options: SaveOptions = {}): Writable {
    const chunks: Buffer[] = [];
    return new Writable({
      write(chunk, _encoding, done) {
        chunks.push(chunk);
        done();
      },
      final: (done) => this.save(Buffer.concat(chunks), options).then(() => done(), done),
    });
  }

  async request(method: string, headers: Strings = {}, body: Buffer | undefined = undefined): Promise<Response> {
    const url = signedUrl(method, objectPath(this.bucket.name, this.name), 300, headers);
    const answer = await fetch(url, { method, headers, body: body && new Uint8Array(body) });
    if (answer.ok) return answer;
    await answer.body?.cancel();
    throw Object.assign(new Error(`${method} of the object ${this.name} got ${answer.status}.`), {
      code: answer.status,
    });
  }
}

export class Storage {
  bucket(name: string) {
    return { name, file: (objectName: string) => new File({ name }, objectName) };
  }
}
