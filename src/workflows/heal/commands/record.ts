import { isAbsolute } from "node:path";
import type { Handler, Input } from "../../../command-api/command.ts";
import type { Friction } from "../../../generated/heal/friction-map.ts";
import { secretFilter } from "../../../parity/secrets.ts";
import { relativePath } from "../../../project/relative-path.ts";
import { counted } from "../../../report/text.ts";
import { commit } from "../../../runner/commit.ts";
import { UsageError } from "../../../runner/failure.ts";
import { PROSE, toBytes } from "../../../runner/json.ts";
import { timestamp } from "../../../runner/status.ts";
import { withoutShapes } from "../../../secrets/shapes.ts";
import { ControlCharacterError, nextCheckpoint } from "../checkpoints.ts";
import { anchored } from "../frictions/follow.ts";
import { grouped } from "../lessons.ts";
import { healSignal } from "../names.ts";
import { envSecretHider, safeCode } from "../scan/excerpt.ts";
import { readProgram } from "../scan/files.ts";
import { idMaker } from "../scan/scan.ts";
import { parseLocation } from "../state.ts";
import { componentNamed, edit, inRun } from "./working.ts";

const CLASSES = ["business_rule", "true_bug", "unknown"] as const;

export const classifyCommand: Handler = (input, io) =>
  edit(input, io, (state, run) => {
    // A location may have a space in it, so spaces part only names that are not known whole.
    const isKnown = (name: string) => state.frictions.some(({ location }) => location === name.replace(/^\.\//, ""));
    const wanted = String(input.frictions)
      .split(",")
      .flatMap((part) => (isKnown(part.trim()) ? [part.trim()] : part.split(/\s+/)))
      .filter(Boolean);
    const chosen = wanted.flatMap((name) => {
      const named = state.frictions.filter(({ id, location }) => id === name || location === name.replace(/^\.\//, ""));
      if (named.length > 0) return named;
      throw new UsageError(
        `No friction has the id or the location ${name}. They are listed by: ${run.command("heal --friction-map")}`,
      );
    });
    if (chosen.length === 0 || (input.as === undefined && input.keptAt === undefined))
      throw new UsageError("Name a friction, and give --as with --evidence, or --kept-at.");
    const kept_at = input.keptAt === undefined ? undefined : located(String(input.keptAt), run.project).location;
    for (const friction of chosen)
      Object.assign(friction, input.as !== undefined && classOf(input, run.project), kept_at && { kept_at });
    return { said: `Recorded for ${counted(chosen.length, "friction")}.`, data: { frictions: chosen } };
  });

export const frictionCommand: Handler = (input, io) =>
  edit(input, io, (state, run, phase) => {
    const found = located(String(input.location), run.project);
    const { file, line, last } = parseLocation(found);
    const source = readProgram(run.project, file);
    const id = idMaker(new Set(state.frictions.map((other) => other.id)))(`${file} ${found.anchor?.all}`);
    const twin = state.frictions.find(({ kind, location }) => kind === "other" && location === found.location);
    if (twin) throw new UsageError(`${twin.id} is at ${found.location} already.`);
    const code = "text" in source ? envSecretHider(run.project)(safeCode(source, line, last)) : undefined;
    const added: Friction = {
      ...found,
      id,
      behavior: prose(input.behavior, run.project),
      code,
      ...classOf({ as: "unknown", ...input }, run.project),
    };
    state.frictions.unshift(added);
    const events = [healSignal("FRICTION_DETECTED", phase.name, { frictions: [id] })];
    return { said: `Added ${id} at ${added.location}.`, data: { frictions: [added] }, events };
  });

export const lessonCommand: Handler = (input, io) =>
  edit(input, io, (state, run) => {
    const component = input.component === undefined ? undefined : String(input.component);
    if (component !== undefined) componentNamed(state.plan.components, component);
    const last = state.lessons.modes.reduce((most, { id }) => Math.max(most, Number(/\d+$/.exec(id)?.[0] ?? 0)), 0);
    const mode = {
      id: `failure-${String(last + 1).padStart(3, "0")}`,
      trigger: prose(input.trigger, run.project),
      behavior: prose(input.behavior, run.project),
      recovery: input.recovery === undefined ? undefined : prose(input.recovery, run.project),
      component,
      timestamp: timestamp(),
    };
    state.lessons = grouped([...state.lessons.modes, mode]);
    const pattern = state.lessons.patterns.find(({ modes }) => modes.includes(mode.id));
    return {
      said: `Recorded ${mode.id}.${pattern ? ` ${pattern.modes.length} failures are now alike.` : ""}`,
      data: { mode, pattern },
    };
  });

export const checkpointCommand: Handler = (input, io) =>
  inRun(input, io, async (run, phase) => {
    const pairs = ((input.meta as string[] | undefined) ?? []).map((text) => {
      // Not trimmed, so that a control character at either end is refused as any other is.
      const [key, ...value] = prose(text, run.project).split("=");
      if (!key || value.length === 0) throw new UsageError("--meta takes KEY=VALUE.");
      return [key, value.join("=")];
    });
    const metadata = { ...Object.fromEntries(pairs), note: prose(input.note, run.project) };
    try {
      const [name, content] = nextCheckpoint(run.dir, { phase: phase.name, event: "note", metadata });
      commit(run, {
        event: { event: "checkpoint", phase: phase.name, file: name },
        files: new Map([[name, toBytes(content)]]),
      });
      io.say(`Saved ${name}. It is shown by: ${run.command("next")}`);
      return { exit: 0, data: { ok: true, checkpoint: name } };
    } catch (error) {
      if (!(error instanceof ControlCharacterError)) throw error;
      io.complain(`${error.name}: ${error.message}`);
      return { exit: 1, data: { ok: false, error: { name: error.name, code: error.code, message: error.message } } };
    }
  });

function prose(typed: unknown, project: string): string {
  return withoutShapes(secretFilter(project, [], []).hideInProse(String(typed)));
}

function classOf(
  { as, evidence = "" }: Input,
  project: string,
): Pick<Friction, "classification" | "evidence" | "safe_to_remove"> {
  const classification = CLASSES.find((name) => name === String(as).toLowerCase().replace(/[ -]/, "_"));
  if (!classification) throw new UsageError(`--as takes ${CLASSES.join(", ")}.`);
  if (classification !== "unknown" && !PROSE.test(String(evidence)))
    throw new UsageError(`Say how you know that it is a ${classification}, with --evidence.`);
  return { classification, evidence: evidence === "" ? "" : prose(evidence, project), safe_to_remove: false };
}

function located(written: string, project: string): Friction {
  const { file, line, last } = parseLocation({ location: written });
  const location = `${isAbsolute(file) ? relativePath(project, file) : file}:${line}${last > line ? `-${last}` : ""}`;
  const blank = {
    id: "",
    location,
    behavior: "",
    ...classOf({ as: "unknown" }, project),
    discovered_by: "agent",
    timestamp: timestamp(),
  };
  const found = line > 0 && last >= line ? anchored(blank, project) : undefined;
  if (!found)
    throw new UsageError(
      `There is no code at ${written}. Give PATH:LINE or PATH:FIRST-LAST, from the project's folder.`,
    );
  return found;
}
