import { distinctBy } from "../../../data/lists.ts";
import type { BoundaryResult } from "../../../generated/heal/measurement.ts";
import type { ViewBlock } from "../../../report/view.ts";
import { drifts } from "../evidence/drift.ts";
import type { State } from "../state.ts";

/** Every behaviour change that anything saw: at a boundary, in a friction, in a side channel, or allowed by a person. */
export function changeBlocks({ latest, passed, frictions }: State): ViewBlock[] {
  if (!latest) return [{ kind: "paragraph", text: "Nothing has been compared yet." }];
  const diffs = latest.boundaries
    .filter(({ verdict }) => verdict !== "same")
    .map(
      (result): ViewBlock => ({
        kind: "code",
        caption: captionOf(result),
        text: result.diff ?? "",
        diff: result.verdict === "different",
      }),
    );
  if (diffs.length === 0)
    diffs.push({
      kind: "paragraph",
      text: latest.boundaries.length > 0 ? "No boundary changed." : "There is no boundary to compare.",
    });
  const removed = distinctBy(
    frictions.filter((friction) => friction.removed),
    ({ location, classification, evidence, kept_at }) => [location, classification, evidence, kept_at].join(),
  ).map(({ location, classification, code = "", evidence, kept_at = "Not stated" }) => [
    location,
    classification,
    { text: code, code: true },
    evidence,
    kept_at,
  ]);
  const warnings = drifts(latest.phase === "stabilize" ? undefined : passed.get("stabilize"), latest);
  const given = [...passed.values()].flatMap(({ phase, approvals }) =>
    approvals.map((approval) => ({ phase, ...approval })),
  );
  const approvals = distinctBy(given, ({ id, reason }) => id + reason);
  return [
    ...diffs,
    ...optionalTable(
      "Frictions that are no longer in the code",
      ["Was at", "Class", "Code", "Evidence", "Said to be kept at"],
      removed,
    ),
    ...optionalTable(
      "Changes that are not compared",
      ["Warning"],
      warnings.map((warning) => [warning.replace(/^Warning, /, "")]),
    ),
    ...optionalTable(
      "What a person allowed",
      ["Phase", "What", "Reason", "Given"],
      approvals.map(({ id, phase, about, reason, via }) => [phase, id.startsWith("change:") ? id : about, reason, via]),
    ),
  ];
}

function captionOf({ id: name, input, verdict, approved }: BoundaryResult): string {
  const id = input ? `${name} (${input})` : name;
  if (approved !== undefined) return `${id}: changed, and approved: ${approved}`;
  return `${id}: ${verdict === "different" ? "changed, and not approved" : "unchecked"}`;
}

type Table = Extract<ViewBlock, { kind: "table" }>;

/** No block when there is no row. */
export function optionalTable(caption: string, header: string[], rows: Table["rows"]): Table[] {
  return rows.length === 0 ? [] : [{ kind: "table", caption, header, rows }];
}
