// Runs first in an ECS task, and puts in its volumes the files that Kubernetes mounted. FILES lists them. Each one's
// content is in the variable that it names, which ECS fills from Secrets Manager where it is a secret.
import { chmodSync, chownSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

const { files, scratch } = JSON.parse(process.env.FILES);

// A new volume is root's alone, and Kubernetes lets any user write to one.
for (const folder of scratch) chmodSync(folder, 0o777);

for (const file of files) {
  const value = process.env[file.variable] ?? "";
  if (file.format !== "json") write(file, file.path, Buffer.from(value, file.format));
  else for (const [name, text] of namedTexts(file.variable, value)) write(file, join(file.path, name), text);
}

function write({ mode, owner }, path, content) {
  mkdirSync(dirname(path), { recursive: true, mode: 0o755 });
  // The image's own file may be a link.
  rmSync(path, { force: true });
  writeFileSync(path, content);
  chmodSync(path, Number.parseInt(mode, 8));
  if (owner !== undefined) chownSync(path, owner, -1);
}

/** The parser's own message would quote the secret. */
function namedTexts(variable, json) {
  try {
    const entries = Object.entries(JSON.parse(json));
    const isFile = ([name, text]) => name === basename(name) && typeof text === "string";
    if (json.trimStart().startsWith("{") && entries.every(isFile)) return entries;
  } catch {}
  console.error(`${variable} must be a JSON object with the text of each file under its name.`);
  process.exit(1);
}
