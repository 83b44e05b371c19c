import table from "../../../../design-refs/replit/integrations.yaml";
import { addVariables, type Draft, Drift, readDraft } from "./draft.ts";
import { addModule, specifierFor } from "./modules.ts";
import { removePackages } from "./packages.ts";
import { argumentsOf, callsOf, findNodes, importsOf, replaceNode, rewrite, usesOf, withTree } from "./rewrite.ts";

export const CONNECTORS_SDK = "@replit/connectors-sdk";
const { connectors, proxied } = table as Record<"connectors" | "proxied", Record<string, string>>;

/** Replit's client sends a service's own requests through a proxy that adds the key. Its replacement sends them itself. */
export async function replaceConnectorsSdk(draft: Draft, files: string[]): Promise<void> {
  const rows = new Set<string>();
  for (const file of files)
    for (const service of await servicesCalledIn(draft, file)) {
      const [origin, variable] = Object.hasOwn(proxied, service) ? [proxied[service], connectors[service]] : [];
      if (!origin || !variable)
        throw new Drift(`${file} calls ${service} through Replit, and no address with a lasting key is known for it.`);
      // Each variable is read by its name, so that a scan finds it.
      rows.add(`  ${service}: { origin: "${origin}", variable: "${variable}", key: () => process.env.${variable} },\n`);
      addVariables(draft, [variable]);
    }
  const module = await addModule(draft, files[0] as string, "service-client");
  draft.written.set(module, (readDraft(draft, module) ?? "").replace("{};", `{\n${[...rows].join("")}};`));
  for (const file of files)
    await rewrite(draft, file, (root) => [
      ...importsOf(root, /^@replit\/connectors-sdk$/).map((node) =>
        replaceNode(node.childForFieldName("source") ?? node, specifierFor(draft, file, module)),
      ),
      ...usesOf(root, "ReplitConnectors").map((use) => replaceNode(use, "ServiceClient")),
    ]);
  removePackages(draft, [CONNECTORS_SDK]);
}

function servicesCalledIn(draft: Draft, file: string): Promise<string[]> {
  return withTree(file, readDraft(draft, file) ?? "", (root) => {
    const calls = callsOf(root, /\.proxy$/).map(
      (call) => /^["']([\w-]+)["']$/.exec(argumentsOf(call)[0]?.text ?? "")?.[1],
    );
    const isPlain =
      findNodes(root, "import_statement", /^import\{ReplitConnectors\}from/).length ===
        findNodes(root, "string", /^.@replit\/connectors/).length &&
      callsOf(root, /^ReplitConnectors$/).every((call) => argumentsOf(call).length === 0) &&
      findNodes(root, "export_statement", /^export(const\w+=|default)newReplitConnectors/).length === 0 &&
      callsOf(root, /\.(listConnections|createProxyFetch|getProxy\w+|getCliConfig)$/).length === 0;
    if (!isPlain || calls.length === 0 || calls.includes(undefined))
      throw new Drift(`${file} uses ${CONNECTORS_SDK} for more than calls of proxy() that name their service.`);
    return calls as string[];
  });
}
