// Compiles each workflow's gates into src/generated/, then bundles the command into dist/.
import { cpSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { BUNDLE } from "./bundle-options.mjs";
import { compileWorkflow } from "./compile-workflow.mjs";

process.chdir(fileURLToPath(new URL("../", import.meta.url)));
mkdirSync("dist/grammars", { recursive: true });
for (const file of readdirSync("dist")) if (file !== "grammars") rmSync(`dist/${file}`, { recursive: true });

for (const name of readdirSync("phases")) await compileWorkflow(name);
await build({ ...BUNDLE, entryPoints: { cli: "src/cli/main.ts" }, outdir: "dist", splitting: true });
cpSync("node_modules/web-tree-sitter/web-tree-sitter.wasm", "dist/grammars/web-tree-sitter.wasm");
cpSync("node_modules/@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm", "dist/grammars/tree-sitter-hcl.wasm");
