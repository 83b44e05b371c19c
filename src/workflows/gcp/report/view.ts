import { dollars } from "../../../report/text.ts";
import type { Section, View, ViewBlock } from "../../../report/view.ts";
import type { Context, PassedGates } from "../../../runner/workflow.ts";
import {
  AI_ESTIMATE,
  type AiEstimate,
  BILLING_ESTIMATE,
  CLUSTERS,
  type Clusters,
  DESIGN,
  type Design,
  ESTIMATE,
  type Estimate,
  PREFERENCES,
  type Preferences,
} from "../artifacts.ts";
import { costRows } from "../cards/estimate.ts";
import { describeBillUse, describeMove, describeUnmatched } from "../cards/estimate-money.ts";
import { describeTiers } from "../cards/ranges.ts";
import { comparisonBlocks } from "../workshop/blocks.ts";
import { compareScenarios } from "../workshop/compare.ts";
import { INDEX } from "../workshop/scenarios.ts";
import { arithmetic } from "./arithmetic.ts";
import { assumptions } from "./assumptions.ts";
import { beforeAndAfter } from "./diagrams.ts";
import { firstScreen } from "./first-screen.ts";
import { inputSections } from "./inputs.ts";
import { afterDecision, beyondGates, laterSections } from "./later-phases.ts";
import { linesAsCsv } from "./lines-csv.ts";
import { carryOver, mapping } from "./mapping.ts";
import { terraformSections } from "./terraform.ts";

export async function gcpView(context: Context, passed: PassedGates): Promise<View> {
  const main = context.readIfThere<Estimate>(ESTIMATE) ?? context.readIfThere<Estimate>(BILLING_ESTIMATE);
  const design = context.readIfThere<Design>(DESIGN);
  const clusters = context.readIfThere<Clusters>(CLUSTERS);
  const sections: (Section | undefined)[] = [
    ...laterSections(context, passed),
    main && { title: "The case for and against", blocks: reasons(main.recommendation) },
    main && { title: "Cost", blocks: cost(main) },
    main && sentences("The bill", describeBillUse(main), describeUnmatched(main)),
    main && sentences("The cost of moving", describeMove(main)),
    { title: "Scenarios", blocks: context.has(INDEX) ? comparisonBlocks(await compareScenarios(context)) : [] },
    design && clusters && { title: "Before and after", blocks: beforeAndAfter(design, clusters) },
    ...(design ? [mapping(design), ...carryOver(design)] : []),
    ...inputSections(context),
    ...terraformSections(context),
    main && arithmetic(main.lines, main.current_costs.lines),
  ];
  return {
    title: "GCP to AWS",
    verdict: afterDecision(
      firstScreen(main, context.readIfThere<AiEstimate>(AI_ESTIMATE), context.readIfThere<Preferences>(PREFERENCES)),
      passed,
    ),
    notChecked: main ? beyondGates(passed) : [],
    assumptions: assumptions(context, main),
    csv: main && linesAsCsv(main),
    sections: sections.filter((section) => section !== undefined),
  };
}

function reasons({ conditions, migrate_if, stay_if }: Estimate["recommendation"]): ViewBlock[] {
  const lists = { "Before you decide:": conditions, "Migrate if:": migrate_if, "Stay if:": stay_if };
  return Object.entries(lists).flatMap(([text, items]): ViewBlock[] =>
    items.length > 0
      ? [
          { kind: "paragraph", text },
          { kind: "list", items },
        ]
      : [],
  );
}

function sentences(title: string, texts: string[], items: string[] = []): Section {
  const blocks = texts.map((text): ViewBlock => ({ kind: "paragraph", text }));
  return { title, blocks: items.length > 0 ? [...blocks, { kind: "list", items }] : blocks };
}

function cost(estimate: Estimate): ViewBlock[] {
  const { header, rows, total, amounts } = costRows(estimate);
  const bars = amounts.map(({ service, balanced, today }, index) => ({
    label: service,
    values: [
      { amount: balanced, text: dollars(balanced) },
      { amount: today, text: rows[index]?.at(-1) ?? "" },
    ],
  }));
  return [
    { kind: "bars", caption: "By service, against today", series: ["AWS, balanced", "GCP"], rows: bars },
    { kind: "table", caption: "By tier", header, rows, total },
    {
      kind: "paragraph",
      text: `${describeTiers(estimate)} Optimized assumes commitments.`,
    },
  ];
}
