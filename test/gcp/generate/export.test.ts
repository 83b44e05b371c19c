import { expect, test } from "vitest";
import { exportFiles } from "../../../src/workflows/gcp/generate/export.ts";
import { verifiedMoves } from "../../../src/workflows/gcp/generate/records.ts";
import { folder } from "../../cli.ts";
import { commitAll, git } from "../../git.ts";
import { SMALL } from "../projects.ts";
import { generated } from "./every-service.ts";

const STATE = "terraform/bootstrap/terraform.tfstate";

test("the files go to the repository with their state, and the run stays valid", () => {
  const run = generated(SMALL).write(`@${STATE}`, "state");
  expect(run.cli("gcp", "export", ".")).toMatchObject({ exit: 2 });
  expect(run.cli("gcp", "export", "infra/aws")).toMatchObject({ exit: 0 });
  expect([run.text(`infra/aws/${STATE}`), run.has(`@${STATE}`)]).toEqual(["state", false]);
  for (const file of ["terraform/main.tf", "scripts/lib.sh", "deployment.json", "MIGRATION_GUIDE.md"])
    expect(run.text(`infra/aws/${file}`)).toBe(run.text(`@${file}`));
  expect(run.cli("verify").exit).toBe(0);
  commitAll(run.dir);
  const clone = folder();
  git(clone.dir, "clone", "-c", "core.autocrlf=true", run.dir, ".");
  const hasReturns = (file) => clone.text(`infra/aws/${file}`).includes("\r");
  expect(["terraform/main.tf", "scripts/lib.sh"].map(hasReturns)).toEqual([true, false]);
  run.write("@terraform/more.tf", "resource {");
  expect([run.cli("gcp", "export", "infra/aws").exit, run.has("infra/aws/terraform/more.tf")]).toEqual([1, false]);
});

test("exporting again brings changes over, and loses no edit", () => {
  const place = folder({
    "run/deployment.json": '{"state_key": "one"}',
    ...Object.fromEntries(["edited", "changed", "gone"].map((name) => [`run/terraform/${name}.tf`, "first"])),
    [`run/superseded/2/${STATE}`]: "older",
    [`run/superseded/10/${STATE}`]: "newest",
  });
  const again = (to = "out") => exportFiles(place.at("run"), place.at(to));
  again();
  expect(place.text(`out/${STATE}`)).toBe("newest");
  place
    .write("out/terraform/edited.tf", "mine")
    .write("run/terraform/changed.tf", "second")
    .remove("run/terraform/gone.tf");
  expect(again()).toEqual({
    written: ["terraform/changed.tf"],
    removed: ["terraform/gone.tf"],
    kept: ["terraform/edited.tf"],
    moved: [],
  });
  place.write("run/terraform/edited.tf", "second").write("run/terraform/changed.tf", "third");
  expect(again).toThrow("has its own terraform/edited.tf");
  expect([place.text("out/terraform/edited.tf"), place.text("out/terraform/changed.tf")]).toEqual(["mine", "second"]);
  expect(() => again("elsewhere")).toThrow("which has its state");
  place.write("run/deployment.json", '{"state_key": "two"}');
  expect(again).toThrow("holds another deployment");
});

test("a move agrees only if its record, in the exported folder, has equal checksums", () => {
  const moves = ["equal", "unequal", "bare", "absent"].map((name) => ({ kind: "bucket", name }));
  const results = [{ source: "a", target: "a" }, { source: "a", target: "b" }, {}].map((sums, at) => ({
    ...moves[at],
    verdict: "same",
    ...sums,
  }));
  const place = folder({
    "run/export.json": '{"folder": "../out"}',
    "out/records/verified.json": JSON.stringify({ results }),
  });
  expect(verifiedMoves(place.at("run"), { moves }).map(({ verdict }) => verdict)).toEqual([
    "same",
    "unchecked",
    "unchecked",
    "unchecked",
  ]);
});
