const { existsSync, readFileSync } = require("node:fs");
const { wrap } = require("node:module");
const { join } = require("node:path");
const { Script } = require("node:vm");

const dist = join(__dirname, "..", "dist");
const loaded = new Map();

/**
 * Compiling would be half of what a gate costs, so the build saves V8's work beside each bundle, and this takes the
 * place of require() for them. Another version of Node ignores a cache and compiles as usual.
 */
function load(id) {
  if (!id.startsWith("./")) return require(id);
  const filename = join(dist, id);
  if (!loaded.has(filename)) {
    const cachedData = existsSync(`${filename}.cache`) ? readFileSync(`${filename}.cache`) : undefined;
    const module = { exports: {}, script: new Script(wrap(readFileSync(filename, "utf8")), { filename, cachedData }) };
    loaded.set(filename, module);
    module.script.runInThisContext()(module.exports, load, module, filename, dist);
  }
  return loaded.get(filename).exports;
}

load("./cli.js");
module.exports = loaded;
