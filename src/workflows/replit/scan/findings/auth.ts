import { type AstNode, accessPath } from "../../../../code/ast.ts";
import { distinct, distinctBy, remember } from "../../../../data/lists.ts";
import type { FileLine } from "../../../../project/location.ts";
import { type AuthSignal, SIGNALS } from "../../../../sources/app/catalogue.ts";
import type { LockIn, ScanReport } from "../../../../sources/app/report.ts";
import { formRoutes, hasOneAccount, SIGN_IN, USER_TABLE } from "../../own-login.ts";
import type { ScanContext } from "./context.ts";
import { packagePattern, packagesOf } from "./packages.ts";
import { visitNodes } from "./texts.ts";

type Evidence = ScanReport["auth"]["evidence"][number];
type AuthMatch = { what: string } & FileLine;

const OPEN_ID = /oidc|REPL_ID|ISSUER/;
const CALL_HINT = /\.auth\b|verify|jwt|bcrypt|scrypt|password|authenticate/i;
const BROWSER_FILE = /\.([jt]sx|html?|ejs|vue|svelte)$|(^|\/)(client|frontend|public|static)\//;
const OWN_PASSWORDS = /^(passport-local|session-password)$/;
/** These take passwords themselves, so a password check beside one is part of it. */
const TAKES_PASSWORDS = /^(passport-local|session-password|jwt|custom|next-auth|better-auth)$/;
const USER_LOOKUP = /\b(get|find|fetch|load)_?\w{0,10}user|\busers?\.(query|objects|find\w*)\b|from[\s("]+\w*users?\b/i;
const CALLBACK = /callback|authorized/i;
const SERVER_WEIGHT = 3;

/** A signal weighs three times as much in the running server as in the browser's code, and nothing in code that is never reached. */
export function readAuth(context: ScanContext, lockIns: LockIn[]): ScanReport["auth"] {
  const { project, used, routes } = context;
  const weightAt = (file: string) => (used.has(file) ? SERVER_WEIGHT : BROWSER_FILE.test(file) ? 1 : 0);
  const replit = lockIns.filter(({ kind }) => kind === "replit-auth");
  const unused = new Map<string, boolean>();
  const isUnused = (file: string) =>
    remember(unused, file, () => isNeverSetUp(context, file) || usesOtherProvider(context, file));
  const weigh = ({ method, weight }: AuthSignal, { what, file }: AuthMatch) => {
    // A module that is imported and never set up is not the app's login, and nor is one that was changed to another provider.
    if (method === "replit-auth" && OPEN_ID.test(what) && isUnused(file)) return 0;
    return (method === "jwt" && context.guardsReadSession ? 1 : weight) * weightAt(file);
  };
  const evidence = SIGNALS.auth.flatMap((signal) => {
    const locations =
      signal.method === "replit-auth"
        ? replit.map(({ subject, file, line }) => ({ what: subject, file, line }))
        : [...matchesOf(context, signal), ...(signal.method === "session-password" ? comparedPasswords(context) : [])];
    const weighed = locations.map(
      (location): Evidence => ({ method: signal.method, weight: weigh(signal, location), ...location }),
    );
    weighed.sort((a, b) => b.weight - a.weight);
    return distinctBy(weighed, ({ file }) => file).slice(0, 5);
  });
  evidence.sort((a, b) => b.weight - a.weight);
  const guarded = routes.find(({ auth_required }) => auth_required);
  const store = packagesOf(project, "session_stores", used).find(({ file }) => used.has(file))?.name;
  const isSession = store !== undefined || guarded?.framework === "flask" || guarded?.framework === "django";
  const best = evidence[0]?.weight ? evidence[0].method : undefined;
  const method = best ?? (guarded ? (isSession ? "session-password" : "custom") : "none");
  if (!best && guarded)
    evidence.unshift({ method, weight: 1, what: guarded.guard ?? "a guard", file: guarded.file, line: guarded.line });
  const form = replit.some(({ subject }) => OPEN_ID.test(subject)) ? "oidc" : "headers";
  const others = otherMethods(context, method, evidence);
  return {
    method,
    ...(others.length > 0 && { other_methods: others }),
    ...(method === "replit-auth" && { form }),
    session_store:
      store ??
      (method !== "none" && method !== "jwt" && project.imports.first(/^flask(_login|\.session)$/) ? "cookie" : null),
    user_table: userTable(context, method),
    evidence,
  };
}

/** A second way in needs its own route. The libraries that serve the first, such as its OpenID client, are none. */
function otherMethods({ routes, used }: ScanContext, first: string, evidence: Evidence[]): string[] {
  const inServer = evidence.filter(({ method, weight, file }) => method !== first && weight > 0 && used.has(file));
  const posts = routes.some(({ method, path }) => method === "POST" && /(log|sign)[-_]?in\b/i.test(path));
  const password = posts && !TAKES_PASSWORDS.test(first) && inServer.find(({ method }) => OWN_PASSWORDS.test(method));
  const callsBack = routes.some(({ path }) => CALLBACK.test(path));
  const providers = inServer.filter(({ method, what }) =>
    method === "oauth"
      ? callsBack && (TAKES_PASSWORDS.test(first) || what.includes("passport-"))
      : method === "magic-link",
  );
  return distinct([...(password ? [password] : []), ...providers].map(({ method }) => method));
}

/** Replit's template has a table of users whether or not anyone signs in through it. */
function userTable({ database, routes, reads, project }: ScanContext, method: string): string | null {
  const looksUp = formRoutes(routes, SIGN_IN).some(({ file }) =>
    USER_LOOKUP.test(project.files.sources.get(file)?.text ?? ""),
  );
  const isUnused =
    method === "none" || (!looksUp && hasOneAccount({ auth: { method }, api_routes: routes, env_vars: reads }));
  return isUnused ? null : (database.tables.find(({ name }) => USER_TABLE.test(name))?.name ?? null);
}

/** A login that keeps passwords in the clear calls no library. */
function comparedPasswords({ server, routes }: ScanContext): AuthMatch[] {
  const found: AuthMatch[] = [];
  const isPassword = (node: AstNode) =>
    /(^|[._])password$/i.test(accessPath(node)) && !/confirm|new/i.test(accessPath(node));
  visitNodes(routes.some(({ auth_required }) => auth_required) ? server : [], /password\s?[!=]=/i, (node, source) => {
    if (node.kind === "binary" && /^[!=]=$/.test(node.operator) && isPassword(node.right) && isPassword(node.left))
      found.push({
        what: "compares a password",
        ...source.locationAt("at" in node.left ? node.left.at : node.left.start),
      });
  });
  return found;
}

function isNeverSetUp({ vm, routes }: ScanContext, file: string): boolean {
  const registers = [...vm.closures.values()].some(
    ({ source, node }) => source.path === file && /^setup\w*Auth$|^make_replit/.test(node.name),
  );
  return registers && !routes.some((route) => route.file === file);
}

/** Replit's module, with another provider's strategy in place of its own. */
function usesOtherProvider({ project: { imports }, routes }: ScanContext, file: string): boolean {
  const holds = (pattern: RegExp) => [...imports.of(pattern)].some((one) => one.file === file);
  // Passwords need no callback, so beside one they are a second login.
  const callsBack = routes.some((route) => route.file === file && CALLBACK.test(route.path));
  return (
    holds(callsBack ? /^passport-(?!openid|local)/ : /^passport-(?!openid)/) &&
    !holds(/^(openid-client\/passport|passport-openid)/)
  );
}

function matchesOf({ project, routes }: ScanContext, { packages, code, needs = "", route }: AuthSignal): AuthMatch[] {
  const imported = packages ? [...project.imports.of(packagePattern(packages))] : [];
  const found = imported.map(({ specifier, file, line }) => ({ what: `imports ${specifier}`, file, line }));
  const call = code && new RegExp(code);
  const sources = [...project.files.sources.values()].filter(
    ({ text, path }) => text.includes(needs) && (!BROWSER_FILE.test(path) || /\.auth\.sign/.test(text)),
  );
  const unverified = new Set(sources.filter(({ text, python }) => !python || text.includes("verify_signature")));
  visitNodes(call ? sources : [], CALL_HINT, (node, source) => {
    const match = node.kind === "call" && call ? call.exec(accessPath(node, 4)) : null;
    // An ID token that is only unpacked belongs to an OpenID login.
    if (match && node.kind === "call" && !(match[0].includes("decode") && unverified.has(source)))
      found.push({ what: `calls ${match[0].replace(/^\.|\(\)$/g, "")}`, ...source.locationAt(node.at) });
  });
  const routed = route ? routes.filter(({ path }) => new RegExp(route, "i").test(path)) : [];
  return [...found, ...routed.map(({ path, file, line }) => ({ what: `serves ${path}`, file, line }))];
}
