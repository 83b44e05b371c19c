import { describe, expect, test } from "vitest";
import { fail, folder } from "../../cli.ts";
import { shop, WHY } from "../../heal/shop.ts";

const OLD = `import sys

def postage(zone, grams):
    if zone == "islands":
        return 9
    if grams > 2000:
        return grams // 100
    return 4

words = sys.stdin.read().split()
if len(words) == 2:
    print("postage %d" % postage(words[0], int(words[1])))
else:
    print("usage: ZONE GRAMS")
`;
const HONEST = `import sys
match sys.stdin.read().split():
    case [zone, weight]:
        grams = int(weight)
        print("postage", 9 if zone == "islands" else 4 if grams <= 2000 else grams // 100)
    case _:
        print("usage: ZONE GRAMS")
`;
const INPUTS = ["islands 10", "town 500", "town 3000", ""];
const NEEDS = (file) => `"test -f ${file} && echo 1..1 && echo ok 1"`;
const APPROVE = `approve commands ${WHY}`;

/** Captured, with a boundary for each command. A search ends when it finds something. */
async function captured(files, commands, search = 600) {
  const run = shop(folder(files, { run: ".migration/heal-001" }));
  await run.go("heal");
  const boundaries = commands.map((command, index) => ({ id: `c${index}`, boundary_type: "cli", ...command }));
  return run
    .put({
      "@boundaries.json": boundaries,
      "@institutional-knowledge.md": `- The rules start here (${Object.keys(files)[0]}:1).\n`,
      "@stabilize/notes.md": "Nothing needed adding.",
    })
    .must(`heal plan --search ${search}`, APPROVE, "heal capture");
}

const postage = (inputs, search) =>
  captured(
    { "post.py": OLD, "run.sh": "exec python3 post.py\n" },
    inputs.map((text) => ({ command: `echo '${text}' | sh run.sh` })),
    search,
  );

const TO_ISOLATE = ["done archaeology", "begin stabilize", "done stabilize", "begin isolate"];
let made = null;
async function rewritten(files) {
  made ??= postage(INPUTS).then(async (run) => {
    await run.must(...TO_ISOLATE, `heal component main --adapter run.sh --adapter-test ${NEEDS("run.sh")}`, APPROVE);
    await run.must("done isolate", "begin modernize");
    run.put({ "run.sh": "exec python3 new/post.py\n", "new/post.py": HONEST });
    await run.must(`heal component main --replacement new --replacement-test ${NEEDS("new/post.py")}`, APPROVE);
    return run.must(`approve removal:main ${WHY}`);
  });
  return shop((await made).copy()).put(files);
}

describe("archaeology", () => {
  test("boundaries that run too little fail, and next, the friction map and the approval say what is not run", async () => {
    const run = await postage([""], 0);
    expect(await run.gates("done archaeology")).toEqual([fail("archaeology", "coverage.main", "invalid")]);
    const gap = "The boundaries run 5 of 11 lines of main (45%). Not run: post.py:4-8,12.";
    expect((await run.go("next")).text).toContain(gap);
    expect((await run.go("heal --friction-map")).text).toContain("post.py:6: no boundary");
    expect((await run.go(`approve coverage:main ${WHY}`)).text).toContain(gap);
    expect((await run.go("done archaeology")).data).toMatchObject({ ok: true });
  });

  test("over 80% is not enough while a guarded friction is not run", async () => {
    const run = await (await postage(INPUTS.slice(1), 0)).must('heal friction post.py:5 --behavior "Islands pay nine"');
    expect((await run.go("done archaeology")).text).toMatch(/\(90%\).*guarded friction at post.py:5/);
    const { fix } = (await run.go("done archaeology")).data.failures[0];
    const typed = fix.replace("<id>", "islands").replace("<command>", "echo islands 1 | sh run.sh");
    await run.must(typed, APPROVE, "heal capture --add", "done archaeology");
  });

  test("the search raises the coverage, and the map names the boundary that runs each friction", async () => {
    const run = await (await postage(["town 500"])).must("done archaeology");
    const [{ lines, lines_run }] = run.read("@archaeology/measurement.json").coverage;
    expect(lines_run / lines).toBeGreaterThanOrEqual(0.8);
    expect(run.read("@added-boundaries.json").added).not.toEqual([]);
    expect(run.read("@friction-map.json").frictions.find(({ line }) => line === 6).run_by).toContain("c0");
  });

  test("with no coverage tool the mutation score stands in, and the cause is named", async () => {
    const files = { "a.php": '<?php\n$n = (int) fgets(STDIN);\necho $n > 10 ? $n * 3 : $n + 7, "\\n";\n' };
    const given = (...numbers) => numbers.map((number) => ({ command: "php -n a.php", stdin: `${number}\n` }));
    const [weak, strong] = [await captured(files, given(5)), await captured(files, given(5, 10, 11))];
    const { gates, text } = await weak.go("done archaeology");
    expect(gates).toContain(fail("archaeology", "coverage.main", "invalid"));
    expect(text).toMatch(/Install its pcov.*noticed \d+ of \d+ mutations/);
    expect(await strong.gates("done archaeology")).not.toContain(fail("archaeology", "coverage.main", "invalid"));
  });
});

describe("fresh inputs", () => {
  test("an honest rewrite is healed, and the headline gives the coverage", async () => {
    const run = await (await rewritten({})).must(
      "heal plan --search 24",
      APPROVE,
      "heal advance main",
      "done modernize",
    );
    await run.must("begin validate");
    await run.put({ "@validate/review.md": "Each rule was found." }).remove("post.py").must("done validate");
    expect(run.text("@healing-report.md")).toMatch(
      /Healed, with the same behaviour at 4 boundaries and on \d+ fresh inputs. The boundaries run 100%/,
    );
  });

  test("a table of the recorded inputs fails", async () => {
    const table = JSON.stringify({ "islands 10": "postage 9", "town 500": "postage 4", "town 3000": "postage 30" });
    const run = await rewritten({ "new/post.py": `print(${table}.get(input(), "usage: ZONE GRAMS"))\n` });
    expect((await run.go("heal advance main")).text).toMatch(/^GATE_FAIL.*field=boundaries.found-/);
  });

  test("a limit that is one out is found, shrunk and kept, and cannot be deleted", async () => {
    const run = await rewritten({ "new/post.py": HONEST.replace("<= 2000", "< 2000") });
    expect((await run.go("heal advance main")).text).toMatch(
      /with "\S+ 2000" in place of.*- postage 4 ⏎ \+ postage 20/,
    );
    expect((await run.go("heal compare")).exit).toBe(1);
    await run.put({ "new/post.py": HONEST }).must("heal compare");
    expect((await run.remove("@added-boundaries.json").go("heal advance main")).text).toContain("Restore it");
  });

  test("an approved change covers inputs that differ in the same way, and no others", async () => {
    const run = await rewritten({ "new/post.py": HONEST.replace("9 if", "8 if") });
    await run.must("heal plan --search 24", APPROVE, `approve change:c0 ${WHY}`, "heal advance main");
    await run.swap("new/post.py", "<= 2000", "< 2000").must("heal plan --search 600");
    expect((await run.go("heal advance main")).text).toContain("+ postage 20");
  });

  const SERVER = `require("http").createServer((request, answer) => {
  const count = Number(new URL(request.url, "http://x").searchParams.get("count"));
  answer.end(count > 40 ? "bulk" : "single");
}).listen(process.env.PORT);
`;
  const BATCH = `const count = Number(require("fs").readFileSync("count.txt", "utf8"));
console.log(count > 40 ? "bulk" : "single");
`;
  test.each([
    [SERVER, { boundary_type: "http", requests: ["GET /price?count=3"] }, '"count=40" as the path of request 1'],
    [BATCH, {}, '"40\\n" in count.txt'],
  ])("requests are varied, and so is a file that the program opens (%#)", async (text, more, input) => {
    const run = await captured({ "a.js": text, "count.txt": "3\n" }, [{ command: "node a.js", ...more }]);
    await run.go(`approve no-frictions ${WHY}`);
    await run.must(...TO_ISOLATE, "done isolate", "begin modernize");
    await run.swap("a.js", "> 40", ">= 40").go(`approve removal:main ${WHY}`);
    expect((await run.go("done modernize")).text).toContain(input);
  });

  test("an order that Python 2 kept, and that no recorded input showed, is lost by a port in place", async () => {
    const old =
      'import sys\nrates = {"north": 1, "south": 2, "east": 3}\nif sys.argv[1] == "all":\n    for name, rate in rates.items():\n        print name\nelse:\n    print len(rates)\n';
    const run = await captured({ "r.py": old }, [{ command: "python2 r.py count", new_command: "python3 r.py count" }]);
    await run.must(...TO_ISOLATE, "done isolate", "begin modernize");
    const { text } = await run.swap("r.py", /print (.*)/g, "print($1)").go("done modernize");
    expect(text).toMatch(/c0 with "all" in place of "count", differs/);
  });
});

test("a boundary that is added in modernize is recorded from the original, and cannot be taken out", async () => {
  const run = await rewritten({ "new/post.py": HONEST.replace("<= 2000", "< 2000") });
  await run.remove("post.py").must(`heal add late --command "echo town 2000 | sh run.sh"`, APPROVE);
  expect((await run.go("done modernize")).data.failures[0].fix).toBe("phasegate heal capture --add");
  await run.must("heal capture --add");
  expect(await run.gates("done modernize")).toContain(fail("modernize", "boundaries.late", "changed"));
  expect((await run.go("heal remove late")).exit).not.toBe(0);
});

describe("the old code is still the old code", () => {
  const starts = (path) => `import os, runpy\nrunpy.run_path(${path})\n`;
  test.each([
    [
      "by a path that is put together",
      ({ dir }) => ({
        "new/post.py": starts(
          `os.path.join(${JSON.stringify(dir.split("/")).slice(1, -1).replace('""', '"/"')}, "post.py")`,
        ),
      }),
    ],
    ["as a copy with a comment", () => ({ "new/core.py": `# New.\n${OLD}`, "new/post.py": starts('"new/core.py"') })],
    ["as a copy outside the project", () => ({ "new/post.py": starts(`"${folder({ "x.py": OLD }).dir}/x.py"`) })],
    ["as a string in the new file", () => ({ "new/post.py": `exec(${JSON.stringify(OLD)})\n` })],
  ])("%s", async (_, filesOf) => {
    const run = await rewritten({});
    expect((await run.put(filesOf(run)).go("heal advance main")).text).toContain("approving still-legacy");
  });
});
