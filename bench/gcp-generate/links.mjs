import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { execaSync } from "execa";
import { createViteServer } from "vitest/node";
import { cfnLint, templateOf } from "../../test/suites/terraform/cfn-lint.mjs";
import { APPLICATIONS } from "../gcp/applications.mjs";
import { checkoutIn } from "../gcp/corpus.mjs";
import { SYSTEMS } from "../gcp/systems.mjs";
import { newFolder, node, PHASEGATE } from "../process.mjs";
import { answeredByRepository } from "./questions.mjs";

export const INSTALL = fileURLToPath(new URL("../../test/suites/terraform/install", import.meta.url));
const PARSER = fileURLToPath(new URL("../../src/targets/aws/terraform/checks/parse.ts", import.meta.url));

/** The gate passes only if no link is left neither built nor named. */
export async function links(dir) {
  const [rows, runs] = [[], []];
  for (const { repository, flags = [] } of [...APPLICATIONS, ...SYSTEMS]) {
    const [run, checkout] = [newFolder(), checkoutIn(dir, repository)];
    const given = flags.map((flag, at) => (flags[at - 1] === "--var-file" ? join(checkout, flag) : flag));
    const options = ["--defaults", "--set", "run_mode=decide_and_execute", "--run", run, ...given];
    const { exitCode } = await node(PHASEGATE, "run", checkout, ...options);
    if (exitCode === 0) runs.push(run);
    const result = exitCode === 0 ? counts(run) : `exit ${exitCode}`;
    rows.push([`links of ${[basename(repository), ...flags].join(" ")}`, result, "all built or named", exitCode === 0]);
    const needless = exitCode === 0 && answeredByRepository(run);
    if (needless)
      rows.push([
        "  questions that the repository answers",
        [needless.length, ...needless.slice(0, 5)].join("; "),
        "0",
        needless.length === 0,
      ]);
  }
  return [...rows, await refusals(runs)];
}

/** In each design's own region. */
async function refusals(runs) {
  // Node 20 cannot import TypeScript by itself.
  const loader = await createViteServer({
    configFile: false,
    server: { middlewareMode: true, ws: false, watch: null },
    optimizeDeps: { noDiscovery: true },
  });
  const { parseRoot } = await loader.ssrLoadModule(PARSER);
  const [tools, byRegion] = [execaSync("bash", [INSTALL]).stdout, {}];
  let count = 0;
  for (const [at, run] of runs.entries()) {
    const region = /region += "(.+)"/.exec(readFileSync(join(run, "terraform/main.tf"), "utf8"))[1];
    const template = templateOf(await parseRoot(run, "terraform", () => false));
    count += Object.keys(template.Resources).length;
    byRegion[region] = { ...byRegion[region], [`run${at}.json`]: template };
  }
  await loader.close();
  const found = Object.entries(byRegion).flatMap(([region, templates]) =>
    cfnLint(tools, newFolder(), templates, region),
  );
  const result = [`${found.length} in ${count} resources of ${runs.length} runs`, ...found.slice(0, 9)].join("; ");
  return ["values that cfn-lint refuses", result, "0", count > 0 && found.length === 0];
}

function counts(run) {
  const { links, variables } = JSON.parse(readFileSync(join(run, "generation-infra.json"), "utf8"));
  const asked = (test) => variables.filter(test).flatMap(({ keys = [""] }) => keys).length;
  const [all, secrets] = [asked(() => true), asked(({ kind }) => /^(arns?|password)$/.test(kind))];
  const settings = asked(({ kind, name }) => kind === "settings" || /_(setting|command|args|path|message)$/.test(name));
  return `${links.built} built, ${links.by_hand} named; asks for ${secrets} secrets, ${settings} settings, ${all - secrets - settings} others`;
}
