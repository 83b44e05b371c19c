import { posix } from "node:path";
import ignore from "ignore";
import { parse } from "shell-quote";
import { shellWord } from "../../../report/text.ts";
import type { Verification } from "../artifacts.ts";

/** What acts on the project's own folder. Any other RUN sets up the image's system, and must not touch this machine. */
const PROJECT_TOOL = /^(cd |(\w+=\S* )*(npm|npx|pnpm|yarn|bun|node|python3?|pip3?|uv|poetry) )/;
const SYSTEM_WIDE =
  /\s(-g|--global|--system)\b|\b(apt|apt-get|apk|sudo|corepack enable)\b|python3? -m venv|[\s=]["']?\/(usr|etc|app|opt|var)\b/;
/** Here these are the user's own: their home, and the caches and settings of their package managers. */
const USERS_OWN =
  /[\s=>]["']?(~|\$\{?HOME\b|\/(root|home)\b)|\b(p?npm|yarn|bun pm|pip3?|uv|poetry) (cache|store|clean|config|set|link|self)\b/;
/** A command that changes files, with a path that may lead out of the copy. */
const OUTSIDE_COPY = /\b(rm|rmdir|mv|cp|ln|mkdir|touch|chmod|chown|find|sed|cd)\b[^;|]*\s["']?(\/|\$|\.\.\/\.\.)/;
const STEP = /(?:"(?:\\.|[^"\\])*"|'[^']*'|[^&]|(?<!&)&(?!&))+/g;
/** A later stage installs afresh. In one folder, pruning gives the same packages and needs no network. */
const PRODUCTION_INSTALL =
  /^npm (ci|install|i)(?= .*--(omit[= ]dev|only[= ]prod|production))(?: --\S+| dev| production)+$/;
const INSTALL = /\b((npm|pnpm|bun|pip3?|poetry|yarn) (ci|install|i)|uv sync)\b/;
const GLOBAL_INSTALL = /\bnpm (?:install|i) (?:-g|--global) ([^&;|]+)/g;
/** For Corepack, where the Dockerfile pins none. It changes to the version that a package.json names. */
const USUAL_PNPM = "pnpm@10";
const WHOLE_PROJECT = /^(?:--(?!from)\S+\s+)*\.\/?\s+(\S+)$/;
const PACKAGE = /^(@[\w.-]+\/)?\w[\w.-]*(@[\w.^~-]+)?$/;
/** The rehearsal has its own. */
const OWN_VARIABLES = /^(PATH|HOME|PORT|VIRTUAL_ENV|NODE_OPTIONS|PYTHONPATH|LD_PRELOAD)$/;

export interface ImageRecipe {
  commands: Verification["commands"];
  env: Record<string, string>;
  /** The npm packages that it installs globally. */
  tools: string[];
}

interface Instruction {
  name: string;
  rest: string;
  /** The working folder, if its stage has set one. */
  folder?: string;
  /** Where its stage copies the project, or else its shallowest working folder. */
  root?: string;
}

/** The commands of a Dockerfile that builds and starts the app itself, and not a web server for its pages. */
export function recipeOf(dockerfile: string): ImageRecipe | undefined {
  const instructions = instructionsOf(dockerfile);
  const lastStage = instructions.slice(instructions.findLastIndex(({ name }) => name === "FROM"));
  const program = ["ENTRYPOINT", "CMD"]
    .flatMap((wanted) => lastStage.findLast(({ name }) => name === wanted)?.rest ?? [])
    .map(shellText)
    .join(" ");
  if (program === "" || /^(nginx|caddy)\b/.test(program)) return undefined;
  const start = [...enter(lastStage.at(-1)), program].join(" && ");
  const runs = instructions
    .slice(instructions.findIndex(({ name }) => name === "COPY" || name === "ADD"))
    .flatMap((run) => {
      const steps = run.name === "RUN" ? projectSteps(shellText(run.rest.replace(/^(--\S+\s+)+/, ""))) : [];
      return PROJECT_TOOL.test(steps[0] ?? "") ? [[...enter(run), ...steps]] : [];
    });
  const joined = (commands: string[][]) =>
    commands.map((steps) => (commands.length > 1 ? `(${steps.join(" && ")})` : steps.join(" && "))).join(" && ") ||
    null;
  const installs = runs.findIndex((steps) => steps.some((step) => INSTALL.test(step))) + 1;
  const pruned = (step: string) => step.replace(PRODUCTION_INSTALL, "npm prune --omit=dev --no-audit");
  const builds = runs.slice(installs).map((steps) => steps.map(pruned));
  const settings = lastStage.flatMap(({ name, rest }) =>
    name === "ENV" ? parse(rest.replace(/^(\w+)\s+(.*)/, '$1="$2"')) : [],
  );
  const pairs = settings.flatMap((word) => {
    const [, name, value = ""] = /^(\w+)=(.*)/s.exec(String(word)) ?? [];
    return name && !OWN_VARIABLES.test(name) ? [[name, value]] : [];
  });
  const commands = { install: joined(runs.slice(0, installs)), build: joined(builds), start };
  const tools = instructions
    .flatMap(({ name, rest }) => (name === "RUN" ? [...shellText(rest).matchAll(GLOBAL_INSTALL)] : []))
    .flatMap(([, words = ""]) => words.split(/\s+/).filter((word) => PACKAGE.test(word)));
  if (tools.length === 0 && /\bcorepack\b.*\bpnpm\b/s.test(dockerfile))
    tools.push(/\bpnpm@\d[\w.-]*/.exec(dockerfile)?.[0] ?? USUAL_PNPM);
  return { commands, env: Object.fromEntries(pairs), tools };
}

/** The steps of a RUN that keep to the project's folder. Those after a `cd` out of it act elsewhere. */
function projectSteps(command: string): string[] {
  const steps = (command.match(STEP) ?? []).map((step) => step.trim().replace(/^corepack (?=p?npm |yarn )/, ""));
  const isForeign = (step: string) => [SYSTEM_WIDE, USERS_OWN, OUTSIDE_COPY].some((pattern) => pattern.test(step));
  const leaves = steps.findIndex((step) => /\bcd /.test(step) && isForeign(step));
  return steps.slice(0, leaves < 0 ? undefined : leaves).filter((step) => !isForeign(step));
}

/** The images that its stages start from, apart from each other. */
export function baseImagesOf(dockerfile: string): string[] {
  const defaults: Record<string, string> = {};
  const stages = new Set(["scratch"]);
  return instructionsOf(dockerfile).flatMap(({ name, rest }) => {
    if (name !== "FROM" && name !== "ARG") return [];
    const [first = "", , stage] = parse(rest.replace(/^(--\S+\s+)+/, ""), defaults).map(String);
    const [, variable, value = ""] = (name === "ARG" && /^(\w+)=(.*)/.exec(first)) || [];
    if (variable) defaults[variable] ??= value;
    if (name !== "FROM") return [];
    const isOwn = stages.has(first.toLowerCase());
    if (stage) stages.add(stage.toLowerCase());
    return isOwn ? [] : first;
  });
}

/** The step, if any, that leads from the image's last working folder to the project's, where commands start. */
export function backToProject(dockerfile: string): string {
  const last = instructionsOf(dockerfile).at(-1);
  return enter(last).length > 0 ? `cd ${shellWord(last?.root ?? "/")} && ` : "";
}

/** The step, if any, that leads from the project's folder to the one that this instruction works in. */
function enter({ root = "/", folder = root }: Partial<Instruction> = {}): string[] {
  const below = posix.relative(root, folder);
  return below === "" || below.startsWith("..") ? [] : [`cd ${shellWord(below)}`];
}

function instructionsOf(dockerfile: string): Instruction[] {
  const lines = dockerfile.replace(/^\s*#.*\n/gm, "").replace(/\\\r?\n/g, " ");
  const stages: Instruction[][] = [[]];
  for (const [, word = "", text = ""] of lines.matchAll(/^\s*([a-z]+)[ \t]+(.*)/gim)) {
    const [name, rest] = [word.toUpperCase(), text.trim()];
    if (name === "FROM") stages.push([]);
    const stage = stages.at(-1) as Instruction[];
    const before = stage.at(-1)?.folder;
    stage.push({ name, rest, folder: name === "WORKDIR" ? posix.resolve(before ?? "/", rest) : before });
  }
  return stages.flatMap((stage) => {
    const copies = stage.flatMap(({ name, rest, folder = "/" }) => {
      const target = name === "COPY" && WHOLE_PROJECT.exec(rest)?.[1];
      return target ? posix.resolve(folder, target) : [];
    });
    const [root] = [...copies, ...stage.flatMap(({ folder }) => folder ?? []).sort((a, b) => a.length - b.length)];
    return stage.map((instruction) => ({ ...instruction, root }));
  });
}

/** Whether these rules keep a file out of the image. Docker anchors every pattern at the root. */
export function dockerIgnores(rules = ""): (file: string) => boolean {
  const patterns = ignore().add(rules.replace(/^(!?)(?:\.?\/)?(?=[^#\s])/gm, "$1/"));
  return (file) => ignore.isPathValid(file) && patterns.ignores(file);
}

/** Docker reads a JSON array as a program and its arguments, and anything else as shell text. */
function shellText(written: string): string {
  try {
    const words = (JSON.parse(written) as unknown[]).map(String);
    return words.length === 3 && words[1] === "-c" && /sh$/.test(words[0] ?? "")
      ? (words[2] ?? "")
      : words.map(shellWord).join(" ");
  } catch {
    return written;
  }
}
