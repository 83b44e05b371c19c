import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { execaSync } from "execa";
import { offline, validateTogether } from "../../test/suites/terraform/offline.mjs";
import { APPLICATIONS } from "../gcp/applications.mjs";
import { newFolder, node, PHASEGATE } from "../process.mjs";
import { INSTALL } from "./links.mjs";
import { samples } from "./samples.mjs";

/** Trivy's findings that are the design's own choice, and the part of a design that makes each so. */
const ASKED_FOR = {
  // A load balancer that faces the internet.
  "0053": ({ aws_config }) => aws_config.scheme === "internet-facing",
  // A listener for plain HTTP.
  "0054": ({ aws_config }) => aws_config.listeners?.some((port) => port !== "443"),
  // HTTPS out to anywhere, which is what the priced traffic to the internet is.
  "0104": ({ aws_service }) => aws_service === "Data Transfer",
};

export async function corpus(dir) {
  const tools = execaSync("bash", [INSTALL]).stdout;
  const runs = [];
  for (const { repository, flags = [] } of APPLICATIONS) {
    const run = newFolder();
    const project = join(dir, basename(repository));
    const { exitCode } = await node(
      PHASEGATE,
      "run",
      project,
      "--defaults",
      "--set",
      "run_mode=decide_and_execute",
      "--run",
      run,
      ...flags,
    );
    if (exitCode === 0) runs.push(run);
  }
  const read = (run, name) => JSON.parse(readFileSync(join(run, name), "utf8"));
  const formatted = runs.filter((run) => offline(tools, run, "tofu fmt -check -recursive terraform").exit === 0);
  const roots = runs.map((run) => ({
    path: join(run, "terraform"),
    variables: read(run, "generation-infra.json").variables,
  }));
  const errors = validateTogether(tools, newFolder(), roots);
  const findings = runs.flatMap((run) => findingsIn(tools, run, read(run, "aws-design.json")));
  const [asked, unasked] = [true, false].map((wanted) =>
    findings.filter((each) => each.asked === wanted).map(({ id }) => id),
  );
  const all = APPLICATIONS.length;
  return [
    ["application runs that pass generate's gate", `${runs.length} of ${all}`, "all", runs.length === all],
    ["that tofu fmt leaves alone", `${formatted.length} of ${all}`, "all", formatted.length === all],
    [
      "errors and warnings of tofu validate",
      [errors.length, ...errors.slice(0, 3)].join("; "),
      "0",
      errors.length === 0,
    ],
    [
      "trivy's high and critical findings not asked for",
      `${tally(unasked)}; asked for: ${tally(asked)}`,
      "0",
      unasked.length === 0,
    ],
    ...(existsSync(join(dir, "terraform-docs-samples")) ? await samples(join(dir, "terraform-docs-samples")) : []),
  ];
}

function findingsIn(tools, run, design) {
  const scan =
    "trivy config --quiet --skip-check-update --skip-version-check --disable-telemetry --severity HIGH,CRITICAL --format json terraform";
  const { exit, stdout, output } = offline(tools, run, scan);
  if (exit !== 0) throw new Error(output);
  const { Results = [] } = JSON.parse(stdout);
  if (Results.length === 0) throw new Error("Trivy read no Terraform.");
  const entries = design.clusters.flatMap(({ resources }) => resources);
  const parts = [...entries, ...entries.flatMap((entry) => entry.parts ?? []), ...design.additions];
  return Results.flatMap(({ Misconfigurations = [] }) => Misconfigurations).map(({ ID }) => ({
    id: ID,
    asked: parts.some(ASKED_FOR[ID.slice(-4)] ?? (() => false)),
  }));
}

function tally(ids) {
  return (
    [...new Set(ids)]
      .sort()
      .map((id) => `${ids.filter((each) => each === id).length} ${id}`)
      .join(", ") || "0"
  );
}
