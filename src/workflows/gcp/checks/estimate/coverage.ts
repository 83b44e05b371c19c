import { groupBy } from "../../../../data/lists.ts";
import type { Problem } from "../../../../runner/failure.ts";
import type { CheckContext } from "../../../../runner/workflow.ts";
import {
  BILLING_DESIGN,
  BILLING_ESTIMATE,
  type BillingDesign,
  DESIGN,
  type Design,
  ESTIMATE,
  entriesOf,
  isOutside,
  ownerKey,
  type Unit,
} from "../../artifacts.ts";
import { TIERS } from "../../tables/meters.ts";
import { sameSet } from "../same-set.ts";
import { audit, dueOnAws, dueOnGcp, isWhollyPriced } from "./dues.ts";
import { type Subject, subjectOf } from "./subject.ts";

/** Every meter of every resource is a line, or is unpriced for a true reason; and there is no other line. */
export function linesCoverTheDesign(context: CheckContext): Problem[] {
  const subject = subjectOf(context);
  if (subject?.file === ESTIMATE) {
    const design = context.read<Design>(DESIGN);
    const outside = entriesOf(design).filter(isOutside);
    return [
      ...onAws(
        subject,
        outside.map(({ gcp_address }) => gcp_address),
      ),
      ...onGcp(subject, design),
    ];
  }
  if (!context.has(BILLING_ESTIMATE)) return [];
  const { services } = context.read<BillingDesign>(BILLING_DESIGN);
  if (subject) {
    const outside = services.filter(isOutside);
    return onAws(
      subject,
      outside.map(({ gcp_service }) => gcp_service),
    );
  }
  // The first release priced nothing of a bill.
  const listed = context
    .read<{ unpriced: { name?: string }[] }>(BILLING_ESTIMATE)
    .unpriced.map(({ name = "" }, index) => ({ id: name, path: ["unpriced", index] }));
  return sameSet(
    BILLING_ESTIMATE,
    "unpriced",
    listed,
    services.map(({ gcp_service }) => gcp_service),
    BILLING_DESIGN,
  );
}

function onAws(subject: Subject, outside: string[]): Problem[] {
  const { estimate, units, fault } = subject;
  const aws = groupBy(estimate.lines, ownerKey);
  const unpriced = groupBy(estimate.unpriced, ownerKey);
  const ofUnit = (unit: Unit) =>
    TIERS.flatMap((tier) => {
      const key = ownerKey(unit.owner);
      const due = dueOnAws(unit, tier, subject);
      const declared = unpriced.get(key)?.filter(({ tiers }) => !tiers || tiers.includes(tier)) ?? [];
      const hushed = due.unpriceable.filter((item) => !declared.some((gap) => gap.item === item));
      return [
        ...audit(due, aws.get(key)?.filter((line) => line.tier === tier) ?? [], unit, tier).map((message) =>
          fault("lines", `${key}: In the ${tier} tier, ${message}`),
        ),
        ...hushed.map((item) =>
          fault(
            "unpriced",
            `${key}: Its ${item ?? "service"} has no price in the ${tier} tier, and must be listed here.`,
          ),
        ),
      ];
    });
  return [
    ...invented(subject, aws.keys(), "lines"),
    ...outside
      .filter((address) => !unpriced.has(address))
      .map((address) => fault("unpriced", `${address}: It is outside the totals, and must be listed here.`)),
    ...units.flatMap(ofUnit),
  ];
}

function onGcp(subject: Subject, design: Design): Problem[] {
  const { estimate, units, listed, listedAt, fault } = subject;
  const gcp = groupBy(listed.lines, ownerKey);
  const costing = new Set([...estimate.lines, ...estimate.unpriced, ...listed.lines].map(ownerKey));
  const leftOut = new Set(listed.not_compared.map(ownerKey));
  const serves = new Map(design.additions?.map(({ id, serves }) => [id, serves]));
  const comparedAddresses = new Set(
    estimate.lines
      .filter((line) => !line.addition && !leftOut.has(ownerKey(line)))
      .map(({ gcp_address }) => gcp_address),
  );
  const ofUnit = (unit: Unit): Problem[] => {
    const key = ownerKey(unit.owner);
    const baseline = unit.source?.product ? dueOnGcp(unit, subject) : undefined;
    if (!baseline && !costing.has(key)) return [];
    const hasTwin = unit.owner.addition
      ? serves.get(unit.owner.addition)?.some((address) => comparedAddresses.has(address))
      : baseline;
    const comparable = Boolean(hasTwin) && !baseline?.unpriceable.length && isWhollyPriced(unit, subject);
    if (comparable === leftOut.has(key))
      return [
        fault(
          [...listedAt, "not_compared"],
          `${key}: It ${comparable ? "can" : "cannot"} be priced whole on both clouds.`,
        ),
      ];
    const due = comparable && baseline ? baseline : { lines: [], unpriceable: [] };
    return audit(due, gcp.get(key) ?? [], unit, "balanced").map((message) =>
      fault([...listedAt, "lines"], `${key}: On GCP, ${message}`),
    );
  };
  return [...invented(subject, gcp.keys(), [...listedAt, "lines"].join(".")), ...units.flatMap(ofUnit)];
}

function invented({ units, fault }: Subject, keys: Iterable<string>, path: string): Problem[] {
  const known = new Set(units.map(({ owner }) => ownerKey(owner)));
  return [...keys]
    .filter((key) => !known.has(key))
    .map((key) => fault(path, `${key}: It is no mapped resource of the design.`));
}
