import { readFileSync } from "node:fs";
import { parse } from "yaml";

/** Tables become JSON at build time, so that no command loads a YAML parser for them. */
const yamlTables = {
  name: "yaml-tables",
  setup(build) {
    build.onLoad({ filter: /\.yaml$/ }, ({ path }) => ({
      contents: `export default JSON.parse(${JSON.stringify(JSON.stringify(parse(readFileSync(path, "utf8"))))})`,
    }));
  },
};

export const BUNDLE = {
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20",
  plugins: [yamlTables],
  // Bundled CommonJS libraries call require() for Node's own modules.
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
};
