/** What a workflow has to say about a run. Every string is text, never markup: the renderers escape it. */
export interface View {
  title: string;
  verdict: ViewVerdict;
  /** What the verdict does not show. The report adds what the gates did not check, and puts it all under the headline. */
  notChecked?: string[];
  /** What the verdict rests on without having seen it, and what could not be read, mapped or priced. */
  assumptions: ViewBlock[];
  sections: Section[];
  /** Rows for a spreadsheet, the first of which is the header. */
  csv?: (string | number | undefined)[][];
}

export type Tone = "good" | "warning" | "bad" | "neutral";

export interface ViewVerdict {
  tone: Tone;
  headline: string;
  detail: string[];
  /** Up to four. */
  figures: { label: string; value: string }[];
  chart?: RangeChart;
  /** Up to three short lists, side by side. */
  points?: { title: string; items: string[] }[];
}

/** Amounts on one scale from zero, each with the range around it. */
export interface RangeChart {
  caption: string;
  rows: { label: string; low: number; amount: number; high: number; text: string }[];
}

export interface Section {
  title: string;
  blocks: ViewBlock[];
}

export type Cell = string | { text: string; tone?: Tone; code?: boolean; link?: string };

export type ViewBlock =
  | { kind: "paragraph"; text: string }
  | { kind: "list"; items: string[]; ordered?: boolean }
  | { kind: "table"; caption: string; header: string[]; rows: Cell[][]; total?: Cell[] }
  | { kind: "code"; caption: string; text: string; diff?: boolean }
  /** Closed until the reader opens it, and open in print. */
  | { kind: "details"; summary: string; blocks: ViewBlock[] }
  | Bars
  | Diagram;

/** A row has one value for each series. With no `amount`, only its text is shown. */
export interface Bars {
  kind: "bars";
  caption: string;
  series: string[];
  rows: { label: string; values: { amount?: number; text: string }[] }[];
  /** The amount that fills the width. The default is the largest. */
  full?: number;
}

export interface Diagram {
  kind: "diagram";
  caption: string;
  /** When there are too many nodes to read, those of one `type` are drawn as one. */
  nodes: { id: string; label: string; type: string; tone?: Tone }[];
  edges: { from: string; to: string }[];
}
