import { isObject } from "../../../data/values.ts";
import { InputError } from "../../../project/input-error.ts";
import type { Validator } from "../../../runner/workflow.ts";
import type { Boundary } from "./boundaries.ts";
import { checkBoundaries } from "./boundaries.ts";
import { checkDocument } from "./documents.ts";

const LISTS = ["files", "compare", "ignore", "masks", "requests"];

export function parseBoundaries(value: unknown, validate: Validator, file: string): Boundary[] {
  if (!Array.isArray(value))
    throw new InputError('It must be an array of {"id", "boundary_type", "command"}, in square brackets.', { file });
  if (value.length === 0) throw new InputError("It lists no boundary, so there is nothing to compare.", { file });
  return checkBoundaries(checkDocument<Boundary[]>(value.map(asMeant), validate, file), file);
}

/** Spellings that can mean only one thing. */
function asMeant(typed: unknown): unknown {
  if (!isObject(typed)) return typed;
  const boundary = Object.fromEntries(Object.entries(typed).filter(([, value]) => value !== null));
  for (const key of LISTS) if (typeof boundary[key] === "string") boundary[key] = [boundary[key]];
  const word = (value: unknown) => (typeof value === "string" ? value.trim().toLowerCase() : value);
  const channel = (value: unknown) => (/^exit[ _-]?(code|status)$/i.test(String(value)) ? "exit" : word(value));
  for (const key of ["compare", "ignore"]) if (Array.isArray(boundary[key])) boundary[key] = boundary[key].map(channel);
  for (const key of ["timeout", "tolerance", "port"])
    if (typeof boundary[key] === "string" && /^\s*[\d.]+\s*$/.test(boundary[key])) boundary[key] = +boundary[key];
  if (typeof boundary.id === "number") boundary.id = String(boundary.id);
  if ("boundary_type" in boundary) boundary.boundary_type = word(boundary.boundary_type);
  return boundary;
}
