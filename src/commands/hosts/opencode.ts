import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { textAt } from "../../data/values.ts";
import { InputError } from "../../project/input-error.ts";
import { readText } from "../../project/text.ts";
import type { Host } from "./host.ts";

const HEADER = "// Written by `phasegate install opencode`. Delete this file to remove phasegate from OpenCode.\n";

/** OpenCode loads each file of this folder, so no configuration file has to change. */
function loaderFile(): string {
  return join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "opencode/plugins/phasegate.js");
}

/** The URL of the plugin that the loader names, if the file is ours. */
function pluginIn(loader: string): string | undefined {
  return /^\/\/.*\r?\nexport \* from "(file:.*\/hooks\/opencode\.mjs)";\s*$/.exec(readText(loader))?.[1];
}

export const opencode: Host = {
  name: "OpenCode",
  async install(folder) {
    const loader = loaderFile();
    if (existsSync(loader) && !pluginIn(loader))
      throw new InputError(`${loader} holds code that phasegate did not write. Rename it, and install again.`);
    mkdirSync(dirname(loader), { recursive: true });
    writeFileSync(loader, `${HEADER}export * from "${pathToFileURL(join(folder, "hooks/opencode.mjs"))}";\n`);
    return [loader];
  },
  async installed() {
    const plugin = existsSync(loaderFile()) && pluginIn(loaderFile());
    if (!plugin || !existsSync(new URL(plugin))) return "absent";
    const manifest = readText(fileURLToPath(new URL("../package.json", plugin)));
    return { version: textAt(JSON.parse(manifest), "version"), enabled: true };
  },
};
