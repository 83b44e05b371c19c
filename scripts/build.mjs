// Compiles each workflow's gates into src/generated/, then bundles the command into dist/.
import { cpSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { bundle } from "./bundle.mjs";
import { compileWorkflow } from "./compile-workflow.mjs";
import { warmCache } from "./warm-cache.mjs";

process.chdir(fileURLToPath(new URL("../", import.meta.url)));
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist/grammars", { recursive: true });
writeFileSync("dist/package.json", '{ "type": "commonjs" }\n');
cpSync("node_modules/web-tree-sitter/web-tree-sitter.wasm", "dist/grammars/web-tree-sitter.wasm");
cpSync("node_modules/@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm", "dist/grammars/tree-sitter-hcl.wasm");

for (const name of readdirSync("phases")) await compileWorkflow(name);
await bundle("src/cli/main.ts", "cli.js");
warmCache();
