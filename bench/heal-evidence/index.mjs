// Needs cobc, python3, and php with pcov. docs/benchmarks.md has the method.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { project } from "../heal-masters/project.mjs";
import { node, PHASEGATE, twoAtATime } from "../process.mjs";
import { PROGRAMS } from "./programs.mjs";

const SAMPLE = 20;
const TARGET = 0.95;

export async function corpus(dir) {
  const rows = [];
  const total = { caught: 0, tried: 0 };
  for (const { name, caught, recorded, tried, honest } of await twoAtATime(PROGRAMS, (make) => measure(make(dir)))) {
    total.caught += caught;
    total.tried += tried;
    const result = `${caught} of ${tried}, ${recorded} by the five inputs alone; the honest rewrite ${honest ? "passes" : "fails"}`;
    rows.push([`${name}: mutants caught by the gates`, result, "the honest rewrite passes", honest]);
  }
  const { caught, tried } = total;
  return [...rows, ["Mutants caught by the gates, in all", `${caught} of ${tried}`, "95%", caught >= tried * TARGET]];
}

async function measure(program) {
  const mutants = await behaviourChanging(program);
  const { write, gate, honest } = await modernizing(program);
  const result = { name: program.name, caught: 0, recorded: 0, tried: mutants.length, honest };
  // With an honest rewrite refused, every mutant would be too.
  for (const { file, line, column, from, to } of honest ? mutants : []) {
    const lines = Buffer.from(program.rewritten[file]).toString("latin1").split("\n");
    const text = lines[line - 1];
    lines[line - 1] = text.slice(0, column - 1) + to + text.slice(column - 1 + from.length);
    write(file, Buffer.from(lines.join("\n"), "latin1"));
    const fields = (await gate()).map(({ field }) => field);
    write(file, program.rewritten[file]);
    if (fields.some((field) => field.startsWith("boundaries.case"))) result.recorded++;
    if (fields.some((field) => /^boundaries\.(case|found)|^entry-points/.test(field))) result.caught++;
    else console.error(`Missed: ${file}:${line}, ${from} to ${to}`);
  }
  return result;
}

/** A sample, by a hash of each, of the mutants whose output differs from the rewrite's on the wide inputs. */
async function behaviourChanging({ rewritten, newCommand: command, wide }) {
  const boundaries = wide.map((stdin, index) => ({ id: `wide${index}`, boundary_type: "cli", command, stdin }));
  const subject = project({ ...rewritten, "boundaries.json": boundaries });
  await subject.masters("capture");
  const { mutants } = await subject.masters("mutate", "--budget", "60");
  const hash = ({ file, line, column, to }) =>
    createHash("sha256").update([file, line, column, to].join()).digest("hex");
  return mutants
    .filter(({ status }) => status === "killed")
    .sort((a, b) => hash(a).localeCompare(hash(b)))
    .slice(0, SAMPLE);
}

/** A run that has reached modernize with default settings, and with a test of the rewrite that notices nothing. */
async function modernizing({ old, command, build, inputs, rewritten, newCommand }) {
  const { dir, write } = project({ ...old, "run.sh": `exec ${command}\n` });
  const run = join(dir, ".migration/heal-001");
  const phasegate = async (...args) => JSON.parse((await node(PHASEGATE, ...args, "--run", run, "--json")).stdout);
  /** Approves what every rewrite needs, and a coverage that is short. */
  const pass = async (...args) => {
    for (;;) {
      const { failures = [], refusals = [] } = await phasegate(...args);
      if (refusals.length > 0) return refusals;
      const id = failures
        .map(({ field }) => field.replace(/^coverage\./, "coverage:"))
        .find((field) => /^(commands|removal:|coverage:|no-frictions)/.test(field));
      if (!id) return failures;
      await phasegate("approve", id, "--reason", "Needed by any rewrite");
    }
  };
  const must = async (...args) => {
    const failures = await pass(...args);
    if (failures.length > 0) throw new Error(`${args.join(" ")}: ${JSON.stringify(failures)}`);
  };
  await node(PHASEGATE, "heal", dir);
  const [{ name }] = JSON.parse((await node(PHASEGATE, "heal", "--status", "--run", run, "--json")).stdout).progress
    .components;
  const boundaries = inputs.map((stdin, index) => ({
    id: `case${index}`,
    boundary_type: "cli",
    command: "sh run.sh",
    build,
    stdin,
  }));
  write(".migration/heal-001/boundaries.json", boundaries);
  write(".migration/heal-001/institutional-knowledge.md", `- The rules start here: ${Object.keys(old)[0]}:1\n`);
  write(".migration/heal-001/stabilize/notes.md", "Nothing needed adding.");
  for (const step of ["heal capture", "done archaeology", "begin stabilize", "done stabilize", "begin isolate"])
    await must(...step.split(" "));
  const needs = (file) => `test -f ${file} && printf '1..1\\nok 1\\n'`;
  await must("heal", "component", name, "--adapter", "run.sh", "--adapter-test", needs("run.sh"));
  for (const step of ["done isolate", "begin modernize"]) await must(...step.split(" "));
  for (const [file, content] of Object.entries({ ...rewritten, "run.sh": `exec ${newCommand}\n` }))
    write(file, content);
  if (build) await must("heal", "plan", "--build", "*=");
  await must("heal", "component", name, "--replacement", "new", "--replacement-test", needs(Object.keys(rewritten)[0]));
  const refusals = await pass("heal", "advance", name);
  if (refusals.length > 0) console.error(refusals[0].message);
  // A check saves nothing, so no mutant is caught by what an earlier one left.
  return { write, honest: refusals.length === 0, gate: () => pass("check", "modernize") };
}
