import { expect, test } from "vitest";
import { locateBuilds } from "../../src/sources/gcp/code/builds.ts";
import { routesIn } from "../../src/workflows/gcp/cutover/routes.ts";
import { readProject } from "../../src/workflows/gcp/port/project.ts";
import { folder } from "../cli.ts";
import { filesOf } from "./generate/in-memory-terraform.ts";
import { estimated } from "./in-memory.ts";
import { resource } from "./projects.ts";

const FROM = "FROM node\n";
const located = (files, ...names) => {
  const workloads = names.map((name) => ({ name, image: `gcr.io/shop/${name}:1` }));
  const builds = locateBuilds(folder(files).dir, Object.keys(files), workloads);
  return names.map((name) => builds.has(name) && Object.values(builds.get(name)).join(" in "));
};

test("a Dockerfile is found by its name or its folder, and the plain one builds the image that is left", () => {
  expect(located({ Dockerfile: FROM, "Dockerfile.api": FROM }, "worker", "shop_api")).toEqual([
    "Dockerfile in .",
    "Dockerfile.api in .",
  ]);
  const files = { "web/Dockerfile": `${FROM}COPY lib/*.js .`, "web/Dockerfile.dev": FROM, "lib/a.js": "" };
  expect(located(files, "web")).toEqual(["web/Dockerfile in ."]);
  expect(located({ Dockerfile: FROM }, "a", "b")).toEqual([false, false]);
  expect(located({ "web/Dockerfile.a": FROM, "web/Dockerfile.b": FROM }, "web")).toEqual([false]);
});

test.each([
  ["deploy.sh", 'IMAGE="gcr.io/$P/web"\ndocker buildx build --push \\\n  -t ${IMAGE}:1 --file=ops/b.dockerfile site'],
  ["deploy.sh", "cd site && docker build -f ../ops/b.dockerfile -t gcr.io/p/web ."],
  ["ci.yml", "env:\n  NAME: gcr.io/p/web\nrun: docker build -f ops/b.dockerfile -t ${{ env.NAME }}:1 ./site/"],
  [
    "ci.yml",
    "- uses: docker/build-push-action@v6\n  with:\n    context: site\n    file: ops/b.dockerfile\n    tags: |\n      p/web",
  ],
  ["cloudbuild.yaml", "- args: ['build', '-t', 'gcr.io/$P/web', '-f', 'ops/b.dockerfile', 'site']"],
  [
    "cloudbuild.yaml",
    "- args:\n  - build\n  - -t\n  - gcr.io/$P/web\n  - -f\n  - ops/b.dockerfile\n  - site\n- name: next",
  ],
])("the command in %s decides: %s", (file, text) => {
  const files = { [file]: text, "ops/a.dockerfile": FROM, "ops/b.dockerfile": FROM, "web/Dockerfile": FROM };
  expect(located(files, "web", "other")).toEqual(["ops/b.dockerfile in site", false]);
});

test("of two that are built, the one for production wins", () => {
  const files = { "web/Dockerfile": FROM, "web/Dockerfile.prod": FROM };
  const scripts = { "a.sh": "docker build -t web web", "b.sh": "docker build -t $SECRET -f web/Dockerfile.prod web" };
  expect(located({ ...files, ...scripts }, "web")).toEqual(["web/Dockerfile.prod in web"]);
});

test("the cut-over asks for each app's GET routes under their mounts, and for no other", async () => {
  const { dir } = folder({
    "backend/package.json": { scripts: { start: "node server.js" }, dependencies: { express: "4" } },
    "backend/server.js":
      'const app = require("express")();\napp.use("/api/todos", require("./todos"));\napp.listen(80);',
    "backend/todos.js":
      'const router = require("express").Router();\nrouter.get("/", f);\nrouter.get("/:id", f);\nmodule.exports = router;',
    Dockerfile: "FROM python\nCMD gunicorn src.worker:app",
    "Dockerfile.api": 'FROM python\nCMD ["uvicorn", "src.api:app"]',
    "src/worker.py":
      'from flask import Flask\napp = Flask("w")\n@app.route("/push", methods=["POST"])\ndef a(): pass\n@app.route("/ready")\ndef b(): pass',
    "src/api.py":
      'from fastapi import FastAPI\nfrom .jobs import router\napp = FastAPI()\napp.include_router(router, prefix="/v1")',
    "src/jobs.py": 'from fastapi import APIRouter\nrouter = APIRouter()\n@router.get("/jobs")\ndef c(): pass',
    "main.go": 'http.HandleFunc("GET /go", f)',
  });
  expect(await routesIn(await readProject({ choice() {} }, dir))).toEqual(["/api/todos", "/go", "/ready", "/v1/jobs"]);
});

const terraformOf = async (files) => Object.values(filesOf(await estimated(files))).join("");

test("a bucket that only holds functions' sources is not built, and one that a function also uses is", async () => {
  const bucket = "=google_storage_bucket.code.name";
  const source = [{ storage_source: [{ bucket, object: "=google_storage_bucket_object.zip.name" }] }];
  const withSettings = (environment_variables) => ({
    "main.tf":
      resource("storage_bucket", "code", { name: "code" }) +
      resource("storage_bucket_object", "zip", { name: "a.zip", bucket }) +
      resource("cloudfunctions2_function", "api", {
        name: "api",
        build_config: [{ runtime: "python312", source }],
        service_config: [{ environment_variables }],
      }),
  });
  expect(await terraformOf(withSettings({}))).not.toContain('"aws_s3_bucket" "code"');
  expect(await terraformOf(withSettings(`={ FILES ${bucket} }`))).toContain('"aws_s3_bucket" "code"');
});

test("a secret keeps its own name when a state gives its full one", async () => {
  const attributes = { name: "projects/9089/secrets/db-password", secret_id: "db-password" };
  const resources = [
    { mode: "managed", type: "google_secret_manager_secret", name: "db", instances: [{ attributes }] },
  ];
  const files = {
    "main.tf": resource("secret_manager_secret", "db", { secret_id: "db-password" }),
    "terraform.tfstate": JSON.stringify({ version: 4, resources }),
  };
  expect(await terraformOf(files)).toMatch(/name += "db-password"/);
});
