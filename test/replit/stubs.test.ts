import { expect, test } from "vitest";
import { scene } from "../cli.ts";
import { app, replace } from "./apps.ts";
import { commitAll } from "./template-app.ts";

const applied = scene(() => {
  const project = app({
    ".replit": 'run = "python main.py"\n',
    "requirements.txt": "flask\nreplit\n",
    "main.py": `from flask import Flask, abort, request
from replit import db
from photos import client

app = Flask(__name__)

@app.get("/notes")
def notes():
    user = request.headers.get("X-Replit-User-Id")
    if not user:
        abort(401)
    return [db[user], client.download_as_text(user)]
`,
    "photos.py": "from replit.object_storage import Client\nclient = Client()\n",
  });
  return copied(commitAll(project).must("replit plan web --deploy standalone", "replit apply"), true);
});

function copied(project, uploaded) {
  const record = (name) => ({
    counts: [{ name, source: 1, target: 1, source_checksum: "a", target_checksum: "a" }],
    uploaded,
  });
  return project
    .write("@copies/replit-db.json", record("keys"))
    .write("@copies/object-storage.json", record("objects"));
}

function progress(project) {
  const { tasks, lock_ins, lost_routes } = project.json("replit", "progress");
  const byId = Object.fromEntries(tasks.map(({ id, status, remaining }) => [id, `${status} ${remaining}`.trim()]));
  return { ...byId, blocking: [...new Set(lock_ins.map(({ kind }) => kind))], lost_routes };
}

test("a login by headers and Object Storage in Python block the move while they are there", () => {
  expect(progress(applied())).toMatchObject({
    blocking: ["replit-auth", "replit-object-storage", "replit-packages"],
    "web.replit-db": "done",
    "web.replit-db-data": "needs_confirmation",
  });
});

test("a renamed header is a lost route, and a store in memory does not read what was copied", () => {
  const project = replace(applied(), "main.py", "X-Replit-User-Id", "X-User-Id").write("photos.py", "client = {}\n");
  expect(progress(replace(project, "main.py", "from key_values import db", "db = {}"))).toMatchObject({
    lost_routes: ["GET /notes trusts the header X-User-Id, which anyone can send"],
    "web.replit-db": "needs_confirmation",
    "web.replit-db-data": expect.stringMatching(/^todo The copy went to the table replit_db, and no code/),
    "web.object-storage-data": expect.stringMatching(/^todo The copy went to an S3 bucket, and no code/),
  });
});

test("a download is no copy for an app that reads the table", () => {
  expect(progress(copied(applied(), false))["web.replit-db-data"]).toMatch(/^todo .*without --to/);
});
