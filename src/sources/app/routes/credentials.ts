import table from "../../../../design-refs/replit/guards.yaml";
import { argument, type CallTerm, innerFunction, isCall } from "../evaluate/terms.ts";
import { prop, stringOf, strings, type Term, type Value } from "../evaluate/values.ts";

const rules = table as {
  refuses: string[];
  passport_strategies: string[];
  absent: string[];
  stores: { holder: string; key: string }[];
  possible: { holder: string; key: string }[];
  not_credentials: string;
};
const REFUSES = new RegExp(rules.refuses.join("|"));
export const ABSENT_WHEN_ANONYMOUS = new RegExp(rules.absent.join("|"));
const compiled = (rows: typeof rules.stores) =>
  rows.map(({ holder, key }) => [new RegExp(holder), new RegExp(key, "i")] as const);
export const NOT_CREDENTIAL = new RegExp(rules.not_credentials, "i");

export const isCredential = isStoredIn(compiled(rules.stores));
export const mayBeCredential = isStoredIn(compiled(rules.possible));

/** A header that says who the caller is, and proves nothing. */
export function isIdentityHeader(holder: Term | undefined, key = ""): boolean {
  const isHeader =
    /\.(headers(\(\))?|META)$/.test(holder?.name ?? "") || (holder?.name === "request" && key.includes("-"));
  return isHeader && /user(?!.?agent)|email/i.test(key) && !/token|key|secret|password|jwt|sign|session/i.test(key);
}

function isStoredIn(stores: (readonly [RegExp, RegExp])[]) {
  return (holder: Term | undefined, key: string | undefined): boolean => {
    if (!holder || !key || NOT_CREDENTIAL.test(key)) return false;
    return stores.some(([store, credential]) => store.test(holder.name) && credential.test(key));
  };
}

/** `session.get("user", "guest")` gives an anonymous request a user. */
export function defaultValueOf({ call }: CallTerm): Value {
  return (typeof call.args[0] === "string" && stringOf(call.args[1])) || undefined;
}

export function isGuard(callee: Term | undefined): boolean {
  if (!callee) return false;
  if (isPassportGuard(callee)) return !innerFunction(callee);
  const isOptional = (term: Term | undefined) =>
    isCall(term) &&
    (argument(term, "optional") === true ||
      ["credentialsRequired", "authRequired", "sessionRequired"].some(
        (key) => prop(term.call.args[0], key) === false,
      ) ||
      prop(term.call.args[0], "allow_anon") === true ||
      prop(term.call.args[0], "passthrough") === true);
  return REFUSES.test(callee.name) && !isOptional(callee) && !isOptional(callee.of);
}

export function shortName(term: Term | undefined): string {
  const name = term?.name ?? "";
  return (REFUSES.exec(name)?.[0] ?? name).replaceAll("()", "").split(".").at(-1) ?? "";
}

export function isPassportGuard(callee: Term): boolean {
  return (
    isCall(callee) &&
    /passport.*\.authenticate\(\)$/.test(callee.name) &&
    strings(callee.call.args[0]).some((name) => rules.passport_strategies.includes(name))
  );
}
