import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execaSync } from "execa";
import { expect, test } from "vitest";
import { folder, ROOT, words } from "../cli.ts";

const read = (file) => readFileSync(join(ROOT, file), "utf8");
const json = (file) => JSON.parse(read(file));
const PACKAGE = json("package.json");

/** Each file that the script writes for this package.json, with its text. */
function generated(manifest) {
  const copy = folder({ "package.json": manifest });
  execaSync(process.execPath, [join(ROOT, "scripts/manifests.mjs")], { cwd: copy.dir });
  return readdirSync(copy.dir, { recursive: true })
    .filter((file) => file.endsWith(".json") && file !== "package.json")
    .map((file) => [file, copy.text(file)]);
}
const MANIFESTS = generated(PACKAGE);

test("the committed manifests are what scripts/manifests.mjs writes, and the package ships them", () => {
  expect(MANIFESTS.map(([file]) => [file, read(file)])).toEqual(MANIFESTS);
  expect(PACKAGE.files).toEqual(expect.arrayContaining(MANIFESTS.map(([file]) => file.split("/")[0])));
});

test("one version feeds every manifest and the command", () => {
  const versions = generated({ ...PACKAGE, version: "9.8.7" }).flatMap(([, text]) => JSON.parse(text).version ?? []);
  expect([versions, folder().cli("--version").stdout]).toEqual([Array(5).fill("9.8.7"), PACKAGE.version]);
});

test("hooks and servers start with node and a file that exists, and need no shell of their own", () => {
  const starts = MANIFESTS.flatMap(([file, text]) => {
    const { hooks, mcpServers } = JSON.parse(text);
    const commands = typeof hooks === "object" ? Object.values(hooks).map(([entry]) => entry.hooks[0].command) : [];
    const servers = typeof mcpServers === "object" ? Object.values(mcpServers) : [];
    return [...commands.map(words), ...servers.map(({ command, args }) => [command, ...args])].map(
      ([program, path]) => [
        program,
        existsSync(
          join(
            ROOT,
            path.replace("${extensionPath}", dirname(file).replace(/\/hooks$/, "")).replace(/\$\{\w*PLUGIN_ROOT\}/, ""),
          ),
        ),
      ],
    );
  });
  expect(starts).toEqual(Array(12).fill(["node", true]));
});

test("the Agent Plugins manifests have only the keys that version 1.0.0 allows", () => {
  const allowed = "$schema name version description author homepage repository license keywords extensions";
  expect(allowed.split(" ")).toEqual(expect.arrayContaining(Object.keys(json("plugin.json"))));
  expect(json("mcp.json")).toEqual({
    $schema: "https://agent-plugins.org/schemas/1.0.0/mcp.schema.json",
    mcpServers: { phasegate: { type: "stdio", command: "node", args: ["${PLUGIN_ROOT}/bin/phasegate", "mcp"] } },
  });
});
