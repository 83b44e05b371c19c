import { entryIn } from "../../../../data/values.ts";
import type { Problem } from "../../../../runner/failure.ts";
import type { CheckContext } from "../../../../runner/workflow.ts";
import { type Charge, ownerKey, PREFERENCES, type Preferences } from "../../artifacts.ts";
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
  const stated = new Map(
    estimate.assumptions.map((assumption) => [
      assumption.address ? `${assumption.key}@${assumption.address}` : assumption.key,
      assumption,
    ]),
  );
  const assumed = (name: string, line: Charge) => {
    const own = `${name}@${ownerKey({ gcp_address: line.gcp_address, addition: line.addition })}`;
    return entryIn(chosen, own) ?? (stated.get(own) ?? stated.get(name))?.value;
  };
  const region = String(answers.target_region?.value);
  const place = PRICED_REGIONS.get(region);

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
    const home = line.rate.startsWith("cloudfront/")
      ? `edge:${place?.edge}`
      : line.item.startsWith("second region")
        ? (place?.pair ?? region)
        : region;
    const own = line.rate_region === home || line.rate_region === "global";
    if (cloud === "aws" && (own === line.approximate || (!own && entryIn(rate.usd, home))))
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
    const quantity =
      Math.min(
        to,
        Object.values(line.factors).reduce((product, factor) => product * factor, 1),
      ) - from;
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

export function totalsAddUp(context: CheckContext): Problem[] {
  const subject = subjectOf(context);
  if (!subject) return [];
  const { file, listed, listedAt } = subject;
  const {
    lines,
    projected_costs: projected,
    current_costs: current,
    cost_comparison: comparison,
    price_book,
  } = subject.estimate;
  const leftOut = new Set(current.not_compared.map(ownerKey));
  const tier = (name: string) => lines.filter((line) => line.tier === name);
  const compared = (name: string) => tier(name).filter((line) => !leftOut.has(ownerKey(line)));
  const totals: [path: string, stated: number | null, of: Charge[]][] = [
    ["projected_costs.aws_monthly_premium", projected.aws_monthly_premium, tier("premium")],
    ["projected_costs.aws_monthly_balanced", projected.aws_monthly_balanced, tier("balanced")],
    ["projected_costs.aws_monthly_optimized", projected.aws_monthly_optimized, tier("optimized")],
    [
      "projected_costs.assumed_size_monthly",
      projected.assumed_size_monthly,
      tier("balanced").filter((line) => line.assumed_size),
    ],
    ["current_costs.gcp_monthly", current.gcp_monthly, current.lines],
    [[...listedAt, "gcp_monthly"].join("."), listed.gcp_monthly, listed.lines],
    ["cost_comparison.aws_monthly_balanced", comparison.aws_monthly_balanced, compared("balanced")],
    ["cost_comparison.aws_monthly_optimized", comparison.aws_monthly_optimized, compared("optimized")],
  ];
  const dates = [...new Set([...lines, ...listed.lines].map(({ price_as_of }) => price_as_of))].sort();
  const misdated =
    price_book.oldest === dates[0] && price_book.newest === dates.at(-1)
      ? []
      : [{ file, path: ["price_book"], message: `The rates date from ${dates[0]} to ${dates.at(-1)}.` }];
  const wrong = totals.flatMap(([path, stated, of]) => {
    const actual = of.reduce((sum, { monthly }) => sum + monthly, 0);
    return Math.abs((stated ?? 0) - actual) <= 0.00501
      ? []
      : [
          {
            file,
            path: path.split("."),
            message: `Its lines add up to ${actual.toFixed(2)}, not ${stated}.`,
          },
        ];
  });
  return [...wrong, ...misdated];
}

function near(one: number, other: number): boolean {
  return Math.abs(one - other) <= Math.abs(other) * 1e-9;
}
