// Serves what `vercel build` made: https://vercel.com/docs/build-output-api. Vercel's own launcher calls each function.
import { fork } from "node:child_process";
import { once } from "node:events";
import { cpSync, createReadStream, existsSync, readFileSync, statSync } from "node:fs";
import { createServer, request as sendRequest } from "node:http";
import { createRequire } from "node:module";
import { join, posix } from "node:path";
import { pipeline } from "node:stream";

const { PORT, TMPDIR, PHASEGATE_BUILT, PHASEGATE_TOOL } = process.env;
/** A function that has died this often and never answered cannot load, and is not started again. */
const MAX_STARTS = 10;

const fromTool = createRequire(join(PHASEGATE_TOOL, "index.js"));
const launcher = fromTool.resolve("@vercel/node/dist/dev-server.mjs");
const { contentType } = createRequire(launcher)("mime-types");

// Away from the project's packages, so that only what was traced can be imported. What a function writes is lost.
const output = join(TMPDIR, "vercel");
cpSync(PHASEGATE_BUILT, output, { recursive: true, verbatimSymlinks: true });
const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
const { routes = [] } = readJson(output, "config.json");
if (routes.some((route) => route.middlewarePath)) throw new Error("Routing middleware cannot be run on this machine.");
const functions = new Map();

createServer((request, response) =>
  serve(request, response).catch((error) => {
    console.error(error);
    response.writeHead(500).end("FUNCTION_INVOCATION_FAILED");
  }),
).listen(PORT, "127.0.0.1");

async function serve(request, response) {
  const { file, folder, status, added } = resolve(request, response);
  if (folder) {
    const port = await portOf(folder);
    const path = added ? `${request.url}${request.url.includes("?") ? "&" : "?"}${added}` : request.url;
    const call = sendRequest({ host: "127.0.0.1", port, path, method: request.method, headers: request.headers });
    const [answer] = await once(request.pipe(call), "response").catch(async (error) => {
      // The next request must not find a function that is still dying.
      const { child, exited } = functions.get(folder);
      child.kill("SIGKILL");
      await exited;
      throw error;
    });
    functions.get(folder).starts = Number.NEGATIVE_INFINITY;
    response.writeHead(answer.statusCode, answer.headers).flushHeaders();
    pipeline(answer, response, () => {});
  } else if (file && ["GET", "HEAD"].includes(request.method)) {
    response.writeHead(status ?? 200, { "content-type": contentType(posix.extname(file)) || "text/plain" });
    pipeline(createReadStream(file), response, () => {});
  } else response.writeHead(file ? 405 : (status ?? 404)).end();
}

/** The first routes, then the files and functions, then the routes that follow `handle: filesystem`. */
function resolve({ url, method }, response) {
  let [path, added] = [url.split("?")[0], ""];
  for (const route of routes) {
    if (route.handle && route.handle !== "filesystem") break;
    if (route.handle) {
      const found = outputAt(path);
      if (found) return { ...found, added };
      continue;
    }
    const match = new RegExp(`^(?:${route.src})$`, route.caseSensitive ? "" : "i").exec(path);
    if (!match || route.has || (route.methods && !route.methods.includes(method))) continue;
    const filled = (text) => text.replace(/\$(\w+)/g, (_, name) => match[name] ?? match.groups?.[name] ?? "");
    for (const [name, value] of Object.entries(route.headers ?? {})) response.setHeader(name, filled(value));
    if (route.dest) [path, added = ""] = filled(route.dest).split("?");
    if (route.continue) continue;
    const found = route.dest || !route.status ? outputAt(path) : undefined;
    if (found || !route.check) return { ...found, status: route.status, added };
  }
  return { ...outputAt(path), added };
}

function outputAt(path) {
  const name = posix.join("/", decodeURIComponent(path)).replace(/\/$/, "");
  const isFile = (file) => existsSync(file) && statSync(file).isFile();
  const file = [name, `${name}/index.html`].map((one) => join(output, "static", one)).find(isFile);
  const folder = [name, `${name}/index`].map((one) => join(output, "functions", `${one}.func`)).find(existsSync);
  return file ? { file } : folder && { folder };
}

/** Starts the function at its first request, and again after a crash. */
function portOf(folder) {
  const state = functions.get(folder) ?? { starts: 0 };
  functions.set(folder, state);
  if (!state.port && ++state.starts > MAX_STARTS) throw new Error("The function does not load.");
  state.port ??= new Promise((resolve, reject) => {
    const { handler, runtime, shouldAddHelpers } = readJson(folder, ".vc-config.json");
    if (!runtime.startsWith("nodejs")) throw new Error(`A function for ${runtime} cannot be run on this machine.`);
    const { PORT: _, ...env } = process.env;
    const settings = {
      VERCEL_DEV_ENTRYPOINT: handler,
      VERCEL_DEV_CONFIG: JSON.stringify({ helpers: shouldAddHelpers }),
    };
    // As on Vercel, where require() of an ES module is opt-in: https://vercel.com/docs/functions/runtimes/node-js/advanced-node-configuration
    const execArgv = ["--no-experimental-require-module"];
    state.child = fork(launcher, {
      cwd: folder,
      execArgv,
      env: { ...env, ...settings, VERCEL: "1", VERCEL_ENV: "production" },
    })
      .once("message", ({ port }) => resolve(port))
      .once("exit", () => {
        state.port = undefined;
        reject(new Error("The function exited."));
      });
    state.exited = once(state.child, "exit");
  });
  return state.port;
}
