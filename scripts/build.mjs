// Compiles each workflow's gates into src/generated/, then bundles the command into dist/.
import { cpSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { bundle } from "./bundle.mjs";
import { compileWorkflow } from "./compile-workflow.mjs";
import { writeNotices } from "./notices.mjs";
import { warmCache } from "./warm-cache.mjs";

const GRAMMAR = "node_modules/@tree-sitter-grammars/tree-sitter-hcl/tree-sitter-hcl.wasm";

process.chdir(fileURLToPath(new URL("../", import.meta.url)));
rmSync("dist", { recursive: true, force: true });
mkdirSync("dist/grammars", { recursive: true });
writeFileSync("dist/package.json", '{ "type": "commonjs" }\n');
cpSync("node_modules/web-tree-sitter/web-tree-sitter.wasm", "dist/grammars/web-tree-sitter.wasm");
cpSync(GRAMMAR, "dist/grammars/tree-sitter-hcl.wasm");

for (const name of readdirSync("phases")) await compileWorkflow(name);
const inputs = await bundle({ "cli.js": "src/cli/main.ts", "hook.js": "src/hooks/respond.ts" });
warmCache();
writeNotices([...inputs, GRAMMAR], "dist/THIRD-PARTY-NOTICES.txt");
