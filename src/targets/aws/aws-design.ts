import { groupBy } from "../../data/lists.ts";
import { isKind, type Model, type Resource } from "../../infra/model.ts";
import type { AwsService } from "./services/index.ts";

export type AwsConfig = Record<string, string | boolean | null | number | (string | number)[]>;

/** An override names an addition by its id, after this. */
export const ADDITION_PREFIX = "aws.";

type Disposition = "mapped" | "folded" | "not_needed" | "deferred" | "needs_review";

/** One AWS resource: what a resource of the model becomes, a further part of that, or an addition. */
export interface AwsResource {
  /** The id of its resource, or of the first that an addition serves. */
  address: string;
  part?: string;
  addition?: string;
  service: AwsService;
  config: AwsConfig;
  /** What it takes the place of, in the keys by which the source cloud is priced. */
  source?: AwsConfig;
  copies: number;
  /** Some of its settings are placeholders. */
  isAssumed?: boolean;
  /** Absent for an addition. */
  resource?: Resource;
  /** Its resource and all that was folded into it, in the model's order. */
  members: Resource[];
  /** What an addition is for. */
  serves: Resource[];
}

/** An AWS resource as a design states it. */
export type Planned = Pick<AwsResource, "part" | "service" | "config" | "source">;

/** What becomes of one resource of the model. */
export interface Decision {
  resource: Resource;
  disposition: Disposition;
  rationale: string;
  /** Empty unless it is mapped. The first stands for the resource, and the others are its parts. */
  planned: Planned[];
  foldedInto?: string;
  /** How many of it there are, where the source could not say. */
  copies?: number;
  /** A fixed pairing, with nothing tailored. */
  isStandard?: boolean;
  needsExpert?: boolean;
  /** Settings that are placeholders, because nobody gave them. */
  assumed?: string[];
  /** Somebody gave it another size than its source's. */
  isResized?: boolean;
  /** The reason of the override that shaped it. */
  overrideReason?: string;
}

/** An AWS resource with no resource of the model behind it. */
export interface AddedResource extends Planned {
  id: string;
  rationale: string;
  serves: string[];
}

/** The whole input of the estimate and of the generator. */
export interface AwsDesign {
  model: Model;
  region: string;
  /** By the resource's id. */
  decisions: Map<string, Decision>;
  additions: AddedResource[];
  warnings: string[];
  /** Those of the decisions in order, and then the additions. */
  resources: AwsResource[];
}

export function createAwsDesign(
  stated: Omit<AwsDesign, "decisions" | "resources"> & { decisions: Decision[] },
): AwsDesign {
  const { model, additions } = stated;
  const decisions = new Map(stated.decisions.map((decision) => [decision.resource.id, decision]));
  const members = groupBy(model.resources, ({ id }) => decisions.get(id)?.foldedInto ?? id);
  const mapped = stated.decisions.flatMap(({ resource, planned, copies = 1, assumed }) =>
    planned.map((each): AwsResource => {
      return {
        ...each,
        address: resource.id,
        copies,
        isAssumed: assumed && true,
        resource,
        members: members.get(resource.id) ?? [],
        serves: [],
      };
    }),
  );
  const added = additions.map(({ id, service, config, source, serves }): AwsResource => {
    const served = serves.flatMap((address) => model.get(address) ?? []);
    return { address: serves[0] ?? "", addition: id, service, config, source, copies: 1, members: [], serves: served };
  });
  return { ...stated, decisions, resources: [...mapped, ...added] };
}

/** Unique in a design: the address, with the part in brackets, or `aws.ID` for an addition. */
export function keyOf({ address, part, addition }: Pick<AwsResource, "address" | "part" | "addition">): string {
  if (addition !== undefined) return ADDITION_PREFIX + addition;
  return part === undefined ? address : `${address} (${part})`;
}

/** A pool whose workloads were sized one by one is left with no capacity, and is nothing to build. */
export function hasCapacity({ part, resource, config }: AwsResource): boolean {
  const isPool = part !== undefined || isKind(resource, "node-pool");
  return !isPool || config.count !== 0 || Boolean(config.max_count);
}
