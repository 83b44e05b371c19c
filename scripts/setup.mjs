// Installs the dependencies if the lockfile is newer than they are, then builds. Needs nothing but Node and npm.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = new URL("../", import.meta.url);
const modified = (file) => statSync(new URL(file, root), { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (modified("node_modules/.package-lock.json") < modified("package-lock.json")) {
  // The HCL grammar's install script is for a native add-on, and only its wasm file is used.
  execSync("npm ci --ignore-scripts --include=dev --global=false --prefix .", {
    cwd: fileURLToPath(root),
    stdio: ["ignore", 2, 2],
  });
}
await import("./build.mjs");
