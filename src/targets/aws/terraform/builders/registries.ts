import { isKind } from "../../../../infra/model.ts";
import { printValue } from "../hcl/print.ts";
import { block, type HclValue, hclCall, hclCode, text } from "../hcl/tree.ts";
import { type DesignItem, type Labeled, shared } from "../stack/design-index.ts";
import { slugOf } from "../stack/names.ts";
import type { Handle, Stack } from "../stack/stack.ts";

export const IMAGE_REFERENCE =
  /^([a-z\d][a-z\d._-]*(?::\d+(?=\/))?(?:\/[a-z\d._-]+)*)(?::(\w[\w.-]{0,127}))?(?:@sha256:([a-f\d]{64}))?$/;

const FIRST_TAG = "v1";

export interface ImageMove {
  source: string;
  /** The output that holds its repository's address. Absent for an image that is pulled from where it is. */
  output?: string;
  architecture: "arm64" | "amd64";
}

export function imagesOf(stack: Stack): Map<string, ImageMove> {
  return stack.once("images", () => new Map());
}

/** For each workload whose first container's image is copied to ECR, its name on the source and its repository. */
export function mainImagesOf(stack: Stack): Map<DesignItem, ImageMove & { repository: Handle }> {
  return stack.once("main images", () => new Map());
}

/** An image in the source cloud's registries is copied to ECR. Any other is pulled from where it is. */
export function imageFor(stack: Stack, item: DesignItem, container: Labeled, written: string | undefined): HclValue {
  const architecture = item.config.cpu_architecture === "arm64" ? "arm64" : "amd64";
  const [source, path = "", label, digest] = IMAGE_REFERENCE.exec(written ?? "") ?? [];
  if (!source)
    return isKind(item.resource, "service", "job", "function", "app")
      ? ownImage(stack, item, container, architecture)
      : stack.requireInput(container, "image", "image", `The image of ${container.key}, built for ${architecture}.`);
  const version = digest ? `@sha256:${digest}` : `:${label ?? "latest"}`;
  const note = (output?: string) =>
    imagesOf(stack).set(`${source} ${architecture}`, {
      source: path + version,
      output,
      architecture,
    });
  const { design } = stack;
  const hosted = design.platform.hostedImage?.(path);
  if (!hosted) {
    note();
    return source;
  }
  const handle = repository(stack, { key: path, slug: slugOf(hosted.join("-") || path) });
  const output = repositoryOutput(stack, handle);
  note(output);
  if (container.key === item.key)
    mainImagesOf(stack).set(item, { source: path + version, output, architecture, repository: handle });
  const spelt = design.of("ecr").filter(({ resource }) => resource?.name === hosted[0]);
  for (const registry of [...design.linkedTo(item.resource, "pulls-from"), ...spelt])
    stack.once(`holds ${registry.key}`, () => handle);
  return text`${handle.get("repository_url")}${pinned(stack, path + version, version)}`;
}

/** The source names no image to copy, so the workload runs the first build in a repository of its own. */
function ownImage(stack: Stack, { resource }: DesignItem, container: Labeled, architecture: string): HclValue {
  const { handle, output } = ownRepository(stack, container);
  const { folder, entryPoint } = (isKind(resource, "function") && resource.code) || {};
  const server = entryPoint ? `, with a Functions Framework that serves ${entryPoint}` : "";
  stack.addTask(
    container,
    `Build the image${folder ? ` from ${folder}` : ""} for ${architecture}${server}. Before the full apply, push it with the tag ${FIRST_TAG} to the repository in the output ${output}.`,
  );
  const description = `The image of ${container.key}. If empty, the tag ${FIRST_TAG} in its repository.`;
  const given = stack.optionalInput(container, "image", "", description);
  return hclCall("coalesce", given, text`${handle.get("repository_url")}:${FIRST_TAG}`);
}

/** The digest that was last copied, since a tag may come to mean another image. */
function pinned(stack: Stack, image: string, stated: string): HclValue {
  const digests = stack.declare("variable", ["image_digests"], {
    description:
      "The digest to run for each image of the source. 04-move-images.sh writes them to images.auto.tfvars.json.",
    type: hclCode("map(string)"),
    default: hclCode("{}"),
  });
  return hclCall("try", hclCall("format", "@%s", hclCode(`${digests.source}[${printValue(image)}]`)), stated);
}

/** Built after the workloads, since ECR has a repository for each image where a registry holds many. */
export function buildRegistry(stack: Stack, item: DesignItem): Handle {
  const handle = stack.once(`holds ${item.key}`, () => repository(stack, item));
  if (handle.who === item) {
    repositoryOutput(stack, handle);
    stack.addTask(
      item,
      "The Terraform names none of the registry's images. Add a repository for each image name, and push them.",
    );
  }
  return handle;
}

export function buildPackageRepository(stack: Stack, item: DesignItem): Handle {
  const domain = stack.add("aws_codeartifact_domain", shared("packages"), { domain: "packages" });
  const handle = stack.at("aws_codeartifact_repository", item);
  stack.addTask(item, "Publish the repository's packages again.");
  return handle.define({ repository: handle.name(100), domain: domain.get("domain") });
}

/** A repository for an image that the source does not name, with the output that holds its address. */
export function ownRepository(stack: Stack, who: Labeled): { handle: Handle; output: string } {
  const handle = repository(stack, who);
  return { handle, output: repositoryOutput(stack, handle) };
}

function repository(stack: Stack, who: Labeled): Handle {
  const handle = stack.at("aws_ecr_repository", who);
  return handle.define({
    name: handle.name(200),
    image_tag_mutability: "IMMUTABLE",
    image_scanning_configuration: block({ scan_on_push: true }),
  });
}

function repositoryOutput(stack: Stack, handle: Handle): string {
  return stack.output(handle.who, "repository", handle.get("repository_url"), `The repository for ${handle.who.key}.`);
}
