import { describe, expect, test } from "vitest";
import { missingLinks } from "../../../src/targets/aws/terraform/checks/links.ts";
import { parseRoot } from "../../../src/targets/aws/terraform/checks/parse.ts";
import { awsDesignOf } from "../../../src/workflows/gcp/design/artifact.ts";
import { folder } from "../../cli.ts";
import { estimated } from "../in-memory.ts";
import { standard } from "../manifests.ts";
import { resource, service } from "../projects.ts";
import { API, CACHE, DB, hcl, IMAGE, SENDERS, STORES } from "./connected.ts";
import { filesOf, stackOf } from "./in-memory-terraform.ts";

const RDS = "{aws_db_instance.db.address}";
const S3 = "{aws_s3_bucket.files.bucket}";
const REDIS = "{aws_elasticache_replication_group.cache.primary_endpoint_address}";

const web = (container, more = []) => service("web", {}, { containers: [{ image: IMAGE, ...container }, ...more] });
const variables = (pairs) => pairs.map(([name, value]) => ({ name, value: `=${value}` }));

async function generated(source, answers = {}) {
  const run = await estimated({ "main.tf": source }, { target_region: "us-east-1", ...answers });
  const { variables, byHand } = stackOf(run).finish();
  const files = filesOf(run);
  return {
    run,
    files,
    text: Object.values(files).join("\n").replace(/\s+/g, " "),
    asked: Object.fromEntries(variables.map(({ name, keys }) => [name, keys])),
    tasks: byHand.map(({ task }) => task).join("\n"),
  };
}

describe("an environment variable", async () => {
  const KEPT = [
    ["LOG_LEVEL", '"debug"', '"debug"'],
    ["WORKERS", "4", '"4"'],
    ["ORIGINS", 'jsonencode(["https://a.example"])', '"[\\"https://a.example\\"]"'],
    ["MODEL", '"gemini-2.5-flash"', '"gemini-2.5-flash"'],
    ["ENVIRONMENT", "var.stage", "var.stage_setting"],
    ["STAGE", '"orders"', '"orders"'],
    ["API_URL", hcl(`{${API}.uri}/api/v2`), '"http://app-api.services.internal:8080/api/v2"'],
    ["API_SOCKET", hcl(`wss://{split("://", ${API}.uri)[1]}`), '"ws://app-api.services.internal:8080"'],
    ["API_RPC", `format("%s:443", trimprefix(${API}.uri, "https://"))`, '"app-api.services.internal:8080"'],
    ["API_TYPED", '"https://api-4xk2l9a7cd-uc.a.run.app/v1"', '"http://app-api.services.internal:8080/v1"'],
    ["UPLOADS", hcl("gs://{google_storage_bucket.files.name}/tenant"), hcl(`s3://${S3}/tenant`)],
    ["UPLOADS_TYPED", '"gs://files/tenant"', hcl(`s3://${S3}/tenant`)],
    ["UPLOADS_ROOT", "google_storage_bucket.files.url", hcl(`s3://${S3}`)],
    [
      "ASSETS",
      hcl("https://storage.googleapis.com/{google_storage_bucket.files.name}/static"),
      hcl("https://{aws_s3_bucket.files.bucket_regional_domain_name}/static"),
    ],
    ["TOPIC", hcl("projects/shop/topics/{google_pubsub_topic.orders.name}"), "aws_sns_topic.orders.arn"],
    ["KMS_KEY", "google_kms_crypto_key.columns.id", "aws_kms_key.columns.arn"],
    ["REDIS_URL", hcl(`redis://{${CACHE}.host}:6378/0`), hcl(`rediss://${REDIS}:6379/0`)],
    ["BROKER_URL", hcl(`redis://:{${CACHE}.auth_string}@{${CACHE}.host}/1`), hcl(`rediss://${REDIS}/1`)],
    ["DB_HOST", hcl(`/cloudsql/{${DB}.connection_name}`), "aws_db_instance.db.address"],
    ...[
      `postgres://app@/shop?host=/cloudsql/{${DB}.connection_name}`,
      `postgres://app@localhost/shop?host=/cloudsql/shop:us-east4:db&sslmode=disable`,
      `postgres://app@//cloudsql/{${DB}.connection_name}/shop`,
      `postgres://app@{${DB}.private_ip_address}:5432/shop`,
    ].map((url, at) => [`DATABASE_URL_${at}`, hcl(url), hcl(`postgres://app@${RDS}:5432/shop?sslmode=require`)]),
    [
      "JDBC",
      hcl(`jdbc:postgresql:///shop?cloudSqlInstance={${DB}.connection_name}&socketFactory=a.B`),
      hcl(`jdbc:postgresql://${RDS}:5432/shop?sslmode=require`),
    ],
  ];
  const SECRET = [
    ["DB_PASSWORD", '"PLANTED"'],
    ["stripeKey", '"PLANTED"'],
    ["API_TOKEN", hcl(`PLANTED-{${API}.uri}`)],
    ["DATABASE_URL", hcl(`postgres://app:PLANTED@/shop?host=/cloudsql/{${DB}.connection_name}`)],
    ["ESCAPED", hcl(`postgres://app:{urlencode(var.db_password)}@{${DB}.private_ip_address}/shop`)],
    ["REPLICA", hcl(`postgres://app:{random_password.db.result}@{${DB}.private_ip_address}/shop`)],
    ["DECLARED", hcl(`{${API}.uri}/{var.hidden}`)],
    ["ENCODED", `base64encode(${hcl(`{${API}.uri}/{var.hidden}`)})`],
    ["LOGIN", "var.db_password"],
  ];
  const ASKED = [
    ["ARCHIVE", hcl("{var.stage}-archive")],
    ["KEYRING", "google_kms_key_ring.ring.id"],
    ["GENERATED", '"PLANTEDa8Fk29xQ7"'],
    ["OPTIONS", '"-Ddb.password=PLANTED"'],
    ["CALLBACK", hcl(`{${API}.uri}/hook?token=PLANTED`)],
    ["DIGEST", `md5(${API}.uri)`],
  ];
  const result = await generated(STORES + web({ env: variables([...KEPT, ...SECRET, ...ASKED]) }));

  test.each(KEPT)("%s keeps its text, with what it names on AWS", (name, _, expected) => {
    expect(new RegExp(` ${name} = (\\S+)`).exec(result.text)?.[1]).toBe(expected);
  });

  test("is asked for only if it may be a secret or has no counterpart", () => {
    const names = (rows) => rows.map(([name]) => name);
    expect(result.asked).toEqual({
      stage_setting: undefined,
      web_secret_arns: names(SECRET),
      web_environment: names(ASKED),
    });
    const inventory = JSON.stringify(result.run.read("@gcp-resource-inventory.json"));
    expect(inventory + result.text + result.tasks).not.toMatch(/PLANTED|UExBTlRF/);
  });

  test("with a password has its new form in a task, beside what clients must change", () => {
    expect(result.tasks).toContain("DATABASE_URL with the value postgres://…:SECRET@HOST:5432/…?sslmode=require");
    expect(result.tasks).toMatch(/takes only TLS from PostgreSQL 15.*CA bundle/);
    expect(result.tasks).toMatch(/DB_HOST now holds the database's host/);
  });
});

test("a command and its arguments are kept, unless one may be a secret", async () => {
  const args = `=["--role=front", ${hcl(`--api={${API}.uri}`)}]`;
  const sidecar = { image: IMAGE, command: ["agent"], args: ["--password", "PLANTED"] };
  const { text, asked } = await generated(STORES + web({ command: ["node", "server.js"], args }, [sidecar]));
  expect(text).toContain('entryPoint = ["node", "server.js"]');
  expect(text).toContain('command = ["--role=front", "--api=http://app-api.services.internal:8080"]');
  expect(text).toContain("registry_arn = aws_service_discovery_service.api.arn");
  expect([Object.keys(asked), text.includes("PLANTED")]).toEqual([
    ["private_ingress_domain", "web_sidecar_1_args"],
    false,
  ]);
});

test("the address of a Cloud SQL proxy that is left out becomes the database's", async () => {
  const proxy = { image: "gcr.io/cloud-sql-connectors/cloud-sql-proxy:2", args: `=[${DB}.connection_name]` };
  const env = variables([
    ["DB_HOST", '"127.0.0.1"'],
    ["METRICS_HOST", '"127.0.0.1"'],
  ]);
  const { text } = await generated(STORES + web({ env }, [proxy]));
  expect(text).toContain('DB_HOST = aws_db_instance.db.address METRICS_HOST = "127.0.0.1"');
});

test("a workload reaches the store from whose address its secret is made", async () => {
  const secret =
    resource("secret_manager_secret", "url", { secret_id: "url" }) +
    resource("secret_manager_secret_version", "url", {
      secret: "=google_secret_manager_secret.url.id",
      secret_data: `=${hcl(`redis://:{${CACHE}.auth_string}@{${CACHE}.host}:{${CACHE}.port}/0`)}`,
    });
  const value_source = [{ secret_key_ref: [{ secret: "=google_secret_manager_secret.url.secret_id" }] }];
  const { text, tasks } = await generated(STORES + secret + web({ env: [{ name: "REDIS_URL", value_source }] }));
  expect(text).toContain('"aws_vpc_security_group_ingress_rule" "web_to_cache_6379"');
  expect(tasks).toContain("give it the value rediss://HOST:6379/0");
});

describe("what the cloud sends to a private service", async () => {
  const result = await generated(STORES + SENDERS);

  test.each([
    'aws_sqs_queue.push.url name = "push" timeout = 60 format = "push" path = "/events"',
    'aws_sqs_queue.tick_requests.url name = "tick" timeout = 180 format = "request" attempts = 1',
    'aws_sqs_queue.mail.url name = "mail" timeout = 600 format = "request" path = "/mail"',
    'aws_sqs_queue.upload.url name = "upload" timeout = 600 format = "object-event" path = "/uploaded"',
    'aws_sqs_queue.order.url name = "order" timeout = 600 format = "message-event" path = "/ordered"',
  ])("has the route %s", (route) => expect(result.text).toContain(route));

  test("reaches each queue, with no path or body asked for and nothing lost", () => {
    for (const part of [
      'topic_arn = aws_sns_topic.orders.arn protocol = "sqs" endpoint = aws_sqs_queue.push.arn',
      'topic_arn = aws_sns_topic.orders.arn protocol = "sqs" endpoint = aws_sqs_queue.order.arn',
      "rule = aws_cloudwatch_event_rule.upload.name arn = aws_sqs_queue.upload.arn",
      'arn = aws_sqs_queue.tick_requests.arn input = jsonencode({ method = "PUT" path = "/run?full=1"',
      'body = "all"',
    ])
      expect(result.text).toContain(part);
    expect(Object.keys(result.asked)).toEqual(["private_ingress_domain"]);
    expect(result.run.read("@aws-design.json").not_carried).toEqual([]);
  });

  test("opens no port of the service", () => {
    const admitted = result.text.match(
      /ingress_rule" "\w+" \{ security_group_id = aws_security_group\.api\.id \S+ = \S+/g,
    );
    expect(admitted).toEqual([expect.stringMatching(/aws_security_group\.private_ingress\.id$/)]);
  });

  test("passes the design gate", async () => {
    expect(await result.run.complaints("design")).toEqual([]);
  });
});

test("a CAA record also lets Amazon issue, and a long certificate and a key each have their task", async () => {
  const domains = Array.from({ length: 11 }, (_, at) => `app${at}.acme.example`);
  const rrdatas = ['0 issue "pki.goog"', '0 issuewild ";"'];
  const managed_zone = "=google_dns_managed_zone.z.name";
  const { text, tasks } = await generated(
    STORES +
      resource("dns_managed_zone", "z", { name: "z", dns_name: "acme.example." }) +
      resource("dns_record_set", "caa", { managed_zone, name: "acme.example.", type: "CAA", rrdatas }) +
      resource("compute_managed_ssl_certificate", "c", { name: "c", managed: [{ domains }] }),
  );
  expect(text).toContain(
    `records = [${[...rrdatas, '0 issue "amazon.com"'].map((each) => JSON.stringify(each)).join(", ")}]`,
  );
  for (const task of [
    /add 0 issue "amazon.com" to it in the DNS that answers today/,
    /11 names, and ACM allows 10/,
    /Before GCP is shut down, decrypt/,
  ])
    expect(tasks).toMatch(task);
});

describe("the gate's check of links", async () => {
  const env = variables([
    ["DB_HOST", `${DB}.private_ip_address`],
    ["TOPIC", "google_pubsub_topic.orders.id"],
    ["SITE", "google_firebase_hosting_site.site.default_url"],
  ]);
  const push_config = [{ push_endpoint: `=${API}.uri` }];
  const { run, files, tasks } = await generated(
    STORES +
      web({ env }) +
      resource("firebase_hosting_site", "site") +
      resource("pubsub_subscription", "push", { name: "push", topic: "=google_pubsub_topic.orders.id", push_config }),
  );
  const addresses = new Map([...stackOf(run).handles].map(([{ key }, { address }]) => [key, address]));
  const missing = async (pattern = /^$/) => {
    const edited = Object.entries(files).map(([name, text]) => [name, text.replace(pattern, "")]);
    const root = await parseRoot(folder(Object.fromEntries(edited)).dir, ".", () => false);
    return missingLinks(awsDesignOf(run.context()), root, addresses).map(({ sentence }) =>
      sentence.replaceAll("google_", ""),
    );
  };
  const UNBUILT = "cloud_run_v2_service.web is configured with firebase_hosting_site.site";

  test("finds only what the generator left as a task", async () => {
    expect(await missing()).toEqual([UNBUILT]);
    expect(tasks.replaceAll("google_", "")).toContain(`${UNBUILT}, and the Terraform does not connect them`);
  });

  test.each([
    [
      /resource "\w+ingress_rule" "web_to_db_5432".*?\n}/s,
      "cloud_run_v2_service.web is configured with sql_database_instance.db",
    ],
    [
      /resource "\w+egress_rule" "web_to_db_5432".*?\n}/s,
      "cloud_run_v2_service.web is configured with sql_database_instance.db",
    ],
    [/resource "aws_iam_role_policy" "web".*?\n}/s, "cloud_run_v2_service.web is configured with pubsub_topic.orders"],
    [/resource "aws_sns_topic_subscription".*?\n}/s, "pubsub_subscription.push subscribes to pubsub_topic.orders"],
    [/queue += aws_sqs_queue.push.url/, "pubsub_subscription.push calls cloud_run_v2_service.api"],
  ])("notices %s gone", async (pattern, link) => {
    expect((await missing(pattern)).sort()).toEqual([UNBUILT, link].sort());
  });
});

test("a cluster gets its add-ons, and a Kubernetes account its identity's role", async () => {
  const { text } = await generated(
    `variable "project" {}\n${standard({ node_count: 2 })}` +
      resource("service_account", "cart", { account_id: "cart" }) +
      resource("service_account_iam_member", "cart", {
        service_account_id: "=google_service_account.cart.name",
        role: "roles/iam.workloadIdentityUser",
        member: `=${hcl("serviceAccount:{var.project}.svc.id.goog[shop/cart]")}`,
      }),
  );
  expect(text.match(/(?<=addon_name = ")[\w-]+/g)).toEqual([
    "eks-pod-identity-agent",
    "metrics-server",
    "aws-ebs-csi-driver",
  ]);
  expect(text).toContain('namespace = "shop" service_account = "cart" role_arn = aws_iam_role.cart.arn');
});

test("an exactly-once subscription tells the topic's publishers what to send", async () => {
  const subscription = (name, more) =>
    resource("pubsub_subscription", name, { name, topic: "=google_pubsub_topic.orders.id", ...more });
  const { tasks } = await generated(
    STORES + subscription("billing", { enable_exactly_once_delivery: true }) + subscription("audit"),
  );
  expect(tasks).toMatch(/UTF-8 text of at most 256 KB.*\n.*MessageGroupId and a MessageDeduplicationId/);
});
