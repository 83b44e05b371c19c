const { existsSync, readFileSync } = require("node:fs");
const { wrap } = require("node:module");
const { join } = require("node:path");
const { Script } = require("node:vm");

const loaded = new Map();
let dist = join(__dirname, "..", "dist");

if (existsSync(join(dist, "cli.js"))) load("./cli.js");
else fromCache();

/**
 * Compiling would be half of what a gate costs, so the build saves V8's work beside each bundle, and this takes the
 * place of require() for them. Another version of Node ignores a cache and compiles as usual.
 */
function load(id) {
  if (!id.startsWith("./")) return require(id.startsWith("../") ? join(dist, id) : id);
  const filename = join(dist, id);
  if (!loaded.has(filename)) {
    const cachedData = existsSync(`${filename}.cache`) ? readFileSync(`${filename}.cache`) : undefined;
    const module = { exports: {}, script: new Script(wrap(readFileSync(filename, "utf8")), { filename, cachedData }) };
    loaded.set(filename, module);
    module.script.runInThisContext()(module.exports, load, module, filename, dist);
  }
  return loaded.get(filename).exports;
}

async function fromCache() {
  const { builtRoot, isBuilt } = require("./built.js");
  try {
    const built = builtRoot();
    // A host starts the MCP server unasked, in every session, and that must not set off a download.
    if (!isBuilt(built) && process.argv[2] === "mcp") throw new Error("its first command does that");
    if (!isBuilt(built)) await require("./first-build.js")(built);
    dist = join(built, "dist");
  } catch (error) {
    const command = `node "${join(__dirname, "phasegate")}" doctor`;
    console.error(
      `phasegate is not built yet (${error.message}). In a terminal with npm and a network, run: ${command}`,
    );
    process.exitCode = 2;
    return;
  }
  load("./cli.js");
}

module.exports = loaded;
