import { distinct, groupBy } from "../../../../data/lists.ts";
import type { AccessLevel, Grant } from "../../../../infra/grants.ts";
import { inNamespace, namedByPod, type PodSet } from "../../../../infra/kubernetes.ts";
import { isKind, type Link, type LinkKind, linkedTo, ofKind, type Resource } from "../../../../infra/model.ts";
import { allow, attach, role } from "../builders/policies.ts";
import type { HclObject } from "../hcl/tree.ts";
import { type DesignIndex, type DesignItem, isService, partOf } from "../stack/design-index.ts";
import type { Handle, Stack } from "../stack/stack.ts";
import { type Access, statementsFor } from "./access.ts";
import { podOf } from "./containers.ts";

/** The platform follows these for the workload, so its own code needs no access. */
const NOT_AT_RUN_TIME: LinkKind[] = ["built-from", "encrypted-with", "reads-secret"];

export function buildRole(stack: Stack, item: DesignItem): Handle {
  const users = usersOf(stack).get(item) ?? [];
  const fallback = stack.design.of("eks").length > 0 ? "pods.eks" : "ecs-tasks";
  const hasPods = fallback === "pods.eks" && isKind(item.resource, "identity") && item.resource.podAccounts?.length;
  const principals = distinct([
    ...users.flatMap(({ terraform }) => terraform.principal ?? []),
    ...(hasPods ? [fallback] : []),
  ]).sort();
  const handle = role(stack, item, principals.length > 0 ? principals : [fallback]);
  const implied = [
    ...users.flatMap((user) => impliedAccess(stack, user)),
    ...impliedAccess(stack, item, linksOfPodsAs(stack.design, item)),
  ];
  const given = grantsTo(item).map((grant) => ({ ...grant, accesses: accessBy(stack, grant, implied) }));
  const granted = given.flatMap(({ accesses }) => accesses);
  allow(stack, handle, item, statementsFor(stack, [...granted, ...ungranted(stack, item, implied, granted)]));
  const left = given.filter(({ isOperational, accesses }) => accesses.length === 0 && !isOperational);
  if (left.length > 0)
    stack.addTask(
      item,
      `These grants are not carried over: ${distinct(left.map((grant) => grant.role)).join(", ")}. Add what it needs of them, on named resources.`,
    );
  if (users.length === 0 && !hasPods)
    stack.addTask(item, "No workload here runs as this identity. Let whatever uses it assume the role.");
  return handle;
}

/** The role that a workload runs as: its identity's, or else one of its own. */
export function roleOf(stack: Stack, item: DesignItem): Handle {
  const identity = identityOf(stack, item);
  if (identity) return stack.at("aws_iam_role", identity);
  const handle = role(stack, item, [item.terraform.principal ?? "ec2"]);
  const accesses = impliedAccess(stack, item);
  allow(stack, handle, item, statementsFor(stack, accesses));
  if (accesses.map((access) => access.item).some(isService("s3", "dynamoDb")))
    stack.addTask(
      item,
      "The workload's grants are not in this Terraform, so it may only read the stores that it names. Add what it writes.",
    );
  return handle;
}

export function instanceProfile(stack: Stack, item: DesignItem): Handle {
  const holder = roleOf(stack, item);
  attach(stack, holder, "AmazonSSMManagedInstanceCore");
  const profile = stack.at("aws_iam_instance_profile", holder.who);
  return profile.define({ name: profile.name(128), role: holder.get("name") });
}

export function allowWorkload(stack: Stack, item: DesignItem, what: string, statements: HclObject[]): Handle[] {
  return allow(stack, roleOf(stack, item), partOf(item, what), statements);
}

/** All that a workload's definition names. */
export function usedBy({ design }: Stack, item: DesignItem): DesignItem[] {
  return design.itemsAt(...linksOf(design, item).map(({ to }) => to.id));
}

/** The grants of the identity that a workload runs as. */
export function grantsOf(stack: Stack, workload: DesignItem): Grant[] {
  return grantsTo(identityOf(stack, workload));
}

function grantsTo(identity: DesignItem | undefined): Grant[] {
  return isKind(identity?.resource, "identity") ? identity.resource.grants : [];
}

/** A pod is no resource of the model, so its links are made here. */
export function podLinks(design: DesignIndex, from: Resource, pod: PodSet): Link[] {
  const isItsAccount = (account: { namespace: string; name: string }) =>
    account.name === pod.service_account && account.namespace === inNamespace(pod.name).namespace;
  const identities = design
    .of("iamRole")
    .flatMap(({ resource }) =>
      isKind(resource, "identity") && resource.podAccounts?.some(isItsAccount) ? resource : [],
    );
  return [
    ...identities.map((to): Link => ({ kind: "runs-as", from, to })),
    ...namedByPod(pod)
      .flatMap((id) => design.model.get(id) ?? [])
      .map((to): Link => ({ kind: "configured-with", from, to })),
  ];
}

/** The links of the pods on EKS that run as this identity. */
function linksOfPodsAs(design: DesignIndex, identity: DesignItem): Link[] {
  return design
    .of("eks")
    .flatMap(({ resource }) =>
      isKind(resource, "cluster")
        ? (resource.manifests?.workloads ?? []).map((pod) => podLinks(design, resource, pod))
        : [],
    )
    .filter((links) => links.some(({ kind, to }) => kind === "runs-as" && to === identity.resource))
    .flat();
}

function linksOf(design: DesignIndex, item: DesignItem): Link[] {
  const [{ resource, members }, pod] = [item, podOf(item)];
  const templates = resource ? ofKind(linkedTo(resource), "machine-template") : [];
  const ofPod = resource && pod ? podLinks(design, resource, pod) : [];
  return [...ofPod, ...distinct([...members, ...templates]).flatMap(({ links }) => links)];
}

function identityOf({ design }: Stack, item: DesignItem): DesignItem | undefined {
  const identities = linksOf(design, item).flatMap(({ kind, to }) => (kind === "runs-as" ? to.id : []));
  return design.itemsAt(...identities).find(isService("iamRole"));
}

function usersOf(stack: Stack): Map<DesignItem | undefined, DesignItem[]> {
  return stack.once("users", () =>
    groupBy(
      stack.design.items.filter(({ terraform }) => terraform.principal),
      (item) => identityOf(stack, item),
    ),
  );
}

/** The least that naming a resource implies. Anything more takes a grant. */
function impliedAccess({ design }: Stack, workload: DesignItem, links = linksOf(design, workload)): Access[] {
  return links
    .filter(({ kind }) => !NOT_AT_RUN_TIME.includes(kind))
    .flatMap(({ kind, to }) => {
      const consumes = kind === "triggered-by" || to.kind === "subscription";
      const levels: AccessLevel[] = consumes ? ["consume", "read"] : ["read", "publish", "invoke"];
      return design.itemsAt(to.id).map((item) => ({ item, levels }));
    })
    .filter(({ item }) => item !== workload && item.terraform.access);
}

/**
 * Naming a store, a topic or a queue gives no access to it where the source says who may use it, and leaves this identity
 * out. Elsewhere its grants may be made by hand, so the guide says what was assumed.
 */
function ungranted(stack: Stack, identity: DesignItem, implied: Access[], granted: Access[]): Access[] {
  const { design } = stack;
  const managed = stack.once(
    "granted",
    () =>
      new Set(
        design
          .of("iamRole")
          .flatMap(grantsTo)
          .flatMap(({ on }) => design.itemsAt(...on)),
      ),
  );
  const isKnown = !grantsTo(identity).some(({ mayAllowData }) => mayAllowData);
  const isAssumed = ({ item, levels }: Access) =>
    isService("sns", "sqs", "s3", "dynamoDb")(item) &&
    !levels.includes("consume") &&
    !granted.some((each) => each.item === item);
  const kept = implied.filter((access) => !(isKnown && isAssumed(access) && managed.has(access.item)));
  const assumed = distinct(kept.filter(isAssumed).map(({ item }) => item.key));
  if (assumed.length > 0)
    stack.addTask(
      identity,
      `The role may use ${assumed.join(", ")}, which its workloads name and no grant here gives. Remove what it does not need.`,
    );
  return kept;
}

/** A broad grant is narrowed to what the identity's workloads name. */
function accessBy({ design }: Stack, { allows, on, isBroad, kinds }: Grant, implied: Access[]): Access[] {
  if (!allows) return [];
  return [...(isBroad ? implied.map(({ item }) => item) : []), ...design.itemsAt(...on)]
    .filter(({ terraform }) => terraform.access?.subject === allows.subject)
    .filter(({ resource }) => !kinds || isKind(resource, ...kinds))
    .map((item) => ({ item, levels: allows.levels }));
}
