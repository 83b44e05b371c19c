import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { read } from "./project.ts";

const fixture = (name) => readFileSync(new URL(`../fixtures/terraform/console/${name}`, import.meta.url), "utf8");
const { answers } = JSON.parse(fixture("answers.json"));

test("the recording covers every expression in the list", () => {
  const lines = fixture("expressions.txt").split("\n");
  expect(answers.map(({ expression }) => expression.replaceAll("\n", "⏎"))).toEqual(
    lines.filter((line) => line !== "" && !line.startsWith("#")),
  );
});

describe("an expression gives what tofu console gave", () => {
  // A multi-line string is redacted and a null is left out, so the answer leaves the reader as base64 of its JSON.
  test.each(answers)("$expression", async ({ expression, value, fails }) => {
    const { resources } = await read({
      "main.tf": fixture("main.tf"),
      "greeting.tftpl": fixture("greeting.tftpl"),
      "question.tf": `locals {\n  answer = ${expression}\n}\nresource "a_b" "c" {\n  answer = base64encode(jsonencode(local.answer))\n}`,
    });
    const [{ config, unknowns }] = resources;
    if (fails)
      expect(unknowns).toEqual([
        { path: "answer", variables: [], reason: expect.stringContaining("question.tf:2 cannot be evaluated") },
      ]);
    else
      expect(config.answer && JSON.parse(Buffer.from(config.answer, "base64").toString()), unknowns[0]?.reason).toEqual(
        value,
      );
  });
});
