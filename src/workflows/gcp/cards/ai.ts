import { table } from "../../../report/table.ts";
import { counted, dollars, plain } from "../../../report/text.ts";
import type { Context } from "../../../runner/workflow.ts";
import { AI, AI_ESTIMATE, type AiEstimate, type AiProfile, type ModelCost } from "../artifacts.ts";
import { bullets } from "./bullets.ts";

const MOST_MODELS = 8;
const TOKENS_FROM = { user: "you", billing: "the bill", default: "assumed" };
const DOUBTS = {
  call: "",
  mention: ", named but chosen at run time",
  bill: ", on the bill only",
  none: ", not named in the code",
};
export const ADVICE = {
  conditional_go: "Move, on conditions.",
  stay: "Stay.",
  defer_for_evidence: "Find out more first.",
};

export function describeModels({ models, calls = [], libraries = [] }: AiProfile, most = MOST_MODELS): string[] {
  const found = [
    `Found ${counted(models.length, "model")}`,
    calls.length > 0 ? ` in ${counted(calls.length, "call")}` : "",
    libraries.length > 0 ? `, with ${libraries.map(({ name }) => name).join(", ")}` : "",
  ];
  const items = models.map(
    ({ model_id, file, line = 1, evidence = "call" }) =>
      `${model_id} (${file ? `${file}:${line}` : "no file"}${DOUBTS[evidence]})`,
  );
  return [bullets(plain(`${found.join("")}:`), items, most, AI)];
}

export function aiCard(context: Context): string[] {
  if (!context.has(AI_ESTIMATE)) return [];
  const { models = [], unpriced, recommendation, catalogue } = context.read<AiEstimate>(AI_ESTIMATE);
  const shown = models.toSorted((a, b) => b.bedrock.monthly - a.bedrock.monthly).slice(0, MOST_MODELS);
  return [
    shown.length > 0 ? table(MODEL_COLUMNS, shown.map(modelRow)) : "",
    models.length > shown.length ? `+ ${models.length - shown.length} more in ${AI_ESTIMATE}` : "",
    bullets(
      "Models that are not priced:",
      unpriced.map(({ name, reason }) => `${name}: ${reason}`),
      4,
      AI_ESTIMATE,
    ),
    plain(
      `Models: ${ADVICE[recommendation.outcome]} ${recommendation.summary}${shown.length > 0 ? ` Prices are of ${catalogue}, and in no other total.` : ""}`,
    ),
    bullets("Conditions for the models:", recommendation.conditions ?? []),
  ];
}

export const MODEL_COLUMNS = ["Model", "On Bedrock", "Million tokens in/out", "Now", "Bedrock"];

export function modelRow({
  model_id,
  bedrock,
  current,
  input_tokens,
  output_tokens,
  tokens_from,
}: ModelCost): string[] {
  const millions = [input_tokens, output_tokens].map((tokens) => Number((tokens / 1e6).toFixed(2))).join("/");
  return [
    model_id,
    bedrock.model,
    `${millions} (${TOKENS_FROM[tokens_from]})`,
    current ? dollars(current.monthly) : "unpriced",
    dollars(bedrock.monthly),
  ];
}
