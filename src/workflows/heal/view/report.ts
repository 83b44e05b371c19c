import { renderMarkdownPage } from "../../../report/markdown.ts";
import type { State } from "../state.ts";
import { healingView } from "./view.ts";

export function reportOf(state: State, warning?: string): string {
  const { title, verdict, notChecked, assumptions, sections } = healingView(state);
  const subtitle = state.latest ? `As last measured, in ${state.latest.phase}.` : "Nothing has been measured yet.";
  return renderMarkdownPage({
    title,
    subtitle,
    warning,
    verdict,
    notChecked,
    sections: [...sections, { title: "Limits", blocks: assumptions }],
  });
}
