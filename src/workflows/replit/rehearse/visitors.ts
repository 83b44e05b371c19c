import { keepCookies } from "../../../parity/http.ts";
import { type HttpRequest, requestOf } from "../../../parity/requests.ts";
import type { Claims, TokenTerm } from "../../../parity/services/sign-in.ts";
import { carriedValue } from "../../../parity/web/carried.ts";
import type { ApiRoute, ScanReport } from "../artifacts.ts";
import { ACCOUNT_VARIABLES, formRoutes, hasAccountInVariables, hasOneAccount, SIGN_IN, SIGN_UP } from "../own-login.ts";
import { isLoginRoute } from "../paths.ts";
import { formOf } from "./bodies.ts";
import { formsIn, formTokenIn, submissionOf, withFormToken } from "./forms.ts";
import type { Instance } from "./instance.ts";
import { type Answer, flashesIn } from "./redirects.ts";
import { sampleFor } from "./samples.ts";
import { APP_HOST, PLACEHOLDER_SECRET, type Side } from "./variables.ts";

export type Member = "owner" | "other" | "admin" | "newcomer";
export type Identity = "anonymous" | "wrong" | "expired" | "revoked" | Member;
/** Through OpenID Connect, Replit's headers, the app's own form, or a secret in its variables. */
export type Login = "provider" | "headers" | "password" | "token" | "none";

export const IDENTITY_NAMES: Record<Identity, string> = {
  anonymous: "a signed-out visitor",
  wrong: "a visitor with a wrong credential",
  owner: "the owner",
  other: "another user",
  admin: "an admin",
  newcomer: "a new user",
  expired: "the owner with an expired token",
  revoked: "the owner with an expired token that the provider will not renew",
};
export const STRANGERS: Identity[] = ["anonymous", "wrong"];
export const EXPIRING: Identity[] = ["revoked", "expired"];
/** A slow machine may need longer than the first to finish signing in. */
const SHORT_LIVES = [2, 15];
/** Replit's subject ids are numbers. */
export const USER_IDS: Record<Member, string> = {
  owner: "41000001",
  other: "41000002",
  admin: "41000003",
  newcomer: "49999994",
};
export const SIGN_OUT = /(log|sign)[-_]?out\/?$/i;
/** Flask-Dance registers this route itself, so no scan lists it. */
const FLASK_LOGIN = "/auth/replit_auth";
/** Logins that only their own servers can complete. */
const HOSTED_LOGIN = /clerk|next-?auth|auth-?js|neon|stack|supabase|firebase|auth0/;
const PASSWORD = "Rehearsal-passw0rd!";
const BROWSER = { "user-agent": "Mozilla/5.0 (rehearsal)", referer: `https://${APP_HOST}/` };
/** Django takes any token of this length that the cookie and the header agree on. */
const CSRF_TOKEN = "r".repeat(64);
const MAX_REDIRECTS = 6;
const WRONG_CALLBACK =
  ". Build that address from APP_URL, or trust the X-Forwarded-Proto of the host's proxy, as Flask's ProxyFix and Express's \"trust proxy\" do";

interface Account {
  who: Member;
  username: string;
  password: string;
}

/** A browser, with its cookies. */
export interface Visitor {
  headers: Record<string, string>;
  /** The time by which its token has expired. */
  expiresAt?: number;
  /** The `Set-Cookie` headers that it has had. */
  setCookies: string[];
  send(request: HttpRequest): Promise<Answer>;
}

export const emailOf = (who: string) => `${who}@rehearsal.test`;

export function loginOf({ auth, api_routes }: ScanReport): Login {
  if (HOSTED_LOGIN.test(auth.method)) return "none";
  if (auth.method === "replit-auth") return auth.form === "headers" ? "headers" : "provider";
  if (formRoutes(api_routes, SIGN_IN).length > 0) return "password";
  if (api_routes.some(({ method, path }) => method === "GET" && SIGN_IN.test(path))) return "provider";
  return api_routes.some(({ auth_required }) => auth_required) ? "token" : "none";
}

/** How the original's users sign in to the migrated app. Undefined when that cannot be done here. */
export function successorOf(login: Login, scan: ScanReport): Login | undefined {
  if (HOSTED_LOGIN.test(scan.auth.method)) return undefined;
  if (login !== "provider" && login !== "headers") return login;
  const hasProvider = loginOf(scan) === "provider" || scan.env_vars.some(({ name }) => /ISSUER/.test(name));
  return hasProvider ? "provider" : undefined;
}

/** The routes that signing in and out goes through, which are not sent as the others are. */
export function isPartOfLogin(route: ApiRoute, login: Login): boolean {
  if (SIGN_OUT.test(route.path)) return true;
  if (login === "password") return route.method === "POST" && (SIGN_IN.test(route.path) || SIGN_UP.test(route.path));
  return (
    isLoginRoute(route) && (SIGN_IN.test(route.path) || /(callback|authorized|\[\.\.\.\w+\])(\/|$)/i.test(route.path))
  );
}

export function newVisitor(instance: Instance): Visitor {
  const cookies = new Map<string, string>();
  const headers: Visitor["headers"] = {};
  const setCookies: string[] = [];
  const isDjango = instance.app.scan.stack.framework === "django";
  if (isDjango) cookies.set("csrftoken", `csrftoken=${CSRF_TOKEN}`);
  let formToken = "";
  return {
    headers,
    setCookies,
    async send(request) {
      const cookie = [...cookies.values()].join("; ");
      const csrf = isDjango && { "x-csrftoken": cookies.get("csrftoken")?.replace(/.*=/, "") ?? "" };
      const response = await instance.send({
        ...withFormToken(request, formToken),
        headers: { ...BROWSER, ...(cookie && { cookie }), ...csrf, ...headers, ...request.headers },
      });
      const waiting = flashesIn(cookies.values()).length;
      keepCookies(cookies, response);
      formToken = formTokenIn(response) ?? formToken;
      setCookies.push(...(response.headers["set-cookie"] ?? []));
      return { ...response, flashed: flashesIn(cookies.values()).slice(waiting) };
    },
  };
}

/** Replit has claims of its own for a name, and a new provider knows the same person by another subject. */
export function claimsOf(who: Member, side: Side): Claims {
  const picture = `https://${APP_HOST}/${who}.png`;
  const common = { email: emailOf(who), email_verified: true };
  return side === "old"
    ? {
        ...common,
        sub: USER_IDS[who],
        username: who,
        first_name: who,
        last_name: "Rehearsal",
        profile_image_url: picture,
      }
    : {
        ...common,
        sub: `provider|${who}`,
        preferred_username: who,
        given_name: who,
        family_name: "Rehearsal",
        name: `${who} Rehearsal`,
        picture,
      };
}

/** Gives what went wrong, as a clause, if anything did. */
export async function signIn(
  instance: Instance,
  visitor: Visitor,
  who: Identity,
  login: Login,
): Promise<string | undefined> {
  if (who === "anonymous") return undefined;
  if (who === "wrong") return void (await pretend(instance, visitor, login));
  if (who === "expired" || who === "revoked") return signInBriefly(instance, visitor, who === "expired");
  if (login === "provider") return throughProvider(instance, visitor, claimsOf(who, instance.app.side));
  if (login === "password") return withPassword(instance, visitor, accountsOf(instance.app.scan, who));
  Object.assign(visitor.headers, login === "headers" ? replitHeaders(who) : tokenHeaders(PLACEHOLDER_SECRET, who));
  return undefined;
}

async function signInBriefly(instance: Instance, visitor: Visitor, renews: boolean): Promise<string | undefined> {
  let fault: string | undefined;
  for (const seconds of SHORT_LIVES) {
    fault = await throughProvider(instance, visitor, claimsOf("owner", instance.app.side), { seconds, renews });
    // An app counts in whole seconds, and takes a token in its last one.
    visitor.expiresAt = Date.now() + (seconds + 1) * 1000;
    if (!fault) break;
  }
  return fault;
}

export async function signUp(instance: Instance, who: Member): Promise<void> {
  const [route] = formRoutes(instance.app.scan.api_routes, SIGN_UP);
  if (route) await throughForm(instance, newVisitor(instance), route, { who, username: who, password: PASSWORD });
}

/** Opens the login page and follows its redirects. With no claims, the visitor turns back at the provider. */
export async function throughProvider(
  instance: Instance,
  visitor: Visitor,
  claims?: Claims,
  term?: TokenTerm,
): Promise<string | undefined> {
  const { api_routes, stack } = instance.app.scan;
  const gets = api_routes.filter(({ method }) => method === "GET" || method === "ALL");
  const starts = gets.filter(({ path }) => SIGN_IN.test(path)).map(({ path }) => path);
  if (stack.framework === "flask")
    starts.push(
      FLASK_LOGIN,
      ...gets
        .filter(({ auth_required }) => auth_required)
        .slice(0, 1)
        .map(({ path }) => path),
    );
  let fault = "the app has no login route";
  for (const start of starts) {
    let [path, isBack] = [start, false];
    for (let hop = 0; hop < MAX_REDIRECTS; hop++) {
      const { status, headers } = await visitor.send(requestOf(path));
      const location = new URL(headers.location?.[0] ?? "", `https://${APP_HOST}`);
      fault = `GET ${path.replace(/\?.*/, "")} answered ${status || "nothing"}`;
      if (isBack) return status === 0 || status >= 400 ? fault : undefined;
      fault += ", where a redirect to the sign-in provider was expected";
      const back = instance.provider.authorize(location.href, claims ?? { sub: "" }, term);
      if (typeof back === "string") return `${back}${WRONG_CALLBACK}`;
      if (back && !claims) return undefined;
      if (!headers.location || (!back && location.host !== APP_HOST)) break;
      const next = back ?? location;
      [path, isBack] = [next.pathname + next.search, back !== undefined];
      if (path === "/") break;
    }
  }
  return fault;
}

async function pretend(instance: Instance, visitor: Visitor, login: Login): Promise<void> {
  const [account] = accountsOf(instance.app.scan, "owner") as [Account];
  if (login === "password") await withPassword(instance, visitor, [{ ...account, password: "Wrong-passw0rd!" }]);
  else if (login === "provider") await throughProvider(instance, visitor);
  // Replit's proxy removes its headers from a visitor's request. No other host does.
  const forged = instance.app.side === "new" && replitHeaders("owner");
  Object.assign(visitor.headers, { ...tokenHeaders("wrong", "owner"), ...forged, ...visitor.headers });
}

/** The account in the app's variables goes to an admin, and to everyone if nobody can sign up. */
function accountsOf(scan: ScanReport, who: Member): Account[] {
  const own = { who, username: who, password: PASSWORD };
  if (!hasOneAccount(scan) && !(who === "admin" && hasAccountInVariables(scan))) return [own];
  const isNamed = scan.env_vars.some(({ name }) => ACCOUNT_VARIABLES.name.test(name));
  const names = [...(isNamed ? [emailOf("admin")] : []), "admin"];
  return [...names.map((username): Account => ({ who: "admin", username, password: PLACEHOLDER_SECRET })), own];
}

/** An admin may have a form of their own, so each is tried. */
async function withPassword(instance: Instance, visitor: Visitor, accounts: Account[]): Promise<string | undefined> {
  let first: string | undefined;
  for (const account of accounts)
    for (const route of formRoutes(instance.app.scan.api_routes, SIGN_IN)) {
      const fault = await throughForm(instance, visitor, route, account);
      if (!fault) return undefined;
      first ??= fault;
    }
  return first ?? "the app has no route that takes a password";
}

async function throughForm(
  { app }: Instance,
  visitor: Visitor,
  route: ApiRoute,
  { who, username, password }: Account,
): Promise<string | undefined> {
  const known = (field: string) =>
    /pass/i.test(field)
      ? password
      : /mail/i.test(field)
        ? emailOf(who)
        : /user_?name|login|^user$/i.test(field)
          ? username
          : undefined;
  const scanned = (route.body ?? []).filter(
    ({ name, required }) => known(name) || (required !== false && !/role|admin/i.test(name)),
  );
  const fields = scanned.some(({ name }) => known(name))
    ? scanned
    : ["username", "email", "password"].map((name) => ({ name, type: "string" as const }));
  const body = Object.fromEntries(
    fields.map((field) => [field.name, known(field.name) ?? sampleFor(field, Number(USER_IDS[who]) % 10)]),
  );
  const { path } = route;
  const hasPage = app.scan.api_routes.some((one) => one.path === path && one.method !== "POST");
  const served = (hasPage ? formsIn(await visitor.send(requestOf(path))) : []).filter((form) => form.path === path);
  const submissions = served.map((form) => {
    const typed = Object.fromEntries([...form.controls.keys()].map((name) => [name, known(name) ?? body[name]]));
    return submissionOf(form, path, typed, Number(USER_IDS[who]) % 10);
  });
  const guesses = [body, formOf(body)].map((encoded) => requestOf({ method: "POST", path, body: encoded }));
  let status = 0;
  for (const request of [...submissions, ...guesses]) {
    const response = await visitor.send(request);
    status = response.status;
    if (response.timedOut) break;
    if (status === 0 || status >= 400 || (status === 200 && response.headers["content-type"]?.[0]?.includes("html")))
      continue;
    const token = carriedValue("token", [response]);
    if (token) visitor.headers.authorization = `Bearer ${token}`;
    return undefined;
  }
  return `POST ${route.path} answered ${status || "nothing"}`;
}

const replitHeaders = (who: Member) => ({ "x-replit-user-id": USER_IDS[who], "x-replit-user-name": who });

/** Apps take a shared secret with or without a scheme, so each way is tried by one identity. */
function tokenHeaders(token: string, who: Member): Record<string, string> {
  const named = ["x-api-key", "x-admin-key", "x-admin-token", "x-admin-password"].map((name) => [name, token]);
  return { ...Object.fromEntries(named), authorization: who === "admin" ? token : `Bearer ${token}` };
}
