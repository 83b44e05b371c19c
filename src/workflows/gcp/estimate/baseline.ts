import {
  type Charge,
  type Design,
  type Estimate,
  groupBy,
  type Line,
  ownerKey,
  type Unit,
  type Unpriced,
} from "../artifacts.ts";
import type { Estate } from "../source/estate.ts";
import { gcpBill, sum } from "./charges.ts";
import type { Usage } from "./usage.ts";

/**
 * GCP at list prices, for just those resources that both clouds can price whole, and AWS for the same ones.
 * An addition counts on the AWS side when it serves any of them, since the move cannot be made without it.
 */
export function compare(
  design: Design,
  units: Unit[],
  aws: Pick<Estimate, "lines" | "unpriced">,
  estate: Estate,
  usage: Usage,
): Pick<Estimate, "current_costs" | "cost_comparison"> {
  const charged = new Set(aws.lines.map(ownerKey));
  const incomplete = new Set(aws.unpriced.filter(({ tiers }) => !tiers || tiers.includes("balanced")).map(ownerKey));
  const [home = ""] =
    [...groupBy(estate.resources, ({ region }) => region ?? "")]
      .filter(([region]) => region.includes("-"))
      .sort(([, a], [, b]) => b.length - a.length)[0] ?? [];
  const serves = new Map(design.additions?.map(({ id, serves }) => [id, serves]));
  const compared = new Set<string>();
  const comparedAddresses = new Set<string>();
  const lines: Charge[] = [];
  const not_compared: Unpriced[] = [];

  for (const unit of units) {
    const { owner, source } = unit;
    const key = ownerKey(owner);
    if (!source?.product && !charged.has(key) && !incomplete.has(key)) continue;
    const region = (owner.addition ? undefined : estate.get(owner.gcp_address)?.region) ?? home;
    const gcp = source?.product ? gcpBill(unit, region, usage) : undefined;
    const reason = whyNot(
      unit,
      gcp?.unpriced[0],
      incomplete.has(key),
      serves.get(owner.addition ?? "")?.some((address) => comparedAddresses.has(address)),
    );
    if (reason) not_compared.push({ ...owner, reason });
    else {
      compared.add(key);
      // A cluster's control plane alone does not bring in the NAT and load balancer of its workloads.
      if (charged.has(key)) comparedAddresses.add(owner.gcp_address);
      lines.push(...(gcp?.charges ?? []));
    }
  }
  const side = (tier: Line["tier"]) =>
    sum(aws.lines.filter((line) => line.tier === tier && compared.has(ownerKey(line))));
  return {
    current_costs: { source: "list_prices", gcp_monthly: lines.length > 0 ? sum(lines) : null, lines, not_compared },
    cost_comparison: { aws_monthly_balanced: side("balanced"), aws_monthly_optimized: side("optimized") },
  };
}

function whyNot(
  { owner, source }: Unit,
  gcpGap: Unpriced | undefined,
  awsGap: boolean,
  servesCompared: boolean | undefined,
): string | undefined {
  if (awsGap) return "Its AWS side is not wholly priced.";
  if (gcpGap) return `${gcpGap.service}: ${gcpGap.reason}`;
  if (owner.addition) return servesCompared ? undefined : "Nothing that it serves is compared.";
  return source?.product ? undefined : "The price book has no GCP rates for it.";
}
