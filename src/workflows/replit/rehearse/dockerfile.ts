import ignore from "ignore";
import { parse } from "shell-quote";
import { shellWord } from "../../../report/text.ts";
import type { Verification } from "../artifacts.ts";

/** What acts on the project's own folder. Any other RUN sets up the image's system, and must not touch this machine. */
const PROJECT_TOOL = /^(cd |(\w+=\S* )*(npm|npx|pnpm|yarn|bun|node|python3?|pip3?|uv|poetry) )/;
const SYSTEM_WIDE =
  /\s(-g|--global|--system)\b|\b(apt|apt-get|apk|sudo|corepack enable)\b|python3? -m venv|\s\/(usr|etc|app|opt|var)\b/;
const INSTALL = /\b((npm|pnpm|bun|pip3?|poetry|yarn) (ci|install|i)|uv sync)\b/;
const GLOBAL_INSTALL = /\bnpm (?:install|i) (?:-g|--global) ([^&;|]+)/g;
const PACKAGE = /^(@[\w.-]+\/)?\w[\w.-]*(@[\w.^~-]+)?$/;
/** The rehearsal has its own. */
const OWN_VARIABLES = /^(PATH|HOME|PORT|VIRTUAL_ENV|NODE_OPTIONS|PYTHONPATH|LD_PRELOAD)$/;

export interface ImageRecipe {
  commands: Verification["commands"];
  env: Record<string, string>;
  /** The npm packages that it installs globally. */
  tools: string[];
}

/** The commands of a Dockerfile that builds and starts the app itself, and not a web server for its pages. */
export function recipeOf(dockerfile: string): ImageRecipe | undefined {
  const lines = dockerfile.replace(/^\s*#.*\n/gm, "").replace(/\\\r?\n/g, " ");
  const instructions = [...lines.matchAll(/^\s*([a-z]+)[ \t]+(.*)/gim)].map(([, name = "", rest = ""]) => ({
    name: name.toUpperCase(),
    rest: rest.trim(),
  }));
  const lastStage = instructions.slice(instructions.findLastIndex(({ name }) => name === "FROM"));
  const start = ["ENTRYPOINT", "CMD"]
    .flatMap((wanted) => lastStage.findLast(({ name }) => name === wanted)?.rest ?? [])
    .map(shellText)
    .join(" ");
  if (start === "" || /^(nginx|caddy)\b/.test(start)) return undefined;
  const runs = instructions
    .slice(instructions.findIndex(({ name }) => name === "COPY" || name === "ADD"))
    .flatMap(({ name, rest }) => (name === "RUN" ? shellText(rest.replace(/^(--\S+\s+)+/, "")) : []))
    .filter((command) => PROJECT_TOOL.test(command) && !SYSTEM_WIDE.test(command));
  const joined = (commands: string[]) =>
    commands.map((one) => (commands.length > 1 ? `(${one})` : one)).join(" && ") || null;
  const installs = runs.findIndex((command) => INSTALL.test(command)) + 1;
  const settings = lastStage.flatMap(({ name, rest }) =>
    name === "ENV" ? parse(rest.replace(/^(\w+)\s+(.*)/, '$1="$2"')) : [],
  );
  const pairs = settings.flatMap((word) => {
    const [, name, value = ""] = /^(\w+)=(.*)/s.exec(String(word)) ?? [];
    return name && !OWN_VARIABLES.test(name) ? [[name, value]] : [];
  });
  const commands = { install: joined(runs.slice(0, installs)), build: joined(runs.slice(installs)), start };
  const tools = instructions
    .flatMap(({ name, rest }) => (name === "RUN" ? [...shellText(rest).matchAll(GLOBAL_INSTALL)] : []))
    .flatMap(([, words = ""]) => words.split(/\s+/).filter((word) => PACKAGE.test(word)));
  return { commands, env: Object.fromEntries(pairs), tools };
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
