import { groupBy } from "../../../data/lists.ts";
import type { Generation } from "../../../generated/gcp/generation-infra.ts";
import { InputError } from "../../../project/input-error.ts";
import type { Context } from "../../../runner/workflow.ts";
import type { AwsDesign } from "../../../targets/aws/aws-design.ts";
import { buildStack, linksOfStack } from "../../../targets/aws/terraform/build.ts";
import { accountSettings } from "../../../targets/aws/terraform/builders/account.ts";
import { describeCopyHost } from "../../../targets/aws/terraform/builders/copy-host.ts";
import { buildDeployRole } from "../../../targets/aws/terraform/builders/deploy.ts";
import { MissingClusterError } from "../../../targets/aws/terraform/builders/kubernetes.ts";
import { terraformFiles } from "../../../targets/aws/terraform/files.ts";
import type { Stack } from "../../../targets/aws/terraform/stack/stack.ts";
import { type Wave, wavesOf } from "../../../targets/aws/terraform/waves.ts";
import {
  AI,
  AI_DESIGN,
  BILLING_DESIGN,
  type BillingDesign,
  CODE_DESIGN,
  type CodeDesign,
  DESIGN,
  ESTIMATE,
  type Estimate,
  GENERATION_INDEX,
  GUIDE,
  isOutside,
  PREFERENCES,
  type Preferences,
  TERRAFORM_FOLDER,
} from "../artifacts.ts";
import { notCarriedGroups } from "../cards/carry-over.ts";
import { awsDesignOf } from "../design/artifact.ts";
import { buildRows, imageBuilds } from "./builds.ts";
import { deploymentOf } from "./deployment.ts";
import { modelMigration } from "./models.ts";
import { listMoves, MOVE_SCRIPTS, movesOf, scriptFiles } from "./scripts.ts";
import { modelWithTexts, requireSettingTexts, type SettingTexts } from "./setting-texts.ts";
import { SKELETON_MARK, skeletonDesign } from "./skeleton.ts";
import { copyTemplates, renderTemplate } from "./templates.ts";

const FOLDERS = [TERRAFORM_FOLDER, "scripts/", "ai-migration/"];

export async function generate(context: Context): Promise<Record<string, unknown>> {
  const region = preference(context, "target_region");
  const infra = context.has(DESIGN) ? await infrastructure(context, await requireSettingTexts(context)) : undefined;
  const bill = context.has(BILLING_DESIGN) ? skeleton(context, region) : undefined;
  const ai = context.has(AI_DESIGN) ? modelMigration(context.read(AI), context.read(AI_DESIGN), region) : undefined;
  const sdks = context.readIfThere<CodeDesign>(CODE_DESIGN)?.sdks;
  const guide = renderTemplate(GUIDE, { infra: infra?.view, skeleton: bill?.view, ai: ai?.view, sdks });
  // What an earlier generation or a person left in the folders is set aside, unless it is written again.
  const earlier = FOLDERS.filter(context.has).flatMap((folder) =>
    context.read<string[]>(folder).map((file) => [folder + file, undefined]),
  );
  return { ...Object.fromEntries(earlier), ...infra?.files, ...bill?.files, ...ai?.files, [GUIDE]: guide };
}

async function infrastructure(context: Context, texts: SettingTexts) {
  const design = awsDesignOf(context, modelWithTexts(context, texts));
  const stack = stackFor(context, design);
  if (context.choice<boolean>("account_settings"))
    accountSettings(stack, context.read<Estimate>(ESTIMATE).projected_costs.aws_monthly_balanced);
  const moves = movesOf(stack);
  const waves = wavesOf(stack);
  const located = await imageBuilds(context, stack);
  const builds = buildRows(stack, located);
  const deployed = buildDeployRole(stack, located);
  const hasCopyHost = describeCopyHost(stack);
  const index = { ...indexOf(stack, waves), moves: listMoves(moves) };
  const scripts = scriptFiles(stack, moves, builds);
  const built = new Map(index.built.map((each) => [each.subject, each]));
  const outside = [...design.decisions.values()]
    .filter(isOutside)
    .map(({ resource, rationale }) => ({ subject: resource.id, task: `Not in the design. ${rationale}` }));
  const downtime = preference(context, "cutover_strategy");
  return {
    files: {
      ...inTerraform(terraformFiles(stack)),
      ...scripts,
      ...(deployed.length > 0 && copyTemplates("scripts/deploy-workflow.yml")),
      ...(hasCopyHost && copyTemplates("terraform/copy-host/main.tf")),
      [GENERATION_INDEX]: index,
    },
    view: {
      index,
      moves,
      deployed,
      builds: builds.map(([name, prefix, , , , , dockerfile]) => ({ name, prefix, dockerfile })),
      hasAlarms: stack.finish().resources.some(({ type }) => type === "aws_cloudwatch_metric_alarm"),
      has: Object.fromEntries(stack.design.items.map(({ service }) => [service.id, true])),
      waves: waves.map(({ title, items }, at) => ({
        title,
        number: at + 1,
        items: items.map(({ key }) => built.get(key)),
      })),
      servers: [...moves.postgres_servers, ...moves.mysql_servers].map(([, prefix]) => prefix),
      moveScripts: MOVE_SCRIPTS.filter((name) => `scripts/${name}` in scripts),
      hasStores: "scripts/02-create-stores.sh" in scripts,
      hasPackages: "scripts/package-functions.sh" in scripts,
      hasVerify: "scripts/08-verify.sh" in scripts,
      canPause: index.built.some(({ address }) => /^aws_(ecs_service|autoscaling_group)\./.test(address)),
      wantsNoDowntime: downtime === "zero-downtime",
      hasWindow: downtime.startsWith("maintenance-window"),
      tasks: groupTasks([...index.by_hand, ...outside]),
      warnings: design.warnings,
      notCarried: notCarriedGroups(context.read(DESIGN)).map((same) => ({
        ...same[0],
        subjects: same.map(({ gcp_address }) => gcp_address),
      })),
    },
  };
}

function skeleton(context: Context, region: string) {
  const design = context.read<BillingDesign>(BILLING_DESIGN);
  const stack = stackFor(context, skeletonDesign(design, region));
  const index = indexOf(stack, []);
  const marked = Object.entries(terraformFiles(stack)).map(([path, text]) => [
    path,
    /^[^/]+\.tf$/.test(path) ? `# ${SKELETON_MARK}\n\n${text}` : text,
  ]);
  return {
    files: inTerraform(Object.fromEntries(marked)),
    view: { index, mark: SKELETON_MARK, services: design.services, tasks: groupTasks(index.by_hand) },
  };
}

/** A task that many resources share is said once. */
function groupTasks(tasks: Generation["by_hand"]) {
  return [...groupBy(tasks, ({ task }) => task)].map(([task, same]) => ({
    task,
    subjects: same.map(({ subject }) => subject),
  }));
}

function stackFor(context: Context, design: AwsDesign): Stack {
  try {
    return buildStack(design, deploymentOf(context.runDir, design.region));
  } catch (error) {
    if (!(error instanceof MissingClusterError)) throw error;
    throw new InputError(error.message, { file: DESIGN, remedy: "gcp override aws.cluster --clear --confirm" });
  }
}

function indexOf(stack: Stack, waves: Wave[]): Generation {
  const { region, handles } = stack;
  const built = stack.finish();
  const links = linksOfStack(stack);
  return {
    aws_region: region,
    built: [...handles].map(([{ key, service }, { address }]) => ({
      subject: key,
      aws_service: service.name,
      address,
    })),
    by_hand: built.byHand,
    links: { built: links.all.length - links.unbuilt.length, by_hand: links.unbuilt.length },
    variables: built.variables,
    waves: waves.map(({ items }) => items.map(({ key }) => key)),
    beyond_estimate: built.beyondEstimate,
  };
}

function inTerraform(files: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [TERRAFORM_FOLDER + path, text]));
}

function preference(context: Context, key: string): string {
  return String(context.read<Preferences>(PREFERENCES).design_constraints[key]?.value ?? "");
}
