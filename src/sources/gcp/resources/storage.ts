import { entryIn } from "../../../data/values.ts";
import type { InventoryResource } from "../../../generated/gcp/gcp-resource-inventory.ts";
import { pathsOf, type ResourceGraph } from "../resource-graph.ts";
import { readCorsRule, readLifecycleRule, STORAGE_CLASSES } from "./bucket-rules.ts";
import { readNotification } from "./events.ts";
import { grantsToAll } from "./grants.ts";
import { readSeconds } from "./quantities.ts";
import { diskSize, type ResourceReader } from "./reader.ts";

const FILESTORE_TIERS = {
  STANDARD: "basic-hdd",
  BASIC_HDD: "basic-hdd",
  PREMIUM: "basic-ssd",
  BASIC_SSD: "basic-ssd",
  HIGH_SCALE_SSD: "zonal",
  ZONAL: "zonal",
  ENTERPRISE: "regional",
  REGIONAL: "regional",
};

const SOURCE = /^(source_archive_|build_config\.(0\.)?source\b|depends_on)/;
const STATE_NAME = /(^|[-_.])(tf|terraform|tofu|terragrunt)[-_.]?(remote[-_.]?)?states?($|[-_.])/i;

export const storageBucket: ResourceReader = {
  types: ["storage_bucket"],
  read({ resource, attributes, graph, open }) {
    const { region } = resource;
    const storageClass = attributes.text("storage_class")?.toLowerCase() ?? "";
    const access = entryIn(STORAGE_CLASSES, storageClass);
    return {
      kind: "bucket",
      billedAs: { product: "Cloud Storage", storage_class: access ? storageClass : "standard" },
      access: access ?? "frequent",
      isVersioned: String(attributes.get("versioning.0.enabled")) === "true",
      isPublic: graph.referrers(resource).map(open).some(grantsToAll),
      holdsState:
        [resource.name, attributes.text("name")].some((name) => STATE_NAME.test(name ?? "")) &&
        graph.referrers(resource).every(({ type }) => /_(iam_\w+|acl)$/.test(type)),
      holdsPackages: holdsOnlyPackages(resource, graph),
      notifications: graph
        .referrers(resource, /^bucket$/)
        .filter(({ type }) => type === "google_storage_notification")
        .map((each) => readNotification(each.address, open(each))),
      retentionSeconds: attributes.has("retention_policy")
        ? attributes.field("retention_policy.0.retention_period", readSeconds)
        : undefined,
      lifecycle: attributes.blocks("lifecycle_rule").map(readLifecycleRule),
      cors: attributes.blocks("cors").map(readCorsRule),
      isMultiRegion: Boolean(region && !region.includes("-")),
    };
  },
};

/** Functions are built from it, and nothing else names it or is granted it. */
function holdsOnlyPackages(bucket: InventoryResource, graph: ResourceGraph): boolean {
  const isSource = (of: InventoryResource, user: InventoryResource) =>
    /^google_cloudfunctions2?_function$/.test(user.type) &&
    graph.edgesFrom(user).every((edge) => edge.to !== of.address || pathsOf(edge).every((path) => SOURCE.test(path)));
  const isPackage = (user: InventoryResource) => {
    const users = user.type === "google_storage_bucket_object" ? graph.referrers(user) : [];
    return users.length > 0 && users.every((each) => isSource(user, each));
  };
  const users = graph.referrers(bucket);
  return users.length > 0 && users.every((user) => isSource(bucket, user) || isPackage(user));
}

export const filestore: ResourceReader = {
  types: ["filestore_instance"],
  read({ attributes }) {
    const tier = entryIn(FILESTORE_TIERS, attributes.text("tier")?.toUpperCase() ?? "");
    const spec = { product: "Filestore", tier, storage_gb: diskSize(attributes, "file_shares.0.capacity_gb") };
    return { kind: "file-share", specs: [spec], isHardDisk: tier === "basic-hdd" };
  },
};

export const artifactRegistry: ResourceReader = {
  types: ["artifact_registry_repository", "container_registry"],
  read: ({ attributes }) => ({
    kind: "registry",
    billedAs: { product: "Artifact Registry" },
    holds: (attributes.text("format") ?? "docker").toLowerCase() === "docker" ? "images" : "packages",
  }),
};
