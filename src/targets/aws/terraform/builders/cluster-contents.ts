import { readFileSync } from "node:fs";
import { distinct } from "../../../../data/lists.ts";
import { isKind } from "../../../../infra/model.ts";
import { packagePath } from "../../../../package-path.ts";
import { block, type HclBody, type HclValue, hclCall, hclCode } from "../hcl/tree.ts";
import { type DesignItem, partOf } from "../stack/design-index.ts";
import type { Handle, Stack } from "../stack/stack.ts";
import { bindingManifest, bindingsOf } from "./cluster-entries.ts";
import { patchesFor } from "./cluster-patches.ts";
import { attach, referencesTo, role } from "./policies.ts";
import { IMAGE_REFERENCE, imageFor } from "./registries.ts";

const COMPONENT = ["eks/kustomization.yaml", "eks/storage-classes.yaml"];

/** What GKE has built in. An add-on is not ready until it has nodes to run on. */
export function installAddOns(stack: Stack, item: DesignItem, cluster: Handle, groups: DesignItem[]): void {
  if (groups.length === 0) return;
  const nodes = groups.map((group) => stack.at("aws_eks_node_group", group));
  const install = (addon_name: string, after: Handle[], more: HclBody = {}) =>
    stack.add("aws_eks_addon", partOf(item, addon_name), {
      cluster_name: cluster.get("name"),
      addon_name,
      depends_on: referencesTo(after),
      ...more,
    });
  const agent = install("eks-pod-identity-agent", nodes);
  install("metrics-server", nodes);
  const driver = role(stack, partOf(item, "ebs-driver"), ["pods.eks"]);
  install("aws-ebs-csi-driver", [agent, ...attach(stack, driver, "service-role/AmazonEBSCSIDriverPolicy")], {
    pod_identity_association: block({ role_arn: driver.get("arn"), service_account: "ebs-csi-controller-sa" }),
  });
}

/** The source lets a Kubernetes account act as an identity in every cluster of the project. */
export function associatePods(stack: Stack, item: DesignItem, cluster: Handle): void {
  for (const identity of stack.design.of("iamRole"))
    for (const { namespace, name } of (isKind(identity.resource, "identity") && identity.resource.podAccounts) || [])
      stack.add("aws_eks_pod_identity_association", partOf(item, `${namespace}/${name}`), {
        cluster_name: cluster.get("name"),
        namespace,
        service_account: name,
        role_arn: stack.at("aws_iam_role", identity).get("arn"),
      });
}

/** The manifests may hold secrets, so they are not copied. An overlay changes them as they are applied. */
export function writeOverlay(stack: Stack, cluster: DesignItem, nodes: DesignItem): void {
  if (!isKind(cluster.resource, "cluster") || !cluster.resource.manifests) return;
  const written = distinct(
    cluster.resource.manifests.workloads.flatMap(({ images, containers }) =>
      images.filter((_, at) => !containers[at]?.proxies),
    ),
  );
  const images = written
    .filter((name) => IMAGE_REFERENCE.test(name) && /[/:]/.test(name))
    // A name without a tag also matches each with one, so it comes after those.
    .sort((a, b) => b.length - a.length)
    .flatMap((name) => {
      const image = imageFor(stack, nodes, cluster, name);
      return typeof image === "string" ? [] : { name, ...imageParts(image) };
    });
  for (const file of COMPONENT) stack.addFile(file, readFileSync(packagePath(`design-refs/aws/${file}`), "utf8"));
  const items = bindingsOf(stack, cluster).map(bindingManifest);
  const bindings =
    items.length > 0 &&
    stack.output(
      cluster,
      "bindings",
      hclCall("yamlencode", { apiVersion: "v1", kind: "List", items }),
      `Puts the pods of ${cluster.key} behind their load balancers.`,
    );
  const resources = ["manifests.yaml", ...(bindings ? ["bindings.yaml"] : [])];
  const overlay = hclCall("yamlencode", {
    resources,
    components: ["eks"],
    images,
    patches: patchesFor(stack, cluster),
  });
  const output = stack.output(cluster, "kustomization", overlay, `Turns the manifests of ${cluster.key} into EKS's.`);
  stack.addTask(
    cluster,
    `In a new folder, save the rendered manifests as manifests.yaml, the output ${output} as kustomization.yaml, ${bindings ? `the output ${bindings} as bindings.yaml, ` : ""}and a copy of terraform/eks. Then run kubectl apply -k there. Secrets, mounted files and typed IP addresses are not changed.`,
  );
}

function imageParts(image: HclValue): Record<string, HclValue> {
  const part = (pattern: string) => hclCall("try", hclCall("one", hclCall("regex", pattern, image)), hclCode("null"));
  return { newName: hclCall("regex", "^[^:@]+", image), newTag: part("^[^@]+:(.+)$"), digest: part("@(.+)$") };
}
