import { entryIn } from "../../../data/values.ts";
import type { BilledPart } from "../../../generated/gcp/aws-design-billing.ts";
import type { BillingDesign, Estimate, Owner, Unit } from "../artifacts.ts";
import { BILLING_METERS } from "../tables/meters.ts";

/** An estimation-billing.json that has lines, as all have but those of the first release. */
export type BillEstimate = Estimate & { priced_share: number };

export interface BilledUnit extends Unit {
  skus: string[];
}

/** The AWS resources of a design from a bill, with the GCP service in place of an address. */
export function unitsOfBill({ services, additions = [] }: BillingDesign): BilledUnit[] {
  const own = services.flatMap(({ gcp_service, disposition, parts = [] }) =>
    disposition === "mapped" ? parts.map((part) => unitOf({ gcp_address: gcp_service, part: part.name }, part)) : [],
  );
  const served = own.find(({ service }) => service === "Fargate") ?? own[0];
  const added = served
    ? additions.map((part) => unitOf({ gcp_address: served.owner.gcp_address, addition: part.name }, part))
    : [];
  return [...own, ...added];
}

function unitOf(owner: Owner, { aws_service, aws_config, usage, skus }: BilledPart): BilledUnit {
  const factors = entryIn(BILLING_METERS.services, aws_service)?.meters.flatMap((meter) => meter.factors) ?? [];
  const unused = Object.fromEntries(factors.filter((name) => name !== "count").map((name) => [name, 0]));
  return {
    owner,
    service: aws_service,
    config: { ...unused, ...aws_config, ...usage },
    source: undefined,
    copies: 1,
    skus,
  };
}
