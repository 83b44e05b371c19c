import { setTimeout as sleep } from "node:timers/promises";
import { sha256 } from "../../../data/digest.ts";
import { distinct } from "../../../data/lists.ts";
import type { HttpResponse } from "../../../parity/http.ts";
import { type HttpRequest, isWrite } from "../../../parity/requests.ts";
import type { StoredObject } from "../../../parity/services/bucket.ts";
import { jsonBody } from "../../../parity/services/call.ts";
import { ASKS_TO_SIGN_IN } from "../../../sources/app/routes/guard.ts";
import { UPLOADED } from "./bodies.ts";
import type { Effects, Instance } from "./instance.ts";
import { keepRanks } from "./ranks.ts";
import { type Answer, carriesError } from "./redirects.ts";
import { LOGIN_TABLE } from "./schema.ts";
import { type Identity, type Login, newVisitor, signIn, signUp, type Visitor } from "./visitors.ts";

export const OBJECT_URL = /https:\/\/(storage\.googleapis\.com|([\w-]+\.)?s3\.rehearsal\.test)\/[^\s"]*/g;
const FAILURE = /^\s*\{[^{]*"(success"\s*:\s*false|error"\s*:\s*")/;
const UNSUCCESSFUL = /^\s*\{\s*"(success"\s*:\s*false|error"\s*:\s*"[^"])/;
/** Nothing, or only a word that all is well. */
const ACKNOWLEDGEMENT = /^\s*(|OK|Created|true|\{(\s*"(success|ok|status|message)"\s*:\s*(true|"[^"]*"),?)*\s*\})\s*$/;
const ACCEPTED = 202;
const QUIET_MS = 500;
const MAX_WAITS = 10;
const COOKIE_FLAGS = ["HttpOnly", "Secure"];
const TO_LOGIN = /log-?in|sign-?in|auth|oidc/i;

/** One request of a rehearsal. */
export interface Step {
  route: string;
  as: Identity;
  request: HttpRequest;
  /** A page of the site is built anew, and signing out leads to another provider, so only the status counts. */
  statusOnly?: boolean;
}

export interface Observation {
  response: Answer;
  effects: Effects;
}

export type Outcome = "succeeded" | "refused" | "rejected" | "failed";

/** Signed-in visitors of a running app. */
export interface Audience {
  visit(step: Step): Promise<Observation>;
  /** Why someone could not sign in, as a clause. */
  faults: Map<Identity, string>;
  /** Of `HttpOnly` and `Secure`, those that a cookie set by signing in has. Undefined when it sets none. */
  cookieFlags: string[] | undefined;
}

export async function gather(instance: Instance, identities: Identity[], login: Login): Promise<Audience> {
  const visitors = new Map<Identity, Visitor>();
  const faults = new Map<Identity, string>();
  const signAllIn = async () => {
    for (const who of identities) {
      const visitor = newVisitor(instance);
      visitors.set(who, visitor);
      const fault = await signIn(instance, visitor, who, login);
      if (fault) faults.set(who, fault);
      if (fault?.includes("answered nothing")) await instance.revive();
    }
    await instance.takeEffects(true);
  };
  await signAllIn();
  const restoreRanks = await keepRanks(instance);
  const cookies = [...visitors.values()].flatMap(({ setCookies }) => setCookies);
  const isSet = (flag: string) => cookies.some((cookie) => new RegExp(`;\\s*${flag}\\s*(;|$)`, "i").test(cookie));
  return {
    faults,
    cookieFlags: cookies.length > 0 ? COOKIE_FLAGS.filter(isSet) : undefined,
    async visit({ as, request }) {
      const visitor = visitors.get(as) ?? newVisitor(instance);
      // What their first sign-in writes is part of this observation.
      if (as === "newcomer" && !visitors.has(as)) {
        visitors.set(as, visitor);
        if (login === "password") await signUp(instance, as);
        await signIn(instance, visitor, as, login);
      }
      if (visitor.expiresAt) await sleep(Math.max(0, visitor.expiresAt - Date.now()));
      const observation = await observe(instance, visitor, request);
      await restoreRanks(observation.effects);
      const { fault, timedOut } = observation.response;
      if (fault && (await instance.revive(timedOut))) await signAllIn();
      return observation;
    },
  };
}

/** Sends a request, and then does as a browser would with a signed address: uploads to it, or follows a redirect to it. */
export async function observe(instance: Instance, visitor: Visitor, request: HttpRequest): Promise<Observation> {
  let response = await visitor.send(request);
  const toStorage = (method: string, url: string, body = "") =>
    instance.mocks.answer({
      method,
      url: new URL(url),
      headers: { "content-type": "text/plain" },
      body: Buffer.from(body),
    });
  const [signed] = response.body.toString().match(OBJECT_URL) ?? [];
  if (request.method === "POST" && signed && /signature=/i.test(signed) && !request.body?.includes(signed))
    await toStorage("PUT", signed, UPLOADED);
  const [download] = response.headers.location?.[0]?.match(OBJECT_URL) ?? [];
  const stored = download && (await toStorage("GET", download));
  if (stored) {
    const headers = { "content-type": [String(stored.headers?.["content-type"])] };
    response = { ...response, status: stored.status, headers, body: Buffer.from(stored.body ?? "") };
  }
  const effects = await instance.takeEffects(isWrite(request) && outcomeOf(response) !== "refused");
  if (response.status === ACCEPTED) await addLaterEffects(instance, effects);
  return { response, effects };
}

/** Work that goes on after the answer would otherwise count against whichever request comes next. */
async function addLaterEffects(instance: Instance, { rows, objects, keys, calls }: Effects): Promise<void> {
  for (let waits = 0; waits < MAX_WAITS; waits++) {
    await sleep(QUIET_MS);
    const later = await instance.takeEffects();
    if (Object.values(later).every((list) => list.length === 0)) return;
    rows.push(...later.rows);
    objects.push(...later.objects);
    keys.push(...later.keys);
    calls.push(...later.calls);
  }
}

export function outcomeOf(response: Answer): Outcome {
  const { status, headers, body } = response;
  if (status === 0 || status >= 500) return "failed";
  const text = body.length < 1000 ? body.toString() : "";
  const asksToSignIn = (status === 400 || FAILURE.test(text)) && ASKS_TO_SIGN_IN.test(text);
  if (
    status === 401 ||
    status === 403 ||
    asksToSignIn ||
    TO_LOGIN.test(status >= 300 ? (headers.location?.[0] ?? "") : "")
  )
    return "refused";
  return status >= 400 || UNSUCCESSFUL.test(text) || (status >= 300 && carriesError(response))
    ? "rejected"
    : "succeeded";
}

export function changesData({ rows, objects, keys }: Effects): boolean {
  return objects.length + keys.length > 0 || rows.some(({ table }) => !LOGIN_TABLE.test(table));
}

/**
 * Whether a handler was seen to do its work. A form's redirect or page says nothing of that, and nor does a bare
 * acknowledgement, unless the app keeps its data where no change can be seen.
 */
export function didWork({ request, statusOnly }: Step, { response, effects }: Observation, seesData = true): boolean {
  if (outcomeOf(response) !== "succeeded") return false;
  if (!/^(POST|PUT|PATCH|DELETE)$/.test(request.method) || statusOnly || changesData(effects)) return true;
  const text = response.body.toString();
  const isPage = response.headers["content-type"]?.[0]?.includes("html") && text.includes("<");
  return response.status < 300 && !isPage && !(seesData && ACKNOWLEDGEMENT.test(text));
}

/** Every value that was observed, by where it was. `columns` are the original's, by table: only those are compared. */
export function factsOf(
  { response, effects }: Observation,
  columns: Map<string, string[]>,
  statusOnly = false,
): Map<string, string> {
  const facts = new Map<string, string>();
  const add = (place: string, value: unknown): void => {
    const inner = typeof value === "object" && value !== null ? Object.entries(value) : [];
    if (inner.length === 0) facts.set(place, JSON.stringify(value));
    for (const [key, item] of inner) add(Array.isArray(value) ? `${place}[${key}]` : `${place}.${key}`, item);
  };
  const outcome = outcomeOf(response);
  add("status", response.status || "no answer");
  if (statusOnly) return facts;
  if (outcome === "succeeded" || outcome === "rejected") {
    add("content type", response.headers["content-type"]?.[0]?.replace(/;.*/, "") ?? null);
    if (response.headers.location) add("location", response.headers.location[0]);
    if (response.flashed?.length) add("flashed", response.flashed);
    add("answer", jsonBody(response) ?? textOf(response));
  }
  const counts = new Map<string, number>();
  for (const { table, action, row } of effects.rows) {
    const [names, kind] = [columns.get(table), `${action} in ${table}`];
    const index = counts.get(kind) ?? 0;
    counts.set(kind, index + 1);
    if (table === "replit_db") add(`key ${row.key}`, action === "delete" ? null : row.value);
    else if (names) add(`${kind}[${index}]`, Object.fromEntries(names.map((name) => [name, row[name] ?? null])));
  }
  for (const [key, value] of effects.keys) add(`key ${key}`, value);
  for (const [index, object] of effects.objects.entries())
    add(`stored object[${index}]`, object ? described(object) : "deleted");
  if (effects.calls.length > 0) add("outbound calls", distinct(effects.calls).sort().join(" "));
  return facts;
}

/** Of a page, the lines that a reader sees. */
function textOf({ headers, body }: HttpResponse): string | string[] {
  const type = headers["content-type"]?.[0] ?? "text";
  if (!/text|xml|javascript/.test(type)) return `${body.length} bytes, ${sha256(body)}`;
  if (!type.includes("html")) return body.toString();
  const visible = body.toString().replace(/<(script|style)\b.*?<\/\1>|<!--.*?-->/gis, "");
  return visible.split(/<[^<>]*>/).flatMap((line) => line.trim() || []);
}

/** Names are left out, since each side draws its own. */
function described({ bytes, contentType, metadata }: StoredObject) {
  const access = metadata["custom:aclPolicy"] ?? decodeURIComponent(metadata["acl-policy"] ?? "");
  return {
    size: bytes.length,
    checksum: sha256(bytes).slice(-12),
    "content type": contentType,
    "access rules": access,
  };
}
