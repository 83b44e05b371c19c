import { mkdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { describe, expect, test } from "vitest";
import { contentsOf } from "../../../src/kubernetes/contents.ts";
import { parseManifest } from "../../../src/kubernetes/documents.ts";
import { scheduleOf } from "../../../src/kubernetes/schedules.ts";
import { literalFaults } from "../../../src/targets/aws/terraform/checks/literals.ts";
import { folder } from "../../cli.ts";
import { yaml } from "../manifests.ts";
import { applied, filesOf, rootOf, stackOf } from "./in-memory-terraform.ts";
import { deployment, gateway, httpRoute, MORE, NGINX, podsOn, service } from "./pods.ts";

describe("a pod on ECS", async () => {
  const run = await podsOn("ecs-fargate", MORE);
  const [root, files, { byHand, resources }] = [await rootOf(run), filesOf(run), stackOf(run).finish()];
  const configOf = (address) => root.resources.find((each) => each.address === address).config;
  const containers = JSON.parse(
    applied(
      resources.find(({ address }) => address === "aws_ecs_task_definition.main_edge").body.container_definitions,
    ),
  );
  const named = (name) => containers.find((each) => each.name === name);
  const tasks = byHand.map(({ task }) => task).join("\n");

  /** Runs the containers that prepare the volumes, with a folder for the volumes and one for the image. */
  function prepared(secrets) {
    const { dir } = folder({ "image/etc/nginx/mime.types": "types {}" });
    symlinkSync("mime.types", join(dir, "image/etc/nginx/site.conf"));
    const [copier, writer] = [named("copy-folders-0"), named("write-files")];
    for (const { containerPath } of writer.mountPoints) mkdirSync(dir + containerPath, { recursive: true });
    const [shell, ...words] = copier.entryPoint;
    execaSync(shell, [...words, ...copier.command.map((path, at) => (at % 2 ? dir : `${dir}/image`) + path)]);
    const plain = Object.entries(writer.environment).map(([name, value]) => [
      name,
      value.replaceAll('"/volumes', `"${dir}/volumes`),
    ]);
    const env = Object.fromEntries([...plain, ...Object.keys(writer.secrets).map((name) => [name, secrets[name]])]);
    const [, ...options] = writer.command.with(-1, files["write-files.mjs"]);
    const { exitCode, all } = execaSync(process.execPath, options, { env, extendEnv: false, all: true, reject: false });
    const seenByApp = (path) => {
      const { containerPath, sourceVolume } = named("app").mountPoints.find((each) =>
        path.startsWith(each.containerPath),
      );
      return join(dir, "volumes", sourceVolume, path.slice(containerPath.length));
    };
    return { exitCode, all, seenByApp };
  }
  const PEM = "-----BEGIN-----\n$(id) 'a' \\n\n-----END-----\n";
  const SECRETS = {
    FILE_KEYS_LOGIN: PEM,
    FILE_EDGE_DB_INI: "password = hunter2",
    FILE_EDGE_MOTD_TXT: "Say swordfish",
    FILE_EDGE_LOGO_ICO: "/wAB",
    FILE_TLS_ALL: JSON.stringify({ "tls.crt": PEM }),
  };

  test("starts its containers in Kubernetes' order", () => {
    const order = containers.map(({ name, essential, dependsOn: [before] = [] }) =>
      [name, essential, before?.containerName, before?.condition].join(" ").trim(),
    );
    expect(order).toEqual([
      "app true init-3 SUCCESS",
      "copy-folders-0 false",
      "write-files false copy-folders-0 SUCCESS",
      "init-1 false write-files SUCCESS",
      "sidecar-2 true init-1 SUCCESS",
      "init-3 false sidecar-2 START",
    ]);
    expect(named("app").mountPoints).toContainEqual({ ...named("init-1").mountPoints[0], containerPath: "/work" });
  });

  // The command runs in a Linux container.
  test.skipIf(process.platform === "win32")("finds each file where it was, with its bytes and mode", () => {
    const { exitCode, all, seenByApp } = prepared(SECRETS);
    expect([exitCode, all]).toEqual([0, ""]);
    const site = NGINX.replace("http://api", "http://app-api.services.internal:3000");
    const expected = {
      "/etc/nginx/site.conf": [site, 0o644],
      "/etc/edge/site.conf": [site, 0o644],
      "/etc/edge/db.ini": ["password = hunter2", 0o644],
      "/etc/edge/logo.ico": [[255, 0, 1], 0o644],
      "/run/keys/a/login": [PEM, 0o400],
      "/run/tls/tls.crt": [PEM, 0o644],
    };
    const modeOf = (path) => statSync(seenByApp(path)).mode & 0o777;
    for (const [path, [content, mode]] of Object.entries(expected))
      expect([path, readFileSync(seenByApp(path)), modeOf(path)]).toEqual([path, Buffer.from(content), mode]);
    expect([readFileSync(seenByApp("/etc/nginx/mime.types"), "utf8"), modeOf("/work")]).toEqual(["types {}", 0o777]);
    expect(prepared({ ...SECRETS, FILE_TLS_ALL: "hunter2" })).toMatchObject({
      exitCode: 1,
      all: "FILE_TLS_ALL must be a JSON object with the text of each file under its name.",
    });
  });

  test("has secrets only as references, and a task for the volume that ECS lacks", () => {
    expect(Object.keys(named("write-files").secrets).sort()).toEqual(Object.keys(SECRETS).sort());
    const inventory = JSON.stringify(run.read("@gcp-resource-inventory.json"));
    expect(Object.values(files) + tasks + inventory).not.toMatch(/hunter2|swordfish/);
    expect(tasks.match(/Nothing is mounted at \S+/g)).toEqual(["Nothing is mounted at /var/log"]);
    expect(tasks).toContain("the key logo.ico of the ConfigMap edge, in base64");
    expect(tasks).not.toContain("is copied unchanged");
    expect(literalFaults(root, JSON.stringify(NGINX))).toEqual([]);
  });

  test("runs on its CronJob's schedule, once that is turned on", () => {
    expect(configOf("aws_scheduler_schedule.main_sweep_schedule")).toMatchObject({
      schedule_expression: "cron(0 0 ? * SUN *)",
      schedule_expression_timezone: "Europe/Paris",
      state: "DISABLED",
    });
    expect(tasks).toContain("loses its concurrencyPolicy and retries");
  });
});

test.each([
  ["CRON_TZ=Asia/Tokyo 5 4 ? * 1", "5 4 * * 1", "Asia/Tokyo"],
  ["@hourly", "0 * * * *", "UTC"],
  ["@every 90s", undefined, "UTC"],
])("the schedule %s is read", (schedule, cron, time_zone) =>
  expect(scheduleOf({ schedule })).toMatchObject({ cron, time_zone }),
);

const NONE = /^$/;
const PLATFORM = {
  ...{ systemNamespaces: NONE, ownApis: NONE, internalLoadBalancer: NONE, accessPolicies: [] },
  ...{ defaultRequests: { vcpu: 1, memory_gb: 1 }, loadBalancerAnnotations: [] },
};
const read = (text) => contentsOf(parseManifest("a.yaml", text).documents, PLATFORM).contents;

test.each([
  ["0400", {}, 0o400, undefined],
  ["0755", {}, 0o755, undefined],
  ["288", { fsGroup: 5, runAsUser: 7, runAsGroup: 8 }, 0o440, "7:8"],
  ["256", { fsGroup: 5 }, 0o444, undefined],
])("a file with the mode %s under %j can be read by the pod", (written, securityContext, mode, user) => {
  const volumes = [{ name: "a", projected: { defaultMode: "MODE", sources: [{ secret: { name: "a" } }] } }];
  const pod = deployment("web", [{ volumeMounts: [{ name: "a", mountPath: "/a" }] }], { securityContext, volumes });
  const [container] = read(yaml(pod).replace(/"?MODE"?/, written)).workloads[0].containers;
  expect([container.mounts[0].files[0].mode, container.user]).toEqual([mode, user]);
});

const backendRefs = [{ name: "web", port: 80 }];
const TO_HTTPS = { filters: [{ type: "RequestRedirect", requestRedirect: { scheme: "https" } }] };

test.each([
  ["a listener's host", { hostname: "a.example.com" }, {}, ["a.example.com "]],
  [
    "the hosts that both have",
    { hostname: "*.example.com" },
    { hostnames: ["b.example.com", "b.org"] },
    ["b.example.com "],
  ],
  [
    "a redirect to HTTPS",
    {},
    { rules: [TO_HTTPS, { backendRefs, matches: [{ path: { value: "/a/" } }] }] },
    [" /a,/a/*"],
  ],
  ["another listener's route", {}, { parentRefs: [{ name: "edge", sectionName: "other" }] }, undefined],
  ["a match on a header", {}, { rules: [{ backendRefs, matches: [{ headers: [{ name: "a" }] }] }] }, undefined],
  ["a rewrite", {}, { rules: [{ backendRefs, filters: [{ type: "URLRewrite" }] }] }, undefined],
  ["split traffic", {}, { rules: [{ backendRefs: [...backendRefs, ...backendRefs] }] }, undefined],
  ["another port", { port: 8443 }, {}, undefined],
])("a Gateway with %s has routes only if all can be built", (_, listener, spec, expected) => {
  const route = httpRoute("web", { rules: [{ backendRefs }], ...spec });
  const [{ routes }] = read(yaml(deployment("web", [{}]), service("web", 80, 8080), gateway(listener), route)).entries;
  expect(routes?.map(({ host = "", paths = [] }) => `${host} ${paths}`)).toEqual(expected);
});
