import type { Node } from "web-tree-sitter";
import table from "../../../../design-refs/replit/integrations.yaml";
import type { TextEdit } from "../../../code/edit.ts";
import { grammarOf } from "../../../code/languages.ts";
import { snakeCase } from "../../../data/strings.ts";
import { addVariables, type Draft, Drift, readDraft } from "./draft.ts";
import {
  ancestorOf,
  callsOf,
  compact,
  FUNCTIONS,
  findNodes,
  removeStatement,
  removeUnused,
  replaceNode,
  rewrite,
  theOnly,
  throwingCheckOf,
  variableReads,
} from "./rewrite.ts";
import { CONNECTORS_SDK, replaceConnectorsSdk } from "./service-client.ts";

const INTEGRATIONS = table as Record<"ai" | "connectors", Record<string, string | undefined>>;
/** All that the template's function calls on its way to the credentials. */
const FETCHING =
  /^(fetch|Error|URL|Date|AbortSignal\.timeout|console\.\w+|.*\.(then|json|text|set|toString|getTime|now))$/;

export function replaceAiIntegrations(draft: Draft, file: string): Promise<void> {
  return rewrite(draft, file, (root, text) => {
    const edits = variableReads(root, /^AI_INTEGRATIONS_/).map(({ node, name }): TextEdit => {
      const [, own = "", provider = "", kind] = /^AI_INTEGRATIONS_((\w+)_(API_KEY|BASE_URL))$/.exec(name) ?? [];
      const address = INTEGRATIONS.ai[provider];
      if (!address) throw new Drift(`${file} reads ${name}, and no provider is known for that.`);
      const read = node.text.replace(name, own);
      if (kind === "API_KEY") {
        addVariables(draft, [own]);
        return replaceNode(node, read);
      }
      addVariables(draft, [], [own]);
      const check = throwingCheckOf(node);
      if (check) return removeStatement(text, check);
      // Replit's address for Gemini includes the API's version, so its template turns the client's own off.
      const version = provider === "GEMINI" && /api_?version["']?\s*[:=]\s*(""|'')/i.test(text) ? "/v1beta" : "";
      const fallback = JSON.stringify(address + version);
      const value = grammarOf(file) === "python" ? `os.environ.get("${own}", ${fallback})` : `(${read} || ${fallback})`;
      return replaceNode(node, node.parent?.type === "pair" ? value.replace(/^\((.*)\)$/, "$1") : value);
    });
    const messages = findNodes(root, "string_fragment", /^AI_INTEGRATIONS_\w+_API_KEYmust/);
    return [...edits, ...messages.map((node) => replaceNode(node, `${/(?<=S_)\w+/.exec(node.text)} must be set.`))];
  });
}

export async function replaceConnectors(draft: Draft, found: string[]): Promise<void> {
  const sources = found.filter((file) => !file.endsWith("package.json"));
  const withSdk = sources.filter((file) => readDraft(draft, file)?.includes(CONNECTORS_SDK));
  if (withSdk.length > 0) await replaceConnectorsSdk(draft, withSdk);
  for (const file of sources) if (!withSdk.includes(file)) await replaceConnector(draft, file);
}

/** The template's function fetches credentials from Replit. It now gives the same shape from the app's variables. */
async function replaceConnector(draft: Draft, file: string): Promise<void> {
  if (grammarOf(file) === "python")
    throw new Drift(`${file} is in Python, where Replit has no template for connectors.`);
  await rewrite(draft, file, (root) => {
    const reads = variableReads(root, /CONNECTORS_HOSTNAME$/).map(({ node }) => node);
    const fetcher = ancestorOf(theOnly(reads, file, "read of the connectors' host"), isFunction);
    const body = fetcher?.childForFieldName("body");
    const service = /(?:connector_names\W+|connectorName\s*=\s*["'])([a-z][\w-]*)["'`&]/.exec(body?.text ?? "")?.[1];
    const result = body?.namedChildren.findLast(({ type }) => type === "return_statement")?.firstNamedChild;
    if (!body || !service || !result)
      throw new Drift(`${file} does not fetch one service's credentials in one function.`);
    const variable = Object.hasOwn(INTEGRATIONS.connectors, service) && INTEGRATIONS.connectors[service];
    if (!variable)
      throw new Drift(
        `No lasting key is known for ${service} (${file}). Replit renews its token, so it needs an OAuth app of your own.`,
      );
    const other = callsOf(body, /./).find((call) => !callsOf(call, FETCHING).some(({ id }) => id === call.id));
    if (other) throw new Drift(`Line ${other.startPosition.row + 1} of ${file} does more than fetch credentials.`);
    return [replaceNode(body, credentialsFrom(draft, result, service, variable, file))];
  });
  await removeUnused(draft, file, ["connectionSettings"]);
}

function isFunction({ type }: Node): boolean {
  return FUNCTIONS.includes(type);
}

function credentialsFrom(draft: Draft, result: Node, service: string, single: string, file: string): string {
  const members = result.type === "object" ? result.namedChildren.filter(({ type }) => type !== "comment") : undefined;
  const keys = members?.map((member) => compact(member.childForFieldName("key") ?? member));
  if (keys ? keys.some((key) => !/^\w+$/.test(key)) : !/(token|key)$/i.test(compact(result)))
    throw new Drift(`${file} returns neither a key nor a plain object of credentials.`);
  const names = keys?.map((key) => snakeCase(`${service}_${key}`).toUpperCase()) ?? [single];
  addVariables(draft, names);
  const checks = names.map((name) => `  if (!process.env.${name}) throw new Error("${name} is not set.");\n`);
  const entries = keys?.map((key, index) => `    ${key}: process.env.${names[index]},\n`);
  return `{\n${checks.join("")}  return ${entries ? `{\n${entries.join("")}  }` : `process.env.${single}`};\n}`;
}

/** A bare test of the variable asks whether the app is on Replit. What it should do elsewhere is a person's choice. */
export async function replaceDomains(draft: Draft, file: string): Promise<void> {
  if (!/\.[cm]?[jt]s$/.test(file)) return;
  await rewrite(draft, file, (root, text) =>
    variableReads(root, /^REPLIT_DOMAINS$/).flatMap(({ node }) => {
      const check = throwingCheckOf(node);
      if (check) return removeStatement(text, check);
      const user = ancestorOf(node, ({ type }) => type !== "non_null_expression");
      if (user?.type !== "member_expression" && user?.type !== "template_substitution") return [];
      addVariables(draft, ["APP_URL"]);
      return replaceNode(node, "(process.env.APP_URL ? new URL(process.env.APP_URL).host : undefined)");
    }),
  );
}
