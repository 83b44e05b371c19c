import type { Output } from "../runner/gate-lines.ts";
import type { Workflow } from "../runner/workflow.ts";

export interface Option {
  /** In commander's spelling: `--root <dir>`. */
  flag: string;
  help: string;
  repeatable?: boolean;
  required?: boolean;
  /** The part of its value after the equals sign may be a secret, and is never printed. */
  secret?: boolean;
  /** It amounts to consent, so no MCP tool has it. */
  personOnly?: boolean;
}

export interface Command {
  /** One word, or a workflow's name and one word. */
  name: string;
  summary: string;
  /** `<required>` or `[optional]`. */
  args?: string[];
  options?: Option[];
  /** It reports a refusal or an error as GATE_FAIL. */
  gate?: boolean;
  /** It records a person's consent, so the hook asks before an agent may run it. */
  consent?: boolean;
  /** It always runs the project's own commands, and so is refused on Windows. */
  runsProject?: boolean;
  /** It is also an MCP tool, which changes the run or does not. */
  tool?: "reads" | "writes";
  /** MCP tools that run it under names and arguments of their own. */
  tools?: NamedTool[];
  load(): Promise<Handler>;
}

export interface NamedTool {
  name: string;
  access: "reads" | "writes";
  /** The command's, unless given. */
  summary?: string;
  /** The name of the argument that gives the project's folder. */
  project: string;
  /** Its other arguments, each as JSON Schema. `as` is the key in the command's input, where that differs. */
  arguments?: Record<string, { as?: string; schema: object }>;
  /** Input that every call has. */
  input?: Input;
}

export interface BuiltIn {
  name: string;
  commands: Command[];
  /** Flags that it adds to `run`, `init` and `step`. Giving one selects the workflow for a new run. */
  options?: Option[];
  /** The command that starts a run, where that is not `init`. */
  startsWith?: string;
  /** A status file that names no workflow is one of its runs. */
  opensUnnamedRuns?: boolean;
  /** What a project for this workflow holds, in words and as a test of its file names. */
  looksFor: string;
  /** `maybe` counts only when no workflow is sure, and the workflow's first phase then settles it. */
  fits(files: string[]): boolean | "maybe";
  load(): Promise<Workflow>;
}

/** Arguments and options by their camel-case names. */
export interface Input {
  phase?: string;
  project?: string;
  run?: string;
  workflow?: string;
  set?: string[];
  defaults?: boolean;
  confirm?: boolean;
  [name: string]: unknown;
}

/** All that a command knows of its front end. */
export interface FrontEnd {
  cwd: string;
  /** The run folder from the environment. */
  defaultRun?: string;
  say(...outputs: Output[]): void;
  complain(text: string): void;
  /** Present only when a person is at a terminal. */
  prompt?(text: string): Promise<string>;
}

/** The front end, and the rest of the command table, which a workflow's commands cannot import. */
export interface Io extends FrontEnd {
  workflows: BuiltIn[];
  /** Has the action done when the command ends. */
  defer(action: () => void): void;
  /** Runs the handler of another command. */
  call(name: string, input: Input): Promise<Result>;
}

export interface Result {
  exit: 0 | 1 | 2 | 3;
  /** The document that --json prints. */
  data: object;
}

export type Handler = (input: Input, io: Io) => Promise<Result>;
