import type { Problem } from "../../../../runner/failure.ts";
import type { CheckContext } from "../../../../runner/workflow.ts";
import { CLUSTERS, type Clusters, INVENTORY, type Inventory } from "../../artifacts.ts";
import { type Listed, sameSet } from "../same-set.ts";

/** Each resource is listed once and is in one cluster, and each cluster has a name of its own and a member. */
export function clustersCoverInventory(context: CheckContext): Problem[] {
  if (!context.has(INVENTORY) || !context.has(CLUSTERS)) return [];
  const { resources } = context.read<Inventory>(INVENTORY);
  const { clusters } = context.read<Clusters>(CLUSTERS);
  const addresses = resources.map(({ address }, index) => ({ id: address, path: ["resources", index] }));
  const names = clusters.map(({ cluster_id }, index) => ({ id: cluster_id, path: ["clusters", index, "cluster_id"] }));
  const members = clusters.map(({ primary_resources, secondary_resources }, index) =>
    [...primary_resources, ...secondary_resources].map((id) => ({ id, path: ["clusters", index] })),
  );
  return [
    ...sameSet(INVENTORY, "resources", addresses, idsOf(addresses), INVENTORY),
    ...sameSet(CLUSTERS, "clusters", members.flat(), idsOf(addresses), INVENTORY),
    ...sameSet(CLUSTERS, "clusters", names, idsOf(names), CLUSTERS),
    ...members.flatMap((own, index) =>
      own.length > 0 ? [] : [{ file: CLUSTERS, path: ["clusters", index], message: "The cluster is empty." }],
    ),
  ];
}

function idsOf(listed: Listed[]): string[] {
  return listed.map(({ id }) => id);
}
