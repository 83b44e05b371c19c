// Installs the dependencies unless the pinned versions are there, then builds. Needs nothing but Node and npm.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = new URL("../", import.meta.url);
const manifest = (folder) => {
  const file = new URL(`${folder}package.json`, root);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
};

const { devDependencies } = manifest("");
if (Object.entries(devDependencies).some(([name, version]) => manifest(`node_modules/${name}/`).version !== version)) {
  // The HCL grammar's install script is for a native add-on, and only its wasm file is used.
  execSync("npm ci --ignore-scripts --include=dev --dry-run=false --global=false --prefix .", {
    cwd: fileURLToPath(root),
    stdio: ["ignore", 2, 2],
  });
}
await import("./build.mjs");
