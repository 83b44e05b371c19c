import { entryIn } from "../../../data/values.ts";
import type { Model, Resource } from "../../../infra/model.ts";
import type { Context } from "../../../runner/workflow.ts";
import { pricedKeysOf } from "../../../sources/gcp/priced-keys.ts";
import {
  type AddedResource,
  type AwsDesign,
  createAwsDesign,
  type Decision,
  type Planned,
} from "../../../targets/aws/aws-design.ts";
import { INGRESS } from "../../../targets/aws/services/capacity.ts";
import { serviceNamed } from "../../../targets/aws/services/index.ts";
import {
  type Addition,
  type Config,
  DESIGN,
  type Design,
  type Entry,
  entriesOf,
  type Part,
  PREFERENCES,
  type Preferences,
} from "../artifacts.ts";
import { modelOf } from "../model.ts";

/** The decisions of aws-design.json, which may have been tailored, each joined to its resource of the model. */
export function awsDesignOf(context: Context, model = modelOf(context)): AwsDesign {
  const region = context.read<Preferences>(PREFERENCES).design_constraints.target_region?.value;
  return fromArtifact(context.read<Design>(DESIGN), model, String(region));
}

export function fromArtifact(design: Design, model: Model, region: string): AwsDesign {
  return createAwsDesign({
    model,
    region,
    decisions: entriesOf(design).flatMap((entry) => decisionOf(entry, model) ?? []),
    additions: (design.additions ?? []).map(({ id, rationale, serves, ...rest }) => ({
      id,
      rationale,
      serves,
      ...plannedOf(rest),
    })),
    warnings: design.warnings ?? [],
  });
}

/** Undefined for an address that the model does not have, which the design gate refuses. */
function decisionOf(entry: Entry, model: Model): Decision | undefined {
  const { disposition, rationale, copies, assumed, parts = [] } = entry;
  const resource = model.get(entry.gcp_address);
  const planned = [plannedOf(entry), ...parts.map((part) => ({ part: part.name, ...plannedOf(part) }))];
  return (
    resource && {
      resource,
      disposition,
      rationale,
      planned: disposition === "mapped" ? planned : [],
      foldedInto: entry.folded_into,
      copies,
      isStandard: entry.confidence === "deterministic",
      needsExpert: entry.human_expertise_required,
      assumed,
      isResized: entry.resized,
      overrideReason: entry.override?.reason,
    }
  );
}

function plannedOf({ aws_service, aws_config = {}, gcp_config }: Entry | Omit<Part, "name">): Planned {
  return { service: serviceNamed(aws_service ?? ""), config: aws_config, source: gcp_config };
}

export function entryOf(decision: Decision): Entry {
  const { resource, disposition, rationale, planned, overrideReason } = decision;
  const [main, ...parts] = planned.map((each) => ({ name: each.part ?? "", ...statedOf(each, resource) }));
  return {
    gcp_address: resource.id,
    gcp_type: resource.type,
    disposition,
    aws_service: main?.aws_service ?? null,
    aws_config: main?.aws_config ?? {},
    confidence: decision.isStandard ? "deterministic" : "inferred",
    rationale,
    gcp_config: main?.gcp_config,
    folded_into: decision.foldedInto,
    parts: parts.length > 0 ? parts : undefined,
    human_expertise_required: decision.needsExpert || undefined,
    resized: decision.isResized || undefined,
    copies: decision.copies,
    assumed: decision.assumed,
    override: overrideReason === undefined ? undefined : { reason: overrideReason },
  };
}

export function additionOf({ id, rationale, serves, ...planned }: AddedResource): Addition {
  return { id, ...statedOf(planned), rationale, serves };
}

function statedOf({ service, config, source }: Planned, resource?: Resource): Omit<Part, "name"> {
  return { aws_service: service.name, aws_config: config, gcp_config: source && gcpConfigOf(source, resource) };
}

function gcpConfigOf(source: Config, resource: Resource | undefined): Config {
  const entries = Object.entries(source).map(([key, value]) =>
    key === "callers" ? ["ingress", entryIn(INGRESS, String(value))] : [key, value],
  );
  return { ...Object.fromEntries(entries), ...pricedKeysOf(resource?.kind, source) };
}
