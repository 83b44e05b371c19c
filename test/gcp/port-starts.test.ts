import { describe, expect, test } from "vitest";
import { copiedFolders } from "../../src/workflows/gcp/port/images.ts";
import { IMAGE } from "./generate/connected.ts";
import { porting, saying } from "./porting.ts";
import { resource, service } from "./projects.ts";

const topic = "=google_pubsub_topic.uploads.id";
const UPLOADS = [
  resource("storage_bucket", "videos", { name: "videos" }),
  resource("pubsub_topic", "uploads", { name: "uploads" }),
  resource("storage_notification", "new", { bucket: "videos", topic, event_types: ["OBJECT_FINALIZE"] }),
].join("");
const app = (...env) => service("app", {}, { containers: [{ image: IMAGE, env }] }, { name: "app" });
const PUSHED = [
  UPLOADS,
  resource("secret_manager_secret", "key", { secret_id: "key" }),
  resource("service_account", "other", { account_id: "other" }),
  app(
    { name: "DB_NAME", value: "videos_db" },
    { name: "ACCOUNT", value: "=google_service_account.other.unique_id" },
    { name: "KEY", value_source: [{ secret_key_ref: [{ secret: "key" }] }] },
  ),
  resource("pubsub_subscription", "push", {
    name: "push",
    topic,
    push_config: [{ push_endpoint: '=format("%s/analyze", google_cloud_run_v2_service.app.uri)' }],
  }),
].join("");
const HANDLER = `import os
from pydantic import BaseModel
@app.post("/analyze")
def analyze(data):
    fetch(data["bucket"], data["name"], os.environ["DB_NAME"], os.environ["ACCOUNT"])
`;
const ORIGINAL = { "main.py": HANDLER, "requirements.txt": "fastapi\ngoogle-cloud-storage\n" };

describe("a service that a bucket's notifications are pushed to", async () => {
  const { work, faults, denied } = await porting(PUSHED, ORIGINAL);

  test("has its handler listed, and passes unchanged although a map of its variables is not filled in", async () => {
    expect(work).toEqual([expect.stringMatching(/^main.py:3 google_pubsub_subscription.push .*only bucket, name/)]);
    expect([await faults({}), await denied()]).toEqual([[], []]);
  });

  test("may not read what S3's event lacks, nor expect GCP's body from a notification that bypasses EventBridge", async () => {
    expect(await faults({ "main.py": `${HANDLER}    check(data.get("contentType"), other.metadata)` })).toEqual(
      saying("The event's contentType is read here"),
    );
    const direct = (text) => text.replace("eventbridge = true", "topic { topic_arn = aws_sns_topic.uploads.arn }");
    expect(await faults({}, direct)).toEqual(saying("never reads Records"));
  });

  test("must have a role that can read its secrets, and use the key of its bucket", async () => {
    expect(
      await denied((text) => text.replaceAll("secretsmanager:GetSecretValue", "secretsmanager:DescribeSecret")),
    ).toEqual(saying("execution role needs secretsmanager:GetSecretValue on aws_secretsmanager_secret.key"));
    const typed = (text) =>
      text
        .replace("= aws_secretsmanager_secret.key.arn\n", '= "arn:aws:secretsmanager:us-east-1:1:secret:b"\n')
        .replace("[aws_secretsmanager_secret.key.arn]", '["arn:aws:secretsmanager:us-east-1:1:secret:a-*"]');
    expect(await denied(typed)).toEqual(saying("on the secret of KEY"));
    expect(await denied((text) => typed(text).replace("secret:b", "secret:a-1:password::"))).toEqual([]);
    expect(await denied((text) => text.replaceAll('["kms:Decrypt"]', '["kms:DescribeKey"]'))).toEqual(
      saying("aws_iam_role.app may use aws_s3_bucket.videos, and lacks kms:Decrypt"),
    );
  });

  test.each([
    '"/cloudsql/shop:us-east4:db"',
    `"/cloudsql/$\{aws_s3_bucket.videos.id}"`,
    '"shop:us-east4:db"',
    '"https://api-4xk2l9a7cd-uc.a.run.app"',
    '"gs://videos"',
    '"projects/shop/topics/uploads"',
  ])("may not be given %s", async (value) => {
    expect(await faults({}, (text) => text.replace('"videos_db"', value))).toEqual(
      saying("of app still points at GCP"),
    );
  });

  test("must declare what it newly imports, and what came with Google's client", async () => {
    const code = { "more.py": "import json, boto3, botocore, yaml, requests, main" };
    const missing = async (requirements) =>
      (await faults({ ...code, "requirements.txt": requirements })).map((message) => message.split(" ")[2]);
    expect(await missing("fastapi\nboto3-stubs\n# boto3\n")).toEqual(["boto3", "botocore", "yaml", "requests"]);
    expect(await missing("fastapi\nboto3==1.40.0\nPyYAML>=6\nrequests\n")).toEqual([]);
  });

  test("in Node, must have it among the dependencies and in the lockfile", async () => {
    const client = { "@aws-sdk/client-s3": "3" };
    const withManifest = (manifest, more) =>
      faults({
        "a.js": 'import "node:fs"; import "@aws-sdk/client-s3";',
        "package.json": JSON.stringify(manifest),
        ...more,
      });
    const locked = (packages) => ({ "package-lock.json": JSON.stringify({ packages }) });
    expect(await withManifest({ devDependencies: client })).toEqual(saying("is not in package.json"));
    expect(await withManifest({ dependencies: client }, locked({}))).toEqual(saying("is not in package-lock.json"));
    expect(await withManifest({ dependencies: client }, locked({ "node_modules/@aws-sdk/client-s3": {} }))).toEqual([]);
  });
});

test("a function on Lambda must read the event that its trigger now gives", async () => {
  const event_trigger = [{ event_type: "google.pubsub.topic.publish", resource: topic }];
  const source =
    UPLOADS + resource("cloudfunctions_function", "thumb", { name: "thumb", runtime: "nodejs20", event_trigger });
  const { work, faults } = await porting(source, {
    "index.js": "// Records, detail\nexports.run = (message) => use(message.data);",
  });
  expect(work).toEqual(
    saying("index.js:2 google_cloudfunctions_function.thumb The handler is now given a batch in Records"),
  );
  expect(await faults({})).toEqual(saying("never reads Records", "never reads detail"));
  const ported = "exports.run = ({ Records }) => Records.map(({ Sns }) => use(JSON.parse(Sns.Message).detail));";
  expect(await faults({ "index.js": ported })).toEqual([]);
});

test("a call for Google's identity token is told apart from one for the project's name", async () => {
  const call = (path) => `URL = "http://metadata.google.internal/computeMetadata/v1/${path}"`;
  const { work } = await porting(app(), {
    "auth.py": call("instance/service-accounts/default/identity"),
    "id.py": call("project"),
  });
  expect(work).toEqual(saying("gets a token from Google", "Pass the project"));
});

test("a workload's code is what its Dockerfile copies and no other does", () => {
  const dockerfiles = ["mail", "watch"].map((name) => ({
    file: `docker/${name}.Dockerfile`,
    text: `COPY requirements.txt .\nCOPY --chown=app ${name}_module/ ./a/\nCOPY utils/ ./utils/`,
  }));
  const found = (name) =>
    copiedFolders(`docker/${name}.Dockerfile`, dockerfiles, ["mail_module", "watch_module", "utils"]);
  expect([found("mail"), found("web")]).toEqual([["mail_module"], undefined]);
});
