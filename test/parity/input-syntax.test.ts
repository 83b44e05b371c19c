import { describe, expect, test } from "vitest";
import { argumentEditor } from "../../src/parity/inputs/arguments.ts";
import { variantMaker } from "../../src/parity/inputs/maker.ts";
import { partsOf, withParts } from "../../src/parity/inputs/parts.ts";
import { sampleOf } from "../../src/parity/inputs/patterns.ts";
import { argumentListsIn } from "../../src/parity/inputs/words.ts";
import { diceOf } from "../../src/parity/random.ts";
import { aimedLiterals } from "../../src/workflows/heal/evidence/syntax.ts";
import { folder } from "../cli.ts";
import { cli } from "./legacy.ts";

test.each([
  ["python3 -u t.py -d 'a b' 2>&1 | sort -r", [["-d", "a b"]]],
  ["./t add x; ./t < in.txt", [["add", "x"], []]],
  ["./t -d $DIR; ./t a < in.txt b; rm -r x", []],
])("the lists of arguments in %s are %j", (command, lists) => {
  expect(argumentListsIn(command, () => false).map(({ text }) => JSON.parse(text))).toEqual(lists);
});

test("a changed list of arguments stays data, and takes the place of its words", () => {
  const changes = { 'arguments 0 ["-v","a"]': '["$(x); y"]', "word 0 a": "b" };
  expect(withParts(cli("./t -v a | sort"), changes, folder({}).dir).command).toBe("./t '$(x); y' | sort");
});

describe("arguments that keep a program in its sandbox", () => {
  const list = ["--dry-run", "--host", "db1", "-t", "data", "-c", "/etc/t", "-v"];
  const editor = argumentEditor([list], ["--force", "--url", "--all"], (path) => path === "data");

  test("are never dropped", () => expect(editor.dropped(list)).toEqual([list.slice(0, -1)]));
  test("are never added", () => expect(editor.added([])).toEqual([["-v"], ["--all"], ["--all", "1"]]));
  test("are never reworded", () => expect(editor.reworded(list, () => "x")).toEqual([]));
});

test("the first inputs drop and add options, respell paths and hold pattern characters", () => {
  const { dir } = folder({ "t.py": "add('--all')\nexpanduser(d)\n", "data/tasks": "" });
  const seeds = ["-t data -d -f 1", "-t data -e s/dog/cat/"].map((rest) => {
    const boundary = cli(`python3 t.py ${rest}`);
    return { boundary, parts: partsOf(boundary, dir) };
  });
  const { next } = variantMaker({ project: dir, seeds, literals: aimedLiterals(dir, ["t.py"]), key: "fixed" });
  const made = Array.from({ length: 150 }, next).filter(Boolean);
  const commands = made.map(({ seed, changes }) => withParts(seed.boundary, changes, dir).command.slice(13));
  const wanted = ["-t data -f 1", "-t '~' -d -f 1", "-t data/ -d -f 1", "-t data -d -f 1 --all"];
  expect(commands).toEqual(expect.arrayContaining([...wanted, "-t data -e s/d.g/cat/", "-d -t data -e s/dog/cat/"]));
});

const COBOL =
  "       01 WS-LINE PIC X(20).\n       01 WS-N PIC 9(4).\n           COMPUTE WS-N = FUNCTION NUMVAL(WS-LINE).\n";
test.each([
  [
    "a flag, zero and empty in JSON",
    "a.php",
    '{"a":"Milk","b":true}',
    ['{"a":"0","b":true}', '{"a":"","b":true}', '{"a":"Milk","b":false}'],
  ],
  ["the fields of a form", "a.php", "a=Milk&b=2", ["a=0&b=2", "a=Milk&b=", "a=%20Milk%20&b=2"]],
  ["other line ends and padding", "a.php", "A:\nB\n", ["A:\r\nB\r\n", "A:\nB", "A: \nB \n"]],
  [
    "what outruns a field, or only NUMVAL reads",
    "a.cob",
    "2 + 3",
    [`2${" ".repeat(20)}+ 3`, `${"0".repeat(20)}2 + 3`, "5CR + 3"],
  ],
  ["the strings of a language that the scan does not know", "split", "red", ["mauve"]],
])("the first inputs hold %s, whatever the key", (_, source, stdin, wanted) => {
  const { dir } = folder({ "a.php": "<?php\n", "a.cob": COBOL, split: 'print 1 if $a eq "mauve";\n' });
  const seeds = [{ boundary: cli("./a", { stdin }), parts: { stdin } }];
  for (const key of ["one", "two", "three"]) {
    const { next } = variantMaker({ project: dir, seeds, literals: aimedLiterals(dir, [source]), key });
    expect(Array.from({ length: 50 }, () => next()?.changes.stdin)).toEqual(expect.arrayContaining(wanted));
  }
});

test("the source's patterns are read, the lost ones first, and ~ is not tried where it may be the real home", () => {
  const php = "<?php m('{^ (\\d{1,'.$n.'}) # digits\n  [ ]x }x'); m('/a\\s+/'); getenv('HOME');";
  const old = folder({ "a.php": `${php} m('/b\\w/'); m('/c\\w/');` });
  const rewrite = folder({ "a.php": `${php} m('/b\\w/'); posix_getpwuid(0);` });
  expect(aimedLiterals(old.dir, ["a.php"], rewrite.dir).syntax).toMatchObject({
    patterns: ["c\\w", "^(\\d{1,3})[ ]x", "a\\s+", "b\\w"],
    expandsHome: false,
  });
});

test.each(["^(\\*{1,2}|_)[^*_\\n]+\\1$", "^\\d{4}-(?:0[1-9]|1[0-2])$", "^!?\\[(?<alt>\\w*)\\]\\(.+?\\)$"])(
  "samples of %s match it",
  (pattern) => {
    const dice = diceOf(pattern);
    for (let turn = 0; turn < 30; turn++) expect(sampleOf(pattern, dice)).toMatch(new RegExp(pattern));
  },
);
