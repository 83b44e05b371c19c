import { posix } from "node:path";
import { digestOf } from "../data/digest.ts";
import { InputError } from "../project/input-error.ts";
import { readInput } from "../project/text.ts";
import { requestOf, type WrittenRequest } from "./requests.ts";

type IgnorableChannel = "stdout" | "stderr" | "exit" | "files" | "home" | "modes" | "outbound";

/** One way to run a program and watch it from outside. docs/boundaries.md explains each key. */
export interface Boundary {
  id: string;
  boundary_type: "cli" | "http" | "file" | "db";
  /** The part of the program whose behaviour it shows. */
  component?: string;
  command: string;
  new_command?: string;
  build?: string;
  setup?: string;
  server?: string;
  dump?: string;
  stdin?: string;
  stdin_file?: string;
  requests?: WrittenRequest[];
  env?: Record<string, string>;
  port?: number;
  serial?: boolean;
  timeout?: number;
  files?: string[];
  compare?: ("stdout" | "stderr" | "exit" | "files" | "bytes")[];
  ignore?: IgnorableChannel[];
  masks?: string[];
  tolerance?: number;
  relative_tolerance?: number;
  ordered?: boolean;
}

export const MAX_INPUT_MB = 100;
const SHELL_KEYS = ["build", "setup", "server", "command", "new_command", "dump"] as const;
const ONLY_FOR = { dump: ["db", "http"], server: ["http"], requests: ["http"], port: ["http"] };

/** What the schema cannot say. Gives the boundaries with their paths and line breaks in one spelling. */
export function checkBoundaries<T extends Boundary>(boundaries: T[], file = "boundaries.json"): T[] {
  const ids = new Set<string>();
  return boundaries.map((boundary) => {
    const fault = ids.has(boundary.id) ? "appears twice. Each needs an id of its own" : faultOf(boundary);
    if (fault) throw new InputError(`The boundary ${boundary.id} ${fault}.`, { file });
    ids.add(boundary.id);
    const tidy: Boundary = { ...boundary, ...(boundary.files && { files: boundary.files.map(tidyPath) }) };
    for (const key of SHELL_KEYS) if (tidy[key]) tidy[key] = tidy[key].replaceAll("\r\n", "\n");
    return { ...boundary, ...tidy };
  });
}

/** All the shell text that running it may run. */
export function shellCommandsOf(boundary: Boundary): string[] {
  return SHELL_KEYS.flatMap((key) => boundary[key] ?? []);
}

export function isIgnored({ ignore = [] }: Boundary, channel: IgnorableChannel): boolean {
  return ignore.includes(channel);
}

/** The spelling of JSON, the inside of an archive and the like are then behaviour too. */
export function comparesBytes({ compare = [] }: Boundary): boolean {
  return compare.includes("bytes");
}

/** Without those that an exclamation mark leaves out. */
export function namedFiles({ files = [] }: Pick<Boundary, "files">): string[] {
  return files.filter((path) => !path.startsWith("!"));
}

/** The words of shell text, each of which may be a path. */
export function wordsOf(command: string): string[] {
  return command.split(/[\s;|&<>()'"=]+/).map((word) => word.replace(/^\.\//, ""));
}

export function asOld({ new_command: _, ...old }: Boundary): Boundary {
  return old;
}

export function asNew(boundary: Boundary): Boundary {
  return { ...boundary, command: boundary.new_command ?? boundary.command };
}

/** A digest of how it is run, since a command may hold a password. */
export function commandsDigest({ build, setup, server, command, dump, env }: Boundary): string {
  return digestOf({ build, setup, server, command, dump, env });
}

/** What it is given and how it is judged. Its commands are no part of this, since the new code has its own. */
export function judgingDigest(boundary: Boundary, project: string): string {
  const { boundary_type, stdin, stdin_file, files, compare, ignore, masks, tolerance, ordered, requests } = boundary;
  const input = stdin_file === undefined ? stdin : inputOf(boundary, project).toString("base64");
  const allowances = { ignore, masks, tolerance, relative_tolerance: boundary.relative_tolerance, ordered };
  return digestOf({ boundary_type, input, files, compare, requests, ...allowances });
}

export function inputOf({ stdin = "", stdin_file }: Boundary, project: string): Buffer {
  return stdin_file === undefined ? Buffer.from(stdin) : readInput(project, stdin_file, MAX_INPUT_MB);
}

function tidyPath(path: string): string {
  return posix.normalize(path.replaceAll("\\", "/")).replace(/(.)\/$/, "$1");
}

function faultOf(boundary: Boundary): string | undefined {
  const { boundary_type, files = [], masks = [], requests = [], compare = [], ignore = [] } = boundary;
  const blank = shellCommandsOf(boundary).some((text) => /^\s*$/.test(text.replace(/^\s*#.*$/gm, "")));
  if (blank) return "has a command that is blank, or only a comment";
  for (const [key, types] of Object.entries(ONLY_FOR))
    if (key in boundary && !types.includes(boundary_type))
      return `has ${key}, which is for the boundary_type ${types.join(" or ")}`;
  if (boundary.server !== undefined && boundary.requests)
    return "has both server and requests. With requests, its command starts the server";
  if (boundary.stdin !== undefined && boundary.stdin_file !== undefined) return "has both stdin and stdin_file";
  const outside = files.find((path) => /^(\/|\.\.(\/|$))/.test(tidyPath(path)));
  if (outside) return `names ${outside}. Files are compared in a copy of the project, so give a path inside it`;
  const both = ignore.find((channel) => compare.some((other) => other === channel));
  if (both) return `has ${both} in both compare and ignore`;
  try {
    for (const mask of masks) new RegExp(mask);
    for (const request of requests) requestOf(request);
  } catch (error) {
    return `cannot be used: ${(error as Error).message}`;
  }
  return undefined;
}
