import type { Problem } from "../../../runner/failure.ts";
import type { CheckContext } from "../../../runner/workflow.ts";
import {
  AI_DESIGN,
  AI_ESTIMATE,
  type AiDesign,
  BILLING_DESIGN,
  BILLING_ESTIMATE,
  type BillingDesign,
  DESIGN,
  type Design,
  ESTIMATE,
  type Estimate,
  entriesOf,
  groupBy,
  ownerKey,
  type Unit,
  unitsOf,
} from "../artifacts.ts";
import { TIERS } from "../tables/meters.ts";
import { audit, dueFor } from "./dues.ts";
import { sameSet } from "./same-set.ts";

/** Every meter of every resource is a line, or is unpriced for a true reason; and there is no other line. */
export function linesCoverTheDesign(context: CheckContext): Problem[] {
  const named = (file: string, upstream: string, names: () => string[]) => {
    if (!context.has(file)) return [];
    const listed = context
      .read<{ unpriced: { name: string }[] }>(file)
      .unpriced.map(({ name }, index) => ({ id: name, path: ["unpriced", index] }));
    return sameSet(file, "unpriced", listed, names(), upstream);
  };
  return [
    ...(context.has(ESTIMATE) ? infrastructure(context.read<Estimate>(ESTIMATE), context.read<Design>(DESIGN)) : []),
    ...named(BILLING_ESTIMATE, BILLING_DESIGN, () =>
      context.read<BillingDesign>(BILLING_DESIGN).services.map(({ gcp_service }) => gcp_service),
    ),
    ...named(AI_ESTIMATE, AI_DESIGN, () => context.read<AiDesign>(AI_DESIGN).models.map(({ model_id }) => model_id)),
  ];
}

function infrastructure(estimate: Estimate, design: Design): Problem[] {
  const units = unitsOf(design);
  const known = new Set(units.map(({ owner }) => ownerKey(owner)));
  const aws = groupBy(estimate.lines, ownerKey);
  const gcp = groupBy(estimate.current_costs.lines, ownerKey);
  const unpriced = groupBy(estimate.unpriced, ownerKey);
  const leftOut = new Set(estimate.current_costs.not_compared.map(ownerKey));
  const serves = new Map(design.additions?.map(({ id, serves }) => [id, serves]));
  const comparedAddresses = new Set(
    estimate.lines
      .filter((line) => !line.addition && !leftOut.has(ownerKey(line)))
      .map(({ gcp_address }) => gcp_address),
  );
  const fault = (path: string, key: string, message: string): Problem => ({
    file: ESTIMATE,
    path: path.split("."),
    message: `${key}: ${message}`,
  });

  const ofUnit = (unit: Unit): Problem[] => {
    const key = ownerKey(unit.owner);
    const problems = TIERS.flatMap((tier) => {
      const due = dueFor("aws", unit, tier, estimate.assumptions);
      const declared = unpriced.get(key)?.filter(({ tiers }) => !tiers || tiers.includes(tier)) ?? [];
      const hushed = due.unpriceable.filter((item) => !declared.some((gap) => gap.item === item));
      return [
        ...audit(due, aws.get(key)?.filter((line) => line.tier === tier) ?? [], unit).map((message) =>
          fault("lines", key, `In the ${tier} tier, ${message}`),
        ),
        ...hushed.map((item) =>
          fault("unpriced", key, `Its ${item ?? "service"} has no price in the ${tier} tier, and must be listed here.`),
        ),
      ];
    });
    const baseline = unit.source?.product ? dueFor("gcp", unit, "balanced", estimate.assumptions) : undefined;
    if (!baseline && !aws.has(key) && !unpriced.has(key) && !gcp.has(key)) return problems;
    const hasTwin = unit.owner.addition
      ? serves.get(unit.owner.addition)?.some((address) => comparedAddresses.has(address))
      : baseline;
    const comparable =
      Boolean(hasTwin) &&
      !baseline?.unpriceable.length &&
      dueFor("aws", unit, "balanced", estimate.assumptions).unpriceable.length === 0;
    if (comparable === leftOut.has(key))
      return [
        ...problems,
        fault("current_costs.not_compared", key, `It ${comparable ? "can" : "cannot"} be priced whole on both clouds.`),
      ];
    const due = comparable && baseline ? baseline : { lines: [], unpriceable: [] };
    return [
      ...problems,
      ...audit(due, gcp.get(key) ?? [], unit).map((message) => fault("current_costs.lines", key, `On GCP, ${message}`)),
    ];
  };

  const outside = entriesOf(design).filter(
    ({ disposition, gcp_address }) => ["deferred", "needs_review"].includes(disposition) && !unpriced.has(gcp_address),
  );
  return [
    ...[...aws.keys()]
      .filter((key) => !known.has(key))
      .map((key) => fault("lines", key, "It is no mapped resource of the design.")),
    ...[...gcp.keys()]
      .filter((key) => !known.has(key))
      .map((key) => fault("current_costs.lines", key, "It is no mapped resource of the design.")),
    ...outside.map(({ gcp_address }) =>
      fault("unpriced", gcp_address, "It is outside the totals, and must be listed here."),
    ),
    ...units.flatMap(ofUnit),
  ];
}
