import type { Problem } from "../../../../runner/failure.ts";
import type { CheckContext } from "../../../../runner/workflow.ts";
import {
  BILLING,
  BILLING_DESIGN,
  BILLING_ESTIMATE,
  type BillingDesign,
  type BillingProfile,
  DESIGN,
  type Design,
  ESTIMATE,
  type Estimate,
  type Unit,
  unitsOf,
} from "../../artifacts.ts";
import { unitsOfBill } from "../../billing/parts.ts";
import { type Books, booksOf } from "../../prices/record.ts";
import { AWS_METERS, BILLING_METERS, type MeterTable } from "../../tables/meters.ts";

/** The estimate under check, which is from Terraform or from a bill, with the rates that it says it used. */
export interface Subject {
  file: string;
  designFile: string;
  estimate: Estimate;
  units: Unit[];
  meters: MeterTable;
  books: Books;
  /** The first release read nothing from a bill, and did not price the move. */
  isFirstRelease: boolean;
  profile: BillingProfile | undefined;
  /** The GCP side at list prices, and where that lies in the file. */
  listed: Pick<Estimate["current_costs"], "gcp_monthly" | "lines" | "not_compared">;
  listedAt: string[];
  /** The assumption that holds for an address: its own, or else the one for all. */
  assumed(key: string, address?: string): number | undefined;
  fault(path: string | (string | number)[], message: string): Problem;
}

const subjects = new WeakMap<Estimate, Subject>();

export function subjectOf(context: CheckContext): Subject | undefined {
  const file = [ESTIMATE, BILLING_ESTIMATE].find(context.has);
  const estimate = file === undefined ? undefined : context.read<Estimate>(file);
  if (file === undefined || !estimate?.lines) return undefined;
  const subject = subjects.get(estimate) ?? describe(context, file, estimate);
  subjects.set(estimate, subject);
  return subject;
}

function describe(context: CheckContext, file: string, estimate: Estimate): Subject {
  const fromBill = file === BILLING_ESTIMATE;
  const { price_book, current_costs } = estimate;
  const stated = new Map(
    estimate.assumptions.map(({ key, address, value }) => [address ? `${key}@${address}` : key, value]),
  );
  const isFirstRelease = price_book.edition === undefined;
  return {
    file,
    designFile: fromBill ? BILLING_DESIGN : DESIGN,
    estimate,
    units: fromBill ? unitsOfBill(context.read<BillingDesign>(BILLING_DESIGN)) : unitsOf(context.read<Design>(DESIGN)),
    meters: fromBill ? BILLING_METERS : AWS_METERS,
    books: booksOf(price_book),
    isFirstRelease,
    profile: isFirstRelease ? undefined : context.readIfThere<BillingProfile>(BILLING),
    listed: fromBill
      ? { gcp_monthly: null, lines: [], not_compared: [] }
      : (current_costs.list_prices ?? current_costs),
    listedAt: current_costs.list_prices ? ["current_costs", "list_prices"] : ["current_costs"],
    assumed: (key, address) => stated.get(`${key}@${address}`) ?? stated.get(key),
    fault: (path, message) => ({ file, path: typeof path === "string" ? path.split(".") : path, message }),
  };
}

/** Each rounding to the cent may add half a cent. */
export function isToTheCent(stated: number | null | undefined, actual: number, roundings = 1): boolean {
  return Math.abs((stated ?? 0) - actual) <= 0.00501 * roundings;
}
