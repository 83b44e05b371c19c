import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../../../data/digest.ts";
import { matcher } from "../../../project/matcher.ts";
import { counted } from "../../../report/text.ts";
import type { Problem } from "../../../runner/failure.ts";
import { inScope, ownerIn, programsIn, UNASSIGNED } from "../components.ts";
import { hasReached, listAll, PLAN } from "../names.ts";
import { legacyLanguageIn } from "../scan/lex.ts";
import { parseLocation } from "../state.ts";
import { unlessApproved } from "./approvals.ts";
import type { Gate } from "./gate.ts";

/** A larger file is data, and is known by its size. */
const LARGEST_HASHED = 16_000_000;

/** Each component is real. From isolate on, leaving code unhealed is a person's decision. */
export function scopeIsAgreed(gate: Gate): Problem[] {
  const { context, state, files, measurement } = gate;
  const { components } = state.plan;
  // Modernize tells new code from these.
  const isOld = matcher(components.flatMap(({ paths, adapter = [] }) => [...paths, ...adapter]));
  for (const file of files.filter(isOld)) measurement.files[file] = digestOfFile(gate, file);

  const [first] = components;
  if (first && inScope(components).length === 0)
    return [componentFault(first.name, "left_because", "is left out, and so is every other.", '--leave ""')];
  const problems = components.flatMap(({ name, paths, replacement }, index): Problem[] => {
    if (components.findIndex((other) => other.name === name) < index)
      return [componentFault(name, "name", "appears twice. Rename one, or drop the first.", "--remove")];
    if (replacement || files.some(matcher(paths))) return [];
    return [componentFault(name, "paths", "names no file of the project.", '--path "<glob>"')];
  });
  return hasReached(context.phase, "isolate") ? [...problems, ...unhealedIsApproved(gate)] : problems;
}

/** Without carriage returns, since git may check a file out either way. */
export function digestOfFile({ context }: Pick<Gate, "context">, file: string): string {
  const path = join(context.project, file);
  const { size } = statSync(path);
  return size > LARGEST_HASHED
    ? `${size} bytes`
    : sha256(readFileSync(path, "latin1").replaceAll("\r", "")).slice(0, 12);
}

export function componentFault(name: string, key: string, message: string, flags: string): Problem {
  return {
    file: PLAN,
    path: ["components", name, key],
    message: `${name} ${message}`,
    fix: `heal component ${name} ${flags}`,
  };
}

function unhealedIsApproved(gate: Gate): Problem[] {
  const { plan, frictions, map } = gate.state;
  const owner = ownerIn(plan.components);
  const left = plan.components.filter(({ left_because }) => left_because !== undefined);
  const leftNames = left.map(({ name }) => name);
  // A friction leads to old code that has moved since the scan.
  const homes = frictions.filter(({ removed }) => !removed).map((friction) => parseLocation(friction).file);
  const programs = [
    ...new Set([...programsIn(map), ...homes.filter((file) => legacyLanguageIn(gate.context.project, file))]),
  ];
  const unhealed = programs.filter((file) => [UNASSIGNED, ...leftNames].includes(owner(file)));
  if (left.length + unhealed.length === 0) return [];
  const reasons = left.map(({ name, left_because }) => `; ${name}: ${left_because}`).join("");
  const gap = `${counted(unhealed.length, "program")} of ${programs.length} unhealed (${listAll(unhealed)}${reasons})`;
  gate.context.notChecked(`${gap}.`);
  return unlessApproved(
    gate,
    "scope",
    { components: leftNames, programs: unhealed, not_checked: gap },
    `leaving ${gap}`,
  );
}
