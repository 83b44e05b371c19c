import type { Machine } from "./machine.ts";
import { ABSENT, is, isCalled, list, MAX_ITEMS, nameOf, stringOf, type Value, type Verdict } from "./values.ts";

const SETTING = /^(process\.env\.|os\.(getenv|environ)\b|import\.meta\.env\.)/;
const OFF_IN_PRODUCTION = /SKIP|BYPASS|DISABLE|MOCK|DEMO|LOCAL|TEST|DEBUG|(^|_)(NO|DEV)(_(?!DOMAIN)|$)/i;
const MAX_TEXT = 20_000;

const verdict = (truthy: boolean, why: Verdict["why"]): Verdict =>
  why === "absence" && !truthy ? ABSENT : { is: "verdict", truthy, why };

/** The name of the environment variable that a value is. */
function settingOf(value: Value): string | undefined {
  if (!is("term", value) || !SETTING.test(value.name)) return undefined;
  return isCalled(value) ? (stringOf(value.call.args[0]) ?? "") : value.key;
}

/** Undefined when it cannot be told. During a request an object may be a row that was not found, so it cannot. */
export function truth(machine: Machine, value: Value): boolean | Verdict | undefined {
  if (typeof value !== "object" || value === null) return value === undefined ? undefined : Boolean(value);
  if (is("verdict", value)) return value;
  const setting = settingOf(value);
  if (setting !== undefined) return verdict(!OFF_IN_PRODUCTION.test(setting), "setting");
  return is("closure", value) || (is("struct", value) && !machine.trial) ? true : undefined;
}

export function holds(known: boolean | Verdict | undefined): boolean | undefined {
  return typeof known === "object" ? known.truthy : known;
}

export function not(machine: Machine, value: Value): Value {
  const known = truth(machine, value);
  if (typeof known === "object") return verdict(!known.truthy, known.why);
  return known === undefined ? undefined : !known;
}

export function and(machine: Machine, left: Value, right: () => Value): Value {
  const known = truth(machine, left);
  const isSetting = is("verdict", known) && known.why === "setting";
  if (holds(known) === false && !isSetting) return left;
  const other = right();
  if (holds(known) === false) return known;
  if (holds(known)) return other === true ? known : other;
  return holds(truth(machine, other)) === false || (!machine.trial && !is("verdict", other) && other !== true)
    ? other
    : undefined;
}

export function or(machine: Machine, left: Value, right: () => Value): Value {
  const known = truth(machine, left);
  if (holds(known) && settingOf(left) === undefined) return left;
  const other = right();
  if (settingOf(left) !== undefined) return machine.trial || typeof other === "object" ? left : (other ?? left);
  if (left === ABSENT) return isNoCredential(other) ? ABSENT : other;
  if (known !== undefined) return other;
  if (is("verdict", other)) return other.truthy ? other : undefined;
  return machine.trial ? left : (other ?? left);
}

/** A fallback that gives an anonymous caller nothing either: an empty value, or a token from elsewhere in the request. */
function isNoCredential(value: Value): boolean {
  if (is("struct", value)) return value.props.size === 0;
  if (is("list", value)) return value.items.length === 0;
  const name = isCalled(value) ? `${value.name}${stringOf(value.call.args[0])}` : nameOf(value);
  return /^(flask\.)?request\..*(token|key|secret|session|password)/i.test(name) || (value !== undefined && !value);
}

export function operate(machine: Machine, operator: string, left: Value, right: Value): Value {
  if (operator === "==") return equal(left, right);
  if (operator === "!=") return not(machine, equal(left, right));
  if (operator === "|") return list([left, right]);
  if (operator === "+" && is("list", left))
    return list([...left.items, ...(is("list", right) ? right.items : [])].slice(0, MAX_ITEMS));
  if (typeof left === "number" && typeof right === "number")
    return { "+": left + right, "-": left - right, "*": left * right }[operator];
  if (operator === "%" && typeof left === "string" && typeof right === "string")
    return joinText(left.split("%s").flatMap((part, index) => (index ? [right, part] : [part])));
  return operator === "+" ? joinText([left, right]) : undefined;
}

/** A prefix that comes from a variable with no default is taken to be empty. */
export function joinText(parts: Value[]): string | undefined {
  const texts = parts.map((part) => (/PATH|PREFIX|BASE$/.test(settingOf(part) ?? "") ? "" : part));
  if (!texts.every((part) => typeof part === "string" || typeof part === "number")) return undefined;
  const text = texts.join("");
  return text.length > MAX_TEXT ? undefined : text;
}

export function equal(left: Value, right: Value): Value {
  if (left === ABSENT || right === ABSENT) {
    const other = left === ABSENT ? right : left;
    return other === ABSENT
      ? undefined
      : verdict(other === null || other === false || other === "undefined", "absence");
  }
  for (const [one, other] of [
    [left, right],
    [right, left],
  ]) {
    const setting = settingOf(one);
    if (setting === undefined || other === undefined || (typeof other === "object" && other !== null)) continue;
    if (/(^|_)ENV(IRONMENT)?$/.test(setting)) return verdict(/^prod/.test(String(other)), "setting");
    const meansOn = Boolean(other) && !/^(false|0)$/i.test(String(other));
    return verdict(meansOn !== OFF_IN_PRODUCTION.test(setting), "setting");
  }
  const isPlain = (value: Value) => value === null || (value !== undefined && typeof value !== "object");
  if (is("closure", left) && right === null) return false;
  return isPlain(left) && isPlain(right) ? left === right : undefined;
}

export function contains(whole: Value, part: Value): Value {
  if (part === ABSENT || whole === ABSENT) return ABSENT;
  if (typeof part !== "string") return undefined;
  if (typeof whole === "string") return whole.includes(part);
  if (nameOf(whole) === "rest_framework.permissions.SAFE_METHODS") return /^(GET|HEAD|OPTIONS)$/.test(part);
  const isKnown = is("list", whole) && whole.items.length > 0 && whole.items.every((item) => typeof item === "string");
  return isKnown ? whole.items.includes(part) : undefined;
}
