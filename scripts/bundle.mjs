import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { build } from "rolldown";
import { parse } from "yaml";
import { TABLE_OPTIONS } from "./table-options.mjs";

/** Tables become JSON at build time, so that no command loads a YAML parser for them. */
export const yamlTables = {
  name: "yaml-tables",
  load: {
    filter: { id: /\.yaml$/ },
    handler(path) {
      const json = JSON.stringify(parse(readFileSync(path, "utf8"), TABLE_OPTIONS));
      return { code: `export default JSON.parse(${JSON.stringify(json)})`, moduleType: "js" };
    },
  },
};

/**
 * `require()` in src loads a library or a validator on first use, where the caller cannot await. A bundler splits only
 * at `import()`, so what is required becomes an entry of its own.
 */
const requiredEntries = {
  name: "required-entries",
  resolveId: {
    filter: { id: /^\w|\.cjs$/ },
    async handler(specifier, importer, { kind }) {
      if (kind !== "require-call" || !/^src.*\.ts$/.test(relative(".", importer))) return null;
      const { id } = await this.resolve(specifier, importer, { kind });
      const fileName = `${relative(".", id).replace(/\W+/g, "-")}.js`;
      this.emitFile({ type: "chunk", id, fileName, preserveSignature: "strict" });
      return { id: `./${fileName}`, external: true };
    },
  },
};

/** Commander loads child_process, a seventh of a bare Node's start, for subcommands that are programs. We have none. */
const noSubprograms = {
  name: "no-subprograms",
  transform: {
    filter: { id: /node_modules[\\/]commander[\\/]/ },
    handler: (code) => code.replace("require('node:child_process')", "{}"),
  },
};

/** The output is CommonJS, which Node loads faster than ES modules. Returns the path of each file that was bundled. */
export async function bundle(input) {
  const { output } = await build({
    input,
    platform: "node",
    // gray-matter and web-tree-sitter hold an `eval`, for features that we do not use.
    checks: { eval: false, pluginTimings: false },
    // Its default build loads its parts in a way that no bundler can follow.
    resolve: { alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" } },
    transform: { target: "node20.19" },
    plugins: [yamlTables, requiredEntries, noSubprograms],
    // A package that is not installed would otherwise be left to fail at run time.
    onLog: (level, log, report) => report(log.code === "UNRESOLVED_IMPORT" ? "error" : level, log),
    output: { dir: "dist", format: "cjs", strict: true, minify: true, chunkFileNames: "[name].js" },
  });
  return output.flatMap(({ moduleIds = [] }) => moduleIds.map((id) => relative(".", id).replaceAll("\\", "/")));
}
