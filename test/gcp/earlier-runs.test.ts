import { join } from "node:path";
import { expect, test } from "vitest";
import { contradictions } from "../../src/workflows/gcp/checks/discover/earlier.ts";
import { folder, handoff, ROOT } from "../cli.ts";

const NEVER_READ = {
  "app.py":
    'from google import genai\nfrom google.cloud import storage\ngenai.Client().models.generate_content(model="gemini-2.5-pro")',
  Dockerfile: "FROM --platform=linux/amd64 python",
  "live-capture/manifest.json": { project: "shop", captures: [{ file: "pubsub.json", status: "ok" }] },
  "live-capture/pubsub.json": [{ name: "projects/shop/topics/by-hand" }],
};

test("a released run verifies beside what its release never read, and reads that when discover is done again", () => {
  const run = folder(NEVER_READ, { from: join(ROOT, "test/fixtures/format-1"), run: "run", flags: ["--run", "run"] });
  // The second time, it has today's receipts.
  expect([run.cli("verify").exit, run.cli("run").exit, run.cli("verify").exit]).toEqual([0, 0, 0]);
  expect(run.has("@ai-workload-profile.json")).toBe(false);
  expect(run.must("step discover --confirm --capture none").cli("done", "discover").gates).toEqual([
    handoff(
      "discover",
      "gcp-resource-inventory.json",
      "gcp-resource-clusters.json",
      "ai-workload-profile.json",
      "gcp-code-profile.json",
    ),
  ]);
});

const one = (address, config, more) => ({ address, config, unknowns: [], source: "terraform", ...more });
const UNCOUNTED = { unknowns: [{ path: "count" }] };

test.each([
  ["an unknown for a value", [one("a.b", { x: null, y: [null] })], [one("a.b", { x: "known", y: [1, 2] })], []],
  ["a secret for a value", [one("a.b", { x: "[redacted]", y: 1 })], [one("a.b", { x: {}, y: "[redacted]" })], []],
  ["one instance for a count", [one("a.b[0]", {}, UNCOUNTED)], [one("a.b[0]", { x: 1 }), one("a.b[1]", {})], []],
  ["a resource that only the capture had", [one("a.b", {}, { source: "live" })], [], []],
  ["another value", [one("a.b", { x: [{ y: 1 }] })], [one("a.b", { x: [{ y: 2 }] })], ["resources.0"]],
  ["a value for an unknown", [one("a.b", { x: {} })], [one("a.b", { x: null })], ["resources.0"]],
  ["fewer attributes", [one("a.b", {})], [one("a.b", { x: 1 })], ["resources.0"]],
  ["another resource", [one("a.b", {})], [one("a.c", {})], ["resources.0", "resources"]],
])("an earlier release's inventory with %s", (_, saved, found, fields) => {
  expect(contradictions({ resources: saved }, { resources: found }).map(({ path }) => path.join("."))).toEqual(fields);
});
