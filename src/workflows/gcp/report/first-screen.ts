import { distinct } from "../../../data/lists.ts";
import { listed, roughly, shortened } from "../../../report/text.ts";
import type { RangeChart, ViewVerdict } from "../../../report/view.ts";
import type { AiEstimate, Estimate, Preferences } from "../artifacts.ts";
import { money } from "../cards/bill.ts";
import { describeUncounted } from "../cards/estimate.ts";
import { describePayback } from "../cards/estimate-money.ts";
import { OUTCOMES } from "../cards/outcomes.ts";
import { describeBasis, describeDeciding, describeDifference, settingOf, withRange } from "../cards/ranges.ts";
import { comparedOnAws, isAboutTheSame, unpricedOnGcp } from "../estimate/compared.ts";
import { ownerKey } from "../estimate/owner.ts";

const MOST_POINTS = 3;
export const NEXT_STEP = "Next step";

/** The whole case, for whoever reads no further. */
export function firstScreen(
  main: Estimate | undefined,
  ai: AiEstimate | undefined,
  preferences?: Preferences,
): ViewVerdict {
  if (!main)
    return ai ? ofModels(ai) : { tone: "neutral", headline: "There is no estimate yet", detail: [], figures: [] };
  const { recommendation, migration_costs: move } = main;
  const { label, tone } = OUTCOMES[recommendation.outcome];
  const once = `Moving costs ${withRange(move.one_off_total, move.one_off_low, move.one_off_high)} once${move.work_items?.length ? ", with the work at assumed rates" : ""}.`;
  return {
    tone,
    headline: label,
    detail: [
      recommendation.summary,
      [...describeDifference(main), once, ...describePayback(main)].join(" "),
      ...(ai ? [`AI models, which are in no total here: ${ai.recommendation.summary}`] : []),
    ],
    figures: [],
    chart: chartOf(main),
    points: [
      { title: "What decides it", items: [...describeDeciding(main, MOST_POINTS), ...givenAnswers(preferences)] },
      { title: "What is not counted", items: notCounted(main) },
      { title: NEXT_STEP, items: nextSteps(main) },
    ],
  };
}

function ofModels({ recommendation: { outcome, summary }, totals, models = [] }: AiEstimate): ViewVerdict {
  return {
    tone: OUTCOMES[outcome].tone,
    headline: outcome === "stay" ? "Stay with today's models" : OUTCOMES[outcome].label,
    detail: [
      summary,
      ...(models.some(({ tokens_from }) => tokens_from === "user") ? ["Token volumes were set by hand."] : []),
    ],
    figures: [
      { label: "Bedrock a month", value: roughly(totals.bedrock_monthly) },
      { label: "The same models today", value: roughly(totals.current_monthly) },
    ],
  };
}

/** The same resources on both clouds, or the whole of AWS where too little is compared. */
function chartOf(estimate: Estimate): RangeChart {
  const { projected_costs: whole, cost_comparison: aws, current_costs: gcp, migration_costs } = estimate;
  const row = (label: string, amount: number, low?: number | null, high?: number | null) => ({
    label,
    amount,
    low: low ?? amount,
    high: high ?? amount,
    text: withRange(amount, low, high),
  });
  if (gcp.gcp_monthly === null || migration_costs.monthly_saving === null)
    return {
      caption: "US dollars a month. Too little is priced on GCP to set it beside AWS",
      rows: [row("AWS", whole.aws_monthly_balanced, whole.aws_monthly_low, whole.aws_monthly_high)],
    };
  return {
    caption: `A month's cost and its range, with GCP ${describeBasis(gcp)}`,
    rows: [
      row("AWS", comparedOnAws(estimate), aws.aws_monthly_low, aws.aws_monthly_high),
      row("GCP", gcp.gcp_monthly, gcp.gcp_monthly_low, gcp.gcp_monthly_high),
    ],
  };
}

/** Sizes and answers shape the design that is priced. A resource's own come first, as they are the less expected. */
function givenAnswers(preferences: Preferences | undefined): string[] {
  const { resource_constraints = {}, design_constraints = {} } = preferences ?? {};
  const given = [...Object.entries(resource_constraints), ["", design_constraints] as const].flatMap(
    ([address, answers]) =>
      Object.entries(answers)
        .filter(([, { chosen_by }]) => chosen_by === "user")
        .map(([key, { value }]) => `${settingOf({ key, address })}=${value}`),
  );
  return given.length > 0 ? [`Answers that were given: ${listed(given)}.`] : [];
}

function notCounted(estimate: Estimate): string[] {
  const {
    unpriced,
    projected_costs,
    cost_comparison,
    current_costs: { bill },
  } = estimate;
  const names = distinct(
    [...unpriced, ...unpricedOnGcp(estimate)].map((gap) => shortened(gap.service ?? ownerKey(gap), 60)),
  );
  const uncompared = projected_costs.aws_monthly_balanced - cost_comparison.aws_monthly_balanced;
  const unmatched = bill ? bill.total_monthly - bill.compared_monthly : 0;
  return [
    ...describeUncounted(estimate),
    names.length > 0 && `With no price, in whole or part: ${listed(names, 2)}.`,
    uncompared >= 1 && `About ${roughly(uncompared)} a month on AWS that has no GCP price to compare with.`,
    bill && unmatched >= 1 && `${money(unmatched, bill.currency)} a month of the bill.`,
    bill?.monthly_ending_credits &&
      `${money(-bill.monthly_ending_credits, bill.currency)} a month of credits that will end.`,
    "Tax, support plans, AWS's free tiers, and scaling above the sizes in the design.",
  ].filter((text) => typeof text === "string");
}

function nextSteps({ recommendation, sensitivity = [], cost_comparison, current_costs }: Estimate): string[] {
  const { outcome, conditions } = recommendation;
  const { saving_high: best = 0 } = cost_comparison;
  const first = best > 0 && !isAboutTheSame(best, current_costs) ? sensitivity[0] : undefined;
  const check =
    first && `Find the real value of ${first.key}, and run phasegate gcp reprice --set ${settingOf(first)}=VALUE.`;
  const generate = "Write the Terraform and the guide: phasegate run --until generate.";
  const steps: Record<typeof outcome, (string | undefined)[]> = {
    go: [generate],
    conditional_go: ["Settle the conditions, which are listed below.", generate],
    defer_for_evidence: ["Get the evidence that the verdict names, and estimate again.", conditions[0]],
    stay: ["Nothing needs to move. If cost is not your reason, set motive=strategic.", check],
  };
  return steps[outcome].filter((step) => step !== undefined);
}
