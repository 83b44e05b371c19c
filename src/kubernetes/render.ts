import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "../exec/cleanup.ts";
import { findOnPath } from "../exec/platform.ts";
import { runProgram } from "../exec/program.ts";
import { manifestText } from "./detect.ts";
import { type KubernetesObject, parseManifest } from "./documents.ts";
import type { Package } from "./packages.ts";

const TIMEOUT_SECONDS = 120;

/** `fault` is a clause. A program's own words may quote a secret, so it has only those that cannot. */
export type Rendering = { objects: KubernetesObject[] } | { fault: string };

export function isInstalled(program: string): boolean {
  return findOnPath(program) !== undefined;
}

/** Runs the package's command, which must have been approved. Each object's location is the package's. */
export async function render(project: string, { command, values, file, line, inputs }: Package): Promise<Rendering> {
  const [scratch, remove] = scratchFolder("values");
  try {
    const valuesFile = join(scratch, "values.json");
    if (values) writeFileSync(valuesFile, JSON.stringify(values));
    const argv = values ? [...command, "--values", valuesFile] : command;
    const { stdout, stderr, fault } = await runProgram(argv, project, TIMEOUT_SECONDS);
    if (/missing in charts\/ directory/.test(stderr)) return { fault: "it needs `helm dependency build` first" };
    const templates = () =>
      inputs.filter((each) => each.includes("templates/")).map((each) => manifestText(project, each) ?? "");
    if (fault) return { fault: `${command[0]} ${fault}${command[0] === "helm" ? helmError(stderr, templates()) : ""}` };
    const { documents, broken } = parseManifest(file, stdout);
    if (broken.length > 0) return { fault: `${command[0]} printed invalid YAML` };
    return { objects: documents.map((document) => ({ ...document, line })) };
  } finally {
    remove();
  }
}

/** Where Helm stopped and why. A chart's own message is kept only if it stands in a template, and so holds no value. */
export function helmError(stderr: string, templates: string[]): string {
  const error = stderr.slice(Math.max(stderr.indexOf("Error:"), 0)).slice(0, 2000);
  const message = /execution error at \(.*?\): (.+)/.exec(error)?.[1];
  const parts = [
    /[\w./-]*templates\/[\w./-]+(:\d+)?/.exec(error)?.[0],
    /at <(\$?\.[\w.]+)>/.exec(error)?.[1],
    /nil pointer evaluating|YAML parse error|parse error|wrong type for value|don't meet the specifications of the schema/
      .exec(error)?.[0]
      .replace(" evaluating", ""),
    message && templates.some((text) => text.includes(message)) && message,
  ].filter(Boolean);
  return parts.length > 0 ? ` (${parts.join(": ")})` : "";
}
