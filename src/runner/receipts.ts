import { digestOf } from "../data/digest.ts";
import { distinct } from "../data/lists.ts";
import { gitIgnored } from "../project/git-ignored.ts";
import type { Problem } from "./failure.ts";
import { CHOICES_FILE } from "./files.ts";
import { ancestors, hasSources, held, outputs } from "./graph.ts";
import { conflictIn } from "./json.ts";
import { pathFor, successors } from "./phases.ts";
import type { Hashes, Receipt, Run } from "./run.ts";
import type { Phase } from "./workflow.ts";

/** What a phase's checks read, beside its artifacts and the files that its `sources` match. */
export interface Dependencies {
  sections: Iterable<string>;
  files: Iterable<string>;
  globs?: string[];
}

/** The receipt that the phase would get now. */
export function observe(run: Run, phase: Phase, read: Dependencies): Receipt {
  return {
    gate: run.workflow.digest,
    globs: read.globs,
    ...runHashes(run, phase, read),
    sources: sourceHashes(run, phase, read),
  };
}

export interface Drift extends Problem {
  part: "project" | "sources" | "choices" | "inputs" | "outputs";
}

/** How the disk differs from a receipt. The sources count until a later phase takes them over. */
export function drift(run: Run, phase: Phase, receipt: Receipt): Drift[] {
  const sources = successors(run, phase).length > 0 ? [] : sourceDrift(run, phase, receipt);
  if (sources[0]?.part === "project") return sources;
  const now = runHashes(run, phase, dependenciesOf(receipt));
  const choices = changes(phase, receipt.choices, now.choices).map(({ file: section }): Drift => {
    const message = `"${section}" was changed after ${phase.name} passed.`;
    return { file: CHOICES_FILE, reason: "stale", message, part: "choices" };
  });
  const artifacts = (["inputs", "outputs"] as const).flatMap((part) =>
    changes(phase, receipt[part], now[part]).map(({ file, message }): Drift => {
      if (now[part][file] === null && run.workflow.code.localOnly?.includes(file)) {
        const advice = `${file} is never committed, so a clone does not have it, and ${phase.name} depends on it. Copy it into the run folder.`;
        return { file, reason: "missing", message: advice, fix: "verify", part };
      }
      const [conflict] = conflictIn(file, run.disk.entry(file));
      return { file, reason: now[part][file] === null ? "missing" : "stale", message, ...conflict, part };
    }),
  );
  return [...sources, ...choices, ...artifacts];
}

export function sourceDrift(run: Run, phase: Phase, receipt: Receipt): Drift[] {
  const now = sourceHashes(run, phase, dependenciesOf(receipt));
  const tracked = Object.keys(now).filter((file) => receipt.sources[file]);
  const absent = tracked.filter((file) => now[file] === null);
  if (run.projectAssumed && absent[0] && absent.length === tracked.length) {
    const message = `${absent[0]} is not in the current folder, and nor is any other source of this run. Say where the project is.`;
    return [{ file: absent[0], reason: "stale", message, fix: 'status --project "<folder>"', part: "project" }];
  }
  const ignored = new Set(absent.length > 0 ? gitIgnored(run.project, absent) : []);
  return changes(phase, receipt.sources, now).map(({ file, message }): Drift => {
    const drifted = { file, reason: "stale", message, part: "sources" } as const;
    if (!ignored.has(file)) return drifted;
    // Redoing the phase without the file would replace what it said with placeholders.
    const advice = `${file} is git-ignored, so a clone does not have it, and ${phase.name} depends on it. Copy it here, or commit it.`;
    return { ...drifted, message: advice, fix: "verify" };
  });
}

function changes(phase: Phase, before: Hashes, now: Hashes): Pick<Problem, "file" | "message">[] {
  return Object.entries(now).flatMap(([file, hash]) => {
    const recorded = before[file] ?? null;
    const verb = hash === null ? "removed" : recorded === null ? "added" : "changed";
    return hash === recorded ? [] : [{ file, message: `${file} was ${verb} after ${phase.name} passed.` }];
  });
}

function dependenciesOf({ choices, sources, globs }: Receipt): Dependencies {
  return { sections: Object.keys(choices), files: Object.keys(sources), globs };
}

function runHashes(
  run: Run,
  phase: Phase,
  { sections }: Dependencies,
): Pick<Receipt, "inputs" | "outputs" | "choices"> {
  const artifactHash = (name: string) => run.disk.entry(pathFor(run, phase, name)).hash;
  const inputs = ancestors(run.workflow, phase)
    .flatMap(outputs)
    .filter((name) => !phase.updates.includes(name));
  return {
    inputs: hashesOf(inputs, artifactHash),
    outputs: hashesOf(held(phase), artifactHash),
    choices: hashesOf(sections, (section) => digestOf(run.choices[section])),
  };
}

function sourceHashes({ disk }: Run, phase: Phase, { files, globs = [] }: Dependencies): Hashes {
  return hasSources(phase)
    ? hashesOf([...disk.matchSources([...phase.sources, ...globs]), ...files], disk.sourceHash)
    : {};
}

export function hashesOf(names: Iterable<string>, hash: (name: string) => string | null): Hashes {
  return Object.fromEntries(
    distinct(names)
      .sort()
      .map((name) => [name, hash(name)]),
  );
}
