import { digestOf } from "../../../runner/disk.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { CheckContext } from "../../../runner/workflow.ts";
import {
  DESIGN,
  ESTIMATE,
  type Estimate,
  INVENTORY,
  type Inventory,
  PREFERENCES,
  type Preferences,
} from "../artifacts.ts";
import { rowFor } from "../tables/resource-types.ts";
import { THRESHOLDS } from "../tables/thresholds.ts";

/** An agent may be more cautious than the figures, and never bolder. */
export function recommendationFollows(context: CheckContext): Problem[] {
  if (!context.has(ESTIMATE)) return [];
  const { recommendation, projected_costs, current_costs, cost_comparison, unpriced } =
    context.read<Estimate>(ESTIMATE);
  const inputs = digestOf([context.read(PREFERENCES), context.read(DESIGN)]);
  if ((context.read<Estimate>(ESTIMATE).made_from ?? inputs) !== inputs) {
    return [
      { file: ESTIMATE, reason: "stale", message: "It was made from other answers, or another design, than today's." },
    ];
  }
  const { path, outcome, conditions, summary } = recommendation;
  const answers = context.read<Preferences>(PREFERENCES).design_constraints;
  const total = projected_costs.aws_monthly_balanced;
  const gcp = current_costs.gcp_monthly;
  const advisesMoving = outcome === "go" || outcome === "conditional_go";
  const forCost = answers.motive?.value !== "strategic";
  const compared = gcp !== null && cost_comparison.aws_monthly_balanced >= total * THRESHOLDS.min_compared_share;
  const dearer = compared && cost_comparison.aws_monthly_balanced > gcp * (1 + THRESHOLDS.stay_margin);
  const figures = [gcp, ...Object.values(projected_costs), ...Object.values(cost_comparison)];
  const quoted = [...summary.matchAll(/\$([\d,]+(?:\.\d+)?)/g)].map(([, amount = ""]) =>
    Number(amount.replaceAll(",", "")),
  );
  const unconfirmed = ["compliance", "gcp_monthly_spend"].some(
    (key) => String(answers[key]?.value ?? "unknown") === "unknown",
  );
  const primary = context.read<Inventory>(INVENTORY).resources.filter(({ type }) => rowFor(type).primary);
  const wholly = new Set(unpriced.flatMap((gap) => (gap.item || gap.addition ? [] : [gap.gcp_address])));
  const tooMuchOutside =
    primary.filter(({ address }) => wholly.has(address)).length > primary.length * THRESHOLDS.max_outside_share;
  const rules: [key: string, broken: boolean, message: string][] = [
    ["path", (path === "stay") !== (outcome === "stay"), "The path is stay exactly when the outcome is."],
    [
      "path",
      path === "migrate_optimized" && !(compared && cost_comparison.aws_monthly_balanced <= gcp),
      "migrate_optimized needs AWS to cost no more than GCP, like for like.",
    ],
    ["conditions", outcome === "conditional_go" && conditions.length === 0, "A conditional go names its conditions."],
    [
      "outcome",
      advisesMoving && forCost && (dearer || !compared),
      "The motive is cost, and the figures show no case for moving.",
    ],
    [
      "outcome",
      advisesMoving && projected_costs.assumed_size_monthly > total * THRESHOLDS.max_assumed_share,
      "Too much of the total rests on placeholder sizes to advise moving.",
    ],
    ["outcome", advisesMoving && tooMuchOutside, "Too many resources are outside the totals to advise moving."],
    [
      "outcome",
      advisesMoving && String(answers.compliance?.value).includes("fedramp"),
      "GovCloud is not priced, so FedRAMP defers the decision.",
    ],
    [
      "outcome",
      outcome === "go" && (conditions.length > 0 || unconfirmed || unpriced.some(({ tiers }) => !tiers)),
      "A plain go leaves nothing unpriced, unknown or conditional.",
    ],
    ["summary", quoted.some((amount) => !figures.includes(amount)), "It quotes an amount that is none of the totals."],
  ];
  return rules
    .filter(([, broken]) => broken)
    .map(([key, , message]) => ({ file: ESTIMATE, path: ["recommendation", key], message }));
}
