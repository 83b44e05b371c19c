import { describe, expect, test } from "vitest";
import { SENDERS, STORES } from "./generate/connected.ts";
import { stackOf } from "./generate/in-memory-terraform.ts";
import { estimated } from "./in-memory.ts";
import { porting, saying } from "./porting.ts";
import { DESIGN, entry, project, resource } from "./projects.ts";

const VM = "google_compute_instance.vm";
const machine = (name, nic) =>
  resource("compute_instance", name, {
    name,
    machine_type: "e2-small",
    network_interface: [{ network: "default", ...nic }],
    service_account: [{ email: "=google_service_account.api.email" }],
    metadata_startup_script: '=file("start.sh")',
  });
const SYSTEM = [
  machine("vm", { access_config: [{}] }),
  resource("service_account", "api", { account_id: "api" }),
  resource("project_iam_member", "pull", {
    role: "roles/artifactregistry.reader",
    member: "=google_service_account.api.member",
  }),
  resource("compute_firewall", "http", {
    network: "default",
    source_ranges: ["0.0.0.0/0"],
    allow: [{ protocol: "tcp", ports: ["3000"] }],
  }),
  resource("pubsub_topic", "texts", { name: "texts" }),
  resource("storage_bucket", "old", { name: "shop-tfstate" }),
  resource("cloudfunctions2_function", "worker", {
    name: "worker",
    build_config: [{ runtime: "nodejs22", environment_variables: "={ STAGE = 1 }" }],
    service_config: [
      { max_instance_count: 3, environment_variables: `={ API = ${VM}.network_interface[0].network_ip }` },
    ],
    event_trigger: [
      {
        event_type: "google.cloud.pubsub.topic.v1.messagePublished",
        pubsub_topic: "=google_pubsub_topic.texts.id",
        retry_policy: "RETRY_POLICY_RETRY",
      },
    ],
  }),
].join("");
const handler = (read) => ({ "worker/index.js": `exports.run = (event) => event.Records.map((record) => ${read});` });
const ORIGINAL = {
  "main.tf": SYSTEM,
  "start.sh": "docker run us-docker.pkg.dev/shop/app/api",
  "api/main.py": 'import os\nos.environ["TTL"]\n',
  ...handler("record.Sns.Message"),
};
const without = (type) => (text) => text.replace(new RegExp(`^resource "aws_${type}".*?\\n}`, "ms"), "");
const starting = (script) => (text) => text.replace("  disable_api_termination", `  user_data = "${script}"\n$&`);
const started = starting("TTL=60 ./serve");

describe("a public machine, and a function that a topic triggers", async () => {
  const { work, faults, refused } = await porting(SYSTEM, ORIGINAL, { vm: "api" });

  test("the machine's port stays open, and no other may be opened", async () => {
    expect(await refused()).toEqual([]);
    const closed = (text) => started(without('\\w+" "vm_open_tcp_3000')(text));
    expect(await faults({}, closed)).toEqual(saying("vm was open to the internet on tcp/3000"));
    const wider = (text) => text.replace(/(cidr_ipv4 += "0.0.0.0\/0"\n.*\n +from_port += )3000/, "$122");
    expect(await refused(wider)).toEqual(saying("admits the whole internet"));
  });

  test("the machine needs user data with its variables, and its old script is left alone", async () => {
    expect(work.join()).not.toContain("start.sh");
    expect(await faults({})).toEqual(saying("TTL is read here", "vm ran a startup script on GCP"));
    expect(await faults({}, started)).toEqual([]);
    expect(await faults({}, starting("TTL=1 gsutil cp a b; aws ecr get-login-password"))).toEqual(
      saying("runs gsutil"),
    );
  });

  test("the machine's role must allow its calls, on every resource only where AWS takes none", async () => {
    const code = {
      "api/mood.py": 'import boto3\nboto3.client("comprehend").detect_sentiment(Text="a")',
      "requirements.txt": "boto3",
    };
    const allowing = (action) => (text) => started(text).replace('"ecr:GetAuthorizationToken"', `$&, "${action}"`);
    expect(await faults(code, started)).toEqual(saying("vm needs comprehend:DetectSentiment"));
    const edit = allowing("comprehend:DetectSentiment");
    expect([await faults(code, edit), await refused(edit)]).toEqual([[], []]);
    expect(await refused(allowing("s3:GetObject"))).toEqual(saying("Name the resources of s3:GetObject"));
  });

  test.each([
    ["10.20.0.3", "a private address outside the VPC"],
    ["redis://192.168.0.3/0", "a private address outside the VPC"],
    ["http://localhost:3000", `on GCP it named ${VM}`],
    ["10.77.0.3"],
    ["10.0.0.0/8"],
  ])("the function's setting for the machine is %s", async (value, ...expected) => {
    const edit = (text) =>
      started(text).replace(
        /^ {4}variables = .*?\n {2}}/ms,
        `variables = { API = "${value}", AGENT = "localhost" }\n}`,
      );
    expect(await faults({}, edit)).toEqual(saying(...expected));
  });

  test("the function needs both its subscription and its permission", async () => {
    expect(await refused(without('sns_topic_subscription" "worker'))).toEqual(saying("worker is triggered by"));
    expect(await refused(without("lambda_permission"))).toEqual(saying("without an aws_lambda_permission"));
  });

  test("the handler must take SNS's message as it comes", async () => {
    const decoded = (text) => handler(`Buffer.from(${text}, "base64")`);
    expect(await faults(handler("record.body"), started)).toEqual(saying("never reads Sns.Message"));
    expect(await faults(decoded("record.Sns.Message"), started)).toEqual(saying("decoded from base64"));
    expect(await faults(decoded("JSON.parse(record.Sns.Message).image"), started)).toEqual([]);
  });
});

test("a machine with no public address is not opened by a firewall that covers it", async () => {
  const { refused } = await porting(SYSTEM.replace("access_config {\n}\n", ""), ORIGINAL, { vm: "api" });
  const rule =
    'resource "aws_vpc_security_group_ingress_rule" "open" {\nsecurity_group_id = aws_security_group.vm.id\n';
  const open = `${rule}cidr_ipv4 = "0.0.0.0/0"\nip_protocol = "tcp"\nfrom_port = 3000\nto_port = 3000\n}\n`;
  expect(await refused()).toEqual([]);
  expect(await refused((text) => text.replace('resource "aws_instance"', `${open}$&`))).toEqual(
    saying("whole internet"),
  );
});

test("each resource that a delivery needs is held", async () => {
  const { refused } = await porting(STORES + SENDERS, { "main.py": "" });
  const broken = async (edit) => (await refused(edit)).filter((message) => message.includes("delivers nothing"));
  expect(await broken()).toEqual([]);
  for (const type of ["sqs_queue_policy", "cloudwatch_event_target", "s3_bucket_notification"])
    expect(await broken(without(type))).toContainEqual(expect.stringContaining(`without an aws_${type}`));
  expect(await broken(without('iam_role_policy" "tick'))).toEqual(saying("without sqs:SendMessage"));
  expect(await broken(without('iam_role_policy" "api_deliveries'))).toContainEqual(
    expect.stringContaining("without sqs:ReceiveMessage"),
  );
});

test("a group of machines is held to its template's script and open ports", async () => {
  const group = [
    SYSTEM.match(/^resource "google_compute_firewall".*?\n}\n}\n/ms)[0],
    resource("compute_instance_template", "web", {
      machine_type: "e2-small",
      network_interface: [{ network: "default", access_config: [{}] }],
      metadata: '={ startup-script = "./serve" }',
    }),
    resource("compute_instance_group_manager", "web", {
      name: "web",
      target_size: 2,
      version: [{ instance_template: "=google_compute_instance_template.web.id" }],
    }),
  ];
  const { faults, refused } = await porting(group.join(""), { "main.py": ORIGINAL["api/main.py"] });
  const script = (text) => text.replace("  image_id", '  user_data = base64encode("TTL=60 ./serve")\n$&');
  expect(await faults({})).toEqual(saying("TTL is read here", "web ran a startup script"));
  expect([await faults({}, script), await refused()]).toEqual([[], []]);
  const closed = (text) => script(without('\\w+" "web_open_tcp_3000')(text));
  expect(await faults({}, closed)).toEqual(saying("web was open to the internet"));
});

test("the guide has what the design lost, the state stays behind, and a balancer reaches the open port", () => {
  const run = project(ORIGINAL).must(
    "run --defaults --until clarify",
    `gcp override ${VM} --config ingress=public --reason "It serves the API"`,
    "run --until generate",
  );
  expect(entry(run.read(DESIGN), "google_storage_bucket.old").disposition).toBe("not_needed");
  expect(run.read("@generation-infra.json").moves).toEqual([]);
  const guide = run.text("@MIGRATION_GUIDE.md");
  for (const text of ["build_config.environment_variables", "max_instance_count", "failure destination", "tcp/3000"])
    expect(guide).toContain(text);
  expect(guide).not.toMatch(/Connect the event source|checked its callers/);
  expect(run.text("@terraform/load-balancers.tf")).toMatch(/ port += 3000/);
});

test.each([
  [{ protocol: "tcp", ports: ["22", "3000"] }, "tcp/22", [3000]],
  [{ protocol: "6", ports: ["20-25"] }, "tcp/20-25", []],
  [{ protocol: "all" }, "all/0-65535", []],
])("a machine that was open on %j is signed in to through Session Manager", async (allow, closed, kept) => {
  const firewall = resource("compute_firewall", "any", {
    network: "default",
    source_ranges: ["0.0.0.0/0"],
    allow: [allow],
  });
  const system =
    machine("vm", { access_config: [{}] }) + resource("service_account", "api", { account_id: "api" }) + firewall;
  const { resources, byHand } = stackOf(await estimated({ "main.tf": system, "start.sh": "" }, {})).finish();
  const portsOf = (rule) => resources.filter(({ address }) => address.includes(rule)).map(({ body }) => body.from_port);
  expect([portsOf("ingress_rule.vm_open"), portsOf("egress_rule.vm_https")]).toEqual([kept, [443]]);
  expect(resources.map(({ body }) => body.policy_arn)).toContain(
    "arn:aws:iam::aws:policy/AmazonSSMManagedInstanceCore",
  );
  expect(byHand.map(({ task }) => task).join(" ")).toMatch(
    RegExp(`no longer open to the internet on ${closed}\\. .*ssm start-session`),
  );
});
