import { readFileSync } from "node:fs";
import { packagePath } from "../../../../package-path.ts";
import { type HclObject, hclCode } from "../hcl/tree.ts";
import type { Stack } from "../stack/stack.ts";

/** Docker's official image, from AWS's mirror. */
const IMAGE = "public.ecr.aws/docker/library/node:22-slim";

/** What a container needs to run a script of design-refs/aws, which is copied beside the Terraform. */
export function runsScript(stack: Stack, script: string): HclObject {
  stack.addFile(script, readFileSync(packagePath(`design-refs/aws/${script}`), "utf8"));
  return { image: IMAGE, command: ["node", "--input-type=module", "-e", hclCode(`file("\${path.module}/${script}")`)] };
}
