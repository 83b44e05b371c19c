/** A page with the text in every place that takes one. */
export function pageOf(text, link = "https://example.test/") {
  const table = {
    kind: "table",
    caption: text,
    header: [text, text],
    rows: [[text, { text, code: true, tone: "bad", link }]],
    total: [text, text],
  };
  const nodes = ["a", "b"].map((id) => ({ id, label: text, type: text }));
  const blocks = [
    { kind: "paragraph", text },
    { kind: "list", items: [text] },
    { kind: "code", caption: text, text, diff: true },
    { kind: "details", summary: text, blocks: [table] },
    { kind: "bars", caption: text, series: [text, text], rows: [{ label: text, values: [{ amount: 1, text }] }] },
    { kind: "diagram", caption: text, nodes, edges: [{ from: "a", to: "b" }] },
  ];
  const verdict = { tone: "good", headline: text, detail: [text], figures: [{ label: text, value: text }] };
  return {
    title: text,
    subtitle: text,
    warning: text,
    verdict,
    notChecked: Array(10).fill(text),
    sections: [{ title: text, blocks }],
  };
}
