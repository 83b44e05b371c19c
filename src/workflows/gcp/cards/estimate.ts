import { table } from "../../../report/table.ts";
import { counted, dollars, plain } from "../../../report/text.ts";
import type { Context } from "../../../runner/workflow.ts";
import {
  AI_ESTIMATE,
  BILLING_ESTIMATE,
  type Charge,
  ESTIMATE,
  type Estimate,
  groupBy,
  ownerKey,
  type Unpriced,
} from "../artifacts.ts";
import { TIERS } from "../tables/meters.ts";
import { THRESHOLDS } from "../tables/thresholds.ts";
import { bullets } from "./bullets.ts";

const DAY_MS = 86_400_000;
const OUTCOMES = {
  go: "Migrate",
  conditional_go: "Migrate, on conditions",
  defer_for_evidence: "Not enough evidence yet",
  stay: "Stay on GCP",
};

export function estimateCard(context: Context): string[] {
  const others = [BILLING_ESTIMATE, AI_ESTIMATE]
    .filter(context.has)
    .map((file) => plain(`${file}: ${context.read<Pick<Estimate, "recommendation">>(file).recommendation.summary}`));
  if (!context.has(ESTIMATE)) return others;
  const estimate = context.read<Estimate>(ESTIMATE);
  const { recommendation, unpriced } = estimate;
  const gaps = [...groupBy(unpriced, describeGap)].map(
    ([gap, [first, ...rest]]) =>
      `${first && ownerKey(first)}${rest.length > 0 ? ` and ${rest.length} more` : ""}: ${gap}`,
  );
  return [
    costTable(estimate),
    basis(estimate).map(plain).join("\n"),
    bullets("Outside the totals:", gaps, 6, ESTIMATE),
    ...others,
    plain(`Recommendation: ${OUTCOMES[recommendation.outcome]} (${recommendation.path}). ${recommendation.summary}`),
    bullets("Before you decide:", recommendation.conditions),
    bullets("Migrate if:", recommendation.migrate_if),
    bullets("Stay if:", recommendation.stay_if),
  ];
}

function costTable({ lines, current_costs, projected_costs, aws_region }: Estimate): string {
  const serviceOf = new Map(lines.map((line) => [ownerKey(line), line.service]));
  const gcp = groupBy(current_costs.lines, (line) => serviceOf.get(ownerKey(line)) ?? `${line.service} (GCP only)`);
  const leftOut = new Set(current_costs.not_compared.map((gap) => serviceOf.get(ownerKey(gap))));
  const aws = groupBy(lines, ({ service }) => service);
  const inTier = (service: string, name: string) => total(aws.get(service)?.filter(({ tier }) => tier === name));
  const rows = [...new Set([...aws.keys(), ...gcp.keys()])]
    .sort((a, b) => inTier(b, "balanced") - inTier(a, "balanced"))
    .map((service) => {
      const today = !leftOut.has(service)
        ? dollars(total(gcp.get(service)))
        : gcp.has(service)
          ? `${dollars(total(gcp.get(service)))} (part)`
          : "unpriced";
      return [service, ...TIERS.map((tier) => dollars(inTier(service, tier))), today];
    });
  const totals = TIERS.map((tier) => dollars(projected_costs[`aws_monthly_${tier}`]));
  const baseline =
    current_costs.gcp_monthly === null
      ? "unpriced"
      : `${dollars(current_costs.gcp_monthly)}${leftOut.size > 0 && [...leftOut].some(Boolean) ? " (part)" : ""}`;
  return table(
    [`USD a month, ${aws_region}`, "Premium", "Balanced", "Optimized", "GCP list"],
    [...rows, ["Total", ...totals, baseline]],
  );
}

function basis({
  lines,
  current_costs,
  projected_costs,
  price_book: { oldest, newest },
  assumptions,
}: Estimate): string[] {
  const balanced = lines.filter(({ tier }) => tier === "balanced");
  const borrowed = (charges: Charge[]) => total(charges.filter(({ approximate }) => approximate));
  const age = (date = "") => Math.floor((Date.now() - Date.parse(date)) / DAY_MS);
  const weight = (key: string) => total(balanced.filter(({ factors }) => key in factors));
  const heaviest = assumptions
    .filter(({ chosen_by, key }) => chosen_by === "default" && weight(key) > 0)
    .sort((a, b) => weight(b.key) - weight(a.key));
  const discounts = assumptions
    .filter(({ key, address }) => key.endsWith("_discount") && !address)
    .map(({ key, value }) => `${key}=${value}`);
  const said = [
    `Balanced is the design, on demand. Premium adds a standby or second copy where there is none.${discounts.length > 0 ? ` Optimized assumes commitments (${discounts.join(", ")}).` : ""}`,
    projected_costs.assumed_size_monthly > 0 &&
      `${dollars(projected_costs.assumed_size_monthly)} of Balanced rests on placeholder sizes.`,
    heaviest.length > 0 &&
      `Usage is assumed (change it with --set), chiefly ${heaviest
        .slice(0, 4)
        .map(({ key, value }) => `${key}=${value}`)
        .join(", ")}.`,
    borrowed(balanced) + borrowed(current_costs.lines) > 0 &&
      `Approximate, from another region's rates: ${dollars(borrowed(balanced))} on AWS and ${dollars(borrowed(current_costs.lines))} on GCP.`,
    oldest !== undefined &&
      `List prices date from ${oldest} to ${newest}; the oldest is ${counted(age(oldest), "day")} old.${age(oldest) > THRESHOLDS.stale_after_days ? " Check the largest lines against today's prices." : ""}`,
  ];
  return said.filter((line) => line !== false);
}

function describeGap({ service, item, tiers, reason }: Unpriced): string {
  return `${service ? `${service}${item ? ` ${item}` : ""}${tiers ? ` (${tiers.join(", ")})` : ""}. ` : ""}${reason}`;
}

function total(charges: Charge[] = []): number {
  return charges.reduce((sum, { monthly }) => sum + monthly, 0);
}
