import type { Finding } from "../../generated/amplify/assessment.ts";
import type { Gen2Code } from "../../generated/amplify/generate.ts";
import { counted, listed } from "../../report/text.ts";
import type { Context } from "../../runner/workflow.ts";
import { read, reasons } from "./artifacts.ts";

/** Something that only a person can say or allow. phasegate has no access to AWS, so it checks none of these. */
export interface Confirmation {
  id: string;
  subject: unknown;
  /** Completes "A person must approve". */
  description: string;
}

export function waiverOf(finding: Finding, reason: string): Confirmation {
  const { id, rule, resource, detail } = finding;
  // Not its file and line, which change when `amplify pull` brings amplify-meta.json.
  const description = `going on despite ${rule} on ${resource} (${detail ?? "a blocker"}), because: ${reason.replace(/\.$/, "")}`;
  return { id: `waive:${id}`, subject: { id, detail, reason }, description };
}

export function waivers(context: Context): Confirmation[] {
  const given = reasons(context, "waivers");
  return read(context, "assessment.json").findings.flatMap((finding) => {
    const reason = given.get(finding.id);
    return finding.severity === "blocker" && reason !== undefined ? waiverOf(finding, reason) : [];
  });
}

export function locked(context: Context): Confirmation {
  const assessment = read(context, "assessment.json");
  const errors = new Set(assessment.findings.filter(({ severity }) => severity === "error").map(({ rule }) => rule));
  const open = assessment.todo
    .filter(({ when, rule }) => when === "before-lock" && errors.has(rule))
    .map(({ rule }) => rule);
  const despite = open.length > 0 ? `, though the assessment wanted these dealt with first: ${open.join(", ")}` : "";
  return {
    id: "locked",
    subject: { app: assessment.app, lock: read(context, "lock.json") },
    description: `the record that \`amplify gen2-migration lock\` succeeded for ${environment(context)}${despite}`,
  };
}

export function tested(context: Context): Confirmation {
  const { code } = read(context, "generate.json");
  const manual = [...reasons(context, "manual_code")];
  const lacking = manual.length > 0 ? `, without ${withReasons(manual)}` : "";
  return {
    id: "gen2-tested",
    subject: { code, manual },
    description: `the record that this code is deployed as ${code?.deploys_as} and has passed its functional tests${lacking}${toReview(code)}`,
  };
}

export function refactored(context: Context): Confirmation {
  const manual = [...reasons(context, "manual_data")];
  const undone = (read(context, "refactor.json").moves ?? []).filter((move) => move.also_rolled_back);
  const byHand = manual.length > 0 ? `, with the data of ${withReasons(manual)} moved by hand` : "";
  const again = undone.length > 0 ? `, after the rollback of ${undone.map(({ resource }) => resource).join(", ")}` : "";
  return {
    id: "refactored",
    subject: { after: tested(context).subject, manual, undone },
    description: `the record that \`amplify gen2-migration refactor\` succeeded for ${environment(context)}${again}${byHand}`,
  };
}

export function redeployed(context: Context): Confirmation {
  const { code } = read(context, "refactor.json");
  return {
    id: "gen2-redeployed",
    subject: read(context, "refactor.json"),
    description: `the record that ${code?.deploys_as} was deployed again after refactor, and shows the Gen1 users and files`,
  };
}

/** In order: each is asked for only once the one before it is given. */
export function decommissioning(context: Context): Confirmation[] {
  const plan = read(context, "decommission.json");
  const assessment = read(context, "assessment.json");
  const subject = { plan, after: redeployed(context).subject };
  const env = environment(context);
  const mayStop = assessment.findings.some(({ step }) => step === "retain") ? ", the oversized API's included" : "";
  const kept = plan.keep.map(({ resource }) => resource).join(", ") || "nothing";
  return [
    {
      id: "gen1-idle",
      subject,
      description: `the record that nothing calls the APIs and functions of ${env} any more`,
    },
    {
      id: "retained",
      subject,
      description: `the record that \`amplify gen2-migration retain\` covered every nested stack of ${env}${mayStop}`,
    },
    {
      id: "delete-gen1",
      subject,
      description: `deleting the root stack of ${env}, which cannot be undone, and keeping ${kept}`,
    },
    {
      id: "gen1-deleted",
      subject,
      description: `the record that the root stack of ${env} is deleted, and that Gen2 still works`,
    },
  ];
}

function environment(context: Context): string {
  const { app, env } = read(context, "assessment.json");
  return env === null ? `${app}'s environment` : `${app} (env: ${env})`;
}

function withReasons(manual: [string, string][]): string {
  return manual.map(([item, reason]) => `${item} (${reason})`).join(", ");
}

function toReview(code: Gen2Code | null): string {
  const count = (what: string) => (code?.to_review ?? []).filter((item) => item.what === what).length;
  const left = [
    count("commonjs") > 0 && counted(count("commonjs"), "CommonJS handler"),
    count("placeholder") > 0 && `${counted(count("placeholder"), "file")} with a <gen1-…> placeholder`,
    count("built_schema") > 0 && "an a.schema() whose rules and indexes were not compared with Gen1's",
  ].filter((item) => item !== false);
  return left.length > 0 ? `, though it still has ${listed(left)} (to_review in generate.json)` : "";
}
