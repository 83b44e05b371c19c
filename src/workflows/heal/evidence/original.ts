import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Baseline } from "../../../parity/baseline.ts";
import { asOld, type Boundary, commandsDigest } from "../../../parity/boundaries.ts";
import { inputFileFinder } from "../../../parity/input-files.ts";
import { type InputParts, isList, partsOf } from "../../../parity/inputs/parts.ts";
import type { CopyOptions } from "../../../parity/sandbox/sandbox.ts";
import { secretFilter } from "../../../parity/secrets.ts";
import { runsAlone } from "../../../parity/session.ts";
import { listOwnFiles } from "../../../project/own-files.ts";
import { savedJson } from "../../../project/saved-json.ts";
import { HANDED_OVER } from "../../../runner/files.ts";
import type { Context } from "../../../runner/workflow.ts";
import { holdsSecret } from "../../../secrets/commands.ts";
import { inScope, oldCodeOf } from "../components.ts";
import { BOUNDARIES } from "../names.ts";
import type { State } from "../state.ts";

const DEFAULT_SEARCH_INPUTS = 300;
const SEARCH_SECONDS = 600;

/** The count decides how far a search goes. The time only stops one that would not end. */
export function searchBudget({ search_inputs = DEFAULT_SEARCH_INPUTS, timeout = 0 }: State["plan"]) {
  return { inputs: search_inputs, seconds: Math.max(SEARCH_SECONDS, timeout) };
}

/** The kept code, with what no copy of it has: dependencies, ignored files and .env, and today's input files. */
export function originalCopy(
  project: string,
  base: string,
  boundaries: Boundary[],
): Pick<CopyOptions, "base" | "include"> {
  if (base === project) return {};
  const { files, leftOut } = listOwnFiles(project);
  const unkept = [".git", ...leftOut.map(({ path }) => path), ...files.filter((file) => /\.env\b/.test(file))];
  const absent = unkept.filter((path) => !existsSync(join(base, path)));
  return { base, include: [...absent, ...boundaries.flatMap(inputFileFinder(project))] };
}

/** The boundaries with the commands that ran the original, which later phases may have pointed elsewhere. */
export function originalBoundaries({ runDir, phase }: Context, boundaries: Boundary[]): Boundary[] {
  const saved = phase === "archaeology" ? [] : savedJson(runDir, `${HANDED_OVER}archaeology/${BOUNDARIES}`);
  const recorded = new Map((Array.isArray(saved) ? (saved as Boundary[]) : []).map((each) => [each.id, each]));
  return boundaries.map((boundary) => {
    const { build, setup, server, command, dump, env } = recorded.get(boundary.id) ?? boundary;
    return asOld({ ...boundary, build, setup, server, command, dump, env });
  });
}

/** The old code of the components in scope, as the scan listed them. */
export function oldSources({ plan, map }: State): string[] {
  return oldCodeOf(inScope(plan.components), plan.components, map);
}

/** A made-up input must not reach a database or a server that lies outside the sandbox. */
export function mayVary(boundary: Boundary): boolean {
  if (boundary.ignore?.includes("outbound")) return false;
  return !runsAlone({ ...boundary, port: undefined }) || (!boundary.serial && /sqlite/i.test(boundary.dump ?? ""));
}

/** By id, what can be changed of each boundary's input. `now` gives the commands that must take the same changes. */
export function variableParts(project: string, old: Boundary[], now: Boundary[], { masters }: Baseline) {
  const commands = new Map(now.map(({ id, command, new_command = command }) => [id, new_command]));
  const { hide } = secretFilter(project, [process.env], []);
  const entries = old.filter(mayVary).flatMap((boundary): [string, InputParts][] => {
    const master = masters.get(boundary.id);
    if (master?.means !== commandsDigest(boundary)) return [];
    const both = { ...boundary, new_command: commands.get(boundary.id) };
    const all = Object.entries(partsOf(both, project, Object.keys({ ...master.inputs, ...master.opened })));
    // What is found is saved in the run, and so must hold no secret.
    const parts = all.filter(([, text]) => !holdsSecret(text) && hide(text) === text);
    if (all.every(([name]) => isList(name))) parts.push(["stdin", ""]);
    return parts.length > 0 ? [[boundary.id, Object.fromEntries(parts)]] : [];
  });
  return new Map(entries);
}
