import {
  type AstNode,
  accessPath,
  assignedValues,
  propertyNamed,
  stringValue,
  templateText,
} from "../../../../code/ast.ts";
import { distinct, distinctBy, remember, sortedBy } from "../../../../data/lists.ts";
import { escapeRegExp } from "../../../../data/strings.ts";
import type { FileLine } from "../../../../project/location.ts";
import { SIGNALS } from "../../../../sources/app/catalogue.ts";
import type { SourceFile } from "../../../../sources/app/project/files.ts";
import type { ScanReport } from "../../../../sources/app/report.ts";
import type { ScanContext } from "./context.ts";
import { packagesOf } from "./packages.ts";
import { textsMatching, visitNodes } from "./texts.ts";

/** `name` is a category and a service, as in the catalogues. */
type ServiceUse = { name: string } & FileLine;

const HTTP_CALL =
  /^(fetch|axios|got|ky|(urllib\.request\.)?urlopen)$|^(axios|got|ky|https?|requests|httpx|session|client)\.(get|post|put|patch|delete|request|create)$/;
const PUBLIC_HOST = /^https?:\/\/((?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24})(?::\d+)?(?:[/?]|$)/i;
/** Replit's own addresses are lock-ins. */
const NO_SERVICE = /(^|\.)(replit\.\w+|repl\.co|example\.\w+|local|localhost|internal|test)$/;
const MAX_STEPS = 5;

export function services(context: ScanContext): ScanReport["external_services"] {
  const { project, used, reads } = context;
  const firstMatch = (name: string, text: string) =>
    textsMatching(project.files.sources.values(), new RegExp(escapeRegExp(text)))
      .slice(0, 1)
      .map(({ file, line }) => ({ name, file, line }));
  const known = [
    ...packagesOf(project, "services", used),
    ...Object.entries(SIGNALS.hosts).flatMap(([name, host]) => firstMatch(name, host)),
  ];
  const knownNames = known.map(({ name }) => name.replace(/.*\//, "").toLowerCase());
  const connected = connectorUses(context)
    .filter(({ found }) => !knownNames.includes(found))
    .map(({ found, ...location }) => ({ name: `connector/${found}`, ...location }));
  const variables = distinct(reads.map(({ name }) => name)).sort();
  const found = distinctBy([...known, ...connected, ...calledHosts(context)], ({ name }) => name).map(
    ({ name: row, file, line }) => {
      const [category = "", name = ""] = row.split("/");
      const word = `_${name.toUpperCase().replaceAll(" ", "_")}_`;
      return { name, category, env_vars: variables.filter((variable) => `_${variable}_`.includes(word)), file, line };
    },
  );
  return sortedBy(found, ({ category, name }) => category + name);
}

export function connectorUses({ project }: ScanContext): ({ found: string } & FileLine)[] {
  return textsMatching(project.files.sources.values(), /(?<=connector_names=)[\w-]+/);
}

/** The hosts that the server sends requests to, and that the catalogue lacks. A link in a page or a mail is no call. */
function calledHosts({ server }: ScanContext): ServiceUse[] {
  const catalogued = Object.values(SIGNALS.hosts).map((address) => address.replace(/\/.*/, ""));
  const values = new Map<SourceFile, Map<string, AstNode>>();
  const found: ServiceUse[] = [];
  visitNodes(server, /https?:\/\//, (node, source) => {
    if (node.kind !== "call" || !HTTP_CALL.test(accessPath(node.callee))) return;
    const variables = remember(values, source, () => assignedValues(source.tree()));
    const address = startOf(node.args[0] ?? propertyNamed(node.named, "url"), variables);
    const host = PUBLIC_HOST.exec(address)?.[1]?.toLowerCase();
    if (host && !NO_SERVICE.test(host) && !catalogued.some((one) => host.endsWith(one)))
      found.push({ name: `api/${host}`, ...source.locationAt(node.at) });
  });
  return found;
}

/** The text that an address begins with, through the file's own variables. */
function startOf(node: AstNode | undefined, variables: Map<string, AstNode>, steps = MAX_STEPS): string {
  if (!node || steps === 0) return "";
  const follow = (inner: AstNode | undefined) => startOf(inner, variables, steps - 1);
  if (node.kind === "name") return follow(variables.get(node.name));
  if (node.kind === "binary") return follow(node.left) || (node.operator === "+" ? "" : follow(node.right));
  if (node.kind === "object")
    return follow(propertyNamed(node.entries, "baseURL") ?? propertyNamed(node.entries, "url"));
  if (node.kind === "call") return accessPath(node.callee) === "URL" ? follow(node.args.at(-1)) : "";
  if (node.kind !== "template") return stringValue(node) ?? "";
  const text = templateText(node, "\0");
  return text.startsWith("\0") ? follow(node.parts.find(({ kind }) => kind !== "string")) : text;
}
