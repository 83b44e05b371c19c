import { expect, test } from "vitest";
import { notCheckedByGenerate } from "../../src/workflows/amplify/not-checked.ts";
import { assessed } from "./projects.ts";

test("a pass says how little of imported auth was compared", async () => {
  const assessment = await assessed();
  const about = (imported) => {
    const resources = assessment.resources.map((each) => (each.category === "auth" ? { ...each, imported } : each));
    const artifacts = { "assessment.json": { resources, findings: [] }, "generate.json": {} };
    const context = { read: (name) => artifacts[name], choice: () => undefined };
    return notCheckedByGenerate(context).filter((text) => text.startsWith("Auth is imported"));
  };
  expect([about(false).length, about(true).length]).toEqual([0, 1]);
});
