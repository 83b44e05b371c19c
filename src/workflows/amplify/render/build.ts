import type { Cell, ViewBlock } from "../../../report/view.ts";
import type { Context, PassedGates } from "../../../runner/workflow.ts";
import { read, reasons } from "../artifacts.ts";
import { testConfirmation } from "../confirmations.ts";
import { NO_GEN1_FILES } from "../not-checked.ts";
import { idOf, serviceOf } from "../tables.ts";

export type BuildEvidence = "none" | "built" | "compared";

/** The gate saves no record of its build, but `gen2-tested` can be given only for code that has just passed one. */
export function buildEvidence(context: Context, passed: PassedGates): BuildEvidence {
  const notChecked = passed.get("generate");
  if (!notChecked || !context.has("generate.json")) return "none";
  const { id, subject } = testConfirmation(context);
  if (!context.approval(id, subject)) return "none";
  return notChecked.includes(NO_GEN1_FILES) ? "built" : "compared";
}

export const BUILD_SUMMARIES: Record<BuildEvidence, string> = {
  none: "No gate that holds has built the Gen2 backend or compared it with Gen1.",
  built: "The Gen2 backend was built when gen2-tested was confirmed, but not compared with Gen1.",
  compared: "The Gen2 backend was built when gen2-tested was confirmed, and its templates were compared with Gen1.",
};

export function buildBlocks(context: Context, evidence: BuildEvidence): ViewBlock[] {
  if (evidence === "none") return [];
  const { code } = read(context, "generate.json");
  const manual = [...reasons(context, "manual_code").keys()];
  const rows = read(context, "assessment.json").resources.map((resource): Cell[] => {
    const id = idOf(resource);
    const place = code?.defined.find(({ item }) => item === id);
    const start: Cell[] = [{ text: id, code: true }, place ? { text: `${place.file}:${place.line}`, code: true } : ""];
    const compared = evidence === "compared" && place && !resource.imported && serviceOf(resource)?.compared;
    if (manual.includes(id)) return [...start, { text: "manual work", tone: "warning" }, ""];
    if (!compared) return [...start, { text: "not compared", tone: "warning" }, ""];
    const parts = manual.filter((item) => item.startsWith(`${id}/`)).map((item) => item.slice(id.length + 1));
    return parts.length > 0
      ? [...start, { text: "same in part", tone: "warning" }, `${compared}. Manual work: ${parts.join(", ")}`]
      : [...start, { text: "same", tone: "good" }, compared];
  });
  const text = `When gen2-tested was confirmed, the code that deploys as ${code?.deploys_as} was synthesised and bundled with the project's own packages. Its types checked, its stacks had no cycle, and each handler of defineFunction() loaded, unless it had a layer or was listed as manual work. It was not built again for this report.`;
  return [
    { kind: "paragraph", text },
    { kind: "table", caption: "Gen2 against Gen1", header: ["Resource", "In Gen2", "Result", "Compared"], rows },
  ];
}
