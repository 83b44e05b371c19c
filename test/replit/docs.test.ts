import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { REPLIT_QUESTIONS } from "../../src/workflows/replit/clarify/choose.ts";
import { replit } from "../../src/workflows/replit/commands/table.ts";
import { ROOT } from "../cli.ts";

const text = (file) => readFileSync(join(ROOT, file), "utf8");

/** What is in code spans in the first column of the table under a heading. */
function namesUnder(page, heading) {
  const [table] = /(^\|.*\n)+/m.exec(text(page).split(`## ${heading}\n`)[1]);
  return table.split("\n").flatMap(
    (row) =>
      row
        .split("|")[1]
        ?.split(":")[0]
        .match(/(?<=`)[\w -]+(?=`)/g) ?? [],
  );
}

test("the table of warnings has each code that the scan gives, and no other", () => {
  const sources = ["src/workflows/replit/scan", "src/sources/app"]
    .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((name) => `${folder}/${name}`))
    .filter((file) => file.endsWith(".ts"));
  const codes = sources.flatMap((file) => text(file).match(/(?<=\bcode: "|\bwarn\(")[a-z-]+/g) ?? []);
  expect(new Set(namesUnder("docs/replit-scan.md", "Warnings and limits"))).toEqual(
    new Set([...codes, "syntax-error"]),
  );
});

test("the table of answers has each question, and the page has each tool and flag", () => {
  expect(namesUnder("docs/replit.md", "Answers")).toEqual([...REPLIT_QUESTIONS.keys()]);
  expect(namesUnder("docs/rehearsal.md", "Settings")).toEqual(
    expect.arrayContaining(["install", "build", "start", "skip"]),
  );
  const pages = text("docs/replit.md") + text("docs/replit-scan.md");
  const names = replit.commands.flatMap(({ tools = [], options }) => [
    ...tools.map(({ name }) => name),
    ...options.map(({ flag }) => flag.split(" ")[0]).filter((flag) => !/^--(run|project|workflow)$/.test(flag)),
  ]);
  expect(names.filter((name) => !pages.includes(name))).toEqual([]);
});
