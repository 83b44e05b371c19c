import { distinct, groupBy } from "../../../../data/lists.ts";
import type { AwsDesign } from "../../aws-design.ts";
import { withTerraform } from "../build.ts";
import type { DesignLink } from "../links.ts";
import { indexDesign } from "../stack/design-index.ts";
import { designLinks, literalsIn, unbuiltLinks, type WiredResource } from "../wiring.ts";
import { blockOf, locateItems } from "./design.ts";
import type { ParsedRoot } from "./root.ts";

/** The design's links that the Terraform does not make. One whose end is missing is reported as that, elsewhere. */
export function missingLinks(design: AwsDesign, root: ParsedRoot, written: Map<string, string>): DesignLink[] {
  const addresses = locateItems(design, root, written);
  const resources = [...groupBy(root.resources, ({ address }) => blockOf(address))].map(
    ([address, instances]): WiredResource => {
      const named = (isWanted: (path: string) => boolean) =>
        distinct(
          instances
            .flatMap(({ references }) => references)
            .flatMap(({ path, address }) => (isWanted(path) ? blockOf(address) : [])),
        );
      return {
        address,
        type: instances[0]?.type ?? "",
        refersTo: named((path) => path !== "depends_on"),
        refersToBy: (attribute) => named((path) => path === attribute),
        valuesOf: (attribute) => instances.flatMap(({ config }) => literalsIn(config[attribute])),
      };
    },
  );
  const links = designLinks(indexDesign(design, withTerraform(design))).filter(
    ({ from, to }) => addresses.has(from.key) && (addresses.has(to.key) || !to.terraform.build),
  );
  return unbuiltLinks(links, [...resources, outputsOf(root)], addresses);
}

/** Outputs are not evaluated, so a target group counts as bound to pods when an output that binds any has its name. */
function outputsOf(root: ParsedRoot): WiredResource {
  const words = root.blocks
    .filter(({ type }) => type === "output")
    .map(({ attributes }) => literalsIn(attributes.get("value")?.value))
    .filter((each) => each.includes("TargetGroupBinding"));
  const named = new Set(words.flat());
  const refersTo = root
    .ofType("aws_lb_target_group")
    .flatMap(({ name, address }) => (named.has(name) ? blockOf(address) : []));
  return { address: "output", type: "output", refersTo, refersToBy: () => [], valuesOf: () => [] };
}
