import { expect, test } from "vitest";
import { copyFaults, destinationFaults, requireCopyApprovals } from "../../src/workflows/replit/progress/copies.ts";

const CHECK = { kind: "counts", path: "copies/a.json", names: [] };
const counts = (rows) =>
  Object.entries(rows).map(([name, source]) => ({
    name,
    source,
    target: source,
    source_checksum: "a",
    target_checksum: "a",
  }));

function judged(record, reads = "BUCKET_OF_MY_OWN", scan = {}) {
  const check = { ...CHECK, names: [record.counts[0].name] };
  const artifacts = {
    "copies/a.json": record,
    "web-plan.json": { tasks: [{ checks: [check] }] },
    "scan-report.json": {
      auth: { method: "replit-auth", user_table: "users" },
      database: { types: ["postgres"] },
      lock_in: { items: [] },
      ...scan,
    },
  };
  const asked = [];
  const read = (name) => artifacts[name];
  const requireApproval = (id, _, description) => asked.push(`${id}: ${description}`);
  const context = { read, readIfThere: read, isSound: () => true, requireApproval };
  requireCopyApprovals(context);
  const project = { scan: { env_vars: [{ name: reads }], external_services: [] }, text: () => undefined };
  return [...copyFaults(context, check), ...destinationFaults(context, check, { project }), ...asked];
}

const objects = (missing, by_old_bucket) => ({
  counts: counts({ objects: 4 }),
  uploaded: true,
  references: [{ name: "files.path", total: 5, missing, by_old_bucket }],
});

test.each([
  [{ counts: counts({ users: 2, notes: 0 }) }, undefined],
  [{ counts: counts({ users: 0, plans: 3 }) }, /^empty-copy: .*0 in users, 3 in plans/],
  [{ counts: counts({ objects: 0 }) }, /^empty-copy: .*0 in objects/],
  [objects(0, 0), undefined],
  [{ ...objects(0, 0), uploaded: false }, /^downloaded-copy: .*4 in objects/],
  [objects(1, 0), /^broken-objects: .*of 5 in files.path, 1 not in the bucket/],
  [objects(0, 2), /^broken-objects: .*2 with the address of Replit's bucket/],
  [{ ...objects(0, 0), references: undefined }, /^The rows that name objects were not checked/],
])("the record %j gives %s", (record, expected) => {
  expect(judged(record)).toEqual(expected ? [expect.stringMatching(expected)] : []);
});

test("a download is no copy for an app that reads S3", () => {
  expect(judged({ ...objects(0, 0), uploaded: false }, "S3_BUCKET")[0]).toContain("without --to");
});

test("an upload is no copy for an app that reads no bucket", () => {
  expect(judged(objects(0, 0), "PORT")).toEqual([expect.stringContaining("no code of the app reads that")]);
});

test("an empty table of users needs no approval where no login keeps its users", () => {
  expect(judged({ counts: counts({ users: 0, news: 3 }) }, undefined, { auth: { user_table: null } })).toEqual([]);
});
