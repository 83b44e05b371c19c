import { readdirSync, readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";
import { parse } from "yaml";
import { TABLE_OPTIONS } from "./scripts/table-options.mjs";

const files = readdirSync(new URL("test", import.meta.url), { recursive: true })
  .map((file) => `test/${file.replaceAll("\\", "/")}`)
  .filter((file) => file.endsWith(".test.ts") && !/^test\/(install|hosts|suites|fixtures)\//.test(file));
const mocksModules = (file) => /\bvi\.(doM|m)ock\(/.test(readFileSync(new URL(file, import.meta.url), "utf8"));
/** These make inputs of up to a gigabyte, and `npm test` leaves them to `npm run test:limits`. */
const testsLimits = (file) => /\/(limits|growth|robustness)\.test\.ts$/.test(file);
const projectOf = (file) => (testsLimits(file) ? "limits" : mocksModules(file) ? "isolated" : "shared");

export const yamlTables = {
  name: "yaml-tables",
  transform: (text, id) =>
    id.endsWith(".yaml") ? `export default ${JSON.stringify(parse(text, TABLE_OPTIONS))}` : undefined,
};

// The time limits are there to end a hang, not to measure speed.
const project = (name) => ({
  plugins: [yamlTables],
  test: {
    name,
    isolate: name !== "shared",
    include: files.filter((file) => projectOf(file) === name),
    setupFiles: ["test/setup.ts"],
    testTimeout: 240_000,
    hookTimeout: 240_000,
  },
});

// Files share a worker, and so its loaded modules, scenes and warm command line. A module mock would outlive its file.
export default defineConfig({
  test: { projects: ["shared", "isolated", "limits"].map(project), globalSetup: ["test/global-setup.ts"] },
});
