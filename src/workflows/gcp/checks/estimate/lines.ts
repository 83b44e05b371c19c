import { entryIn } from "../../../../data/values.ts";
import type { Problem } from "../../../../runner/failure.ts";
import type { CheckContext } from "../../../../runner/workflow.ts";
import {
  addressOf,
  type Charge,
  INVENTORY,
  type Inventory,
  ownerKey,
  PREFERENCES,
  type Preferences,
} from "../../artifacts.ts";
import { ASSUMPTIONS } from "../../tables/questions.ts";
import { PRICED_REGIONS } from "../../tables/regions.ts";
import { misstated } from "./assumptions.ts";
import { subjectOf } from "./subject.ts";

/** Each line is its factors times the book's rate, and each assumed factor is the one that was stated and chosen. */
export function linesMatchTheBook(context: CheckContext): Problem[] {
  const chosen = context.choice<Record<string, number>>("usage");
  // Read so that the receipt holds it, and a change of it makes the estimate stale.
  context.choice("prices");
  const subject = subjectOf(context);
  if (!subject) return [];
  const { estimate, file, books, listed, listedAt } = subject;
  const answers = context.read<Preferences>(PREFERENCES).design_constraints;
  const assumed = (name: string, line: Charge) =>
    entryIn(chosen, `${name}@${addressOf(line)}`) ?? subject.assumed(name, addressOf(line));
  const region = String(answers.target_region?.value);
  const sourceRegions = new Map(
    context.readIfThere<Inventory>(INVENTORY)?.resources.map((resource) => [resource.address, resource.region]),
  );

  const faultsOf = (
    cloud: "aws" | "gcp",
    line: Charge,
    isMonthly: boolean,
  ): [key: string, message: string] | undefined => {
    const book = books[cloud];
    const rate = book.rate(line.rate);
    const [list, source = ""] = entryIn(rate?.usd, line.rate_region) ?? [];
    if (!rate || list === undefined) return ["rate", `The price book has no ${line.rate} in ${line.rate_region}.`];
    if (line.price_source !== source || line.price_as_of !== book.source(source)?.as_of || line.unit !== rate.unit)
      return ["price_as_of", "Its source, date or unit is not the book's."];
    const home = cloud === "aws" ? regionOnAws(line, region) : sourceRegions.get(addressOf(line));
    const own = line.rate_region === home || line.rate_region === "global";
    if (home && (own === line.approximate || (!own && entryIn(rate.usd, home))))
      return ["rate_region", `It must have the rate of ${home}, or be marked approximate if the book has none.`];
    const price = list * (1 - (line.discount ? Number(assumed(line.discount, line)) : 0));
    if (!near(line.unit_price, price)) return ["unit_price", `The book gives ${price}.`];
    if (line.list_price !== (line.discount ? list : undefined))
      return ["list_price", line.discount ? `The book gives ${list}.` : "Only a line with a discount has one."];
    const unstated = Object.keys(line.factors).find(
      (name) => isMonthly && ASSUMPTIONS.has(name) && line.factors[name] !== assumed(name, line),
    );
    if (unstated) return ["factors", `Its ${unstated} is not the stated assumption.`];
    const [from = 0, to = Number.POSITIVE_INFINITY] = line.band ?? [];
    const product = Object.values(line.factors).reduce((sofar, factor) => sofar * factor, 1);
    const quantity = Math.min(to, product) - from;
    if (!near(line.quantity, quantity)) return ["quantity", `Its factors give ${quantity}.`];
    return Math.abs(line.monthly - quantity * price) <= 1e-6 + line.monthly * 1e-9
      ? undefined
      : ["monthly", `${line.quantity} times ${line.unit_price} is ${quantity * price}.`];
  };
  const check = (cloud: "aws" | "gcp", lines: Charge[], at: string[], isMonthly = true) =>
    lines.flatMap((line, index): Problem[] => {
      const [key, message] = faultsOf(cloud, line, isMonthly) ?? [];
      return key ? [{ file, path: [...at, index, key], message: `${ownerKey(line)}, ${line.item}: ${message}` }] : [];
    });

  const elsewhere =
    estimate.aws_region === region ? [] : [{ file, path: ["aws_region"], message: `The target region is ${region}.` }];
  return [
    ...elsewhere,
    ...misstated(context, subject),
    ...check("aws", estimate.lines, ["lines"]),
    ...check("gcp", listed.lines, [...listedAt, "lines"]),
    ...check("gcp", estimate.migration_costs?.egress_lines ?? [], ["migration_costs", "egress_lines"], false),
  ];
}

function regionOnAws({ rate, item }: Charge, region: string): string {
  const place = PRICED_REGIONS.get(region);
  if (rate.startsWith("cloudfront/")) return `edge:${place?.edge}`;
  return item.startsWith("second region") ? (place?.pair ?? region) : region;
}

function near(one: number, other: number): boolean {
  return Math.abs(one - other) <= Math.abs(other) * 1e-9;
}
