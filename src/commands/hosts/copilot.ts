import { existsSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { applyEdits, modify, parse } from "jsonc-parser";
import { distinct } from "../../data/lists.ts";
import { isObject, listAt, textAt } from "../../data/values.ts";
import { readText } from "../../project/text.ts";
import { type Host, hostJson, listedBy, PLUGIN } from "./host.ts";

const ours = (list: unknown) => listAt(list).find((entry) => textAt(entry, "name") === "phasegate");

export const copilot: Host = {
  name: "Copilot CLI",
  async install(folder, run) {
    const settings = join(process.env.COPILOT_HOME || join(homedir(), ".copilot"), "settings.json");
    const before = existsSync(settings) ? readText(settings) : "";
    try {
      // Copilot refuses a second marketplace of one name, even from the same folder.
      const known = ours(await hostJson(["copilot", "plugin", "marketplace", "list", "--json"], folder));
      if (textAt(known, "source") !== `Local: ${folder}`) {
        if (known) await run("plugin", "marketplace", "remove", "phasegate", "--force");
        await run("plugin", "marketplace", "add", folder);
      }
      await run("plugin", "install", PLUGIN);
    } finally {
      // Copilot saves its settings without their comments, so its changes are made again in the text as it was.
      const after = before && readText(settings);
      if (after !== before) writeFileSync(settings, withChanges(before, [], parse(before), parse(after)));
    }
  },
  installed: listedBy("copilot", ours),
};

/** JSONC text in which the value at `path`, which is `from`, has become `to`. */
function withChanges(text: string, path: string[], from: unknown, to: unknown): string {
  if (isDeepStrictEqual(from, to)) return text;
  if (!isObject(from) || !isObject(to))
    return applyEdits(text, modify(text, path, to, { formattingOptions: { insertSpaces: true, tabSize: 2 } }));
  return distinct([...Object.keys(from), ...Object.keys(to)]).reduce(
    (edited, key) => withChanges(edited, [...path, key], from[key], to[key]),
    text,
  );
}
