import { expect, test } from "vitest";
import { entryPointsOf } from "../../src/parity/inputs/entry-points.ts";
import { compareEntryPoints } from "../../src/parity/inputs/judge-input.ts";
import { partsOf } from "../../src/parity/inputs/parts.ts";
import { isOrderly } from "../../src/parity/inputs/search.ts";
import { withSession } from "../../src/parity/session.ts";
import { aimedLiterals } from "../../src/workflows/heal/evidence/syntax.ts";
import { folder } from "../cli.ts";
import { cli } from "./legacy.ts";

const MASTER = { raw: {}, uncompared: {}, masks: [], seconds: 30 };
const http = (command, requests) => ({ id: "web", boundary_type: "http", command, requests });

/** The first file is the old source. */
function entryPoints(files, boundary) {
  const { dir: project } = folder(files);
  const [all, sources] = [Object.keys(files), Object.keys(files).slice(0, 1)];
  const rewritten = { ...boundary, command: boundary.new_command ?? boundary.command };
  const pair = { boundary, rewritten, master: MASTER, parts: partsOf(boundary, project) };
  const points = entryPointsOf([pair], {
    project,
    sources,
    files: all,
    syntax: aimedLiterals(project, sources).syntax,
  });
  const differences = () =>
    withSession({ project }, [boundary], (session) => compareEntryPoints({ old: session, rewrite: session }, points));
  return { points, labels: points.map(({ label }) => label), differences };
}

test.each([
  ["nothing", "", "-i in.txt -v", ""],
  ["its paths, where a default may lie outside", "open('/var/db/x')", "-i in.txt -v", " -i in.txt"],
  ["its safeguards", "", "--dry-run -v", " --dry-run"],
])("a command is asked for help with %s", (_, source, given, kept) => {
  const { labels } = entryPoints({ "t.py": source, "in.txt": "" }, cli(`python3 t.py ${given}`));
  const wanted = [kept, `${kept} --help`, `${kept} -h`, `${kept} --version`, ` ${given} --no-such-option`];
  expect(labels).toEqual(wanted.map((rest) => `python3 t.py${rest}`));
});

test.each([
  ["t.pl", "getopts('i:r');", ["-i", "-r"]],
  ["t.pl", 'GetOptions("verbose|v" => \\$v, "width=i" => \\$w) or die;', ["--verbose", "-v", "--width"]],
  ["t.py", 'o, a = getopt.getopt(sys.argv[1:], "o:", ["output="])\n', ["-o", "--output"]],
  ["t.c", 'puts("usage: t [-a] [--all|--none] well-known");', ["-a", "--all", "--none"]],
])("the options of %s are read from %s", (name, source, options) => {
  expect(aimedLiterals(folder({ [name]: source }).dir, [name]).syntax.options).toEqual(options);
});

test("a server is asked for the routes, methods and files that it names or has, once signed in", () => {
  const source = '@app.post("/login")\n@app.get("/items/<int:id>")\n@app.get("/reset")\n@app.get("/logout")\n';
  const files = { "app.py": source, "static/a.css": "", ".env": "" };
  const { points, labels } = entryPoints(
    files,
    http("python3 app.py", ["POST /login a=1", "GET /items/7", "GET /logout"]),
  );
  expect(labels.join()).toBe("GET /,GET /login,POST /,POST /items/7,POST /logout,GET /app.py,GET /static/a.css");
  expect(points[0].boundary.requests.map(({ path }) => path)).toEqual(["/login", "/items/7", "/"]);
});

test("a port that forgets --help differs there alone", async () => {
  const files = { "old.sh": 'if [ "$1" = --help ]; then echo usage; else echo hi; fi', "new.sh": "echo hi" };
  const found = await entryPoints(files, cli("sh old.sh", { new_command: "sh new.sh" })).differences();
  expect(found).toEqual([{ label: "sh old.sh --help", diff: "stdout:\n@ line 1\n- usage\n+ hi" }]);
});

test("a lost route and a changed one differ, and each server's own page for an unknown path does not", async () => {
  const server = (pages, missing) => `require("http").createServer(({ url }, answer) => {
    const page = ${pages}[url];
    answer.writeHead(page ? 200 : 404, { "content-type": "text/html" }).end(page ?? "${missing}");
  }).listen(process.env.PORT);`;
  const files = {
    "old.cjs": server('{ "/": "home", "/lost": "a", "/changed": "b" }', "Not Found"),
    "new.cjs": server('{ "/": "home", "/changed": "c" }', "Cannot GET"),
  };
  const boundary = { ...http("node old.cjs", ["GET /"]), new_command: "node new.cjs" };
  expect(await entryPoints(files, boundary).differences()).toEqual([
    { label: "GET /lost", diff: "was answered 200, and is answered 404" },
    { label: "GET /changed", diff: expect.stringContaining("- b\n+ c") },
  ]);
});

test.each([
  ["No input file at split line 69.", true],
  ["Illegal division by zero at split line 9, <IN> line 2.", false],
])("whether Perl's %s is behaviour to keep is %s", (stderr, isKept) => {
  const usual = { compared: { exit: "0\n" }, uncompared: {} };
  expect(isOrderly({ compared: { stderr, exit: "255\n" }, uncompared: {} }, usual)).toBe(isKept);
});
