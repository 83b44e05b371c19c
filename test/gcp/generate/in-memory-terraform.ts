import { buildStack } from "../../../src/targets/aws/terraform/build.ts";
import { parseRoot } from "../../../src/targets/aws/terraform/checks/parse.ts";
import { terraformFiles } from "../../../src/targets/aws/terraform/files.ts";
import { HclCall, HclCode, HclLoop, HclTemplate } from "../../../src/targets/aws/terraform/hcl/tree.ts";
import { awsDesignOf } from "../../../src/workflows/gcp/design/artifact.ts";
import { modelWithTexts } from "../../../src/workflows/gcp/generate/setting-texts.ts";
import { folder } from "../../cli.ts";

const DEPLOYMENT = { state_bucket: "state", state_key: "state", vpc_range: "10.77.0.0/16" };

export const stackOf = (run) =>
  buildStack(awsDesignOf(run.context(), run.texts && modelWithTexts(run.context(), run.texts)), DEPLOYMENT);

/** The files of terraform/ for a run that is held in memory. */
export const filesOf = (run) => terraformFiles(stackOf(run));

/** The same as Terraform would read them. */
export const rootOf = (run) => parseRoot(folder(filesOf(run)).dir, ".", () => false);

/** What jsonencode or yamlencode gives after an apply, with each reference standing for its value, and each loop for its map. */
export const applied = (value) => JSON.stringify(value.args[0], resolved);

function resolved(_, value) {
  if (value instanceof HclCall) return applied(value);
  if (value instanceof HclTemplate) return value.parts.map((part) => resolved("", part)).join("");
  if (value instanceof HclLoop) return value.map;
  return value instanceof HclCode ? value.source : value;
}
