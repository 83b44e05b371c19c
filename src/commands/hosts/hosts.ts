import { listAt, textAt } from "../../data/values.ts";
import { copilot } from "./copilot.ts";
import { gemini } from "./gemini.ts";
import { type Host, listedBy, PLUGIN } from "./host.ts";
import { opencode } from "./opencode.ts";

/** By the name of each host's program. */
export const HOSTS: Record<string, Host> = {
  claude: {
    name: "Claude Code",
    async install(folder, run) {
      await run("plugin", "marketplace", "add", folder);
      await run("plugin", "install", PLUGIN);
      await run("plugin", "update", PLUGIN);
    },
    installed: listedBy("claude", (list) => listAt(list).find((plugin) => textAt(plugin, "id") === PLUGIN)),
  },
  codex: {
    name: "Codex",
    async install(folder, run) {
      await run("plugin", "marketplace", "add", folder);
      await run("plugin", "add", PLUGIN);
    },
    installed: listedBy("codex", (list) =>
      listAt(list, "installed").find((plugin) => textAt(plugin, "pluginId") === PLUGIN),
    ),
    caveat: "Codex runs no hooks until you approve them. It asks at its next start, and again after each update.",
  },
  copilot,
  gemini,
  opencode,
};
