import { describe, expect, test } from "vitest";
import { IMAGE } from "./generate/connected.ts";
import { porting, saying } from "./porting.ts";
import { database, resource, service } from "./projects.ts";

const app = (name, ...env) => service(name, {}, { containers: [{ image: `${IMAGE}-${name}`, env }] }, { name });
const TOPIC = resource("pubsub_topic", "jobs", { name: "jobs" });

describe("a variable that a bundler writes into the image", async () => {
  const dockerfile = (first = "", build = "", last = "") => ({
    Dockerfile: `${first}FROM node AS base\nFROM base AS build\n${build}RUN npm ci && \\\n  npm run build\nFROM node\n${last}CMD node server.js`,
  });
  const { work, faults } = await porting(
    app("web", { name: "NEXT_PUBLIC_API", value: "https://api.example.com" }, { name: "CDN", value: "cdn" }),
    { ...dockerfile(), "page.js": 'fetch(process.env.NEXT_PUBLIC_API || "http://localhost:8080");' },
  );
  const ARG = "ARG NEXT_PUBLIC_API\n";

  test("is listed, and passes as an ARG of the stage that builds, or of one that it starts from", async () => {
    expect(work).toEqual(saying("page.js:1 NEXT_PUBLIC_API The bundler writes"));
    expect(await faults(dockerfile("", ARG))).toEqual([]);
    expect(await faults(dockerfile("", `${ARG}ENV NEXT_PUBLIC_API=\${NEXT_PUBLIC_API}\n`))).toEqual([]);
    expect(await faults({ Dockerfile: dockerfile().Dockerfile.replace("base\n", `base\n${ARG}`) })).toEqual([]);
  });

  test.each([
    ["is no ARG", dockerfile(), "Put ARG NEXT_PUBLIC_API before this line"],
    ["is an ARG before the first stage", dockerfile(ARG), "Put ARG"],
    ["is an ARG after the build", dockerfile("", "", ARG), "Put ARG"],
    ["has a fixed value", dockerfile("", `ENV NEXT_PUBLIC_API http://old\n${ARG}`), "Replace its fixed value"],
    ["comes from an ARG that nothing sets", dockerfile("", "ARG URL\nENV NEXT_PUBLIC_API=$URL\n"), "Set URL in"],
    ["is an ARG that only the old pipeline gave", dockerfile("", `${ARG}ARG VITE_KEY\n`), "Set VITE_KEY in"],
    [
      "is read by the bundler's settings",
      { ...dockerfile("", ARG), "next.config.js": "f(process.env.CDN)" },
      "ARG CDN",
    ],
  ])("fails when it %s", async (_, code, message) => {
    expect(await faults(code)).toEqual(saying(message));
  });

  test("needs nothing of an image that bundles as it starts", async () => {
    expect(await faults({ Dockerfile: "FROM node\nRUN npm ci\nCMD npm run dev" })).toEqual([]);
  });
});

describe("the resource of an AWS call", async () => {
  const env = [
    { name: "TOPIC", value: "=google_pubsub_topic.jobs.name" },
    { name: "OTHER", value: "elsewhere" },
  ];
  const { faults } = await porting(TOPIC + app("app", ...env), {
    "main.py": 'import os\nos.getenv("PUBSUB_TOPIC", "hello")',
    "requirements.txt": "boto3",
  });
  const publishing = async (value, more = {}) => {
    const main = `import boto3, os\nfrom settings import config\ndef send(given):\n  boto3.client("sns").publish(TopicArn=${value})`;
    return (await faults({ "main.py": main, "settings.py": "", ...more })).filter((text) => text.includes("must be"));
  };
  const settings = (value) => ({ "settings.py": `import os\nclass Config:\n  topic = ${value}\nconfig = Config()` });

  test("may come from a variable that refers to it, or from a caller", async () => {
    for (const value of [
      'os.getenv("TOPIC", "hello")',
      "given",
      "given.topic",
      "config.topic",
      'f"arn:aws:sns:{given}:jobs"',
    ])
      expect(await publishing(value, settings('os.environ["TOPIC"]'))).toEqual([]);
  });

  test("may be a field of Pydantic's settings, whose variable is set", async () => {
    const text = 'from pydantic import BaseSettings\nclass C(BaseSettings):\n  topic: str = "hello"\nconfig = C()';
    expect(await publishing("config.topic", { "settings.py": text })).toEqual([]);
  });

  test.each([
    ['os.getenv("PUBSUB_TOPIC", "hello")', "PUBSUB_TOPIC, which the Terraform does not set"],
    ["config.topic", "PUBSUB_TOPIC, which the Terraform does not set"],
    ['os.environ["OTHER"]', "OTHER, which holds other text"],
    ['"arn:aws:sns:us-east-1:123456789012:hello"', "is text that names nothing"],
    ['"jobs"', "TopicArn must be an ARN, and is text that names nothing"],
    ['f"projects/{given}/topics/jobs"', "TopicArn must be an ARN, and is text that names nothing"],
  ])("may not be %s", async (value, message) => {
    expect(await publishing(value, settings('os.getenv("PUBSUB_TOPIC") or "hello"'))).toEqual(saying(message));
  });

  test("may not be a bucket's old name, by position or in an object", async () => {
    const code = {
      "main.py": 'import boto3\nboto3.client("s3").upload_file("a", f"{project}-media", "b")',
      "put.js":
        'import { PutObjectCommand } from "@aws-sdk/client-s3";\nconst B = "old";\nconst p = { Bucket: B };\nnew PutObjectCommand(p);',
    };
    expect((await faults(code)).filter((text) => text.includes("Bucket must be the name of"))).toHaveLength(2);
  });
});

describe("a push route", async () => {
  const push_config = [{ push_endpoint: '=format("%s/push", google_cloud_run_v2_service.app.uri)' }];
  const route = (read) => ({ "main.py": `@app.post("/push")\ndef push(body):\n  work(${read})` });
  const { work, faults } = await porting(
    TOPIC +
      app("app") +
      resource("pubsub_subscription", "push", { topic: "=google_pubsub_topic.jobs.id", push_config }),
    route('body["message"]["data"]'),
  );

  test("is told to stay, and may not read SNS's envelope", async () => {
    expect(work).toEqual(saying("The body is still Pub/Sub's"));
    expect(await faults(route('body["message"]["data"], error.response["Error"]["Message"]'))).toEqual([]);
    expect(await faults(route('body.get("Message")'))).toEqual(saying("SNS's Message is read here"));
  });
});

describe("a function that takes requests", () => {
  const handler = (read) => ({ "main.py": `def api(event, context):\n  return {"statusCode": 200, "body": ${read}}` });
  const source = (member) =>
    resource("cloudfunctions2_function", "api", {
      name: "api",
      build_config: [{ runtime: "python312", entry_point: "api" }],
    }) + resource("cloud_run_service_iam_member", "invoker", { service: "api", role: "roles/run.invoker", member });
  const grant = (body) => (text) =>
    text.includes('resource "aws_lambda_function_url"')
      ? `${text}resource "aws_lambda_permission" "all" {\nfunction_name = aws_lambda_function.api.function_name\nprincipal = "*"\n${body}\n}\n`
      : text;
  const THROUGH_URL = grant('action = "lambda:InvokeFunction"\ninvoked_via_function_url = true');

  test("stays public through its URL alone, and must read a function URL's event", async () => {
    const { terraform, refused, faults, work } = await porting(source("allUsers"), handler("1"));
    expect(terraform).toContain('authorization_type = "NONE"');
    expect([await refused(), await refused(THROUGH_URL)]).toEqual([[], []]);
    expect(await refused(grant('action = "lambda:InvokeFunction"'))).toEqual(saying("can be reached by anyone"));
    expect(work).toEqual(saying("behind a function URL"));
    const method = 'event["requestContext"]["http"]["method"]';
    for (const read of [method, `event.get("httpMethod") or ${method}`])
      expect(await faults(handler(read))).toEqual([]);
    for (const field of ["httpMethod", "path", "pathParameters"])
      expect(await faults(handler(`event["${field}"]`))).toEqual(saying(`The event's ${field} is read here`));
  });

  test("may not answer through Express's response, unless an adapter gives it one", async () => {
    const { faults } = await porting(source("allUsers"), handler("1"));
    const old = "exports.hello = (req, res) => res.status(200).send(req.rawPath);";
    const found = async (code) =>
      (await faults({ "main.py": "def hello(event, context): pass", "answer.js": code })).join();
    expect(await found(old)).toContain("Lambda gives a handler no response object");
    expect(await found(`${old}\nconst answer = { statusCode: 200 };`)).not.toContain("no response object");
  });

  test("may not be opened if it was private", async () => {
    const { terraform, refused } = await porting(source("user:a@example.com"), handler("1"));
    expect(terraform).toContain('authorization_type = "AWS_IAM"');
    for (const edit of [(text) => text.replace("AWS_IAM", "NONE"), THROUGH_URL])
      expect(await refused(edit)).toEqual(saying("can be reached by anyone"));
  });
});

describe("a client of a store that takes only TLS", async () => {
  const stores =
    resource("redis_instance", "cache", { name: "cache", memory_size_gb: 1 }) +
    database("db", { tier: "db-g1-small" }, { database_version: "POSTGRES_16" });
  const python = (call) => ({ "cache.py": `import redis\nclient = redis.${call}` });
  const node = (from, call) => ({
    "db.js": `const { Pool, createClient, createPool } = require("${from}");\n${call};`,
  });
  const { work, faults } = await porting(stores + app("app"), python("Redis(host=HOST)"));

  test("is listed", () => expect(work).toEqual(saying("cache.py:2 Redis() On AWS the store takes only TLS")));

  test.each([
    [python("Redis(host=HOST)"), 1],
    [python("Redis(host=HOST, ssl=False)"), 1],
    [python('from_url(f"redis://{HOST}:6379")'), 1],
    [python("Redis(host=HOST, **options)"), 0],
    [python("Redis(host=HOST, ssl=USE_TLS)"), 0],
    [python('from_url(URL or "redis://localhost")'), 0],
    [node("redis", "createClient({ socket: { host } })"), 1],
    [node("redis", "createClient({ socket: { host, tls: true } })"), 0],
    [node("redis", "createClient({ url })"), 0],
    [node("pg", "const options = { host };\nnew Pool(options)"), 1],
    [node("pg", "new Pool({ host, ssl: { ca } })"), 0],
    [node("pg", "new Pool({ connectionString })"), 0],
    [node("mysql2", "createPool({ host })"), 0],
    [{ "db.js": 'import Redis from "ioredis";\nnew Redis(port, host);' }, 1],
  ])("%j has %i faults", async (code, count) => {
    expect((await faults({ "cache.py": "", ...code })).filter((text) => text.includes("without TLS"))).toHaveLength(
      count,
    );
  });
});

test("of a folder that two images copy, each answers only for what it starts, and for what neither does", async () => {
  const image = (module) => `FROM python\nCOPY src/ src/\nCMD gunicorn src.${module}:app`;
  const original = {
    ...{ "Dockerfile.api": image("api"), "Dockerfile.worker": image("worker") },
    ...{ "src/api.py": "", "src/worker.py": "from . import metrics", "src/metrics.py": "", "src/tool.py": "" },
  };
  const { faults } = await porting(app("api") + app("worker"), original);
  const read = 'import os\nos.environ["NEW"]';
  expect(await faults({ "src/metrics.py": read })).toEqual(saying("not set it for worker"));
  expect(await faults({ "src/tool.py": read })).toEqual(saying("not set it for api", "not set it for worker"));
});

test("a pipeline's saved log is not code", async () => {
  const text = "Pushing gcr.io/shop/api";
  const files = { "main.py": "", "run_logs_12/0_build.txt": text, "job_1_logs.txt": text, "catalog.txt": text };
  expect((await porting(app("api"), files)).work).toEqual(saying("catalog.txt:1"));
});

test("a Dockerfile sets a variable, unless to a server's old address", async () => {
  const { faults } = await porting(app("api"), { "main.py": 'import os\nos.getenv("DB_HOST", "localhost")' });
  expect(await faults({ Dockerfile: "FROM python\nENV A=1 \\\n  DB_HOST=127.0.0.1" })).toEqual([]);
  expect(await faults({ Dockerfile: "FROM python\nENV DB_HOST 10.1.0.3" })).toEqual(
    saying("Dockerfile's fixed address"),
  );
});
