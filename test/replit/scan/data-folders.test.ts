import { expect, test } from "vitest";
import { scanned, server } from "./app.ts";

test.each([
  ['await mkdir("uploads");', ["uploads"]],
  ['fs.mkdirSync(path.join(process.cwd(), "receipts", req.user.id), { recursive: true });', ["receipts"]],
  ['const dir = "public/photos"; await writeFile(`${dir}/${req.params.id}.png`, req.body);', ["public/photos"]],
  ['await mkdir("/tmp/work"); await mkdir("cache"); await writeFile("server/state.json", "");', []],
  ['await mkdir("user-" + req.params.id); await writeFile("notes.txt", "");', []],
])("a handler with %s keeps %j", async (code, folders) => {
  const { data_folders } = await scanned(server(`app.post("/a", async (req) => { ${code} });`));
  expect(data_folders).toEqual(folders);
});

test("a Python view's folders are found", async () => {
  const { data_folders } = await scanned({
    "requirements.txt": "flask\n",
    "main.py": `from flask import Flask
app = Flask(__name__)
@app.post("/a")
def save():
    makedirs("scans", exist_ok=True)
    (Path("static") / "avatars").mkdir(parents=True)
`,
  });
  expect(data_folders).toEqual(["scans", "static/avatars"]);
});
