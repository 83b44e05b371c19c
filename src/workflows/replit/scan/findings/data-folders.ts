import { posix } from "node:path";
import { type AstNode, accessPath, assignedValues, calleeName, walkAst } from "../../../../code/ast.ts";
import { prop, strings } from "../../../../sources/app/evaluate/values.ts";
import type { SourceFile } from "../../../../sources/app/project/files.ts";
import type { ScanContext } from "./context.ts";

const MAKES_FOLDER = /^(fs.*\.mkdir(Sync)?|os\.m(kdir|akedirs)|multer(\.diskStorage)?)\(\)$/;
const MKDIR = /^(mkdir(p|Sync)?|makedirs|ensureDir(Sync)?)$/;
const WRITES_FILE = /^(writeFile(Sync)?|appendFile(Sync)?|createWriteStream)$/;
const DISPOSABLE =
  /^(var|home|dist|build|node_modules|templates)(\/|$)|^(public|static)$|(^|[/_-])(te?mp|cache|logs?)\b/i;
const MAX_FOLDER_PATH = 300;
const MAX_PARTS = 50;
const UNKNOWN = "*";

/** The folders that the server makes or writes to, apart from those of its code and those named as disposable. */
export function dataFolders(context: ScanContext): string[] {
  const { files } = context.project;
  const withCode = new Set([...files.sources.keys()].flatMap(parentsOf));
  const kept = [...madeAtStart(context), ...context.server.flatMap(writtenTo)]
    .map((path) => posix.normalize(`/${path}`).replace(/^\/|\/$/g, ""))
    .filter((path) => /^\w[\w-]*(\/\w[\w-]*)*$/.test(path) && !DISPOSABLE.test(path))
    // A volume would hide each later version of the code.
    .filter((path) => !withCode.has(path));
  const all = new Set(kept);
  return [...all].filter((path) => !parentsOf(path).some((parent) => all.has(parent))).sort();
}

function parentsOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

function madeAtStart({ vm }: ScanContext): string[] {
  return vm.calls.flatMap(({ name, call: { args, live, source } }) => {
    const given = prop(args[0], "dest") ?? prop(args[0], "destination") ?? args[0];
    const paths = live && MAKES_FOLDER.test(name) ? strings(given) : [];
    const message = `A folder's path of over ${MAX_FOLDER_PATH} characters gets no volume. Add one if the app keeps data there.`;
    if (paths.some((path) => path.length > MAX_FOLDER_PATH))
      vm.project.files.warn("too-large", message, { file: source.path });
    return paths.filter((path) => path.length <= MAX_FOLDER_PATH);
  });
}

/** Handlers do not run at the start, so their paths are read from the text, as far as the first part that varies. */
function writtenTo(source: SourceFile): string[] {
  if (!/mkdir|makedirs|ensureDir|File|WriteStream/.test(source.text)) return [];
  const constants = assignedValues(source.tree());
  const folders: string[] = [];
  walkAst(source.tree(), (node) => {
    const name = calleeName(node);
    if (node.kind !== "call" || !(MKDIR.test(name) || WRITES_FILE.test(name))) return;
    // Python's Path takes no argument.
    const target = node.args[0] ?? (node.callee.kind === "member" ? node.callee.object : undefined);
    const path = target ? pathOf(target, constants) : UNKNOWN;
    const known = `${path}${MKDIR.test(name) ? "/" : ""}`.replace(/\*.*/s, "").replace(/[^/]+$/, "");
    if (!known.startsWith("/") && known.length <= MAX_FOLDER_PATH) folders.push(known);
  });
  return folders;
}

function pathOf(whole: AstNode, constants: Map<string, AstNode>): string {
  let parts = 0;
  const text = (node: AstNode | undefined): string => {
    if (!node || ++parts > MAX_PARTS) return UNKNOWN;
    if (node.kind === "string") return node.value.slice(0, MAX_FOLDER_PATH + 1);
    if (node.kind === "name") return text(constants.get(node.name));
    if (node.kind === "template") return node.parts.map(text).join("");
    if (node.kind === "binary" && /^[+/]$/.test(node.operator))
      return [node.left, node.right].map(text).join(node.operator === "/" ? "/" : "");
    if (node.kind !== "call") return UNKNOWN;
    if (/^(process\.cwd|os\.getcwd|Path\.cwd)$/.test(accessPath(node.callee))) return ".";
    return /^(join|resolve|Path)$/.test(calleeName(node)) ? node.args.map(text).join("/") : UNKNOWN;
  };
  return text(whole);
}
