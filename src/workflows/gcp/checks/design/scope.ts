import type { Problem } from "../../../../runner/failure.ts";
import type { CheckContext } from "../../../../runner/workflow.ts";
import { AI_DESIGN, BILLING_DESIGN, CODE_DESIGN, DESIGN } from "../../artifacts.ts";

/** What design leaves to later phases, as it shows in a key and in a sentence. */
const OUT_OF_SCOPE: [what: string, key: RegExp, sentence: RegExp][] = [
  ["a cost", /cost|price|usd|savings/i, /[$\u20ac\u00a3] ?\d|\d ?(usd|dollars)\b/i],
  [
    "a schedule",
    /timeline|deadline|milestone/i,
    /\b(week|sprint) \d|\b(takes?|within|over) \d+(-\d+)? (weeks|sprints)\b/i,
  ],
  ["Terraform", /terraform|hcl/i, /\b(resource|module|provider) "[\w-]+"( "[\w-]+")? \{/],
  [
    "a risk or a rollback",
    /risk|rollback/i,
    /\broll-?back (plan|procedure|steps)\b|\brisk (assessment|register|level)\b/i,
  ],
  ["staffing", /staff|headcount/i, /\b\d+ (engineers?|developers?|FTEs?)\b/i],
];
const ANY_KEY = new RegExp(OUT_OF_SCOPE.map(([, key]) => key.source).join("|"), "i");
const PROSE_KEYS = ["rationale", "reason", "warnings"];

export function designStaysInScope(context: CheckContext): Problem[] {
  const problems: Problem[] = [];
  const judged = new Map<string, string | undefined>();
  // A quoted index of an address is the user's text, not ours or the agent's.
  const inSentence = (text: string) => {
    if (!judged.has(text))
      judged.set(text, OUT_OF_SCOPE.find(([, , sentence]) => sentence.test(text.replace(/\[".*?"\]/g, "")))?.[0]);
    return judged.get(text);
  };
  for (const file of [DESIGN, BILLING_DESIGN, AI_DESIGN, CODE_DESIGN].filter(context.has)) {
    const path: string[] = [];
    const visit = (node: Record<string, unknown>, inProse: boolean) => {
      for (const key in node) {
        const value = node[key];
        const prose = inProse || PROSE_KEYS.includes(key);
        const what = ANY_KEY.test(key)
          ? OUT_OF_SCOPE.find(([, pattern]) => pattern.test(key))?.[0]
          : prose && typeof value === "string"
            ? inSentence(value)
            : undefined;
        path.push(key);
        if (what)
          problems.push({
            file,
            path: [...path],
            message: `It holds ${what}. A design only says what each resource becomes.`,
          });
        else if (typeof value === "object" && value !== null) visit(value as Record<string, unknown>, prose);
        path.pop();
      }
    };
    visit(context.read(file), false);
  }
  return problems;
}
