import { placementViolations } from "../../../../infra/properties.ts";
import type { Problem } from "../../../../runner/failure.ts";
import type { CheckContext } from "../../../../runner/workflow.ts";
import { rowFor } from "../../../../sources/gcp/resource-types.ts";
import type { Decision } from "../../../../targets/aws/aws-design.ts";
import {
  AI,
  AI_DESIGN,
  type AiDesign,
  type AiProfile,
  BILLING,
  BILLING_DESIGN,
  type BillingDesign,
  type BillingProfile,
  CLUSTERS,
  type Clusters,
  DESIGN,
  INVENTORY,
} from "../../artifacts.ts";
import { pairingOf, targetsOf } from "../../design/inputs.ts";
import { sameSet } from "../same-set.ts";
import { type DesignUnderCheck, designCheck } from "./design-check.ts";
import { problemsOf } from "./properties.ts";

export function everyResourceMapped(context: CheckContext): Problem[] {
  return [...infrastructure(context), ...billedServices(context), ...models(context)];
}

const infrastructure = designCheck((index, context) => {
  const { artifact, entries, design, placements, problem } = index;
  const clusterIds = new Set(context.read<Clusters>(CLUSTERS).clusters.map(({ cluster_id }) => cluster_id));
  const listed = entries.map(({ entry, path }) => ({ id: entry.gcp_address, path: [...path, "gcp_address"] }));
  const additions = (artifact.additions ?? []).map(({ id, serves }, at) => ({ id, serves, path: ["additions", at] }));
  const departures = entries
    .map(({ entry }) => entry)
    .filter(({ gcp_address }) => {
      const decision = design.decisions.get(gcp_address);
      return decision && !isCalledFor(decision, index);
    });
  if (departures.length > 0) {
    const subject = departures.map(({ gcp_address, disposition, aws_service, rationale, override }) => [
      gcp_address,
      disposition,
      aws_service,
      override ?? rationale,
    ]);
    const described = departures.map(
      ({ gcp_address, disposition, aws_service, rationale, override }) =>
        `${gcp_address} as ${disposition === "mapped" ? aws_service : disposition} (${override?.reason ?? rationale})`,
    );
    context.requireApproval("design-departures", subject, `what no rule calls for: ${described.join(", ")}`);
  }
  return [
    ...sameSet(DESIGN, "clusters", listed, [...design.decisions.keys()], INVENTORY),
    ...problemsOf(placementViolations(placements), index),
    ...artifact.clusters.flatMap(({ cluster_id }, at) =>
      clusterIds.has(cluster_id)
        ? []
        : [{ file: DESIGN, path: ["clusters", at, "cluster_id"], message: `${cluster_id} is not in ${CLUSTERS}.` }],
    ),
    ...sameSet(
      DESIGN,
      "additions",
      additions,
      additions.map(({ id }) => id),
      DESIGN,
    ),
    ...additions.flatMap(({ serves, path }) =>
      serves
        .filter((address) => !design.model.get(address))
        .map((address) => ({ file: DESIGN, path, message: `${address} is not in ${INVENTORY}.` })),
    ),
    ...entries.flatMap(({ entry }) => {
      const resource = design.model.get(entry.gcp_address);
      return resource && resource.type !== entry.gcp_type
        ? [problem(resource, "gcp_type", `Expected ${resource.type}, found ${entry.gcp_type}.`)]
        : [];
    }),
  ];
});

/** Whether the type's row allows this. Putting something off, dropping it or changing its kind takes it out of the sums. */
function isCalledFor(
  { resource, disposition, planned, foldedInto, overrideReason }: Decision,
  { expected, placements }: DesignUnderCheck,
): boolean {
  const row = rowFor(resource.type);
  const pairing = pairingOf(resource);
  const isBillable = !pairing || (row.service !== undefined && !row.into);
  const service = planned[0]?.service;
  switch (disposition) {
    case "mapped":
      return (
        targetsOf(resource)?.some((target) => target === service) ??
        (!row.deferred && (!isBillable || service === pairing?.service))
      );
    case "folded":
      return (
        row.into !== undefined ||
        (foldedInto !== undefined && expected.decisions.get(resource.id)?.foldedInto === foldedInto)
      );
    case "deferred":
      return row.deferred !== undefined || row.review !== undefined;
    case "not_needed":
      return (
        placements.settingsOf(resource).explicit("copies") === "0" ||
        row.not_needed !== undefined ||
        (resource.kind === "bucket" && (resource.holdsState === true || resource.holdsPackages === true)) ||
        (row.review !== undefined && overrideReason !== undefined)
      );
    default:
      return !isBillable && !row.deferred;
  }
}

function billedServices(context: CheckContext): Problem[] {
  if (!context.has(BILLING_DESIGN)) return [];
  const { services } = context.read<BillingDesign>(BILLING_DESIGN);
  const listed = services.map(({ gcp_service }, index) => ({
    id: gcp_service,
    path: ["services", index, "gcp_service"],
  }));
  const warehouses = services.flatMap(({ gcp_service, disposition }, index) =>
    /^bigquery/i.test(gcp_service) && disposition !== "deferred" ? [index] : [],
  );
  return [
    ...sameSet(
      BILLING_DESIGN,
      "services",
      listed,
      context.read<BillingProfile>(BILLING).services.map(({ gcp_service }) => gcp_service),
      BILLING,
    ),
    ...warehouses.map((index) => ({
      file: BILLING_DESIGN,
      path: ["services", index, "disposition"],
      message: "BigQuery is deferred to a specialist.",
    })),
  ];
}

function models(context: CheckContext): Problem[] {
  if (!context.has(AI_DESIGN)) return [];
  const listed = context
    .read<AiDesign>(AI_DESIGN)
    .models.map(({ model_id }, index) => ({ id: model_id, path: ["models", index, "model_id"] }));
  return sameSet(
    AI_DESIGN,
    "models",
    listed,
    context.read<AiProfile>(AI).models.map(({ model_id }) => model_id),
    AI,
  );
}
