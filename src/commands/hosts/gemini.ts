import { existsSync, readdirSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { listAt, textAt, valueAt } from "../../data/values.ts";
import { type Host, hostJson } from "./host.ts";

/** Each extension's folder in the package. */
const EXTENSIONS = { phasegate: ".", "phasegate-hooks": "hooks/gemini" };
const LIST = ["gemini", "extensions", "list", "--output-format", "json"];

const named = (list: unknown, name: string) => listAt(list).find((extension) => textAt(extension, "name") === name);

export const gemini: Host = {
  name: "Gemini CLI",
  async install(folder, run) {
    const list = await hostJson(LIST, folder);
    for (const [name, subfolder] of Object.entries(EXTENSIONS)) {
      const [known, path] = [named(list, name), join(folder, subfolder)];
      // Uninstalling would forget where the person has turned it off.
      if (textAt(known, "path") === path) continue;
      if (known) await run("extensions", "uninstall", name);
      else if (list) removeDeadLink(name);
      await run("extensions", "link", path, "--consent");
    }
  },
  async installed(cwd) {
    const list = await hostJson(LIST, cwd);
    if (!list) return "unreadable";
    const [plugin, hooks] = Object.keys(EXTENSIONS).map((name) => named(list, name));
    if (!plugin) return "absent";
    const enabled = [plugin, hooks].every((extension) => valueAt(extension, "isActive") !== false);
    return { version: textAt(plugin, "version"), enabled, lacksHooks: !hooks };
  },
  caveat: "Gemini CLI starts the MCP server only in a folder that you have trusted.",
};

/** A link to a package that has moved, as it does with a new Node, is one that Gemini CLI will neither remove nor replace. */
function removeDeadLink(name: string): void {
  const link = join(process.env.GEMINI_CLI_HOME || homedir(), ".gemini/extensions", name);
  if (existsSync(link) && readdirSync(link).join() === ".gemini-extension-install.json")
    rmSync(link, { recursive: true });
}
