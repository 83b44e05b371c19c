import { expect, test } from "vitest";
import { lambdaRuntimeFor } from "../../../src/targets/aws/lambda-runtimes.ts";
import { packagesOf } from "../../../src/targets/aws/terraform/builders/function-packages.ts";
import { GENERATION } from "../../../src/targets/aws/terraform/tables.ts";
import { estimated } from "../in-memory.ts";
import { porting, saying } from "../porting.ts";
import { resource, service } from "../projects.ts";
import { IMAGE } from "./connected.ts";
import { filesOf, stackOf } from "./in-memory-terraform.ts";

const cloudFunction = (name, runtime, entry_point, more = {}) =>
  resource("cloudfunctions_function", name, { name, runtime, entry_point, ...more });

async function generated(files) {
  const run = await estimated(files, { target_region: "us-east-1" });
  const stack = stackOf(run);
  const { variables, byHand } = stack.finish();
  return {
    asked: variables.flatMap(({ name, keys = [name] }) => keys).filter((name) => !name.endsWith("_domain")),
    text: Object.values(filesOf(run)).join("\n").replace(/\s+/g, " "),
    tasks: byHand.map(({ task }) => task).join("\n"),
    packages: packagesOf(stack),
  };
}

test("a function's handler, package and image follow from the repository", async () => {
  const { asked, text, tasks, packages } = await generated({
    "infra/main.tf": [
      cloudFunction("thumb", "python311", "run"),
      cloudFunction("mail", "python311", "run", { source_archive_object: "=google_storage_bucket_object.zip.name" }),
      resource("storage_bucket_object", "zip", { name: "a.zip", source: "../code/notify/.dist/a.zip" }),
      cloudFunction("hook", "nodejs20", "onHook"),
      cloudFunction("slow", "python311", "crunch", { timeout: 3000 }),
      cloudFunction("lost", "python311", "run"),
    ].join("\n"),
    "code/thumb/main.py": "def run(request): pass\ndef crunch(request): pass",
    "code/notify/src/main.py": "from work import run",
    "web/package.json": { main: "dist/app.js" },
    "web/src/app.ts": 'http("onHook", serve);',
  });
  expect(asked).toEqual([]);
  expect(packages.map(({ name, folder, archive }) => [name, folder, archive]).sort()).toEqual([
    ["hook", "web", undefined],
    ["lost", undefined, undefined],
    ["mail", "code/notify/src", "code/notify/.dist/a.zip"],
    ["thumb", "code/thumb", undefined],
  ]);
  for (const value of ["main.run", "dist/app.onHook", "../packages/thumb.zip"])
    expect(text).toContain(`default = "${value}"`);
  expect(text).toMatch(/coalesce\( ?var\.slow_image, ".\{aws_ecr_repository\.slow\.repository_url\}:v1"/);
  expect(tasks).toMatch(/Build the image from code\/thumb .*serves crunch/);
  expect(tasks).toContain("LOST_SOURCE");
  expect(tasks).toContain("The runtime changes from python311 to python3.12");
});

test.each([
  ["python39", "python3.12"],
  ["python313", "python3.13"],
  ["nodejs22", "nodejs24.x"],
  ["java17", "java21"],
  ["ruby33", "ruby3.4"],
  ["dotnet8", "dotnet10"],
  ["go122", "provided.al2023"],
  ["nodejs26", undefined],
  ["php83", undefined],
])("a function in %s is put on %s", (source, runtime) => {
  expect(lambdaRuntimeFor(source)).toBe(runtime);
});

test("no runtime that a function may be put on ends within a year of the table's date", () => {
  expect(
    Object.values(GENERATION.lambda_runtimes)
      .flatMap(Object.values)
      .filter((day) => day < "2028"),
  ).toEqual([]);
});

test("port holds a function to its handler and its new runtime", async () => {
  const main = "def run(event, context):\n    return {'statusCode': 200}";
  const { faults } = await porting(cloudFunction("thumb", "python311", "run"), { "main.py": main });
  expect(await faults({ "pyproject.toml": 'requires-python = ">=3.11"' })).toEqual([]);
  expect(await faults({ "main.py": main.replace("run", "handler") })).toEqual(saying("Lambda calls main.run"));
  expect(await faults({ "main.py": `from distutils.util import strtobool\n${main}` })).toEqual(
    saying("from python 3.11 to 3.12, which has no module distutils"),
  );
  expect(await faults({ "pyproject.toml": 'requires-python = ">=3.11,<3.12"' })).toEqual(
    saying("asks for >=3.11,<3.12"),
  );
});

const named = (name, env = {}) =>
  service(
    name,
    {},
    { containers: [{ image: IMAGE, env: Object.entries(env).map(([name, value]) => ({ name, value })) }] },
    { name },
  );

test("a service's own address and a public id are not asked for", async () => {
  const host = ["web-$", "{data.google_project.this.number}.us-east4.run.app"].join("");
  const env = { HOST: `="${host}"`, WEBHOOK_URL: `="https://${host}"`, NEXT_PUBLIC_TAG_ID: "G-PH525YF11W" };
  const { asked, text } = await generated({ "main.tf": `data "google_project" "this" {}\n${named("web", env)}` });
  expect([asked, text.includes("run.app")]).toEqual([[], false]);
});

test.each([
  ['base = os.environ["WORKER_URL"]\ntarget = f"{base}/run"', ["worker"]],
  ['host = request.host\ntarget = f"https://{host}/run"', ["web"]],
  ["target = lookup()", []],
])("tasks whose URL is %s are delivered to %s", async (code, receivers) => {
  const uri = (name) => `=google_cloud_run_v2_service.${name}.uri`;
  const env = { QUEUE: "=google_cloud_tasks_queue.jobs.id", WORKER_URL: uri("worker"), API_URL: uri("api") };
  const { text } = await generated({
    "main.tf":
      resource("cloud_tasks_queue", "jobs", { name: "jobs" }) + named("web", env) + named("worker") + named("api"),
    "app.py": `get(url=os.environ["API_URL"])\n${code}\nclient.create_task(parent=os.environ["QUEUE"], task={"http_request": {"url": target}})`,
  });
  const forwarded = text.split('resource "aws_ecs_task_definition" "').filter((each) => /"forwarder"/.test(each));
  expect(forwarded.map((each) => each.split('"')[0])).toEqual(receivers);
});
