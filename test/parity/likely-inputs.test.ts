import { expect, test } from "vitest";
import { variantMaker } from "../../src/parity/inputs/maker.ts";
import { partsOf, withParts } from "../../src/parity/inputs/parts.ts";
import { requestOf } from "../../src/parity/requests.ts";
import { aimedLiterals } from "../../src/workflows/heal/evidence/syntax.ts";
import { folder } from "../cli.ts";
import { cli, legacy } from "./legacy.ts";

const web = (...requests) => ({ id: "web", boundary_type: "http", command: "serve", requests });

/** The first boundaries that the search makes. The first file is the old source, and the others are input. */
function tried(files, boundary, responses = "") {
  const { dir: project } = folder(files);
  const [source, ...inputs] = Object.keys(files);
  const seeds = [{ boundary, parts: partsOf(boundary, project, inputs), run: { seen: { compared: { responses } } } }];
  const { next } = variantMaker({ project, seeds, literals: aimedLiterals(project, [source]), key: "fixed" });
  return Array.from({ length: 100 }, next).flatMap((made) => (made ? withParts(boundary, made.changes, project) : []));
}
const requestsIn = (boundaries) => boundaries.map(({ requests }) => requestOf(requests[0]));

test("a form is sent as browsers send it, and as multipart only where a page does", async () => {
  const sent = (page) => requestsIn(tried({ "a.php": "<?php" }, web("POST /a.php vote=go+on"), page));
  const multipart = (page) => sent(page).find(({ headers }) => headers["content-type"].startsWith("multipart"));
  expect(sent().map(({ headers }) => headers["content-type"])).toContain(
    "application/x-www-form-urlencoded; charset=UTF-8",
  );
  expect(sent().map(({ body }) => body)).toContain("vote=%67o%20on");
  expect(multipart()).toBeUndefined();
  const { body, headers } = multipart("new FormData(form)");
  expect([...(await new Response(body, { headers }).formData())]).toEqual([["vote", "go on"]]);
});

test.each([
  ["strip_tags", "vote=go", "vote=%3Cb%3Ego%3C%2Fb%3E"],
  ["stripslashes", "vote=go", "vote=%5Cgo"],
  ["stripslashes", '{"vote":"go"}', '{"vote":"\\\\go"}'],
  ["intval", "n=12", "n=12e1"],
])("a source that calls %s has %s tried as %s", (name, recorded, special) => {
  const bodies = (code) => requestsIn(tried({ "a.php": code }, web(`POST /a.php ${recorded}`))).map(({ body }) => body);
  expect(bodies(`<?php echo ${name}($v);`)).toContain(special);
  expect(bodies(`<?php // ${name}($v);`)).not.toContain(special);
});

test.each([
  ["t.pl", "@f = split($d, $line);", true],
  ["t.py", "re.split(d, line)", true],
  ["t.py", "line.split(d)", false],
])("in %s, %s takes a delimiter as a pattern: %s", (name, code, isPattern) => {
  const commands = tried({ [name]: code }, cli(`./${name} -d ';'`)).map(({ command }) => command);
  expect(commands.includes(`./${name} -d '[;]'`)).toBe(isPattern);
});

test.each([
  ["a.cob", "       01 DeptCount Pic 99.\n", 101],
  ["a.py", "if len(rows) > 500: flush()\n", 501],
])("input grows past the size in %s", async (name, code, lines) => {
  const files = { [name]: code, "in.dat": "head\nrow\n" };
  const boundary = tried(files, cli("cat in.dat")).find(({ setup }) => setup?.includes(`< ${lines};`));
  const project = legacy(boundary, files);
  await project.capture();
  const grown = `head\n${"row\n".repeat(lines - 1)}`;
  expect(project.baseline.masters.get("app").raw.stdout).toBe(grown);
  expect(tried({ [name]: code }, cli("cat", { stdin: "head\nrow\n" })).map(({ stdin }) => stdin)).toContain(grown);
});
