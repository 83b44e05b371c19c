import { decimal } from "../evaluate/operators.ts";
import { overLimit } from "../limits.ts";
import { integerOf, itemsOf, numberOf, stringOf } from "../values/read.ts";
import { Failure } from "../values/value.ts";
import type { ContentFunctions } from "./table.ts";

/** Terraform's own limit. */
const RANGE_LIMIT = 1024;

export const NUMBERS: ContentFunctions = {
  abs: (number) => Math.abs(numberOf(number)),
  ceil: (number) => Math.ceil(numberOf(number)),
  floor: (number) => Math.floor(numberOf(number)),
  signum: (number) => Math.sign(numberOf(number)),
  log: (number, base) => Math.log(numberOf(number)) / Math.log(numberOf(base)),
  pow: (number, power) => numberOf(number) ** numberOf(power),
  max: (first, ...more) => more.reduce((best, each) => Math.max(best, numberOf(each)), numberOf(first)),
  min: (first, ...more) => more.reduce((best, each) => Math.min(best, numberOf(each)), numberOf(first)),
  sum: (numbers) => {
    if (itemsOf(numbers).length === 0) throw new Failure("sum() needs at least one number");
    return decimal(itemsOf(numbers).reduce((total, each) => total + numberOf(each), 0));
  },
  parseint: (value, radix) => {
    const [text, base] = [stringOf(value), integerOf(radix)];
    const digits = [...text.replace(/^[+-]/, "")];
    if (digits.some((digit) => Number.isNaN(Number.parseInt(digit, base))))
      throw new Failure("a digit is not in the base");
    return Number.parseInt(text, base);
  },
  range: (first, ...more) => {
    const [start, end, given] = more.length === 0 ? [0, numberOf(first)] : [first, ...more].map(numberOf);
    const span = (end as number) - (start as number);
    const step = given ?? (span < 0 ? -1 : 1);
    if (step === 0 || span / step < 0) throw new Failure("the step of range() does not lead to its end");
    const length = Math.ceil(decimal(span / step));
    if (length > RANGE_LIMIT) throw overLimit("range() would give too many numbers", RANGE_LIMIT);
    return Array.from({ length }, (_, at) => decimal((start as number) + at * step));
  },
};
