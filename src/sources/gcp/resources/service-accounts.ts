import table from "../../../../design-refs/gcp/roles.yaml";
import { entryIn } from "../../../data/values.ts";
import type { InventoryResource } from "../../../generated/gcp/gcp-resource-inventory.ts";
import type { AccessLevel, AccessSubject, Grant } from "../../../infra/grants.ts";
import { pathsOf } from "../resource-graph.ts";
import { addressesOf, literalField } from "./literals.ts";
import type { ReaderInput, ResourceReader } from "./reader.ts";

const ROLES = table as { allows: Record<string, [AccessSubject, ...AccessLevel[]]>; operational: string[] };

/** Both become messaging on AWS, and a role of one gives nothing on the other. */
const KINDS_REACHED: Record<string, Grant["kinds"]> = { cloudtasks: ["task-queue"], pubsub: ["topic", "subscription"] };
/** A basic or custom role, one that is not known, or one of a product that holds data. */
const MAY_ALLOW_DATA = /^(?![a-zA-Z]+\.)|^(storage|pubsub|cloudtasks|datastore|firebase|bigtable|spanner)\./;
const POD_ACCOUNT = /\[([\w-]+)\/([\w.-]+)\]$/;

export const serviceAccount: ResourceReader = {
  types: ["service_account"],
  read(input) {
    const { resource, graph, open } = input;
    const grants = graph
      .referrers(resource)
      .filter((other) =>
        ["member", "members", "policy_data"].some((path) => open(other).targets(path).includes(resource)),
      );
    return {
      kind: "identity",
      grants: grants.map((grant) => readGrant(input, grant)),
      podAccounts: readPodAccounts(input),
    };
  },
};

/** The Kubernetes accounts that Workload Identity lets act as this one. */
function readPodAccounts({ resource, graph, open }: ReaderInput) {
  return graph
    .referrers(resource, /^service_account_id$/)
    .map(open)
    .filter((grant) => grant.text("role") === "roles/iam.workloadIdentityUser" && !grant.has("condition"))
    .flatMap((grant) => {
      const members = [grant.get("members") ?? []].flat().map((_, at) => `members.${at}`);
      return ["member", ...members].flatMap((path) => {
        const [, namespace, name] = POD_ACCOUNT.exec(String(grant.setting(path)?.parts?.at(-1))) ?? [];
        return namespace && name ? { namespace, name } : [];
      });
    });
}

function readGrant({ graph, open }: ReaderInput, grant: InventoryResource): Grant {
  const attributes = open(grant);
  const name = literalField(attributes, "role").value?.replace(/^roles\//, "") ?? "an unknown role";
  // A grant under a condition is narrower than its role, so it is not taken for the role.
  const role = attributes.has("condition") ? `${name} with a condition` : name;
  const [subject, ...levels] = entryIn(ROLES.allows, role) ?? [];
  if (!subject && !ROLES.operational.includes(role)) attributes.drop("role");
  const isBroad = /^google_(project|folder|organization)_/.test(grant.type);
  const named = graph
    .edgesFrom(grant)
    .filter((edge) => pathsOf(edge).some((path) => !/^(members?\b|condition)/.test(path)));
  // Code reaches a project's Firestore without naming it.
  const unnamed = role.startsWith("datastore.") ? graph.ofType("firestore_database", "firestore_document") : [];
  return {
    role,
    allows: subject && { subject, levels },
    isOperational: ROLES.operational.includes(role),
    pullsImages: role.startsWith("artifactregistry."),
    on: isBroad ? addressesOf(unnamed) : named.map(({ to }) => to),
    isBroad,
    mayAllowData: !subject && MAY_ALLOW_DATA.test(role),
    kinds: entryIn(KINDS_REACHED, role.replace(/\..*/, "")),
  };
}
