import { chmodSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { generated } from "../../gcp/generate/every-service.ts";
import { database, resource } from "../../gcp/projects.ts";
import { INTERRUPT, postgres } from "../databases/servers.ts";
import { offline } from "./offline.mjs";

const TOOLS = process.env.PHASEGATE_TERRAFORM_TOOLS;
const ROOT = "projects/shop/databases/(default)/documents";
const bytes = (content) => Buffer.from(content).toString("base64");
const SCRIPT = gzipSync("alert(1)");

const objects = [
  {
    name: "a b/é.js",
    body: bytes(SCRIPT),
    contentType: "text/javascript",
    contentEncoding: "gzip",
    cacheControl: "public, max-age=60",
    contentDisposition: 'attachment; filename="a.js"',
    contentLanguage: "fr",
    metadata: { Owner: "Zoë", mtime: "yesterday" },
  },
  { name: "a b/", body: "" },
  { name: "joined", body: bytes("two parts"), isComposite: true },
];
const fields = {
  big: { integerValue: "9007199254740993" },
  small: { doubleValue: 1.5e-7 },
  list: { arrayValue: { values: [{ nullValue: null }, { mapValue: { fields: { é: { stringValue: "🍵" } } } }] } },
  bytes: { bytesValue: bytes([0, 255]) },
  friend: { referenceValue: `${ROOT}/users/b` },
};
const documents = [
  { name: `${ROOT}/users/a`, fields },
  ...Array.from({ length: 26 }, (_, at) => ({ name: `${ROOT}/users/b/orders/${at + 10}` })),
];

const STORES =
  resource("storage_bucket", "site", { name: "site", location: "US" }) +
  resource("firestore_database", "people", { name: "(default)" }) +
  resource("secret_manager_secret", "token", { secret_id: "token" });

/** Runs a script in the folder that has the scripts, between the stand-in for Google and empty stores in moto. */
function betweenClouds(run, within, script) {
  run
    .write(`${within}google.json`, JSON.stringify({ objects, documents }))
    .write(`${within}.home/secret`, "planted first");
  run.write(
    `${within}.home/bin/gcloud`,
    '#!/bin/bash\nfile="${!#}"\nif [ "$1" = auth ]; then echo planted; else cp "$HOME/secret" "${file#--out-file=}"; fi\n',
  );
  chmodSync(run.at(`${within}.home/bin/gcloud`), 0o755);
  const table = run.read("@generation-infra.json").moves.find(({ kind }) => kind === "firestore").name;
  const { exit, output } = offline(
    TOOLS,
    run.at(within),
    `node '${import.meta.dirname}/google.mjs' google.json &
    trap "kill $! $moto" EXIT
    export AWS_DEFAULT_REGION="$(sed -n 's/^TARGET_REGION=//p' scripts/resources.sh)" GCP_PROJECT=shop
    export STORAGE_EMULATOR_HOST=http://127.0.0.1:9000 FIRESTORE_EMULATOR_HOST=127.0.0.1:9000
    export SOURCE_REMOTE=":gcs,anonymous=true,endpoint='$STORAGE_EMULATOR_HOST/storage/v1/':"
    export SITE_TARGET_BUCKET=new SITE_TARGET_KEY=key TOKEN_TARGET_SECRET=token ${table.toUpperCase().replaceAll("-", "_")}_TARGET_TABLE=people
    refused() { if bash "scripts/$1" "\${@:2}"; then echo "$* passed" && exit 1; fi; }
    aws s3 mb s3://new
    aws secretsmanager create-secret --name token
    aws dynamodb create-table --table-name people --billing-mode PAY_PER_REQUEST \\
      --attribute-definitions AttributeName={pk,sk},AttributeType=S --key-schema AttributeName=pk,KeyType=HASH AttributeName=sk,KeyType=RANGE >/dev/null
    ${script}`,
    { moto: true },
  );
  expect(exit, output.slice(-6000)).toBe(0);
  return output;
}

test("objects, documents and secrets arrive whole, and a change on either side is seen", () => {
  const run = generated(STORES);
  const output = betweenClouds(
    run,
    "@",
    `for script in 03-move-secrets 07-move-buckets 07-move-buckets 10-move-firestore; do bash scripts/$script.sh --execute; done
    printf 'planted second' >"$HOME/secret"
    refused 08-verify.sh --only token
    bash scripts/03-move-secrets.sh --execute
    bash scripts/08-verify.sh
    aws s3api get-object --bucket new --key 'a b/é.js' body >object.json
    aws dynamodb get-item --table-name people --key '{"pk": {"S": "users"}, "sk": {"S": "a"}}' >item.json

    aws s3api put-object --bucket new --key 'a b/é.js' --body body --content-type text/javascript >/dev/null
    aws secretsmanager put-secret-value --secret-id token --secret-string mine >/dev/null
    aws dynamodb put-item --table-name people --item '{"pk": {"S": "users"}, "sk": {"S": "a"}}'
    bash scripts/03-move-secrets.sh --execute
    refused 08-verify.sh
    cp records/verified.json changed.json
    refused 07-move-buckets.sh --execute --replace
    echo extra | rclone rcat :s3,provider=AWS,env_auth=true,no_check_bucket=true:new/extra
    for script in 07-move-buckets 10-move-firestore; do bash scripts/$script.sh --execute --discard-writes; done
    bash scripts/08-verify.sh`,
  );
  for (const line of [
    "site: copied 2 objects.",
    "site: copied 0 objects.",
    `site: matches (2 objects, ${SCRIPT.length + 9} bytes).`,
    "matches (27 documents).",
    "token has changed on GCP since it was copied.",
    "All 3 agree.",
    "token: has another value on AWS, which is kept.",
    "site has changed on AWS since it was copied, and not on GCP.",
  ])
    expect(output).toContain(line);
  expect(output).not.toContain("planted");
  expect(run.read("@changed.json").results.map(({ verdict }) => verdict)).toEqual(Array(3).fill("different"));
  expect(run.read("@object.json")).toMatchObject({
    ContentLength: SCRIPT.length,
    ContentType: "text/javascript",
    ContentEncoding: "gzip",
    CacheControl: "public, max-age=60",
    ContentDisposition: 'attachment; filename="a.js"',
    ContentLanguage: "fr",
    Metadata: { owner: "Zo%C3%AB", "gcs-mtime": "yesterday" },
  });
  expect(run.read("@item.json").Item).toMatchObject({
    big: { N: "9007199254740993" },
    list: { L: [{ NULL: true }, { M: { é: { S: "🍵" } } }] },
    bytes: { B: "AP8=" },
    friend: { S: "users/b" },
  });
});

test("after an export, copies that were killed and repeated pass the cutover gate, and a changed row does not", async () => {
  const [source, target] = await Promise.all([postgres("mover"), postgres("dbadmin")]);
  onTestFinished(() => Promise.all([source.stop(), target.stop()]));
  source.sql("CREATE DATABASE shop");
  source.sql("CREATE TABLE items AS SELECT generate_series(1, 100) id, 5 price", "shop");
  const orders = database("db", { tier: "db-f1-micro" }, { name: "orders", database_version: "POSTGRES_15" });
  const run = generated(STORES + orders).must(
    "gcp export infra",
    "step port --set build_command=none --set test_command=none",
    "approve commands --reason 'there is no code'",
    "done port",
    "step cutover --set old_url=none",
  );
  // The scripts have a network of their own, so they reach the servers by their sockets.
  const output = betweenClouds(
    run,
    "infra/",
    `export ORDERS_SOURCE_HOST=${source.sockets} ORDERS_SOURCE_PORT=${source.port} ORDERS_SOURCE_USER=mover
    export ORDERS_TARGET_HOST=${target.sockets} ORDERS_TARGET_PORT=${target.port} ORDERS_TARGET_PASSWORD=unused
    killed() { bash '${INTERRUPT}' after "$1" "$2" bash "scripts/$3" "\${@:4}"; }
    killed gcloud ^secrets 03-move-secrets.sh --execute
    killed aws put-secret-value 03-move-secrets.sh --execute
    killed rclone ^copy 07-move-buckets.sh --execute
    killed rclone ^copy 07-move-buckets.sh --execute
    killed aws batch-write-item 10-move-firestore.sh --execute
    rclone touch :s3,provider=AWS,env_auth=true,no_check_bucket=true:new/rehearsal
    aws dynamodb put-item --table-name people --item '{"pk": {"S": "users"}, "sk": {"S": "a"}}'
    killed rclone ^delete 07-move-buckets.sh --execute --replace
    killed aws batch-write-item 10-move-firestore.sh --execute --replace
    for script in 03-move-secrets 05-move-postgres 10-move-firestore; do bash scripts/$script.sh --execute; done
    bash scripts/08-verify.sh
    cp records/verified.json same.json
    killed psql pg_database 08-verify.sh
    cp records/verified.json killed.json

    psql -h $ORDERS_TARGET_HOST -p $ORDERS_TARGET_PORT -U root -c 'UPDATE items SET price = 6 WHERE id = 50' shop
    refused 08-verify.sh
    cp records/verified.json changed.json

    rclone deletefile :s3,provider=AWS,env_auth=true,no_check_bucket=true:new/joined
    aws dynamodb delete-item --table-name people --key '{"pk": {"S": "users"}, "sk": {"S": "a"}}'
    for script in 07-move-buckets 10-move-firestore; do refused $script.sh --execute; done`,
  );
  expect(output).toContain("All 4 agree.");
  expect(output.match(/has changed on AWS since it was copied/g)).toHaveLength(2);

  const gate = (record) =>
    run.write("infra/records/verified.json", run.text(`infra/${record}.json`)).json("done", "cutover");
  const faults = (record) => gate(record).failures.map(({ message }) => message);
  expect(faults("changed")).toEqual([expect.stringMatching(/^postgres:orders differs.*08-verify.sh in infra/)]);
  expect(faults("killed")).toEqual(Array(4).fill(expect.stringContaining("has not been compared")));
  expect(faults("same")).toEqual([expect.stringContaining("A person must approve finishing")]);
  run.must("approve not-checked --reason 'the writers are stopped'");
  expect(gate("same")).toMatchObject({ ok: true, notes: ["4 of 4 copies agree."] });
  expect(run.cli("verify", "--require", "cutover").exit).toBe(0);
});
