import type { Section, ViewVerdict } from "./view.ts";

/** A whole report, in the order in which it is read. The HTML and the Markdown are both made from this alone. */
export interface Page {
  title: string;
  subtitle: string;
  /** Why the rest cannot be taken as it stands. */
  warning?: string;
  verdict: ViewVerdict;
  /** What the verdict does not show, the most important first. */
  notChecked?: string[];
  sections: Section[];
}

/** An artifact can be edited, so a link in one is followed only if it is to a web page. */
export function safeLink(link: string | undefined): string | undefined {
  return link !== undefined && /^https:\/\/[^\s<>"\\\p{C}]+$/u.test(link) ? link : undefined;
}
