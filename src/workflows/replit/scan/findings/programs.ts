import { posix } from "node:path";
import { type AstNode, accessPath, assignedValues, stringValue, walkAst } from "../../../../code/ast.ts";
import { distinctBy } from "../../../../data/lists.ts";
import { SIGNALS } from "../../../../sources/app/catalogue.ts";
import type { SourceFile } from "../../../../sources/app/project/files.ts";
import type { Need, ScanReport } from "../../../../sources/app/report.ts";
import { PROGRAMS, programName } from "../../files/programs.ts";
import type { ScanContext } from "./context.ts";
import { packagePattern } from "./packages.ts";

const STARTS_PROGRAMS = /\b(child_process|subprocess|execa|cross-spawn|os\.system)\b/;
/** With no object before it, or the module's: a regular expression and a database have an `exec` too. */
const START =
  /^((child_?[pP]rocess|cp)\.)?(spawn|exec(File|a)?)(Sync|Async|Promise)?$|^(subprocess\.)?(Popen|check_(output|call))$|^(subprocess\.(run|call)|os\.system|asyncio\.create_subprocess_\w+)$/;
const FOR_WINDOWS = /\.(exe|cmd|bat)$/i;
const MAX_ALIASES = 3;

/** The programs that the server starts, apart from those that any image and its own packages have. */
export function startedPrograms(
  { project, server, used }: ScanContext,
  { runtime }: ScanReport["stack"],
): Partial<ScanReport> {
  const byLibraries = Object.entries(PROGRAMS.libraries).flatMap(([what, libraries]) =>
    [...project.imports.of(packagePattern(libraries))].flatMap(({ file, line }) =>
      used.has(file) ? { what, file, line } : [],
    ),
  );
  const packages = project.manifests.flatMap(({ dependencies }) => dependencies);
  const isThere = (name: string) =>
    FOR_WINDOWS.test(name) ||
    [...PROGRAMS.everywhere, ...(PROGRAMS.runtimes[runtime] ?? [])].includes(name) ||
    (PROGRAMS.bundled[name] ?? (name === "ffmpeg" ? [] : [name])).some((one) => packages.includes(one));
  const found = [...server.filter(({ text }) => STARTS_PROGRAMS.test(text)).flatMap(startedIn), ...byLibraries];
  const started = distinctBy(found, ({ what }) => what).filter(({ what }) => !isThere(what));
  if (started.length === 0) return {};
  const manager =
    started.some(({ what }) => what === "python3") &&
    SIGNALS.package_managers.find((row) => row.runtime === "python" && project.files.all.includes(row.file));
  return { programs: { started, ...(manager && { python_install: manager.install }) } };
}

/** Where a command is worked out as the app runs, any known program that the file names may be it. */
function startedIn(source: SourceFile): Need[] {
  const constants = assignedValues(source.tree());
  const [started, named]: [Need[], Need[]] = [[], []];
  let isUnknown = false;
  walkAst(source.tree(), (node) => {
    if (node.kind === "string") {
      const what = programIn(node.value);
      if (Object.hasOwn(PROGRAMS.packages, what) && !PROGRAMS.words.includes(what))
        named.push({ what, ...source.locationAt(node.at) });
    }
    if (node.kind !== "call" || !START.test(accessPath(node.callee))) return;
    const what = programIn(commandOf(node.args[0], constants) ?? "");
    if (what) started.push({ what, ...source.locationAt(node.at) });
    else isUnknown = true;
  });
  return isUnknown ? [...started, ...named] : started;
}

function commandOf(
  node: AstNode | undefined,
  constants: Map<string, AstNode>,
  aliases = MAX_ALIASES,
): string | undefined {
  if (node?.kind === "name")
    return aliases > 0 ? commandOf(constants.get(node.name), constants, aliases - 1) : undefined;
  if (node?.kind === "list") return commandOf(node.items[0], constants, aliases);
  if (node?.kind === "template") return /^\S+\s/.exec(stringValue(node.parts[0]) ?? "")?.[0];
  if (node?.kind === "binary") return commandOf(node.operator === "||" ? node.right : node.left, constants, aliases);
  return stringValue(node);
}

/** Empty for a file of the project's own. */
function programIn(command: string): string {
  const [path] = /^(\/usr(\/local)?)?(\/bin\/)?[a-zA-Z][\w.+-]{0,40}(?=\s|$)/.exec(command.trimStart()) ?? [];
  return path ? programName(posix.basename(path)) : "";
}
