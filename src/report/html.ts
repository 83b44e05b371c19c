import { drawDiagram } from "./diagram.ts";
import { type Markup, markup, tag } from "./markup.ts";
import { type Page, safeLink } from "./page.ts";
import { STYLE } from "./style.ts";
import { isAmount } from "./table.ts";
import type { Bars, Cell, RangeChart, Section, ViewBlock } from "./view.ts";

const OPEN_ITEMS = 8;

/** One file, with no script, that may fetch nothing. */
export function renderHtml({ title, subtitle, warning, verdict, notChecked = [], sections }: Page): string {
  const head = [
    tag("meta", { charset: "utf-8" }),
    tag("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
    tag("meta", {
      "http-equiv": "Content-Security-Policy",
      content: "default-src 'none'; style-src 'unsafe-inline'; img-src data:",
    }),
    tag("link", { rel: "icon", href: "data:," }),
    tag("title", {}, title),
    tag("style", {}, markup(STYLE)),
  ];
  const figures = verdict.figures.map(({ label, value }) => tag("div", {}, tag("dt", {}, label), tag("dd", {}, value)));
  const points = verdict.points?.map(({ title, items }) =>
    tag("div", {}, tag("h3", {}, title), block({ kind: "list", items })),
  );
  const contents = sections.map(({ title }, index) => tag("li", {}, tag("a", { href: `#part-${index + 1}` }, title)));
  const main = [
    tag("header", {}, tag("h1", {}, title), tag("p", { class: "quiet" }, subtitle)),
    warning && tag("p", { class: "banner" }, warning),
    tag(
      "section",
      { class: `verdict ${verdict.tone}` },
      tag("h2", {}, verdict.headline),
      verdict.detail.map((text) => tag("p", {}, text)),
      verdict.chart && figure(verdict.chart.caption, ranges(verdict.chart)),
      figures.length > 0 && tag("dl", { class: "figures" }, figures),
      points && tag("div", { class: "points" }, points),
      notChecked.length > 0 && unchecked(notChecked),
    ),
    tag("nav", { "aria-label": "Contents" }, tag("ul", {}, contents)),
    sections.map(section),
  ];
  return `<!doctype html>\n${tag("html", { lang: "en" }, tag("head", {}, head), tag("body", {}, tag("main", {}, main))).html}\n`;
}

function unchecked(items: string[]): Markup {
  const rest = items.slice(OPEN_ITEMS);
  return tag(
    "div",
    { class: "unchecked" },
    tag("h3", {}, "Not checked"),
    block({ kind: "list", items: items.slice(0, OPEN_ITEMS) }),
    rest.length > 0 &&
      block({ kind: "details", summary: `${rest.length} more`, blocks: [{ kind: "list", items: rest }] }),
  );
}

function section({ title, blocks }: Section, index: number): Markup {
  return tag("section", { id: `part-${index + 1}` }, tag("h2", {}, title), blocks.map(block));
}

function block(shown: ViewBlock): Markup {
  switch (shown.kind) {
    case "paragraph":
      return tag("p", {}, shown.text);
    case "list":
      return tag(
        shown.ordered ? "ol" : "ul",
        {},
        shown.items.map((item) => tag("li", {}, item)),
      );
    case "table":
      return figure(shown.caption, scrolling(table(shown)));
    case "code":
      return figure(
        shown.caption,
        tag("pre", {}, shown.diff ? shown.text.split("\n").map(diffLine) : lines(shown.text)),
      );
    case "details":
      return tag("details", {}, tag("summary", {}, shown.summary), shown.blocks.map(block));
    case "bars":
      return figure(shown.caption, bars(shown));
    case "diagram":
      return figure(shown.caption, scrolling(drawDiagram(shown)));
  }
}

function figure(caption: string, content: Markup): Markup {
  return tag("figure", {}, caption !== "" && tag("figcaption", {}, caption), content);
}

/** What is wider than a phone scrolls by itself, and a keyboard can reach it. */
function scrolling(content: Markup): Markup {
  return tag("div", { class: "scrolls", tabindex: 0 }, content);
}

function table({ header, rows, total }: Extract<ViewBlock, { kind: "table" }>): Markup {
  const textOf = (cell: Cell = "") => (typeof cell === "string" ? cell : cell.text);
  const kinds = header.map((_, column) => {
    if (rows.length > 0 && rows.every((row) => isAmount(textOf(row[column])))) return "amount";
    return rows.some((row) => textOf(row[column]).length > 40) ? "long" : undefined;
  });
  const row = (cells: Cell[]) =>
    tag(
      "tr",
      {},
      header.map((_, column) => tag("td", { class: kinds[column] }, cell(cells[column] ?? ""))),
    );
  const titles = header.map((text, column) => tag(text ? "th" : "td", { class: kinds[column] }, text));
  return tag(
    "table",
    {},
    tag("thead", {}, tag("tr", {}, titles)),
    tag("tbody", {}, rows.map(row)),
    total && tag("tfoot", {}, row(total)),
  );
}

function cell(content: Cell): Markup | string {
  if (typeof content === "string") return content;
  const text = content.code ? tag("code", {}, content.text) : content.text;
  const href = safeLink(content.link);
  const linked = href ? tag("a", { href, rel: "noreferrer" }, text) : text;
  return content.tone ? tag("span", { class: `mark ${content.tone}` }, linked) : linked;
}

function lines(text: string): Markup[] {
  return text.split("\n").map((line) => tag("span", {}, line));
}

function diffLine(line: string): Markup {
  return tag("span", { class: line.startsWith("+") ? "added" : line.startsWith("-") ? "removed" : undefined }, line);
}

function bars({ series, rows, full }: Bars): Markup {
  const most = full ?? rows.flatMap(({ values }) => values).reduce((top, { amount = 0 }) => Math.max(top, amount), 0);
  const bar = ({ amount, text }: Bars["rows"][number]["values"][number], index: number) => {
    const share = most > 0 ? Math.min(Math.max((amount ?? 0) / most, 0), 1) : 0;
    return tag(
      "dd",
      {},
      amount !== undefined && tag("span", { class: `bar s${index % 4}`, style: `--share:${share.toFixed(3)}` }),
      series.length > 1 && tag("span", { class: "unseen" }, `${series[index]}: `),
      text,
    );
  };
  const legend = series.map((name, index) => tag("span", {}, tag("span", { class: `bar s${index % 4}` }), name));
  return tag(
    "div",
    { class: "bars" },
    series.length > 1 && tag("p", { class: "legend" }, legend),
    tag(
      "dl",
      {},
      rows.map(({ label, values }) => tag("div", {}, tag("dt", {}, label), values.map(bar))),
    ),
  );
}

function ranges({ rows }: RangeChart): Markup {
  const most = Math.max(...rows.map(({ high }) => high)) || 1;
  const at = (amount: number) => (Math.max(amount, 0) / most).toFixed(3);
  const row = ({ label, low, amount, high, text }: RangeChart["rows"][number], index: number) => {
    const style = `--low:${at(low)};--amount:${at(amount)};--high:${at(high)}`;
    const marks = [tag("span", { class: `span s${index % 4}` }), tag("span", { class: "expected" })];
    return tag("div", {}, tag("dt", {}, label), tag("dd", {}, tag("span", { class: "track", style }, marks), text));
  };
  return tag("dl", { class: "ranges" }, rows.map(row));
}
