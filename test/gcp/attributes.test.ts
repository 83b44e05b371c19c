import { describe, expect, test } from "vitest";
import { ATTRIBUTE_GROUPS } from "../../src/sources/gcp/attributes/table.ts";
import { SERVICES } from "../../src/targets/aws/services/index.ts";
import { designCard } from "../../src/workflows/gcp/cards/design.ts";
import { awsDesignOf } from "../../src/workflows/gcp/design/artifact.ts";
import { accountFor } from "../../src/workflows/gcp/design/not-carried.ts";
import { resourceGraphOf } from "../../src/workflows/gcp/model.ts";
import { carryOver } from "../../src/workflows/gcp/report/mapping.ts";
import { filesOf, rootOf } from "./generate/in-memory-terraform.ts";
import { estimated } from "./in-memory.ts";
import { API, CLUSTERS, DB, DESIGN, database, entry, INVENTORY, resource, service } from "./projects.ts";

const run = (...parts) => estimated({ "main.tf": parts.join("") });
const lost = (made) => made.read(DESIGN).not_carried.map(({ attribute, effect }) => `${attribute}: ${effect}`);
const container = (body, template = {}, rest = {}) =>
  resource("cloud_run_v2_service", "api", { template: [{ containers: [body], ...template }], ...rest });

describe("not_carried", () => {
  const BUCKET = `resource "google_storage_bucket" "files" {
  name   = "files"
  labels = { team = "web" }
  autoclass {
    enabled = true
  }
  dynamic "made_up" {
    for_each = [1, 2]
    content {
      depth = made_up.value
    }
  }
  soft_delete_policy {
    retention_duration_seconds = 0
  }
}
`;
  const file = "main.tf";

  test("gives each attribute once, with its line, and reports one that no table has heard of", async () => {
    const made = await run(BUCKET);
    expect(made.read(DESIGN).not_carried).toMatchObject([
      { gcp_address: "google_storage_bucket.files", attribute: "autoclass", file, line: 4, effect: "cost" },
      { gcp_address: "google_storage_bucket.files", attribute: "made_up", file, line: 7, effect: "unknown" },
    ]);
    expect(designCard(made.context()).join("\n")).toContain(
      "- autoclass of google_storage_bucket.files (cost; main.tf:4): Move the objects",
    );
    expect(carryOver(made.read(DESIGN))[1].blocks[0].rows.map((row) => row.at(-1))).toEqual([
      "google_storage_bucket.files (main.tf:4)",
      "google_storage_bucket.files (main.tf:7)",
    ]);
  });

  test.each([
    ["does not list it", (design) => design.not_carried.shift()],
    ["does not list it", (design) => delete design.not_carried],
    ["misstates it", (design) => Object.assign(design.not_carried[0], { effect: "behaviour" })],
  ])("fails the gate when it %s", async (fault, change) => {
    const [first] = await (await run(BUCKET)).edit(DESIGN, change).complaints("design");
    expect(first).toContain(`does not carry autoclass (main.tf:4), and not_carried ${fault}`);
  });

  test("fails the gate when an edit drops a setting that was carried", async () => {
    const made = await run(service("api", {}, { scaling: [{ max_instance_count: 4 }] }));
    made.edit(DESIGN, (design) => delete entry(design, API).aws_config.max_count);
    expect(await made.complaints("design")).toEqual([
      expect.stringContaining("max_count is 4 from the source, and absent"),
      expect.stringContaining("carry template.scaling.max_instance_count"),
    ]);
  });

  test("follows the target: what is read and is of no use there is not carried", async () => {
    const made = await run(container({ image: "nginx", env: [{ name: "A", value: "b" }] }));
    expect(lost(made)).toEqual([]);
    await made.choose("overrides", { [API]: { target: "EC2", reason: "A test" } }).step("design");
    expect(lost(made)).toEqual(["template.containers.image: behaviour", "template.containers.env: behaviour"]);
  });

  test("takes of a state only what the code sets", async () => {
    const attributes = { name: "files", rpo: "DEFAULT", url: "gs://files", autoclass: [{ enabled: true }] };
    const resources = [{ mode: "managed", type: "google_storage_bucket", name: "files", instances: [{ attributes }] }];
    const made = await estimated({ [file]: BUCKET, "terraform.tfstate": JSON.stringify({ version: 4, resources }) });
    expect(lost(made)).toEqual(["autoclass: cost"]);
  });

  test("has rows that each say one thing, of services that exist", () => {
    for (const row of ATTRIBUTE_GROUPS.flatMap(({ rows }) => rows)) {
      const keys = Object.keys(row).filter((key) => !["when", "by", "as", "to"].includes(key));
      expect([["carried"], ["irrelevant", "reason"], ["lost", "effect", "advice"]]).toContainEqual(keys);
      expect(Object.keys(SERVICES)).toEqual(expect.arrayContaining(row.by ?? []));
    }
  });
});

describe("common settings", () => {
  const flag = (name, value) => ({ name, value });
  // No value here is a default, so each must make a difference.
  const SYSTEM = [
    container(
      {
        image: "nginx",
        ports: [{ name: "h2c", container_port: 9000 }],
        resources: [{ limits: { cpu: "2", memory: "8Gi" } }],
        startup_probe: [{ initial_delay_seconds: 20, period_seconds: 11, failure_threshold: 20, tcp_socket: [{}] }],
        liveness_probe: [{ period_seconds: 15, timeout_seconds: 4, failure_threshold: 5, http_get: [{ path: "/up" }] }],
      },
      { session_affinity: true, timeout: "900s", scaling: [{ min_instance_count: 2 }] },
      { name: "api", invoker_iam_disabled: true, scaling: [{ max_instance_count: 20 }] },
    ),
    database("db", {
      tier: "db-custom-8-30720",
      disk_size: 70,
      database_flags: [
        flag("max_connections", "400"),
        flag("log_lock_waits", "on"),
        flag("cloudsql.enable_pgaudit", "on"),
      ],
      ip_configuration: [{ ssl_mode: "ENCRYPTED_ONLY" }],
      backup_configuration: [{ start_time: "23:45", backup_retention_settings: [{ retained_backups: 30 }] }],
      maintenance_window: [{ day: 7, hour: 4 }],
    }),
    resource("redis_instance", "cache", {
      memory_size_gb: 3,
      redis_configs: { "maxmemory-policy": "noeviction" },
      persistence_config: [{ persistence_mode: "RDB" }],
    }),
    resource("storage_bucket", "files", {
      cors: [{ origin: ["https://example.com"], method: ["GET"], response_header: ["ETag"], max_age_seconds: 60 }],
      retention_policy: [{ retention_period: 864_000 }],
    }),
    resource("kms_crypto_key", "signer", {
      purpose: "ASYMMETRIC_SIGN",
      version_template: [{ algorithm: "EC_SIGN_P256_SHA256" }],
    }),
    resource("kms_crypto_key", "data", { rotation_period: "15552000s" }),
    resource("pubsub_subscription", "work", { ack_deadline_seconds: 120, message_retention_duration: "86400s" }),
    resource("compute_instance_template", "t", { machine_type: "e2-standard-4", disk: [{ disk_size_gb: 40 }] }),
    resource("compute_instance_group_manager", "web", {
      version: [{ instance_template: "=google_compute_instance_template.t.id" }],
    }),
    resource("compute_autoscaler", "web", {
      target: "=google_compute_instance_group_manager.web.id",
      autoscaling_policy: [
        { min_replicas: 2, max_replicas: 6, cooldown_period: 90, cpu_utilization: [{ target: 0.8 }] },
      ],
    }),
    resource("compute_health_check", "web", {
      check_interval_sec: 20,
      timeout_sec: 7,
      healthy_threshold: 3,
      unhealthy_threshold: 4,
      http_health_check: [{ port: 81, request_path: "/ready" }],
    }),
    resource("compute_backend_service", "web", {
      name: "web",
      protocol: "HTTP2",
      session_affinity: "GENERATED_COOKIE",
      affinity_cookie_ttl_sec: 600,
      connection_draining_timeout_sec: 45,
      health_checks: "=[google_compute_health_check.web.id]",
      backend: [{ group: "=google_compute_instance_group_manager.web.instance_group" }],
    }),
  ];

  test("are written in the Terraform", async () => {
    const made = await run(...SYSTEM);
    const root = await rootOf(made);
    const configs = (type) => root.ofType(`aws_${type}`).map(({ config }) => config);
    const expected = {
      appautoscaling_target: [{ min_capacity: 2, max_capacity: 20 }],
      // 20 s, and then 20 tries of 11 s.
      ecs_service: [{ health_check_grace_period_seconds: 240 }],
      lb_target_group: [
        {
          protocol_version: "HTTP2",
          stickiness: [{ type: "lb_cookie" }],
          health_check: [{ path: "/up", interval: 15, timeout: 4, unhealthy_threshold: 5 }],
        },
        {
          protocol_version: "HTTP2",
          deregistration_delay: 45,
          stickiness: [{ cookie_duration: 600 }],
          health_check: [{ interval: 20, timeout: 7, healthy_threshold: 3 }],
        },
      ],
      db_instance: [
        { backup_retention_period: 30, backup_window: "23:45-00:15", maintenance_window: "sun:04:00-sun:05:00" },
      ],
      db_parameter_group: [
        {
          family: "postgres16",
          parameter: [flag("max_connections", "400"), flag("log_lock_waits", "1"), flag("rds.force_ssl", "1")],
        },
      ],
      elasticache_replication_group: [{ snapshot_retention_limit: 1, engine_version: "7.1" }],
      elasticache_parameter_group: [{ family: "redis7", parameter: [flag("maxmemory-policy", "noeviction")] }],
      kms_key: [{ rotation_period_in_days: 180 }, { customer_master_key_spec: "ECC_NIST_P256" }, {}, {}],
      autoscaling_group: [{ default_instance_warmup: 90 }],
      autoscaling_policy: [{ target_tracking_configuration: [{ target_value: 80 }] }],
    };
    expect(Object.fromEntries(Object.keys(expected).map((type) => [type, configs(type)]))).toMatchObject(expected);
    expect(filesOf(made)["storage.tf"]).toMatch(/expose_headers += \["ETag"\]/);
    expect(lost(made)).toEqual(["settings.database_flags: behaviour"]);
  });

  test("are called carried only if the Terraform is different without them", async () => {
    const made = await run(...SYSTEM);
    const [design, graph, before] = [awsDesignOf(made.context()), resourceGraphOf(made.context()), filesOf(made)];
    // A link is in the edges, and a block with nothing in it only says which kind of check is made.
    const carried = graph.resources.flatMap((each, at) =>
      accountFor(each, design, graph)
        .filter(({ row, leaf }) => row?.carried && [leaf.value].flat().every((value) => typeof value !== "object"))
        .map(({ leaf }) => [at, ...leaf.path.split(".")]),
    );
    const idle = [];
    for (const [at, ...path] of carried) {
      const changed = made.copy().edit(INVENTORY, ({ resources }) => {
        delete path.slice(0, -1).reduce((block, key) => block[key], resources[at].config)[path.at(-1)];
      });
      const after = filesOf(await changed.step("clarify", "design"));
      if (JSON.stringify(after) === JSON.stringify(before)) idle.push(path.join("."));
    }
    expect([idle, carried.length > 50]).toEqual([[], true]);
  });

  test.each([
    ["no maximum", {}, {}, 100],
    ["the smaller of two", { scaling: [{ max_instance_count: 8 }] }, { scaling: [{ max_instance_count: 20 }] }, 8],
    ["manual scaling", {}, { scaling: [{ scaling_mode: "MANUAL", manual_instance_count: 3 }] }, undefined],
  ])("a service with %s scales as it does on GCP", async (_, template, rest, most) => {
    expect(entry((await run(service("api", {}, template, rest))).read(DESIGN), API).aws_config.max_count).toBe(most);
  });

  test("a gRPC service is checked by gRPC", async () => {
    const root = await rootOf(await run(container({ ports: [{ name: "h2c" }], startup_probe: [{ grpc: [{}] }] })));
    expect(root.ofType("aws_lb_target_group")[0].config).toMatchObject({
      protocol_version: "GRPC",
      health_check: [{ path: "/grpc.health.v1.Health/Check", matcher: "0" }],
    });
  });

  test.each(["03:45", "05:00"])(
    "a backup at %s, which meets the maintenance window, follows it",
    async (start_time) => {
      const windows = { backup_configuration: [{ start_time }], maintenance_window: [{ day: 2, hour: 4 }] };
      const made = await run(database("db", { tier: "db-g1-small", ...windows }));
      expect(entry(made.read(DESIGN), DB).aws_config.backup_window).toBe("05:30-06:00");
    },
  );
});

describe("defaults and placeholders", () => {
  const booted = (image) => ({ machine_type: "e2-small", boot_disk: [{ initialize_params: [{ image }] }] });
  test.each([
    ["compute_disk", {}, 500],
    ["compute_disk", { type: "pd-ssd" }, 100],
    ["compute_disk", { image: "windows-cloud/windows-2022" }, 50],
    ["compute_instance", booted("windows-cloud/windows-2022"), 50],
    ["compute_instance", booted("debian-cloud/debian-12"), 10],
  ])("a %s with %j has %i GB", async (type, body, storage_gb) => {
    const { aws_config, assumed } = entry((await run(resource(type, "it", body))).read(DESIGN), `google_${type}.it`);
    expect([aws_config.storage_gb, assumed]).toEqual([storage_gb, undefined]);
  });

  test("a disk from a snapshot is of unknown size", async () => {
    const made = await run(resource("compute_disk", "it", { snapshot: "monday" }));
    expect(entry(made.read(DESIGN), "google_compute_disk.it").assumed).toEqual(["disk_gb"]);
  });

  test.each([
    ["us-docker.pkg.dev/cloudrun/container/hello", "labels", ["placeholder-image"]],
    ["gcr.io/shop/api:1", "template[0].containers[0].image", ["placeholder-image"]],
    ["gcr.io/shop/api:1", "template", ["placeholder-image", "size-ignored"]],
    ["gcr.io/shop/api:1", "labels", []],
  ])("the image %s with changes to %s ignored gives %j", async (image, ignored, codes) => {
    const made = await run(container({ image }, {}, { lifecycle: [{ ignore_changes: `=[${ignored}]` }] }));
    expect(made.read(INVENTORY).warnings.map(({ code }) => code)).toEqual(codes);
    expect(filesOf(made)["variables.tf"].includes('variable "api_image"')).toBe(codes.length > 0);
  });
});

test.each([
  ["a bucket's name", { name: "MEDIA_BUCKET", value: '=format("%s-media", "shop")' }, "storage_bucket"],
  ["a grant's argument", { name: "BUCKET", value: "=google_storage_bucket_iam_member.it.bucket" }, "storage_bucket"],
  ["a topic's full name", { name: "OUT", value: "projects/p/topics/orders" }, "pubsub_topic"],
  ["a connection name", { name: "HOST", value: "/cloudsql/p:us-east4:main" }, "sql_database_instance"],
  [
    "a secret's name",
    { name: "KEY", value_source: [{ secret_key_ref: [{ secret: "stripe" }] }] },
    "secret_manager_secret",
  ],
  ["a word that is also a name", { name: "MODE", value: "orders" }, undefined],
])("a variable with %s links the service as it should", async (_, variable, type) => {
  const made = await run(
    container({ env: [variable] }),
    resource("storage_bucket", "it", { name: "shop-media" }),
    resource("storage_bucket_iam_member", "it", { bucket: "=google_storage_bucket.it.name" }),
    resource("pubsub_topic", "it", { name: "orders" }),
    resource("secret_manager_secret", "it", { secret_id: "stripe" }),
    database("it", { tier: "db-g1-small" }, { name: "main" }),
  );
  const edges = made.read(CLUSTERS).clusters.flatMap((cluster) => cluster.edges);
  const linked = edges.filter(({ from, to }) => from === API && !to.includes("_iam_")).map(({ to }) => to);
  expect(linked).toEqual(type ? [`google_${type}.it`] : []);
});
