import { existsSync } from "node:fs";
import { digestOf } from "../data/digest.ts";
import { distinct } from "../data/lists.ts";
import { listed } from "../report/text.ts";
import { asFirstReleased, FIRST_RELEASE_NOTE, type Master } from "./baseline.ts";
import { type Boundary, commandsDigest, wordsOf } from "./boundaries.ts";
import { type Channels, sameChannels, visible } from "./content.ts";
import { changedLines, describeDifference, lastLines } from "./diff.ts";
import { hasOnlyExitCode } from "./empty-output.ts";
import { masked } from "./noise/masks.ts";
import { alignLines, withinTolerance } from "./noise/tolerance.ts";
import { explain, type Fault } from "./observe.ts";
import { changedFields } from "./records/outputs.ts";
import type { Comparison } from "./results.ts";
import { USUAL } from "./sandbox/environment.ts";
import type { Observation, SandboxSession } from "./session.ts";
import { failedToLoad, isCrash, withoutAddedLogs, withoutSourcePlaces } from "./stderr.ts";
import { asValues } from "./values/as-values.ts";

const SLOWER_BY_SECONDS = 2;

export function unchecked(id: string, reason: string): Comparison {
  return { id, verdict: "unchecked", diff: reason, notes: [] };
}

export function faulted(id: string, fault: Fault): Comparison {
  return { ...unchecked(id, explain(fault)), fault };
}

/** Runs the boundary and judges what it does against the master. */
export async function replayOne(session: SandboxSession, given: Boundary, master: Master): Promise<Comparison> {
  const boundary = master.format === undefined ? asFirstReleased(given, master) : given;
  const { id } = boundary;
  const run = await session.run(boundary);
  // A value is noise only if it is new in every run, so an id that has become a constant is a change.
  const needsTwin = !("fault" in run) && master.masks.some(({ kind }) => kind === "id");
  const twin = needsTwin ? await session.run(boundary, { ...USUAL, hashSeed: 1 }) : run;
  if ("fault" in run) return faulted(id, run);
  if ("fault" in twin) return faulted(id, twin);
  return judgeRun(session, boundary, master, run, twin);
}

export function judgeRun(
  session: SandboxSession,
  boundary: Boundary,
  master: Master,
  run: Observation,
  twin: Observation,
): Comparison {
  const [{ id }, { project, isSameLine }] = [boundary, session];
  const seen = masked(boundary, master.masks, run, twin);
  const spell = (channels: Channels) =>
    withoutSourcePlaces(sameChannels(master.expected, seen) ? channels : asValues(boundary, channels));
  const before = spell(master.expected);
  const output = withinTolerance(before, alignLines(before, spell(seen), isSameLine), boundary);
  const after = {
    ...withoutAddedLogs(boundary, before, output, run.uncompared),
    ...hiddenSigns(boundary, project, master, run),
  };
  const measured = { durationMs: Math.round(run.durationMs), logs: run.logs };
  const notes = notesOn(boundary, master, run);
  if (sameChannels(before, after)) return { id, verdict: "same", diff: "", notes, measured };
  const change = { before: digestOf(before), after: digestOf(after) };
  const sides = { before: { masked: master.expected, raw: master.raw }, after: { masked: seen, raw: run.compared } };
  const describe = (isWhole: boolean) =>
    describeDifference(before, after, isWhole, (name) => changedFields(session, sides, name, isWhole));
  return { id, verdict: "different", diff: describe(false), wholeDiff: () => describe(true), notes, change, measured };
}

/** Signs that output which matches was not made as it once was. */
function hiddenSigns({ command, dump = "" }: Boundary, project: string, master: Master, run: Observation): Channels {
  const names = (path: string) => wordsOf(`${command} ${dump}`).includes(path);
  const stale = Object.keys(master.otherFiles).filter(
    (path) => !(path in run.otherFiles) && names(path) && existsSync(`${project}/${path}`),
  );
  const stderr = run.compared.stderr ?? run.uncompared.stderr;
  const crashed = hasOnlyExitCode(master.raw) && !master.uncompared.stderr && stderr && master.raw.exit !== "0\n";
  const neverRan = isCrash(master.raw, master.uncompared) && failedToLoad(stderr);
  return {
    ...(stale.length > 0 && {
      "stale files": stale.map((path) => `${path} is no longer written, and an old copy was read\n`).join(""),
    }),
    ...((crashed || neverRan) && { stderr }),
  };
}

function notesOn(boundary: Boundary, master: Master, run: Observation): string[] {
  const notes: string[] = [];
  if (boundary.new_command === undefined && commandsDigest(boundary) !== master.means)
    notes.push("The command is not the one that was captured.");
  if (master.format === undefined) notes.push(FIRST_RELEASE_NOTE);
  const { stderr } = run.compared;
  for (const [name, text] of Object.entries({ ...(stderr && { stderr }), ...run.uncompared })) {
    if (name in master.raw) continue;
    const steady = (part: string) => (boundary.requests || master.unsteady.includes(name) ? kindsOfLine(part) : part);
    const was = master.uncompared[name] ?? "";
    // Another server keeps another access log, or none.
    if (steady(was) === steady(text) || (boundary.requests && text === "")) continue;
    const shown = was === "" ? lastLines(text) : `\n${changedLines(was, text).slice(0, 7).join("\n")}`;
    notes.push(`The ${name} changed, and is not compared:${shown}`);
  }
  const files = Object.entries(master.otherFiles)
    .filter(([path, digest]) => (digest === "" ? !(path in run.otherFiles) : run.otherFiles[path] !== digest))
    .map(([path]) => path);
  if (files.length > 0)
    notes.push(`What the command writes to ${visible(listed(files, 3))} changed, and is not compared.`);
  if (run.durationMs / 1000 >= master.seconds * 2 + SLOWER_BY_SECONDS)
    notes.push(
      `The command is slower: it took ${Math.floor(run.durationMs / 1000)} s, and under ${master.seconds + 1} s at the capture.`,
    );
  return notes;
}

/** A server's log has its lines in another order and number each time, and other times and ports in them. */
function kindsOfLine(text: string): string {
  const withoutNumbers = text.replace(/[\w.-]+/g, (word) => (/\d/.test(word) ? "#" : word));
  return distinct(withoutNumbers.split("\n")).sort().join("\n");
}
