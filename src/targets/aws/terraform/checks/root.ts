import type { Inspection } from "../../../../terraform/inspect.ts";
import type { Json, JsonObject, Location, TerraformResource } from "../../../../terraform/types.ts";

/** One root of the generated Terraform, as it evaluates with the values that a person has filled in. */
export interface ParsedRoot extends Inspection {
  /** With a slash at its end. */
  folder: string;
  /** The text of a file in the root. Undefined if there is none. */
  textOf(path: string): string | undefined;
  ofType(...types: string[]): TerraformResource[];
  /** What an attribute, or anything below it, refers to. */
  targets(resource: TerraformResource, path: string): TerraformResource[];
  referrers(resource: TerraformResource, type?: string): TerraformResource[];
}

/** Something wrong with the Terraform. The file is relative to the folder that was parsed. */
export interface TerraformFinding {
  file: string;
  message: string;
  reason?: "missing";
}

/** Undefined where nothing is set, and null where the value is not known. */
export function attributeAt(value: Json | undefined, path: string): Json | undefined {
  let found = value;
  for (const key of path.split(".")) {
    if (found === null) return null;
    found = typeof found === "object" ? (found as JsonObject)[key] : undefined;
  }
  return found;
}

export function listOf(value: Json | undefined): Json[] {
  if (value === undefined) return [];
  return Array.isArray(value) ? value : [value];
}

/** Terraform takes "true" for true. */
export function isOn(value: Json | undefined): boolean {
  return String(value) === "true";
}

export function isOff(value: Json | undefined): boolean {
  return value === undefined || String(value) === "false";
}

export function findingAt({ file, line }: Location, message: string): TerraformFinding {
  return { file, message: `Line ${line}: ${message}` };
}
