import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { APPLICATIONS } from "../gcp/applications.mjs";
import { checkoutIn } from "../gcp/corpus.mjs";
import { SYSTEMS } from "../gcp/systems.mjs";
import { newFolder, node, PHASEGATE } from "../process.mjs";

/** The gate passes only if no link is left neither built nor named. */
export async function links(dir) {
  const rows = [];
  for (const { repository, flags = [] } of [...APPLICATIONS, ...SYSTEMS]) {
    const [run, checkout] = [newFolder(), checkoutIn(dir, repository)];
    const given = flags.map((flag, at) => (flags[at - 1] === "--var-file" ? join(checkout, flag) : flag));
    const options = ["--defaults", "--set", "run_mode=decide_and_execute", "--run", run, ...given];
    const { exitCode } = await node(PHASEGATE, "run", checkout, ...options);
    const result = exitCode === 0 ? counts(run) : `exit ${exitCode}`;
    rows.push([`links of ${[basename(repository), ...flags].join(" ")}`, result, "all built or named", exitCode === 0]);
  }
  return rows;
}

function counts(run) {
  const { links, variables } = JSON.parse(readFileSync(join(run, "generation-infra.json"), "utf8"));
  const asked = (test) => variables.filter(test).flatMap(({ keys = [""] }) => keys).length;
  const [all, secrets] = [asked(() => true), asked(({ kind }) => /^(arns?|password)$/.test(kind))];
  const settings = asked(({ kind, name }) => kind === "settings" || /_(setting|command|args|path|message)$/.test(name));
  return `${links.built} built, ${links.by_hand} named; asks for ${secrets} secrets, ${settings} settings, ${all - secrets - settings} others`;
}
