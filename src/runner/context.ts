import { basename } from "node:path";
import { digestOf } from "../data/digest.ts";
import { exists } from "./artifacts.ts";
import { ancestors, owns } from "./graph.ts";
import { parseJson, textOf } from "./json.ts";
import { pathFor } from "./phases.ts";
import { approvalOf, type Run } from "./run.ts";
import type { Context, JournalEvent, Phase } from "./workflow.ts";

/** What a workflow's code sees of a run: its own and earlier phases' artifacts, and nothing of later ones. */
export function contextFor(
  run: Run,
  phase: Phase,
  sectionsRead = new Set<string>(),
  events: JournalEvent[] = [],
): Context {
  const visible = [...ancestors(run.workflow, phase), phase];
  const known = (artifact: string): string => {
    if (visible.some((holder) => owns(holder, artifact))) return artifact;
    throw new Error(`${artifact} is no artifact of ${phase.name} or of a phase that it needs`);
  };
  const has = (artifact: string) => exists(run, phase, known(artifact));
  const read = <T>(artifact: string) => contentAt(run, pathFor(run, phase, known(artifact))) as T;
  const isSoundAt = (artifact: string, path: string) => {
    const entry = run.disk.entry(path);
    if (entry.hash === null || entry.fault) return false;
    const validate = run.workflow.validators.get(basename(artifact));
    return !artifact.endsWith(".json") || parseJson(artifact, entry, validate).problems.length === 0;
  };
  return {
    phase: phase.name,
    project: run.project,
    journal: (event) => void events.push(event),
    runDir: run.dir,
    command: run.command,
    original: async () => (await import("./original.ts")).openOriginal(run),
    keptOriginal: async () => (await import("./original.ts")).openKeptOriginal(run),
    has,
    read,
    readIfThere: <T>(artifact: string) => (has(artifact) ? read<T>(artifact) : undefined),
    isSound: (artifact) => isSoundAt(artifact, pathFor(run, phase, known(artifact))),
    readUpdated: <T>(artifact: string) =>
      pathFor(run, phase, known(artifact)) !== artifact && isSoundAt(artifact, artifact)
        ? (contentAt(run, artifact) as T)
        : undefined,
    approval: (id, subject) => approvalOf(run, id, digestOf(subject)),
    choice<T>(section: string): T | undefined {
      sectionsRead.add(section);
      return run.choices[section] as T | undefined;
    },
  };
}

export function contentAt(run: Run, path: string): unknown {
  const entry = run.disk.entry(path);
  if (entry.files) return entry.files;
  if (!entry.bytes) throw new Error(`${path} ${entry.fault ?? "is not there"}`);
  if (!path.endsWith(".json")) return textOf(entry);
  entry.json ??= JSON.parse(textOf(entry));
  return entry.json;
}
