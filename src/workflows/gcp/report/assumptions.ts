import { groupBy } from "../../../data/lists.ts";
import type { BillingEstimate } from "../../../generated/gcp/estimation-billing.ts";
import { counted, dollars } from "../../../report/text.ts";
import type { Block } from "../../../report/view.ts";
import type { Context } from "../../../runner/workflow.ts";
import {
  DESIGN,
  type Design,
  INVENTORY,
  type Inventory,
  ownerKey,
  PREFERENCES,
  type Preferences,
} from "../artifacts.ts";

const CHOSEN_BY = {
  user: "You",
  extracted: "Read from the project",
  default: "Default",
  billing: "Read from the bill",
};
const MOST_OPEN_ROWS = 6;
const MOST_NAMED = 3;

type Gap = BillingEstimate["unpriced"][number];

/** What has no price comes first and open, since no total covers it. The rest is there for whoever wants it. */
export function assumptions(context: Context, estimate: BillingEstimate | undefined): Block[] {
  const inventory = context.has(INVENTORY) ? context.read<Inventory>(INVENTORY) : undefined;
  const warnings = context.has(DESIGN) ? (context.read<Design>(DESIGN).warnings ?? []) : [];
  const usage = (estimate?.assumptions ?? []).map(({ key, address, value, means, chosen_by }) => [
    address ? `${key}@${address}` : key,
    String(value),
    means,
    CHOSEN_BY[chosen_by],
  ]);
  const unknowns = (inventory?.resources ?? []).flatMap(({ address, file, line, unknowns }) =>
    unknowns.map(({ path, reason }) => [address, path, reason, `${file}:${line}`]),
  );
  const unread = (inventory?.warnings ?? []).map(({ message, file, line }) => [
    message,
    [file, line].filter(Boolean).join(":"),
  ]);
  const notCompared = gaps(estimate?.current_costs?.not_compared);
  return [
    ...summary(inventory, estimate).map((text): Block => ({ kind: "paragraph", text })),
    ...table("Outside the AWS totals", ["Resource", "Item", "Why"], gaps(estimate?.unpriced), true),
    ...table("Left out of the comparison with GCP", ["Resource", "Item", "Why"], notCompared, true),
    ...table("Warnings of the scan", ["Warning", "Where"], unread, true),
    ...table("Warnings of the design", ["Resource", "Warning"], byText(warnings), true),
    ...table("Preferences", ["Setting", "Value", "Chosen by"], answers(context)),
    ...table("Usage", ["Setting", "Value", "Means", "Chosen by"], usage),
    ...table("Values that the source does not give", ["Resource", "Attribute", "Why", "Where"], unknowns),
  ];
}

function summary(inventory: Inventory | undefined, estimate: BillingEstimate | undefined): string[] {
  const { root, other_roots = [], exclude = [] } = inventory?.metadata ?? {};
  const { oldest, newest } = estimate?.price_book ?? {};
  const defaults = estimate?.assumptions?.filter(({ chosen_by }) => chosen_by === "default").length ?? 0;
  const placeholders = estimate?.projected_costs?.assumed_size_monthly ?? 0;
  const said = [
    other_roots.length > 0 && `It covers the root ${root}, and not ${counted(other_roots.length, "other")}.`,
    exclude.length > 0 && `Files that match ${exclude.join(", ")} were left out.`,
    oldest !== undefined && `AWS prices are for ${estimate?.aws_region}. List prices date from ${oldest} to ${newest}.`,
    defaults > 0 && `Nobody has measured ${counted(defaults, "usage figure")}, so defaults stand in.`,
    placeholders > 0 && `${dollars(placeholders)} of the balanced total rests on placeholder sizes.`,
  ].filter((text) => text !== false);
  return said.length > 0 ? [said.join(" ")] : [];
}

function answers(context: Context): string[][] {
  if (!context.has(PREFERENCES)) return [];
  const { design_constraints, resource_constraints = {} } = context.read<Preferences>(PREFERENCES);
  return [["", design_constraints] as const, ...Object.entries(resource_constraints)].flatMap(
    ([address, constraints]) =>
      Object.entries(constraints).map(([key, { value, chosen_by }]) => [
        address ? `${key}@${address}` : key,
        [value].flat().join(", "),
        CHOSEN_BY[chosen_by],
      ]),
  );
}

function gaps(all: Gap[] = []): string[][] {
  const item = ({ service, item, tiers }: Gap) =>
    [service, item, tiers && `(${tiers.join(", ")})`].filter(Boolean).join(" ");
  return [...groupBy(all, (gap) => `${item(gap)}\n${gap.reason}`).values()].flatMap((same) => {
    const names = same.map((gap) => ownerKey({ ...gap, gcp_address: gap.gcp_address ?? gap.name ?? "" }));
    return same.slice(0, 1).map((gap) => [some(names), item(gap), gap.reason]);
  });
}

/** A warning is `ADDRESS: text`, and one text is said once. */
function byText(warnings: string[]): string[][] {
  const parts = warnings.map((warning) => /^(?:(\S+): )?(.*)$/s.exec(warning)?.slice(1) ?? []);
  return [...groupBy(parts, ([, text = ""]) => text)].map(([text, same]) => [
    some(same.map(([address = ""]) => address)),
    text,
  ]);
}

function some(names: string[]): string {
  const more = names.length - MOST_NAMED;
  return `${names.slice(0, MOST_NAMED).join(", ")}${more > 0 ? ` and ${more} more` : ""}`;
}

function table(title: string, header: string[], rows: string[][], isWeighty = false): Block[] {
  if (rows.length === 0) return [];
  if (isWeighty && rows.length <= MOST_OPEN_ROWS) return [{ kind: "table", caption: title, header, rows }];
  return [
    { kind: "details", summary: `${title} (${rows.length})`, blocks: [{ kind: "table", caption: "", header, rows }] },
  ];
}
