import { isUtf8 } from "node:buffer";
import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Handler, Input, Io, Result } from "../../../command-api/command.ts";
import { toJson } from "../../../data/json.ts";
import type { HealingPlan } from "../../../generated/heal/healing-plan.ts";
import { type Boundary, MAX_INPUT_MB } from "../../../parity/boundaries.ts";
import { type SecretFilter, secretFilter } from "../../../parity/secrets.ts";
import { InputError } from "../../../project/input-error.ts";
import { relativePath } from "../../../project/relative-path.ts";
import { readInput } from "../../../project/text.ts";
import { counted, listed, plain, shownPath } from "../../../report/text.ts";
import { contextFor } from "../../../runner/context.ts";
import { UsageError } from "../../../runner/failure.ts";
import { projectFolder } from "../../../runner/locate.ts";
import { holdsSecret } from "../../../secrets/commands.ts";
import { readAdditions } from "../evidence/added.ts";
import { boundariesOf, readJsonInput } from "../masters/documents.ts";
import { BOUNDARIES } from "../names.ts";
import { PASS_BY_VARIABLE, typedIn } from "../planned-commands.ts";
import { readState } from "../state.ts";
import { boundaryFrom, inputFiles } from "./boundary-flags.ts";
import { componentNamed, inRun } from "./working.ts";

const MOST_COPIED_BYTES = 1_000_000;

interface List {
  boundaries: Boundary[];
  /** How messages name its file. */
  file: string;
  project: string;
  /** Only in a run that has been scanned. */
  plan?: HealingPlan;
  /** The ids that have masters, once a phase after archaeology has begun. */
  recorded?: string[];
}

/** Undefined leaves the list as it is. */
type ListEdit = (list: List) => { boundaries: Boundary[]; said: string } | undefined;

/** With a folder as the input, each file in it makes a boundary, whose id ends in the file's name. */
export const addCommand: Handler = (input, io) =>
  editList(input, io, (list) => {
    const own = { command: input.command, new_command: input.new, component: input.component };
    const { id, stdin } = input;
    if (typeof stdin !== "string") return withBoundaries(list, [boundaryFrom(input, { id, ...own })], input);
    const { hide } = secretFilter(list.project, [process.env], []);
    const added = inputFiles(io.cwd, [stdin]).map((file) =>
      boundaryFrom(input, {
        id: file === stdin ? id : `${id}/${relativePath(resolve(io.cwd, stdin), resolve(io.cwd, file))}`,
        ...own,
        ...inputFrom(io.cwd, file, list.project, hide),
      }),
    );
    return withBoundaries(list, added, input);
  });

export function withBoundaries({ boundaries, file, plan }: List, added: Boundary[], { replace }: Input) {
  const byId = new Map(boundaries.map((boundary) => [boundary.id, boundary]));
  for (const boundary of added) {
    if (holdsSecret(typedIn(boundary)))
      throw new UsageError(`A secret is typed in ${boundary.id}. ${PASS_BY_VARIABLE}`);
    if (plan && boundary.component !== undefined) componentNamed(plan.components, boundary.component);
    if (byId.has(boundary.id) && !replace)
      throw new InputError(`The file already has a boundary ${boundary.id}. Give another id, or --replace.`, { file });
    byId.set(boundary.id, boundary);
  }
  const what = `${listed(
    added.map(({ id }) => id),
    3,
  )}, of type ${added[0]?.boundary_type}`;
  return { boundaries: [...byId.values()], said: `${byId.size > boundaries.length ? "Added" : "Replaced"} ${what}` };
}

/** One that has been captured is otherwise unchecked, so this gets nobody past a difference. */
export const removeCommand: Handler = (input, io) =>
  editList(input, io, ({ boundaries, file, recorded }) => {
    if (recorded?.includes(String(input.id)))
      throw new UsageError(`${input.id} has a golden master, and archaeology is over, so it cannot be taken out.`);
    const rest = boundaries.filter(({ id }) => id !== input.id);
    if (rest.length === boundaries.length) throw new UsageError(`${file} has no boundary called ${input.id}.`);
    return { boundaries: rest, said: `Removed ${input.id}` };
  });

/** The file that --boundaries names or, under its lock, the run's. */
export async function editList(input: Input, io: Io, change: ListEdit): Promise<Result> {
  const editFile = (path: string, place: Omit<List, "boundaries" | "file">): Result => {
    const file = shownPath(io.cwd, path);
    const written = existsSync(path) ? readJsonInput(io.cwd, file) : [];
    const earlier = Array.isArray(written) && written.length === 0 ? [] : boundariesOf(written, file);
    const changed = change({ boundaries: earlier, file, ...place });
    if (!changed) return { exit: 0, data: { ok: true } };
    const { boundaries, said } = changed;
    save(path, boundaries);
    io.say(plain(`${said}. ${file} has ${counted(boundaries.length, "boundary", "boundaries")}.`));
    return { exit: 0, data: { ok: true, boundaries: boundaries.map(({ id }) => id) } };
  };
  if (typeof input.boundaries === "string")
    return editFile(resolve(io.cwd, input.boundaries), {
      project: projectFolder({ cwd: io.cwd, project: input.project }),
    });
  return inRun(input, io, async (run, phase) => {
    const { plan, progress, passed } = readState(contextFor(run, phase));
    const { boundaries = [], baseline = "" } = (phase.name !== "archaeology" && passed.get("archaeology")) || {};
    const recorded = [...boundaries, ...readAdditions(run.dir, baseline).added.map(({ master }) => master)].map(
      ({ id }) => id,
    );
    return editFile(join(run.dir, BOUNDARIES), { project: run.project, plan: progress && plan, recorded });
  });
}

function save(path: string, boundaries: Boundary[]): void {
  // An empty list does not meet the schema.
  if (boundaries.length === 0) return void rmSync(path);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, toJson(boundaries), { flush: true, flag: "wx" });
  renameSync(`${path}.${process.pid}`, path);
}

/** Text is copied, so that the file may go. What JSON cannot hold, or must not, is read from the project each time. */
function inputFrom(
  cwd: string,
  file: string,
  project: string,
  hide: SecretFilter["hide"],
): Pick<Boundary, "stdin" | "stdin_file"> {
  const bytes = readInput(cwd, file, MAX_INPUT_MB);
  const stdin_file = relativePath(project, resolve(cwd, file));
  const isInside = !stdin_file.startsWith("../");
  if (isInside && bytes.length > MOST_COPIED_BYTES) return { stdin_file };
  const why = whyNotCopied(bytes, hide);
  if (!why) return { stdin: bytes.toString() };
  if (isInside) return { stdin_file };
  throw new InputError(`The file ${why}, so it is not copied. Move it into the project, to be read from there.`, {
    file,
  });
}

function whyNotCopied(bytes: Buffer, hide: SecretFilter["hide"]): string | undefined {
  if (!isUtf8(bytes)) return "is not UTF-8 text";
  const text = bytes.toString();
  return holdsSecret(text) || hide(text) !== text ? "holds a secret" : undefined;
}
