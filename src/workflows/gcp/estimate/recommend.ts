import { counted, dollars } from "../../../report/text.ts";
import {
  type Design,
  type Estimate,
  entriesOf,
  type Inventory,
  type Preferences,
  type Recommendation,
} from "../artifacts.ts";
import { readSpend } from "../choices/numbers.ts";
import { rowFor } from "../tables/resource-types.ts";
import { THRESHOLDS } from "../tables/thresholds.ts";
import { sum } from "./charges.ts";

export interface Evidence {
  costs: Omit<Estimate, "recommendation">;
  inventory: Inventory;
  design: Design;
  preferences: Preferences;
}

const UNREAD = ["module-not-read", "excluded"];

/** Too little evidence defers; a move to save money that saves none stays; anything else goes, on its conditions. */
export function recommend(evidence: Evidence): Recommendation {
  const { projected_costs: total, current_costs, cost_comparison: aws } = evidence.costs;
  const answer = (key: string) => String(evidence.preferences.design_constraints[key]?.value ?? "unknown");
  const gcp = current_costs.gcp_monthly;
  const share = (part: number) => (total.aws_monthly_balanced > 0 ? part / total.aws_monthly_balanced : 0);
  const comparable = gcp !== null && share(aws.aws_monthly_balanced) >= THRESHOLDS.min_compared_share;
  const forCost = answer("motive") !== "strategic";
  const part =
    share(aws.aws_monthly_balanced) < 0.995
      ? `, for the ${percent(share(aws.aws_monthly_balanced))} of the design that both clouds can price`
      : "";
  const figures =
    gcp === null
      ? ""
      : `${dollars(aws.aws_monthly_balanced)} a month on AWS against ${dollars(gcp)} on GCP, both on demand${part}`;
  const open = evidence.costs.unpriced.filter(
    ({ item = "", tiers }) => /^(instances?|nodes)$/.test(item) && !tiers,
  ).length;
  const primary = evidence.inventory.resources.filter(({ type }) => rowFor(type).primary);
  const priceless = new Set(
    evidence.costs.unpriced.filter(({ item, addition }) => !item && !addition).map(({ gcp_address }) => gcp_address),
  );
  const outside = primary.filter(({ address }) => priceless.has(address)).length;
  const blockers = [
    outside > primary.length * THRESHOLDS.max_outside_share &&
      `${outside} of ${counted(primary.length, "primary resource")} lie outside the totals`,
    share(total.assumed_size_monthly) > THRESHOLDS.max_assumed_share &&
      `${percent(share(total.assumed_size_monthly))} of the total rests on placeholder sizes`,
    open > 0 && "the instances of some resources have no price",
    answer("compliance").includes("fedramp") && "FedRAMP may call for GovCloud, which is not priced",
    forCost && !comparable && "too little of the design can be priced on both clouds to compare them",
  ].filter((blocker) => blocker !== false);
  const conditions = conditionsOf(evidence, answer);
  const lists = {
    migrate_if: [
      "You need AWS for something other than price: customers, credits, skills or a service.",
      ...(comparable
        ? [
            `You would commit for a year, and cannot get GCP below the ${dollars(aws.aws_monthly_optimized)} a month that this may then cost.`,
          ]
        : []),
    ],
    stay_if: [
      "The saving would not repay the work of moving, which this estimate does not price.",
      ...(current_costs.lines.some(({ service }) => service === "Cloud Run")
        ? ["Your Cloud Run services are idle much of the day: they stop billing, and Fargate does not."]
        : []),
      ...(entriesOf(evidence.design).some(({ gcp_type }) => gcp_type.startsWith("google_bigquery"))
        ? ["BigQuery is central, and would have to move at the same time."]
        : []),
    ],
    conditions,
  };

  if (blockers.length > 0)
    return {
      path: "migrate_phased",
      outcome: "defer_for_evidence",
      summary: `Do not decide on this yet: ${blockers.join("; ")}.`,
      ...lists,
    };
  // On demand against on demand: GCP sells commitments too, and those are not priced here.
  const dearer = comparable && aws.aws_monthly_balanced > gcp * (1 + THRESHOLDS.stay_margin);
  if (dearer && forCost)
    return { path: "stay", outcome: "stay", summary: `On cost alone, stay. Like for like it is ${figures}.`, ...lists };
  const cheaper = comparable && aws.aws_monthly_balanced <= gcp;
  const atOnce =
    cheaper &&
    answer("cutover_strategy") !== "zero-downtime" &&
    !entriesOf(evidence.design).some(({ disposition }) => disposition === "deferred");
  const verdict = !comparable
    ? "Cost is not the reason, and cannot be compared."
    : `${cheaper ? "AWS costs no more" : dearer ? "AWS costs more, but cost is not the reason" : "The cost is about the same"}. Like for like it is ${figures}.`;
  return {
    path: atOnce ? "migrate_optimized" : "migrate_phased",
    outcome: conditions.length > 0 ? "conditional_go" : "go",
    summary: verdict,
    ...lists,
  };
}

function conditionsOf({ costs, design, inventory, preferences }: Evidence, answer: (key: string) => string): string[] {
  const entries = entriesOf(design);
  const having = (disposition: string) => entries.filter((entry) => entry.disposition === disposition).length;
  const assumed = entries.filter((entry) => entry.assumed).length;
  const unread = inventory.warnings.filter(({ code = "" }) => UNREAD.includes(code)).length;
  const unpriced = new Set(
    costs.unpriced.flatMap(({ service, tiers }) =>
      service && (!tiers || tiers.includes("balanced")) ? [service] : [],
    ),
  );
  const cloudRun = sum(costs.current_costs.lines.filter(({ service }) => service === "Cloud Run"));
  return [
    assumed > 0 &&
      `Give the real sizes of ${counted(assumed, "resource")} with placeholders (--var, or --set size@ADDRESS=).`,
    having("needs_review") > 0 &&
      `Place the ${counted(having("needs_review"), "resource")} in needs_review; the totals leave that out.`,
    having("deferred") > 0 &&
      `Plan for the ${counted(having("deferred"), "deferred resource")}; the totals leave that out.`,
    unpriced.size > 0 && `Price what the book cannot: ${[...unpriced].join(", ")}.`,
    unread > 0 && `Account for ${counted(unread, "module or file", "modules or files")} that discovery did not read.`,
    answer("gcp_monthly_spend") === "unknown"
      ? "Check the baseline against a real bill; it is list prices and assumed usage."
      : mismatch("The GCP bill", answer("gcp_monthly_spend"), costs.current_costs.gcp_monthly),
    mismatch("The Cloud Run spend", answer("cloud_run_monthly_spend"), cloudRun),
    answer("compliance") === "unknown"
      ? "Confirm which compliance regimes apply."
      : answer("compliance") !== "none" &&
        `Confirm that each service is eligible under ${answer("compliance")}. Audit tooling is not priced.`,
    !["unknown", "none"].includes(answer("cud_status")) &&
      "Time the move with the end of your committed-use discounts.",
    preferences.design_constraints.target_region?.chosen_by === "default" &&
      `Confirm the region; ${answer("target_region")} is a default.`,
    preferences.design_constraints.availability?.chosen_by === "default" &&
      `Confirm the availability; ${answer("availability")} is a default.`,
  ].filter((condition) => condition !== false);
}

/** A stated bill is never set against the AWS total. It only tests whether the baseline is about the same things. */
function mismatch(what: string, stated: string, baseline: number | null): string | false {
  const [low, high] = readSpend(what, stated) ?? [];
  if (low === undefined || high === undefined || !baseline) return false;
  const factor = THRESHOLDS.bill_mismatch_factor;
  if (low > baseline * factor)
    return `${what} that you gave (${stated}) is far above the ${dollars(baseline)} priced here. Find what is missing, or raise the usage assumptions.`;
  return (
    high * factor < baseline &&
    `${what} that you gave (${stated}) is far below the ${dollars(baseline)} priced here, so AWS will compare worse than shown. Check the usage assumptions.`
  );
}

function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}
