import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { ROOT, words } from "./cli.ts";

const AUTHOR = Object.fromEntries(
  ["AUTHOR", "COMMITTER"].flatMap((role) => [
    [`GIT_${role}_NAME`, "Test"],
    [`GIT_${role}_EMAIL`, "test@example.test"],
  ]),
);

function sectionOf(page) {
  return readFileSync(join(ROOT, `docs/${page}.md`), "utf8")
    .split("\n## Tutorial\n")[1]
    .split("\n## ")[0];
}

export function exampleOf(page) {
  return join(ROOT, /`(examples\/.*?)`/.exec(sectionOf(page))[1]);
}

/** Each block of commands, with the lines that the page shows under it. An ellipsis marks lines that are left out. */
export function tutorialOf(page) {
  return [...sectionOf(page).matchAll(/```sh\n([^`]*)\n```\n\n```text\n(.*?)\n```/gs)].map(([, commands, text]) => ({
    commands: commands.split("\n"),
    shown: text.split("\n").filter((line) => line !== "…"),
  }));
}

export function linesNotPrinted({ commands, shown }, run, env) {
  const printed = commands.map((line) =>
    line.startsWith("phasegate ")
      ? run.exec(words(line).slice(1), { env }).stdout
      : execaSync("sh", ["-c", line], { cwd: run.dir, env: AUTHOR }).stdout,
  );
  return shown.filter((line) => !printed.join("\n").includes(line));
}
