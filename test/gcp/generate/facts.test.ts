import { expect, test } from "vitest";
import { modelOf } from "../../../src/workflows/gcp/model.ts";
import { estimated } from "../in-memory.ts";
import { resource } from "../projects.ts";

const UNKNOWN = "=var.unknown";
const value = (each) => ({ value: each });
const unread = { cause: expect.any(String) };

/** The model's resource for the first block. */
async function read(type, body, ...others) {
  const run = await estimated({
    "main.tf": ['variable "unknown" {}\n', resource(type, "it", body), ...others].join(""),
  });
  return modelOf(run.context()).get(`google_${type}.it`);
}

test("the container that takes requests comes first, and Cloud SQL's proxy and sockets are left out", async () => {
  const app = {
    image: "acme/app:1",
    ports: [{ container_port: 9000 }],
    liveness_probe: [{ http_get: [{ path: "/live" }] }],
    volume_mounts: [
      { name: "cloudsql", mount_path: "/cloudsql" },
      { name: "tmp", mount_path: "/tmp" },
    ],
    env: [
      { name: "TOKEN", value_from: [{ secret_key_ref: [{ name: "token" }] }] },
      { name: "FILES", value: "=google_storage_bucket.files.name" },
      { name: UNKNOWN, value: "x" },
    ],
  };
  const containers = [{ image: "gcr.io/cloud-sql-connectors/cloud-sql-proxy:2" }, { image: UNKNOWN, args: ["x"] }, app];
  const service = await read(
    "cloud_run_service",
    { template: [{ spec: [{ containers, volumes: [{ name: "tmp", empty_dir: [{}] }] }] }] },
    resource("secret_manager_secret", "token", { secret_id: "token" }),
    resource("storage_bucket", "files", { name: "files" }),
  );
  expect(service).toMatchObject({
    containers: [
      {
        image: value("acme/app:1"),
        port: 9000,
        healthPath: "/live",
        mounts: [{ volume: "tmp", path: value("/tmp") }],
        environment: [
          value({ name: "TOKEN", isSecret: true, refersTo: ["google_secret_manager_secret.token"] }),
          value({ name: "FILES", refersTo: ["google_storage_bucket.files"] }),
          unread,
        ],
      },
      { image: unread, args: [["…"]] },
    ],
    volumes: [{ name: "tmp", isScratch: true }],
  });
});

test("a grant allows nothing under a condition, known or not", async () => {
  const member = '="serviceAccount:${google_service_account.it.email}"';
  const onFiles = (name, more) =>
    resource("storage_bucket_iam_member", name, {
      bucket: "=google_storage_bucket.files.name",
      role: "roles/storage.objectViewer",
      member,
      ...more,
    });
  const { grants } = await read(
    "service_account",
    { account_id: "app" },
    resource("storage_bucket", "files", { name: "files" }),
    onFiles("a"),
    onFiles("b", { condition: [{ title: "weekdays" }] }),
    onFiles("c", { 'dynamic "condition"': [{ for_each: UNKNOWN, content: [{ title: "any" }] }] }),
    resource("project_iam_member", "d", { role: "roles/logging.logWriter", member }),
  );
  expect(grants).toMatchObject([
    { isOperational: true, isBroad: true, on: [] },
    { allows: { subject: "storage", levels: ["read"] }, on: ["google_storage_bucket.files"], isBroad: false },
    { role: "storage.objectViewer with a condition", allows: undefined },
    { role: "storage.objectViewer with a condition", allows: undefined },
  ]);
});

test.each([
  ["a prefix and a path", [{ prefix_match: "/a" }, { full_path_match: "/b" }], [["/a*", "/b"], []]],
  ["an option that is off", [{ prefix_match: "/a", ignore_case: false }], [["/a*"], []]],
  ["an option that is on", [{ prefix_match: "/a", ignore_case: true }], [[]]],
  ["an option that is unknown", [{ prefix_match: "/a", ignore_case: UNKNOWN }], [[]]],
  ["an unknown path", [{ prefix_match: UNKNOWN }], [[]]],
])("a route is kept only if it matches on known paths alone: %s", async (_, match_rules, paths) => {
  const service = "=google_compute_backend_service.web.id";
  const { router } = await read(
    "compute_url_map",
    {
      host_rule: [{ hosts: ["*"], path_matcher: "all" }],
      path_matcher: [{ name: "all", default_service: service, route_rules: [{ priority: 1, service, match_rules }] }],
    },
    resource("compute_backend_service", "web"),
  );
  expect(router.virtualHosts).toMatchObject([
    { hosts: [], routes: paths.map((each) => ({ paths: each })), hasOtherRoutes: paths.length === 1 },
  ]);
});

test.each([
  [{ age: 30, with_state: "LIVE" }, { value: { action: "delete", ageDays: 30, versions: "current", prefixes: [] } }],
  [{ age: 30, send_age_if_zero: false }, { value: { action: "delete", ageDays: 30 } }],
  [{ age: 30, matches_suffix: [".tmp"] }, unread],
  [{ age: 30, matches_prefix: '=["a/", var.unknown]' }, unread],
])("a lifecycle rule is read whole or not at all: %j", async (condition, rule) => {
  const bucket = await read("storage_bucket", {
    lifecycle_rule: [{ action: [{ type: "Delete" }], condition: [condition] }],
  });
  expect(bucket.lifecycle).toMatchObject([rule]);
});

test("a proxy's certificates are found through a certificate map", async () => {
  const map = "google_certificate_manager_certificate_map.all";
  const { proxy } = await read(
    "compute_target_https_proxy",
    { certificate_map: `=${map}.id` },
    resource("certificate_manager_certificate_map", "all"),
    resource("certificate_manager_certificate_map_entry", "www", {
      map: `=${map}.name`,
      certificates: "=[google_certificate_manager_certificate.www.id]",
    }),
    resource("certificate_manager_certificate", "www"),
  );
  expect(proxy).toEqual({
    protocol: "https",
    certificates: expect.arrayContaining(["google_certificate_manager_certificate.www"]),
  });
});
