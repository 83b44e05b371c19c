import { groupBy } from "../../../data/lists.ts";
import { counted } from "../../../report/text.ts";
import type { Block, Section } from "../../../report/view.ts";
import { type Design, type Entry, entriesOf } from "../artifacts.ts";
import { DISPOSITIONS, describe, LABELS } from "../cards/design.ts";

const MOST_OPEN_ROWS = 40;

export function mapping(design: Design): Section {
  const groups = groupBy(entriesOf(design), ({ disposition }): string => disposition);
  const blocks = Object.entries(DISPOSITIONS).flatMap(([disposition, label]): Block[] => {
    const entries = groups.get(disposition) ?? [];
    const title = `${counted(entries.length, "resource")} ${label}`;
    const table: Block = {
      kind: "table",
      caption: "",
      header: ["GCP", "AWS", "Why"],
      rows: entries.map((entry) => [entry.gcp_address, target(entry), why(entry)]),
    };
    if (entries.length === 0) return [];
    const isOpen = disposition !== "folded" && disposition !== "not_needed" && entries.length <= MOST_OPEN_ROWS;
    return [isOpen ? { ...table, caption: title } : { kind: "details", summary: title, blocks: [table] }];
  });
  const added = (design.additions ?? []).map(({ id, aws_service, rationale }) => [id, aws_service, rationale]);
  if (added.length > 0) {
    const table: Block = { kind: "table", caption: "", header: ["Name", "AWS", "Why"], rows: added };
    blocks.push({ kind: "details", summary: `${added.length} added, as AWS needs them`, blocks: [table] });
  }
  return { title: "What each resource becomes", blocks };
}

function target(entry: Entry): string {
  if (entry.disposition === "mapped") return describe(entry);
  return entry.folded_into ? `Part of ${entry.folded_into}` : "";
}

function why({ disposition, confidence, rationale, override }: Entry): string {
  const how = override ? `Overridden: ${override.reason}` : disposition === "mapped" && `${LABELS[confidence]}.`;
  return [how, rationale].filter(Boolean).join(" ");
}
