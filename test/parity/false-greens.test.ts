import { describe, expect, test } from "vitest";
import { captured, cli, legacy, refusalOf, verdicts } from "./legacy.ts";

describe.concurrent("a change is never passed", () => {
  test("G08: a boundary that reads its input takes nothing from the others", async () => {
    const project = legacy(
      ["cat; echo read", "echo b", "echo c", "sh app.sh"].map((command, id) => cli(command, { id: `${id}` })),
      { "app.sh": "echo d" },
    );
    await project.capture();
    project.write("app.sh", "echo e");
    expect(verdicts(await project.compare())).toEqual(["same", "same", "same", "different"]);
  });

  test("among many cases that wrote nothing, one that now writes is seen by no other", async () => {
    const boundaries = Array.from({ length: 18 }, (_, id) => cli(`sh app.sh ${"i".repeat(id + 1)}`, { id: `${id}` }));
    const project = legacy(boundaries, { "app.sh": "echo $1", notes: "" });
    await project.capture();
    const scripts = [
      "echo $1 >> log; cat log",
      "echo $1 >> notes; cat notes",
      "if [ -f spool ]; then rm spool; echo none; else : > spool; echo $1; fi",
    ];
    for (const script of scripts) {
      project.write("app.sh", script);
      const diffs = (await project.compare()).map(({ diff }) => diff);
      expect(diffs).toEqual(
        Array(18).fill(expect.stringMatching(/^files:\n@ line 1\n\+ wrote \w+\nfile \w+:(\n.*\n.*)?$/)),
      );
    }
    project.write("app.sh", "echo $1; [ $1 != iii ]");
    expect(verdicts(await project.compare()).indexOf("different")).toBe(2);
  });

  test("many cases that show where their copy lies are the same, although they start in one copy", async () => {
    const command = 'test "$(dirname "$PWD")" = "$(dirname "$HOME")" && echo beside';
    const project = legacy(Array.from({ length: 18 }, (_, id) => cli(command, { id: `${id}` })));
    await project.capture();
    expect(verdicts(await project.compare())).toEqual(Array(18).fill("same"));
  });

  test("G09: output over 128 KiB is compared to its last line, and the diff is short", async () => {
    const lines = (last) => `awk 'BEGIN { for (n = 1; n < 40000; n++) print "line", n; print "${last}" }'`;
    expect((await (await captured(lines("end"))).after(lines("END"))).diff).toBe("stdout:\n@ line 40000\n- end\n+ END");
  });

  test("G07: a boundary added after the capture is unchecked, and so is one that was dropped", async () => {
    const project = await captured("echo a");
    expect(await project.compare(cli("echo b", { id: "late" }))).toMatchObject([
      { id: "late", verdict: "unchecked", diff: "The boundary has no master: it was added after the capture." },
      { id: "app", verdict: "unchecked", diff: expect.stringContaining("cannot be dropped") },
    ]);
  });

  test("G22: a boundary pointed at the new program runs the new program", async () => {
    const project = await captured("echo old", {}, { "new.sh": "echo new" });
    expect(await project.compare(cli("sh new.sh"))).toMatchObject([
      { verdict: "different", notes: ["The command is not the one that was captured."] },
    ]);
    expect(verdicts(await project.compare(cli("sh app.sh", { new_command: "sh new.sh" })))).toEqual(["different"]);
  });

  test.each([{ stdin: "b" }, { masks: [".*"] }, { ignore: ["stdout"] }, { tolerance: 9 }, { ordered: false }])(
    "loosening a boundary with %j after the capture leaves it unchecked",
    async (more) => {
      expect(verdicts(await (await captured("echo a")).compare(cli("sh app.sh", more)))).toEqual(["unchecked"]);
    },
  );

  test.each([
    ["G10", "no-such-python app.py"],
    ["G11", "echo a | no-such-sort | cat"],
    ["in a list", "no-such-tool; echo done"],
    ["in a substitution", 'echo "total $(no-such-tool)"'],
    ["before &&", "./no-such-tool && echo a; echo done"],
    ["in a script", "sh calls.sh"],
    ["that may not be run", "./calls.sh; echo done"],
    ["as a script", "echo start; node no-such.js"],
  ])("%s: a program that is not found is refused", async (_, command) => {
    expect(await refusalOf(cli(command), { "calls.sh": "no-such-tool\necho done" })).toMatch(
      /^The command calls .*was not found/,
    );
  });

  test.each(["exit 1", "true"])(
    "G14: a stale file does not stand in for a program that now does `%s`",
    async (script) => {
      const project = legacy(cli("sh app.sh; cat out.csv"), { "app.sh": "echo a,b > out.csv", "out.csv": "a,b\n" });
      await project.capture();
      expect((await project.after(script)).diff).toContain("- wrote out.csv");
      const ignoring = legacy(cli("sh app.sh; cat out.csv", { ignore: ["files"] }), project.snapshot());
      ignoring.write("app.sh", "echo a,b > out.csv");
      await ignoring.capture();
      expect((await ignoring.after(script)).diff).toContain("out.csv is no longer written, and an old copy was read");
    },
  );

  test("G14: nor for a file boundary", async () => {
    const project = await captured(
      "echo a > out.csv",
      { boundary_type: "file", files: ["./out.csv"] },
      { "out.csv": "a\n" },
    );
    expect((await project.after("true")).diff).toContain("- wrote out.csv");
  });

  test.each([
    ["G16, trap 6: a last line break", "printf 'a\\n'", "printf a", "- a\n+ a (no line break at the end)"],
    ["G16: blank lines at the end", "printf 'a\\n'", "printf 'a\\n\\n'", "+ (empty line)"],
    ["trap 5: a space at a line's end", "echo 'a '", "echo a", "- a·\n+ a"],
    ["a carriage return", "printf 'a\\r\\n'", "echo a", "- a\\r\n+ a"],
    ["G17: a NUL", "printf 'a\\000b\\n'", "echo ab", "- a\\x00b\n+ ab"],
    ["a byte that is not UTF-8", "printf 'é\\n\\375\\n'", "printf 'é\\n\\376\\n'", "- \\xfd\n+ \\xfe"],
    ["a terminal escape", "echo a", "printf '\\033[2Ja\\n'", "+ \\x1b[2Ja"],
  ])("%s is a change that can be seen", async (_, old, now, shown) => {
    expect((await (await captured(old)).after(now)).diff).toContain(shown);
  });

  test("G21: a command of several lines that starts with a comment runs", async () => {
    const project = legacy(cli("# the report\nsh app.sh\necho end"), { "app.sh": "echo a" });
    await project.capture();
    expect(project.baseline.masters.get("app").raw.stdout).toBe("a\nend\n");
  });

  test("G12, R1: a file's content is compared, though nothing is printed", async () => {
    const project = await captured("mkdir out; echo quality 19 > out/items", { boundary_type: "file" });
    expect((await project.after("mkdir out; echo quality 18 > out/items")).diff).toBe(
      "file out/items:\n@ line 1\n- quality 19\n+ quality 18",
    );
    expect((await project.after("mkdir out; echo quality 19 > out/items; rm boundaries.json")).diff).toContain(
      "+ removed boundaries.json",
    );
  });

  test("what its setup writes is not taken for output", async () => {
    expect(await refusalOf(cli("true", { setup: "echo a > in" }))).toContain("shows nothing on any compared channel");
  });

  test("G12: what a cli boundary writes is compared unasked, through its noise, but not its log", async () => {
    const script = (fee) =>
      `echo done; echo "$(date -u +%F) ${fee}" > "fees (1) $(date -u +%Y%m%d)"; echo ${fee} > app.log`;
    const project = await captured(script(12));
    expect(await project.after(`${script(12)}; echo more >> app.log`)).toMatchObject({
      verdict: "same",
      notes: ["What the command writes to app.log changed, and is not compared."],
    });
    expect((await project.after(script(99))).diff).toMatch(/^file fees .*\n- <now .*> 12\n\+ <now .*> 99$/s);
  });

  test("G12: a file that is ignored only gives a note", async () => {
    const project = await captured("echo done; echo a > out", { ignore: ["files"] });
    expect(await project.after("echo done; echo b > out")).toMatchObject({
      verdict: "same",
      notes: ["What the command writes to out changed, and is not compared."],
    });
  });

  test("G13: rows are compared, in order unless it is said not to matter", async () => {
    const rows = (text) => `printf '${text}' >> table`;
    const db = { boundary_type: "db", setup: "echo 0,z > table", dump: "cat table" };
    const [ordered, unordered] = await Promise.all(
      [db, { ...db, ordered: false }].map((more) => captured(rows("1,a\\n2,b\\n"), more)),
    );
    expect((await ordered.after(rows("2,b\\n1,a\\n"))).verdict).toBe("different");
    expect((await unordered.after(rows("2,b\\n1,a\\n"))).verdict).toBe("same");
    expect((await unordered.after(rows("2,b\\n1,a\\n1,a\\n"))).diff).toBe("rows:\n@ line 3\n+ 1,a");
    expect((await unordered.after("rm table")).diff).toMatch(/^The dump command exited 1/);
  });

  test("G15: a failure's message is compared, and a log is shown, and fails on request", async () => {
    const says = (text, exit) => `echo checking; echo ${text} >&2; exit ${exit}`;
    const [failing, usual, strict] = await Promise.all([
      captured(says("Overdrawn", 1)),
      captured(says("Overdrawn", 0)),
      captured(says("Overdrawn", 0), { compare: ["stderr"] }),
    ]);
    const shown = "@ line 1\n- Overdrawn\n+ Traceback";
    expect((await failing.after(says("Traceback", 1))).diff).toBe(`stderr:\n${shown}`);
    expect((await failing.after(`echo INFO starting >&2; ${says("Overdrawn", 1)}`)).verdict).toBe("same");
    expect(await usual.after(says("Traceback", 0))).toMatchObject({
      verdict: "same",
      notes: [`The stderr changed, and is not compared:\n${shown}`],
    });
    expect((await strict.after(says("Traceback", 0))).diff).toBe(`stderr:\n${shown}`);
  });

  test("the line at which Perl died is no part of its message", async () => {
    const dies = (text) => `echo '${text}' >&2; exit 2`;
    const project = await captured(dies("No such file at split line 363, <IN> line 5."));
    expect((await project.after(dies("No such file"))).verdict).toBe("same");
    expect((await project.after(dies("Disk full"))).verdict).toBe("different");
  });

  test("R2: a program that reports only on standard error is a boundary, and one that does not load is none", async () => {
    const lint = await captured("echo 'a.c:1: tab' >&2; exit 1");
    expect((await lint.after("node -e 'throw new Error()'")).verdict).toBe("different");
    expect((await lint.after("printf 'a.c:1: tab\\na.c:2: tab\\n' >&2; exit 1")).diff).toContain("+ a.c:2: tab");
    expect(await refusalOf(cli("node -e 'let let'"))).toContain("The program failed to load");
  });

  test("a crash is a boundary, whose exit code, output and files are compared and whose trace is not", async () => {
    const crash = (line) => `printf 'Traceback (most recent call last):\\n  File "t.py", line ${line}\\n' >&2; exit 1`;
    const project = await captured(crash(7));
    for (const [script, verdict] of [
      [crash(90), "same"],
      ["echo 'data is a folder' >&2; exit 1", "same"],
      ["true", "different"],
      [`echo more; ${crash(7)}`, "different"],
      [`echo a > out.txt; ${crash(7)}`, "different"],
      ["echo 'SyntaxError: invalid syntax' >&2; exit 1", "different"],
    ])
      expect([script, (await project.after(script)).verdict]).toEqual([script, verdict]);
  });

  test("a crash that PHP reports on standard output is a trace too", async () => {
    const crash = (said, line) =>
      `printf '${said}\\nFatal error: Uncaught Error: no in /a.php:${line}\\nStack trace:\\n#0 {main}\\n  thrown in /a.php on line ${line}\\n'; exit 255`;
    const project = await captured(crash("paid", 3));
    expect((await project.after(crash("paid", 8))).verdict).toBe("same");
    expect((await project.after(crash("owed", 3))).verdict).toBe("different");
  });

  test("R2: where the exit code is all there is, a crash with the same code is a change", async () => {
    expect((await (await captured("exit 1")).after("echo SyntaxError >&2; exit 1")).verdict).toBe("different");
  });

  test("G30: a program that has become slower is the same, with a warning", async () => {
    const result = await (await captured("echo a")).after("sleep 3; echo a");
    expect(result).toMatchObject({
      verdict: "same",
      notes: [expect.stringMatching(/^The command is slower: it took \d+ s/)],
    });
  });

  test.each([
    ["prints nothing", cli("true"), /^The command shows nothing on any compared channel/],
    ["prints a blank line", cli("echo"), /^The command shows nothing on any compared channel/],
    [
      "only writes a file that is ignored",
      cli("echo a > out", { ignore: ["files"] }),
      /The command writes out, which is not compared. To compare a file, name it with --files/,
    ],
    ["writes an empty file", cli(": > out", { boundary_type: "file" }), /^The command wrote nothing to any file/],
    [
      "writes another file",
      cli("echo a; echo a > out", { boundary_type: "file", files: ["oot"] }),
      /^The command wrote nothing to oot. The command writes out/,
    ],
    ["has no rows", cli("true", { boundary_type: "db", dump: "true" }), /^The command shows nothing/],
    ["is all masked", cli("echo a", { masks: [".+"] }), /^The masks cover all of the output/],
    ["cannot be built", cli("echo a", { build: "false" }), /^The build command exited 1/],
  ])("trap 1: a boundary that %s is refused", async (_, boundary, reason) => {
    expect(await refusalOf(boundary)).toMatch(reason);
  });
});
