import type { Of } from "../syntax/ast.ts";
import { equal } from "../values/compare.ts";
import { convert } from "../values/convert.ts";
import { deepMarks, derive, unlessPending } from "../values/deep.ts";
import { onlyReferences } from "../values/marks.ts";
import { booleanOf, numberOf } from "../values/read.ts";
import { Failure, marked, primitive, type Unknown, type Value } from "../values/value.ts";
import { attempt, evaluate } from "./expression.ts";
import type { Scope } from "./scope.ts";

type Operator = (left: Value, right: Value) => number | boolean;

const numeric =
  (apply: (left: number, right: number) => number | boolean): Operator =>
  (left, right) =>
    apply(numberOf(left), numberOf(right));

const OPERATORS: Record<string, Operator> = {
  "+": numeric((a, b) => decimal(a + b)),
  "-": numeric((a, b) => decimal(a - b)),
  "*": numeric((a, b) => decimal(a * b)),
  "/": numeric((a, b) => (Number.isInteger(decimal(a / b)) ? decimal(a / b) : a / b)),
  "%": numeric((a, b) => (b === 0 ? a : decimal(a % b))),
  "<": numeric((a, b) => a < b),
  "<=": numeric((a, b) => a <= b),
  ">": numeric((a, b) => a > b),
  ">=": numeric((a, b) => a >= b),
  "==": equal,
  "!=": (left, right) => !equal(left, right),
};

export function evaluateBinary(expression: Of<"binary">, scope: Scope): Value {
  const apply = OPERATORS[expression.operator];
  if (!apply) return evaluateLogical(expression, scope);
  const operands = [evaluate(expression.left, scope), evaluate(expression.right, scope)] as [Value, Value];
  return operate(operands, () => apply(...operands));
}

export function evaluateUnary({ operator, operand }: Of<"unary">, scope: Scope): Value {
  const value = evaluate(operand, scope);
  return operate([value], () => (operator === "!" ? !booleanOf(value) : -numberOf(value)));
}

export function evaluateConditional({ test, yes, no }: Of<"conditional">, scope: Scope): Value {
  const condition = evaluate(test, scope);
  if (condition.kind === "unknown") return either(condition, attempt(yes, scope), attempt(no, scope));
  const [taken, other] = booleanOf(condition) ? [yes, no] : [no, yes];
  const value = marked(evaluate(taken, scope), onlyReferences(condition.marks));
  const otherIsText = other.kind === "template" || (other.kind === "literal" && typeof other.value === "string");
  return otherIsText && value.kind === "primitive" ? convert(value, { kind: "string" }) : value;
}

/** Terraform's numbers have 512 bits, so 0.1 + 0.2 is 0.3. Rounding off a double's last digits gives the same. */
export function decimal(number: number): number {
  return Number.isInteger(number) ? number : Number(number.toPrecision(15));
}

/** A bool tells nothing of a secret that it was computed from. */
function operate(operands: Value[], compute: () => number | boolean): Value {
  return unlessPending(operands, () => {
    const result = compute();
    if (typeof result === "number") return primitive(result, deepMarks(operands));
    return primitive(result, onlyReferences(deepMarks(operands.filter((operand) => operand.kind === "primitive"))));
  });
}

/** One operand can settle the result, even if the other is unknown or fails. */
function evaluateLogical({ operator, left, right }: Of<"binary">, scope: Scope): Value {
  const settling = operator === "||";
  const operands: Value[] = [];
  let failure: Failure | undefined;
  for (const side of [left, right]) {
    const value = attempt(side, scope);
    if (value instanceof Failure) failure ??= value;
    else if (value.kind !== "unknown" && booleanOf(value) === settling) return operate([value], () => settling);
    else operands.push(value);
  }
  if (failure && !operands.some((operand) => operand.kind === "unknown")) throw failure;
  return operate(operands, () => operands.map(booleanOf)[0] as boolean);
}

function either(condition: Unknown, ...branches: (Value | Failure)[]): Value {
  const values = branches.filter((branch): branch is Value => !(branch instanceof Failure));
  const [first, second] = values;
  if (first?.kind === "primitive" && second?.kind === "primitive" && first.value === second.value)
    return marked(first, second.marks);
  const test = { ...condition, marks: onlyReferences(condition.marks) };
  return derive([test, ...values.filter((value) => value.kind === "unknown")], values);
}
