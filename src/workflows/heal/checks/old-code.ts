import { realpathSync } from "node:fs";
import { basename, dirname, sep } from "node:path";
import { distinct } from "../../../data/lists.ts";
import { escapeRegExp } from "../../../data/strings.ts";
import { asNew } from "../../../parity/boundaries.ts";
import { withProbe } from "../../../parity/coverage/probe.ts";
import { matcher } from "../../../project/matcher.ts";
import { readSource } from "../../../project/own-files.ts";
import { relativePath } from "../../../project/relative-path.ts";
import { isFile } from "../../../project/walk.ts";
import type { Problem } from "../../../runner/failure.ts";
import { inScope, oldCodeOf } from "../components.ts";
import { BOUNDARIES, listAll } from "../names.ts";
import { isProseFile } from "../prose-files.ts";
import { readProgram } from "../scan/files.ts";
import { legacyLanguageIn } from "../scan/lex.ts";
import { hashCode, unlessWaived } from "./approvals.ts";
import { isGreen, unmoved } from "./boundaries.ts";
import type { Gate } from "./gate.ts";

/** These can be run where they lie, and say what they load. */
const INTERPRETED = /\.(py|php|[cm]?js)$/;
const MOST_TRACED = 20;
const LAUNCHER_LINES = 3;

/** No boundary still runs the code that was replaced: where it lies, by an absolute path, or as a copy. */
export async function oldCodeIsUnused(gate: Gate): Promise<Problem[]> {
  if (!isGreen(gate)) return [];
  const { context, state } = gate;
  const replacing = inScope(state.plan.components).filter(({ replacement }) => replacement);
  const isRoute = matcher(replacing.flatMap(({ adapter = [], replacement = [] }) => [...adapter, ...replacement]));
  const holdsOldCode = await copyFinder(gate);
  const old = state.passed.get("isolate")?.files ?? {};
  const others = gate.files.filter((file) => !isProseFile(file) && !Object.hasOwn(old, file));
  const retired = distinct([...gate.retired, ...others.filter((file) => holdsOldCode(context.project, file))]);
  const refuse = (files: string[], gap: string, message: string) =>
    unlessWaived(gate, "still-legacy", { files: hashCode(gate, files) }, gap, { file: BOUNDARIES, message });

  const escaping = gate.files.filter((file) => isRoute(file) && namesByAbsolutePath(context.project, file, retired));
  if (escaping.length > 0) {
    const gap = `The project's absolute path is in ${listAll(escaping)}, so replaced code may still be run.`;
    return refuse(escaping, gap, `${gap} Use a relative path.`);
  }
  const project = realpathSync(context.project);
  const loaded = (await loadedOutside(gate))
    .filter((path) => retired.includes(relativePath(project, path)) || holdsOldCode(dirname(path), basename(path)))
    .map((path) => (path.startsWith(project + sep) ? relativePath(project, path) : `a copy called ${basename(path)}`));
  if (loaded.length > 0) {
    const gap = `Replaced code (${listAll(loaded)}) is still run, from outside the sandbox.`;
    return refuse(gate.files.filter(isRoute), gap, `${gap} Route past it.`);
  }
  if (retired.length === 0) return [];
  const steady = new Set(await unmoved(gate, retired));
  const dependent = gate.measurement.boundaries.map(({ id }) => id).filter((id) => !steady.has(id));
  if (dependent.length === 0) return [];
  const gap = `Replaced code (${listAll(retired)}) is still needed by ${listAll(dependent)}.`;
  const message = `With the replaced files taken away (${listAll(retired)}), ${listAll(dependent)} changed, so the old code is still being run, loaded or built. Route past it, or use --new and --build of heal plan. A copy under another name is still the old code. If a file is meant to stay, as an entry point may be, add it to --adapter or --replacement of heal component.`;
  return refuse(retired, gap, message);
}

/** What is taken from the sandbox is still in the project, where its absolute path, or its folder's, finds it. */
function namesByAbsolutePath(project: string, file: string, retired: string[]): boolean {
  const read = readSource(project, file);
  const absolute = new RegExp(`(?<![\\w./-])${escapeRegExp(project)}(?![\\w.-])([\\w./-]*)`, "g");
  const paths = "text" in read ? [...read.text.matchAll(absolute)].map(([, path = ""]) => path) : [];
  return paths.some((path) => retired.some((old) => `/${old}`.startsWith(path)));
}

/** A path that is put together at run time is in no file, so the interpreters are asked what they load. */
async function loadedOutside({ context: { project, runDir }, state, retired }: Gate): Promise<string[]> {
  const sources = replacedPrograms(state).filter((file) => INTERPRETED.test(file));
  const isRetired = (file: string) => retired.includes(file) || !isFile(`${project}/${file}`);
  if (!sources.some(isRetired)) return [];
  const boundaries = state.boundaries.slice(0, MOST_TRACED).map(asNew);
  const runs = await withProbe({ project, exclude: [runDir], sources }, boundaries, (probe) =>
    Promise.all(boundaries.map((boundary) => probe.run(boundary))),
  );
  return distinct(
    runs
      .flatMap(({ outside }) => [...outside])
      .filter(isFile)
      .map((path) => realpathSync(path)),
  );
}

/**
 * Gives a function that tells whether a file holds every line of a replaced program, whatever its name, its comments
 * and the text around them. A program that is still at its own path is no copy.
 */
async function copyFinder({ context, state }: Gate): Promise<(folder: string, file: string) => boolean> {
  const original = (await context.original()) ?? context.project;
  const letters = (text: string) => text.replace(/[\s\\]|(?<=\\)n/g, "");
  const programs = replacedPrograms(state).flatMap((path) => {
    const read = readProgram(original, path);
    const lines = "as" in read ? [] : read.bare.split("\n").map(letters).filter(Boolean);
    // The scan counts no branches in other languages, where a launcher of a line or two may be in any rewrite.
    return lines.length > (legacyLanguageIn(original, path) ? 0 : LAUNCHER_LINES) ? [lines] : [];
  });
  const known = new Set([...(state.map?.files ?? []), ...(state.map?.left_out ?? [])].map(({ path }) => path));
  return (folder, file) => {
    if (programs.length === 0 || (folder === context.project && known.has(file))) return false;
    const read = readSource(folder, file);
    const text = "text" in read ? letters(read.text) : "";
    return programs.some((lines) => holdsInOrder(text, lines));
  };
}

function holdsInOrder(text: string, lines: string[]): boolean {
  let at = 0;
  return lines.every((line) => {
    const found = text.indexOf(line, at);
    at = found + line.length;
    return found >= 0;
  });
}

/** Those that decide something. A file of constants or imports may be the same in any rewrite. */
function replacedPrograms({ plan, map }: Gate["state"]): string[] {
  const replaced = inScope(plan.components).filter(({ replacement }) => replacement);
  const branches = new Map(map?.files.map(({ path, branches }) => [path, branches]));
  return oldCodeOf(replaced, plan.components, map).filter((path) => branches.get(path) !== 0);
}
