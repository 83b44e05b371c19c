import { describe, expect, test } from "vitest";
import { runsPerMonth } from "../../../src/infra/cron.ts";
import { filesOf } from "../generate/in-memory-terraform.ts";
import { estimated } from "../in-memory.ts";
import { API, DESIGN, ESTIMATE, entry, resource, service } from "../projects.ts";

const ACCOUNT = "google_service_account.cron.email";

const grant = (name, member) =>
  resource("cloud_run_v2_service_iam_member", name, { name: `=${API}.name`, role: "roles/run.invoker", member });
const schedule = (cron, target = `${API}.uri`) =>
  resource("cloud_scheduler_job", "nightly", {
    schedule: cron,
    http_target: [
      {
        uri: `="\${${target}}/run"`,
        http_method: "PUT",
        body: "e30=",
        oidc_token: [{ service_account_email: `=${ACCOUNT}` }],
      },
    ],
  });
const CRON = resource("service_account", "cron", { account_id: "cron" });
const reports = ({ cron = "0 3 * * *", template = {}, more = "" } = {}) => ({
  "main.tf": [
    service(
      "api",
      {},
      { containers: [{ resources: [{ limits: { cpu: "2", memory: "4Gi" }, cpu_idle: true }] }], ...template },
      { name: "api", location: "us-central1" },
    ),
    CRON,
    grant("cron", `="serviceAccount:\${${ACCOUNT}}"`),
    schedule(cron),
    more,
  ].join(""),
});
const itemsOf = (lines, address) =>
  Object.fromEntries(
    lines
      .filter((line) => line.gcp_address === address && !line.addition)
      .map(({ item, quantity }) => [item, quantity]),
  );

test.each([
  ["0 3 * * *", 30.44],
  ["*/15 9-17 * * MON-FRI", 782.25],
  ["0 0 1 jan,jul *", 0.17],
  ["0 0 * * 0,7", 4.35],
  ["every 5 minutes", undefined],
  ["61 * * * *", undefined],
])("%s runs %s times a month", (cron, runs) => {
  expect(runsPerMonth(cron)).toBe(runs);
});

describe("a service that only a schedule calls", () => {
  test("runs that often on both clouds, for a share of its timeout", async () => {
    const run = (await estimated(reports())).choose("usage", { timeout_share: 1 });
    const { lines, current_costs } = (await run.step("estimate")).read(ESTIMATE);
    // 30.44 runs of 300 seconds, with 2 vCPUs and 4 GB.
    expect(itemsOf(current_costs.lines, API)).toMatchObject({ "scheduled vCPU": 18_264, "scheduled memory": 36_528 });
    expect(itemsOf(lines, API)["scheduled vCPU"]).toBeCloseTo(18_264 / 3600);
    expect(Object.keys(itemsOf(current_costs.lines, API))).toHaveLength(3);
    expect(await run.complaints("design")).toEqual([]);
  });

  test("becomes a task that the schedule starts, with the request to make", async () => {
    const run = await estimated(reports());
    const hcl = Object.values(filesOf(run)).join("\n");
    for (const part of [
      "ecs_parameters",
      "containerOverrides",
      '"PUT"',
      '"{}"',
      "127.0.0.1:8080/run",
      "--max-time 300",
    ])
      expect(hcl).toContain(part);
    for (const part of ['"aws_ecs_service"', '"aws_lb"', "event-bus/default"]) expect(hcl).not.toContain(part);
  });

  const caller = service("web", {}, { containers: [{ env: [{ name: "API", value: `=${API}.uri` }] }] });
  test.each([
    ["a group may call it", reports({ more: grant("people", "group:dev@example.com") })],
    ["anyone may call it", reports({ more: grant("all", "allUsers") })],
    ["another service names it", reports({ more: caller })],
    [
      "another service runs as the schedule's account",
      reports({ more: service("web", {}, { service_account: `=${ACCOUNT}` }) }),
    ],
    ["it keeps an instance warm", reports({ template: { scaling: [{ min_instance_count: 1 }] } })],
    ["its runs may fill the month", reports({ cron: "* * * * *" })],
    ["it is given a count", reports(), { [`count@${API}`]: "1" }],
  ])("stays a service when %s", async (_, files, answers = {}) => {
    expect(entry((await estimated(files, answers)).read(DESIGN), API).aws_config.runs).toBe("always");
  });
});

test("a job is priced by its schedule too", async () => {
  const job = resource("cloud_run_v2_job", "j", { name: "j", template: [{ template: [{ timeout: "3600s" }] }] });
  const run = await estimated({ "main.tf": job + CRON + schedule("0 * * * *", "google_cloud_run_v2_job.j.id") });
  // 730.5 runs of an hour may fill the month, so nothing follows from them.
  expect(itemsOf(run.read(ESTIMATE).lines, "google_cloud_run_v2_job.j")).toHaveProperty("job vCPU");
  const weekly = await estimated({ "main.tf": job + CRON + schedule("0 0 * * 0", "google_cloud_run_v2_job.j.id") });
  expect(itemsOf(weekly.read(ESTIMATE).lines, "google_cloud_run_v2_job.j")["scheduled vCPU"]).toBeCloseTo(4.35 / 2);
});
