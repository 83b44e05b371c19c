import { expect, test } from "vitest";
import { requestOf } from "../../src/parity/requests.ts";
import { signInProvider } from "../../src/parity/services/sign-in.ts";
import { bodyOf } from "../../src/workflows/replit/rehearse/bodies.ts";
import { differenceOf } from "../../src/workflows/replit/rehearse/compare.ts";
import { FORM_TOKEN, formsIn, submissionOf } from "../../src/workflows/replit/rehearse/forms.ts";
import { didWork } from "../../src/workflows/replit/rehearse/observe.ts";
import { appVariables, CALLBACKS } from "../../src/workflows/replit/rehearse/variables.ts";
import { scan } from "../../src/workflows/replit/scan/index.ts";
import { app } from "./apps.ts";

const seen = (status, body, tables = []) => ({
  response: {
    request: requestOf("/notes/7/edit"),
    status,
    headers: { "content-type": [body.startsWith("<") ? "text/html" : "application/json"] },
    body: Buffer.from(body),
  },
  effects: { rows: tables.map((table) => ({ table })), objects: [], keys: [], calls: [] },
});

test("a form is filled in as a person could", () => {
  const page = `<form action="/search"><input name="q"></form>
<form method=POST action="save"><input type=hidden name=csrf_token value=a1><input type=hidden name=step value=2>
<select name=kind><option value="">Choose<option disabled value=x>X<option value=bill>Bill</select>
<input type=radio name=size value=S><input type=radio name=size value=L><input type=checkbox name=agrees>
<input type=number name=age min=18><input type=datetime-local name=due><input name=locked disabled>
<textarea name=text></textarea><button name=save value=yes></form>`;
  const [form, ...others] = formsIn(seen(200, page).response);
  expect([form.path, others]).toEqual(["/notes/7/save", []]);
  expect(bodyOf(submissionOf(form, form.path, { kind: "guess", text: "typed" }, 1))).toEqual({
    ...{ csrf_token: FORM_TOKEN, step: "2", kind: "bill", size: "S", agrees: "on", age: "18" },
    ...{ due: "2044-05-06T10:30", text: "typed", save: "yes" },
  });
});

test.each([
  [302, "", [], false],
  [302, "", ["sessions"], false],
  [302, "", ["notes"], true],
  [200, "<form>Try again</form>", [], false],
  [204, "", [], false],
  [200, '{"success":true,"message":"Deleted"}', [], false],
  [200, '{"crop":"rice"}', [], true],
])("a write that answers %i %j and changes %j was seen to work: %s", (status, body, tables, worked) => {
  expect(didWork({ request: { method: "POST" } }, seen(status, body, tables))).toBe(worked);
});

test("the provider holds the callback's address, and wants the same one with the code", () => {
  const provider = signInProvider("https://id.test", CALLBACKS);
  const ask = (origin) => provider.authorize(`https://id.test/auth?redirect_uri=${origin}/back`, { sub: "1" });
  for (const origin of ["http://app.rehearsal.test", "https://localhost:5000"])
    expect(ask(origin)).toContain(`refused the callback ${origin}/back`);
  const code = ask("https://app.rehearsal.test").searchParams.get("code");
  const redeem = (scheme) =>
    provider.answer({
      url: new URL("https://id.test/token"),
      body: Buffer.from(`code=${code}&redirect_uri=${scheme}://app.rehearsal.test/back`),
    }).status;
  expect([redeem("http"), redeem("https")]).toEqual([400, 200]);
});

test("a variable that is optional, or that names a program, gets no placeholder", async () => {
  const { dir } = app({
    "package.json": { scripts: { start: "node server.js" } },
    "server.js": `const engines = process.env.ENGINE ? [process.env.ENGINE, process.env.MODEL] : ["python3"];
if (process.env.FFMPEG_PATH) use(process.env.FFMPEG_PATH);`,
  });
  const names = Object.keys(appVariables("new", dir, await scan(dir, { deep: true })));
  expect(["ENGINE", "MODEL", "FFMPEG_PATH"].filter((name) => names.includes(name))).toEqual(["MODEL"]);
});

const [one, two, three, four] = [1, 2, 3, 4].map((digit) => `00000000-0000-4000-8000-00000000000${digit}`);
const long = "a".repeat(100);
test.each([
  [one, two, '"<id of row 1 of layouts>" and is "<id of row 2 of layouts>"'],
  [three, four, '"<id>" and is "<another id>"'],
  [`${long}b`, `${long}c`, `…${"a".repeat(20)}b" and is …${"a".repeat(20)}c"`],
])("a difference between %s and %s shows", (before, after, text) => {
  const rowNames = new Map([one, two].map((id, index) => [id, `row ${index + 1} of layouts`]));
  const yardstick = { columns: new Map(), moved: new Set([one, two, three, four]), rowNames };
  const [observation, now] = [before, after].map((value) => seen(200, JSON.stringify({ value })));
  expect(differenceOf({ step: { route: "GET /", as: "owner" }, observation }, now, yardstick)).toBe(
    `For the owner, answer.value was ${text}.`,
  );
});
