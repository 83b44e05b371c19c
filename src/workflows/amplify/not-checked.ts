import { distinct } from "../../data/lists.ts";
import type { Gen2Code } from "../../generated/amplify/generate.ts";
import { listed } from "../../report/text.ts";
import type { Context } from "../../runner/workflow.ts";
import { read, reasons } from "./artifacts.ts";
import { FEATURES, parseFeature } from "./features.ts";
import { serviceOf } from "./tables.ts";

export const NO_GEN1_FILES =
  "Gen1's settings and access were not compared with Gen2's, since the Gen1 files are not here.";

const TO_REVIEW: Partial<Record<Gen2Code["to_review"][number]["what"], (files: string) => string>> = {
  placeholder: (files) => `A <gen1-…> placeholder is still in ${files}.`,
  built_schema: (files) => `The rules of the a.schema() in ${files} were not compared with Gen1's.`,
};

/** What a pass of the generate gate does not show. */
export function notCheckedByGenerate(context: Context): string[] {
  const { resources, findings } = read(context, "assessment.json");
  const toReview = read(context, "generate.json").code?.to_review ?? [];
  const uncompared = resources.flatMap((resource) => [
    serviceOf(resource)?.not_compared,
    ...resource.parts.features.map(parseFeature).map(({ kind }) => kind && FEATURES[kind].notCompared),
  ]);
  const unwired = distinct(findings.filter(({ rule }) => rule === "unwired-function").map(({ resource }) => resource));
  const manual = [...reasons(context, "manual_code").keys()];
  return [
    "The backend is built before it is confirmed, and not again. It is not deployed, and no handler is called. Its deployment and tests are a person's word.",
    `These were not compared with Gen1: ${distinct([...uncompared, "an override of the root stack, and custom resolvers"].filter(Boolean)).join("; ")}.`,
    ...(resources.some(({ category, imported }) => category === "auth" && imported)
      ? ["Auth is imported. Only the policies that the backend adds to its users' roles were compared with Gen1."]
      : []),
    "The frontend was searched for v5 calls and Gen1's configuration, and was not built or run. GraphQL operations that are put together at run time were not validated.",
    ...(unwired.length > 0
      ? [`Variables or grants that ${listed(unwired)} needs are not in the Gen1 files, so Gen2 may lack them.`]
      : []),
    ...(manual.length > 0 ? [`Listed as manual work, and not looked for: ${manual.join(", ")}.`] : []),
    ...Object.entries(TO_REVIEW).flatMap(([kind, describe]) => {
      const files = distinct(toReview.filter(({ what }) => what === kind).map(({ file }) => file));
      return files.length > 0 ? [describe(listed(files))] : [];
    }),
  ];
}
