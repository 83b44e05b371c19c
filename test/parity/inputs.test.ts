import { describe, expect, test } from "vitest";
import { compareFreshInputs } from "../../src/parity/inputs/fresh.ts";
import { isList, partsOf, withParts } from "../../src/parity/inputs/parts.ts";
import { dataWordsIn } from "../../src/parity/inputs/words.ts";
import { folder } from "../cli.ts";
import { captured, cli, legacy } from "./legacy.ts";

test.each([
  ["echo 'B 500' | sh run.sh", ["B 500"]],
  ["printf '%s\\n' 1 4 | ./menu", ["1", "4"]],
  ['python3 -u fee.py --rate=5 -v "two words" 7', ["5", "two words", "7"]],
  ["java -cp out Main 12 < in.txt > out.txt", ["12"]],
  ["sh run.sh <<< 'B 5'", ["B 5"]],
  ["sh run.sh <<END\nB 5\nEND", ["B 5\n"]],
  ["rm -rf build && mkdir build; echo done; ./a 3 | head -n 2", ["3"]],
  ["./a --host db1 --port=5432 /etc/x ../y in.txt http://x $HOME *.c taken", []],
  ["python3 -c 'print(1)' 5; curl -d 5 x", []],
])("the data in %s is %j", (command, words) => {
  expect(dataWordsIn(command, (path) => path === "taken").map(({ text }) => text)).toEqual(words);
});

test("a changed input stays data, in a command, a here-document, a file and a request", async () => {
  const hostile = "it's $(echo run) `echo run` %s é\nEND\n";
  const boundary = cli("sh app.sh 1 <<END\n2\nEND");
  const project = legacy(boundary, { "app.sh": 'printf "%s|" "$1"; cat - in.txt', "in.txt": "3" });
  const names = Object.keys(partsOf(boundary, project.dir, ["in.txt"])).filter((name) => !isList(name));
  const varied = legacy(withParts(boundary, Object.fromEntries(names.map((name) => [name, hostile])), project.dir), {
    "app.sh": project.text("app.sh"),
  });
  await varied.capture();
  expect(varied.baseline.masters.get("app").raw.stdout).toBe(`${hostile}|${hostile.replace("END", "")}${hostile}`);
  const { requests } = withParts(cli("x", { requests: ["GET /items/12"] }), { "path 0": "13" }, project.dir);
  expect(requests).toMatchObject([{ method: "GET", path: "/items/13" }]);
});

describe("fresh inputs", () => {
  const script = (test) =>
    `while read n; do if [ "$n" ${test} 250 ] 2>/dev/null; then echo "high $n"; else echo low; fi; done`;
  async function search(rewrite, inputs = 300, deadline = Number.POSITIVE_INFINITY) {
    const stdin = "7\n8\n900\n";
    const old = await captured(script("-gt"), { stdin });
    const boundary = cli("sh app.sh", { stdin });
    return compareFreshInputs({
      old: { project: old.dir, sources: [] },
      rewrite: { project: folder({ "app.sh": rewrite }).dir },
      pairs: [{ boundary, rewritten: boundary, master: old.baseline.masters.get("app"), parts: { stdin } }],
      literals: { numbers: [250], strings: [], pictures: [] },
      key: "fixed",
      inputs,
      deadline,
    });
  }

  test("a limit that is one out is found, and shrunk to its line", async () => {
    const { difference } = await search(script("-ge"));
    expect(difference).toMatchObject({ from: "app", master: { raw: { stdout: "low\n" } } });
    expect(difference.changes.stdin).toBe("250\n");
  });

  test("the search compares as many inputs as it is asked for, and says when its time ran out first", async () => {
    expect(await search(script("-gt"), 20)).toEqual({ compared: 20, telling: expect.any(Number) });
    expect(await search(script("-gt"), 20, 0)).toMatchObject({ compared: 8, timedOut: true });
  });
});

test.each([
  ["that the program opens by its own name", "sh app.sh", "rates.csv"],
  ["in a programming language", "sh app.sh < a.sql", "a.sql"],
])("an input file %s cannot be edited to fit", async (_, command, file) => {
  const files = { "app.sh": "cat - rates.csv", "rates.csv": "5\n", "a.sql": "select 1\n", "unread.csv": "1\n" };
  const project = legacy(cli(command), files);
  await project.capture();
  project.write("unread.csv", "2\n");
  expect(await project.compare()).toMatchObject([{ verdict: "same" }]);
  project.write(file, "6\n");
  expect(await project.compare()).toMatchObject([{ verdict: "unchecked", diff: expect.stringContaining(file) }]);
});
