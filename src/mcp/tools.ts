import { statSync } from "node:fs";
import { isAbsolute } from "node:path";
import type { Command, Input } from "../commands/command.ts";
import { execute, failed } from "../commands/execute.ts";
import { inputKey } from "../commands/spelling.ts";
import { WORKFLOWS } from "../commands/workflows.ts";
import { UsageError } from "../runner/failure.ts";
import { render } from "../runner/gate-lines.ts";
import { shortened } from "./shorten.ts";

export interface ToolResult {
  [key: string]: unknown;
  content: { type: "text"; text: string }[];
  structuredContent: Record<string, unknown>;
  isError: boolean;
}

export function toolName({ name }: Command): string {
  return name.replace(/[ -]/g, "_");
}

/** A command's arguments and options, as JSON Schema. A host may start the server anywhere, so `project` is required. */
export function inputSchema({ args = [], options = [] }: Command): Record<string, unknown> {
  const properties: Record<string, object> = Object.fromEntries(
    args.map((argument) => [inputKey(argument), { type: "string" }]),
  );
  for (const { flag, help: description, repeatable } of options.filter(({ personOnly }) => !personOnly)) {
    const value = { type: flag.includes("<") ? "string" : "boolean" };
    properties[inputKey(flag)] = repeatable ? { type: "array", items: value, description } : { ...value, description };
  }
  properties.project = { type: "string", description: "the project's folder, as an absolute path" };
  // A workflow's folder holds code, and a tool that hosts run unasked must not load any.
  if (properties.workflow) properties.workflow = { type: "string", enum: WORKFLOWS.map(({ name }) => name) };
  const required = ["project", ...args.filter((argument) => argument.startsWith("<")).map(inputKey)];
  return { type: "object", properties, required, additionalProperties: false };
}

/** Runs the command as if from the project's folder. A failed gate is an answer; only wrong usage or a fault is an error. */
export async function callTool(command: Command, { project = "", ...input }: Input): Promise<ToolResult> {
  const lines: string[] = [];
  const io = {
    cwd: project,
    defaultRun: process.env.MIGRATION_DIR || undefined,
    say: (...outputs: Parameters<typeof render>[0][]) => void lines.push(...outputs.map(render)),
    complain: (text: string) => void lines.push(render(text)),
  };
  const usable = isAbsolute(project) && statSync(project, { throwIfNoEntry: false })?.isDirectory();
  const { exit, data } = usable
    ? await execute(command, input, io)
    : failed(command, input, io, new UsageError(`project must be the absolute path of a folder, and is "${project}".`));
  const { text, structured } = shortened(lines.join("\n"), data);
  return { content: [{ type: "text", text }], structuredContent: structured, isError: exit === 2 };
}
