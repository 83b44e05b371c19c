import { digestOf } from "../../../data/digest.ts";
import type { Assessment } from "../../../generated/amplify/assessment.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { CheckContext } from "../../../runner/workflow.ts";
import { read, reasons } from "../artifacts.ts";
import { waiverOf } from "../confirmations.ts";
import { predatesFeatures } from "../features.ts";
import { idOf } from "../tables.ts";

const FILE = "assessment.json";

export async function assessmentMatchesProject(context: CheckContext): Promise<Problem[]> {
  if (!context.hasSources) return [];
  const written = read(context, FILE);
  const now = await (await import("../steps/assess.ts")).assessChosen(context);
  context.watch(now.findings.map(({ file }) => file));
  // A project with no project-config.json is named after its folder, which a clone may rename.
  const keys = (Object.keys(now) as (keyof Assessment)[]).filter((key) => key !== "app");
  const changed = keys.filter((key) => digestOf(written[key]) !== digestOf(now[key]));
  // A run from an earlier release keeps its findings, though today's rules may find more.
  const mayBeOlder = context.isVouchedFor() || (context.isClaim && !predatesFeatures(written));
  const differing = mayBeOlder && hasSameVerdicts(written, now) ? [] : changed;
  return differing.map((key) => ({
    file: FILE,
    path: [key],
    message: `Its ${key} is not what the project gives now.`,
  }));
}

/** What the migration rests on, without the places, which differ between amplify-meta.json and backend-config.json. */
export function hasSameVerdicts(written: Assessment, now: Assessment): boolean {
  const unrecorded = predatesFeatures(written) && { features: undefined, directives: undefined };
  const verdictsOf = ({ resources }: Assessment) =>
    Object.fromEntries(
      resources.map(({ service, generate, refactor, parts, ...named }) => [
        idOf(named),
        [service, generate.supported, refactor.supported, { ...parts, ...unrecorded }],
      ]),
    );
  return digestOf(verdictsOf(written)) === digestOf(verdictsOf(now));
}

export function verdictFollowsResources(context: CheckContext): Problem[] {
  const { blocked, resources, findings } = read(context, FILE);
  const refused = resources.filter(({ refactor }) => !refactor.supported).map(idOf);
  const explained = new Set(findings.filter(({ severity }) => severity === "blocker").map(({ resource }) => resource));
  const message = `It must be ${!blocked}: a migration is blocked exactly when some resource cannot be refactored.`;
  return [
    ...(blocked === refused.length > 0 ? [] : [{ file: FILE, path: ["blocked"], message }]),
    ...refused
      .filter((id) => !explained.has(id))
      .map((id) => ({ file: FILE, path: ["findings"], message: `${id} cannot be refactored, and has no blocker.` })),
  ];
}

export function blockersWaived(context: CheckContext): Problem[] {
  const waived = reasons(context, "waivers");
  return read(context, FILE).findings.flatMap((finding, index): Problem[] => {
    if (finding.severity !== "blocker") return [];
    const reason = waived.get(finding.id);
    if (reason !== undefined) {
      const { id, subject, description } = waiverOf(finding, reason);
      context.requireApproval(id, subject, description);
      return [];
    }
    const { resource, detail, message, fix } = finding;
    return [
      {
        file: FILE,
        path: ["findings", index],
        reason: "blocked",
        message: `${resource} cannot be refactored (${detail}). ${message} ${fix} Assess again after a change. A waiver needs a person's approval.`,
        fix: `amplify waive ${finding.id} --reason "<why>"`,
      },
    ];
  });
}
