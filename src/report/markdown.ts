import { foldDiagram } from "./fold.ts";
import { type Page, safeLink } from "./page.ts";
import { grid } from "./table.ts";
import { codeSpan, plain } from "./text.ts";
import type { Cell, Diagram, ViewBlock } from "./view.ts";

export function renderMarkdownPage({ title, subtitle, warning, verdict, notChecked = [], sections }: Page): string {
  const unchecked = notChecked.length > 0 ? [{ title: "Not checked", items: notChecked }] : [];
  const parts = [
    `# ${inline(title)}`,
    inline(subtitle),
    warning && `> **${inline(warning)}**`,
    `## ${inline(verdict.headline)}`,
    ...verdict.detail.map(inline),
    ...(verdict.chart ? [caption(verdict.chart.caption)] : []),
    verdict.chart?.rows.map(({ label, text }) => `- ${inline(label)}: ${inline(text)}`).join("\n"),
    verdict.figures.map(({ label, value }) => `- ${inline(label)}: ${inline(value)}`).join("\n"),
    ...[...(verdict.points ?? []), ...unchecked].flatMap(({ title, items }) => [
      `### ${inline(title)}`,
      ...block({ kind: "list", items }),
    ]),
    ...sections.flatMap(({ title, blocks }) => [`## ${inline(title)}`, ...blocks.flatMap(block)]),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

export function markdownOf(blocks: ViewBlock[]): string {
  return blocks.flatMap(block).filter(Boolean).join("\n\n");
}

function block(shown: ViewBlock): string[] {
  switch (shown.kind) {
    case "paragraph":
      return [inline(shown.text)];
    case "list":
      return [shown.items.map((item, index) => `${shown.ordered ? `${index + 1}.` : "-"} ${inline(item)}`).join("\n")];
    case "table":
      return table(shown.caption, shown.header, [...shown.rows, ...(shown.total ? [shown.total] : [])]);
    case "code": {
      const fence = fenceFor(shown.text);
      const text = shown.text.split("\n").map(plain).join("\n");
      return [caption(shown.caption), `${fence}${shown.diff ? "diff" : "text"}\n${text}\n${fence}`];
    }
    case "details":
      return [`### ${inline(shown.summary)}`, ...shown.blocks.flatMap(block)];
    case "bars":
      return table(
        shown.caption,
        ["", ...shown.series],
        shown.rows.map(({ label, values }) => [label, ...values.map(({ text }) => text)]),
      );
    case "diagram":
      return diagram(shown);
  }
}

function diagram(whole: Diagram): string[] {
  const { nodes, edges } = foldDiagram(whole);
  const labels = new Map(nodes.map(({ id, label, type }) => [id, `${label} (${type})`]));
  const uses = (id: string) => edges.filter(({ from }) => from === id).map(({ to }) => labels.get(to));
  const rows = nodes.map(({ id, label, type }) => [label, type, uses(id).join(", ")]);
  return table(whole.caption, ["Name", "Kind", "Uses"], rows);
}

function table(title: string, header: string[], rows: Cell[][]): string[] {
  return [
    caption(title),
    grid(
      header.map(cell),
      rows.map((row) => row.map(cell)),
    ),
  ];
}

function cell(content: Cell): string {
  if (typeof content === "string") return escaped(content);
  const href = safeLink(content.link)?.replaceAll("|", "%7C");
  if (href) return `[${escaped(content.text)}](<${href}>)`;
  return content.code ? quoted(content.text) : escaped(content.text);
}

/** Code reads as it was written, with no backslashes added, unless it could end the cell or the span, or be a tag. */
function quoted(code: string): string {
  const safe = escaped(code);
  return safe === code || /[|`]|<[a-z/!?]|\]\(/i.test(code) ? safe : codeSpan(code);
}

function caption(text: string): string {
  return text.trim() && `**${inline(text)}**`;
}

/** Text at the start of a line, where it could begin a quote, a heading or a list. A number such as -1.5 cannot. */
function inline(text: string): string {
  return escaped(text.trim())
    .replace(/^>|^[-+#=](?!\d)/, "\\$&")
    .replace(/^(\d+)([.)])(?!\d)/, "$1\\$2");
}

function escaped(text: string): string {
  return plain(text).replace(/[\\`*[\]<|~]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, "\\$&");
}

/** A fence that nothing in the text can close. */
function fenceFor(text: string): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
}
