import type { Interpreter } from "./interpreter.ts";
import { isCall, termName } from "./terms.ts";
import { ABSENT, type AssumedBoolean, is, list, MAX_ITEMS, stringOf, type Value } from "./values.ts";

const ENV_VARIABLE = /^(process\.env\.|os\.(getenv|environ)\b|import\.meta\.env\.)/;
const OFF_IN_PRODUCTION = /SKIP|BYPASS|DISABLE|MOCK|DEMO|LOCAL|TEST|DEBUG|(^|_)(NO|DEV)(_(?!DOMAIN)|$)/i;
const MAX_TEXT = 20_000;

const assumed = (truthy: boolean, why: AssumedBoolean["why"]): AssumedBoolean =>
  why === "absence" && !truthy ? ABSENT : { is: "assumed", truthy, why };

/** The name of the environment variable that a value is. */
function envNameOf(value: Value): string | undefined {
  if (!is("term", value) || !ENV_VARIABLE.test(value.name)) return undefined;
  return isCall(value) ? (stringOf(value.call.args[0]) ?? "") : value.key;
}

/** Undefined when unknown. During a request an object's is unknown, as it may be a row that was not found. */
export function truthiness(vm: Interpreter, value: Value): boolean | AssumedBoolean | undefined {
  if (typeof value !== "object" || value === null) return value === undefined ? undefined : Boolean(value);
  if (is("assumed", value)) return value;
  const setting = envNameOf(value);
  if (setting !== undefined) return assumed(!OFF_IN_PRODUCTION.test(setting), "setting");
  return is("closure", value) || (is("struct", value) && !vm.trace) ? true : undefined;
}

export function toBoolean(known: boolean | AssumedBoolean | undefined): boolean | undefined {
  return typeof known === "object" ? known.truthy : known;
}

export function not(vm: Interpreter, value: Value): Value {
  const known = truthiness(vm, value);
  if (typeof known === "object") return assumed(!known.truthy, known.why);
  return known === undefined ? undefined : !known;
}

export function and(vm: Interpreter, left: Value, right: () => Value): Value {
  const known = truthiness(vm, left);
  const isSetting = is("assumed", known) && known.why === "setting";
  if (toBoolean(known) === false && !isSetting) return left;
  const other = right();
  if (toBoolean(known) === false) return known;
  if (toBoolean(known)) return other === true ? known : other;
  return toBoolean(truthiness(vm, other)) === false || (!vm.trace && !is("assumed", other) && other !== true)
    ? other
    : undefined;
}

export function or(vm: Interpreter, left: Value, right: () => Value): Value {
  const known = truthiness(vm, left);
  if (toBoolean(known) && envNameOf(left) === undefined) return left;
  const other = right();
  if (envNameOf(left) !== undefined) return vm.trace || typeof other === "object" ? left : (other ?? left);
  if (left === ABSENT) return isNoCredential(other) ? ABSENT : other;
  if (known !== undefined) return other;
  if (is("assumed", other)) return other.truthy ? other : undefined;
  return vm.trace ? left : (other ?? left);
}

/** A fallback that gives an anonymous caller nothing either: an empty value, or a token from elsewhere in the request. */
function isNoCredential(value: Value): boolean {
  if (is("struct", value)) return value.props.size === 0;
  if (is("list", value)) return value.items.length === 0;
  const name = isCall(value) ? `${value.name}${stringOf(value.call.args[0])}` : termName(value);
  return /^(flask\.)?request\..*(token|key|secret|session|password)/i.test(name) || (value !== undefined && !value);
}

export function operate(vm: Interpreter, operator: string, left: Value, right: Value): Value {
  if (operator === "==") return areEqual(left, right);
  if (operator === "!=") return not(vm, areEqual(left, right));
  if (operator === "|") return list([left, right]);
  if (operator === "+" && is("list", left))
    return list([...left.items, ...(is("list", right) ? right.items : [])].slice(0, MAX_ITEMS));
  if (typeof left === "number" && typeof right === "number")
    return { "+": left + right, "-": left - right, "*": left * right }[operator];
  if (operator === "%" && typeof left === "string" && typeof right === "string")
    return concatenate(left.split("%s").flatMap((part, index) => (index ? [right, part] : [part])));
  return operator === "+" ? concatenate([left, right]) : undefined;
}

/** A prefix that comes from a variable with no default is taken to be empty. */
export function concatenate(parts: Value[]): string | undefined {
  const texts = parts.map((part) => (/PATH|PREFIX|BASE$/.test(envNameOf(part) ?? "") ? "" : part));
  if (!texts.every((part) => typeof part === "string" || typeof part === "number")) return undefined;
  const text = texts.join("");
  return text.length > MAX_TEXT ? undefined : text;
}

function areEqual(left: Value, right: Value): Value {
  if (left === ABSENT || right === ABSENT) {
    const other = left === ABSENT ? right : left;
    return other === ABSENT
      ? undefined
      : assumed(other === null || other === false || other === "undefined", "absence");
  }
  for (const [one, other] of [
    [left, right],
    [right, left],
  ]) {
    const setting = envNameOf(one);
    if (setting === undefined || other === undefined || (typeof other === "object" && other !== null)) continue;
    if (/(^|_)ENV(IRONMENT)?$/.test(setting)) return assumed(/^prod/.test(String(other)), "setting");
    const meansOn = Boolean(other) && !/^(false|0)$/i.test(String(other));
    return assumed(meansOn !== OFF_IN_PRODUCTION.test(setting), "setting");
  }
  const isPlain = (value: Value) => value === null || (value !== undefined && typeof value !== "object");
  if (is("closure", left) && right === null) return false;
  return isPlain(left) && isPlain(right) ? left === right : undefined;
}

export function contains(whole: Value, part: Value): Value {
  if (part === ABSENT || whole === ABSENT) return ABSENT;
  if (typeof part !== "string") return undefined;
  if (typeof whole === "string") return whole.includes(part);
  if (termName(whole) === "rest_framework.permissions.SAFE_METHODS") return /^(GET|HEAD|OPTIONS)$/.test(part);
  const isKnown = is("list", whole) && whole.items.length > 0 && whole.items.every((item) => typeof item === "string");
  return isKnown ? whole.items.includes(part) : undefined;
}
