// Run by `npm version`. Hosts read the version from committed manifests, and Claude Code updates only when it changes.
import { readFileSync, writeFileSync } from "node:fs";

const { version } = JSON.parse(readFileSync("package.json", "utf8"));
for (const file of [".claude-plugin/plugin.json", ".codex-plugin/plugin.json"]) {
  writeFileSync(file, readFileSync(file, "utf8").replace(/"version": "[^"]*"/, `"version": "${version}"`));
}
