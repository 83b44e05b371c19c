import type { Workflow } from "../runner/workflow.ts";

export interface BuiltIn {
  name: string;
  /** What a project for this workflow holds, in words and as a test of its file names. */
  looksFor: string;
  fits(files: string[]): boolean;
  load(): Promise<Workflow>;
}

export const WORKFLOWS: BuiltIn[] = [
  {
    name: "gcp",
    looksFor: "Terraform (.tf, .tf.json, .tofu, terraform.tfstate, or a plan as JSON)",
    fits: (files) => files.some((file) => /\.(tf|tofu)(\.json)?$|\.tfstate$|(plan|state|show)[^/]*\.json$/i.test(file)),
    load: async () => (await import("../generated/gcp/workflow.ts")).workflow,
  },
];

/** AWS's plugin writes status files with no `workflow` key. */
export const UNNAMED_WORKFLOW = "gcp";
