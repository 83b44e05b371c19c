import { execaSync } from "execa";
import fc from "fast-check";
import { expect, test } from "vitest";
import { lex } from "../../src/workflows/heal/scan/lex.ts";
import { readAll, scanProject } from "../../src/workflows/heal/scan/scan.ts";
import { folder } from "../cli.ts";

const PAY = "import time\n\ndef pay(total):\n    time.sleep(2)\n    return total * 1.175\n";
const edges = ({ map }) => map.dependencies.edges.map(({ from, to }) => `${from} > ${to}`);

test("it needs no run, writes nothing, and prints the highest rank first", () => {
  const project = folder({ "pay.py": PAY, "test_pay.py": "time.sleep(1)\n", "node_modules/x/a.js": "eval(a)" });
  const before = project.snapshot();
  const { frictions, summary, left_out } = project.json("heal", "scan");
  expect(frictions.map(({ location, kind }) => `${location} ${kind}`)).toEqual([
    "pay.py:5 magic-number",
    "pay.py:4 sleep",
  ]);
  expect(frictions[1]).toMatchObject({
    file: "pay.py",
    line: 4,
    classification: "unknown",
    discovered_by: "archaeology_scan",
    safe_to_remove: false,
  });
  expect(summary).toMatchObject({ files: 1, lines: 5, per_thousand_lines: 400 });
  expect(left_out).toEqual([
    { path: "node_modules/", as: "dependencies" },
    { path: "test_pay.py", as: "tests" },
  ]);
  expect(project.cli("heal", "scan", "--top", "1", "--include-tests").stdout).toMatch(
    /^3 frictions in 6 lines of 2 files\.\n.*2 more: /s,
  );
  expect(project.snapshot()).toEqual(before);
});

test("a project in no language that it knows is told so", () => {
  expect(folder({ "a.rb": "sleep 1" }).cli("heal", "scan").stdout).toMatch(
    /^Nothing was scanned: the project holds no COBOL/,
  );
});

test("an id survives moved lines, indenting, line ends and a byte order mark", async () => {
  const ids = async (text) => (await scanProject(folder({ "pay.py": text }).dir)).frictions.map(({ id }) => id);
  const moved = `\ufeff# New.\n\n${PAY.replaceAll("    ", "\t")}`.replaceAll("\n", "\r\n");
  expect(await ids(moved)).toEqual(await ids(PAY));
  expect(await ids(Buffer.from(`\ufeff${PAY}`, "utf16le"))).toEqual(await ids(PAY));
});

test("a stray byte does not stop a file from being read, and one that is not text is said to be left out", async () => {
  const binary = Buffer.from("00ff00fe0180", "hex");
  const { frictions, map } = await scanProject(
    folder({ "a.cbl": "       MOVE '\0' TO X. ALTER A TO B.\n", "b.cbl": binary }).dir,
  );
  expect([frictions.map(({ location }) => location), map.left_out]).toEqual([
    ["a.cbl:1"],
    [{ path: "b.cbl", as: "not_text" }],
  ]);
});

test("a program in another language is said to be left out", async () => {
  const { map } = await scanProject(
    folder({ "pay.py": PAY, "Tax.PL": "1;", "tests/tax.pl": "1;", "README.md": "Pay" }).dir,
  );
  expect(map.left_out).toEqual([
    { path: "Tax.PL", as: "other_language" },
    { path: "tests/", as: "tests" },
  ]);
});

test("a command with no ending is a program, unless a shell runs it", async () => {
  const files = { split: "#!/usr/bin/perl\n1;", report: "#!/usr/bin/env ruby\n1", start: "#!/bin/sh\n./split" };
  expect((await scanProject(folder(files).dir)).map.left_out).toEqual([
    { path: "report", as: "other_language" },
    { path: "split", as: "other_language" },
    { path: "start", as: "script" },
  ]);
});

test("one idiom does not fill the top twenty", async () => {
  const thru = Array.from({ length: 60 }, (_, n) => `       PERFORM P${n} THRU Q${n}.\n`).join("");
  const { frictions } = await scanProject(folder({ "a.cbl": `${thru}       ACCEPT D FROM DATE.\n` }).dir);
  expect(frictions.slice(0, 20).map(({ kind }) => kind)).toContain("nondeterminism");
});

test("a narrowing MOVE is judged by the pictures in a copybook", async () => {
  const files = {
    "REC.CPY": "       01 WIDE PIC X(20).\n",
    "a.cbl": "       COPY REC.\n       01 THIN PIC X(8).\n       MOVE WIDE TO THIN.\n",
  };
  const { frictions } = await scanProject(folder(files).dir);
  expect(frictions.map(({ behavior }) => behavior)).toEqual([
    "Moves 20 characters into a field of 8, and drops the rest.",
  ]);
});

test("dependencies are found in every language, and never in a comment", async () => {
  const result = await scanProject(
    folder({
      "MAIN.cbl": "       CALL 'calc'.\n       CALL 'GONE'.\n      *CALL 'OTHER'.\n       COPY REC.",
      "x.cob": "       PROGRAM-ID. CALC.",
      "REC.cpy": "       01 A PIC X.",
      "m.f": "      call solve(x)\n      y = enorm(x)",
      "n.f": "      subroutine solve(x)\n      end",
      "o.f": "      real function enorm(x)\n      end",
      "a.c": '#include "lib/b.h"\n#include <stdio.h>',
      "lib/b.h": "",
      "A.java": "class A { Bank b; /* Cash c; */ }",
      "Bank.java": "class Bank {}",
      "Cash.java": "class Cash {}",
      "i.php": "<?php require_once __DIR__ . '/db.php'; new Cart();",
      "db.php": "<?php",
      "cart.php": "<?php class Cart {}",
      "app.py": "import os\nfrom shop import tax",
      "shop/tax.py": "",
      "s.js": "require('./lib'); // require('./t')",
      "t.js": "",
      "lib/index.js": "",
    }).dir,
  );
  expect(edges(result)).toEqual([
    "A.java > Bank.java",
    "MAIN.cbl > x.cob",
    "MAIN.cbl > REC.cpy",
    "a.c > lib/b.h",
    "app.py > shop/tax.py",
    "i.php > db.php",
    "i.php > cart.php",
    "m.f > n.f",
    "m.f > o.f",
    "s.js > lib/index.js",
  ]);
  expect(result.map.dependencies.unresolved).toEqual([{ name: "GONE", file: "MAIN.cbl", line: 2 }]);
});

test("a pinch point is used by many, or is the only way to others", async () => {
  const files = {
    "a.py": "import hub",
    "b.py": "import hub",
    "hub.py": "import x, y",
    "x.py": "import y",
    "y.py": "import x",
  };
  expect((await scanProject(folder(files).dir)).map.dependencies.pinch_points).toEqual([
    { file: "hub.py", dependants: 2, only_way_to: 2 },
    { file: "x.py", dependants: 2, only_way_to: 0 },
    { file: "y.py", dependants: 2, only_way_to: 0 },
  ]);
});

test("history gives hot files, fossils and remarks, and runs nothing that the repository names", async () => {
  const project = folder({ "app/old é.py": "x = 1  # Kept because the bank reads it\n", "app/hot.py": "" });
  const git = (date, ...args) =>
    execaSync("git", ["-c", "user.name=A", "-c", "user.email=a@example.com", "-c", "commit.gpgsign=false", ...args], {
      cwd: project.dir,
      env: { GIT_AUTHOR_DATE: `${date}T12:00:00Z` },
    });
  git("2001-01-01", "init");
  for (const [date, message] of [
    ["2001-01-01", "Start"],
    ["2010-01-01", "Tidy"],
    ["2010-02-01", "Round down, as required by the auditors"],
  ]) {
    project.write("app/hot.py", `if a: b = "${message}"\n`);
    git(date, "add", ".");
    git(date, "commit", "-m", message);
  }
  const trap = `touch '${project.at("ran")}'`;
  for (const key of ["core.fsmonitor", "core.pager", "diff.external", "gpg.program"])
    git("2010-02-01", "config", key, trap);
  git("2010-02-01", "config", "log.showSignature", "true");
  const { history, knowledge } = (await scanProject(project.at("app"))).map;
  expect(history).toEqual({
    commits: 3,
    hot: [{ file: "hot.py", commits: 3, authors: 1, last_changed: "2010-02-01" }],
    fossils: [{ file: "old é.py", commits: 1, authors: 1, last_changed: "2001-01-01" }],
  });
  expect(knowledge.map(({ source, file, text }) => [source, file, text])).toEqual([
    ["comment", "old é.py", "Kept because the bank reads it"],
    ["commit", "hot.py", "Round down, as required by the auditors"],
  ]);
  expect(project.has("ran")).toBe(false);
});

test("no secret in code or in a comment comes out", () => {
  const project = folder({
    "a.py":
      'if user == "root" and password == "Hunter2024":\n    pass\nif pin == 48213: pass\n# Workaround: the password is Hunter2024\n',
    "b.cbl": "       01 DB-PASSWORD PIC X(10).\n          88 RIGHT-ONE VALUE 'Hunter2024'.\n",
    "c.php":
      "<?php $c = @mysql_connect('db', 'root',\n'x') or @mysql_connect('db', 'root', 'Hunter2024');\n@fopen('ftp://me:Hunter2024@host/');",
    "d.js": `setTimeout(go, 5, "${"AKIA"}IOSFODNN7HUNTER20"); // hack`,
  });
  const printed = project.cli("heal", "scan").stdout + project.cli("heal", "scan", "--json").stdout;
  expect(
    ["a.py:1", "a.py:4", "b.cbl:2", "c.php:2", "c.php:3", "d.js:1"].filter((place) => !printed.includes(place)),
  ).toEqual([]);
  expect(printed).not.toMatch(/hunter20|48213/i);
});

test("blanking keeps every offset and line end, whatever the text", () => {
  const pieces = fc.constantFrom(
    ..."\"'`/*#!&\\{}$<>?\n\t a1".split(""),
    "\r\n",
    "${",
    "<?php",
    "<<<A\n",
    "\nA",
    "      ",
    '"""',
    "#if 0",
    "#endif",
  );
  const languages = fc.constantFrom("cobol", "fortran", "c", "java", "php", "python", "javascript");
  const ends = (text) => text.replace(/[^\r\n]/g, " ");
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 40, size: "max" }), languages, (parts, language) => {
      const { code, bare } = lex(parts.join(""), language, "a.f");
      expect([ends(code), ends(bare)]).toEqual([ends(parts.join("")), ends(parts.join(""))]);
    }),
    { seed: 4, numRuns: 3000 },
  );
});

test("one file is scanned as it is in its project, with the copybooks beside it", () => {
  const project = folder({
    "src/PAY.CBL": "       MOVE BIG TO SMALL.\n",
    "src/F.cpy": "       01 BIG PIC 9(6).\n       01 SMALL PIC 9.\n",
    "pay.py": PAY,
    "notes.txt": "a",
  });
  const named = ({ frictions }) => frictions.map(({ id, location }) => `${location} ${id}`);
  const whole = named(project.json("heal", "scan")).filter((friction) => friction.startsWith("src/PAY.CBL:1 "));
  expect([whole.length, named(project.json("heal", "scan", "src/PAY.CBL"))]).toEqual([1, whole]);
  expect(project.cli("heal", "scan", "notes.txt")).toMatchObject({
    exit: 1,
    stderr:
      "notes.txt: By its extension and its first line, the file is not COBOL, Fortran, C, Java, PHP, Python or JavaScript.",
  });
});

test("a script with no ending is scanned in the language of its #! line", () => {
  const { dir } = folder({
    "bin/report": "#!/usr/bin/env python2.7\ntry:\n    run()\nexcept:\n    pass\n",
    cron: "#!/usr/bin/php\n<?php\nsleep(3);\n",
    "notes.txt": "#!/usr/bin/python\n",
  });
  const { files, findings } = readAll(dir);
  expect(files.map(({ path, language }) => `${path} ${language}`)).toEqual(["bin/report python", "cron php"]);
  expect(findings.map(({ file, kind }) => `${file} ${kind}`)).toEqual(["bin/report swallowed-error", "cron sleep"]);
});

test("COBOL's rates, periods, tiers and counters that wrap are found", () => {
  const lines = [
    "File Section.",
    "01 Rec. 05 Kids Pic 99.",
    "Working-Storage Section.",
    "01 Due Pic 9(5)V99. 01 Seen Pic 99. 01 Kept Pic 99.",
    "Procedure Division.",
    "Compute Due Rounded = .28*Due",
    "Compute Due Rounded = Due*(52/12)",
    "If Kids >= 2 Add 1 to Seen End-if",
    "If Seen > 2 Add 1 to Kept End-if",
    "If Kept > 2 Move 0 to Kept End-if.",
  ];
  const { frictions } = folder({ "a.cob": lines.map((line) => `       ${line}\n`).join("") }).json("heal", "scan");
  expect(frictions.map(({ line, kind }) => `${line} ${kind}`).sort()).toEqual([
    "6 magic-number",
    "7 magic-number",
    "8 limit-check",
    "8 silent-truncation",
  ]);
});
