// Runs the Worker that Wrangler would upload, under workerd. `wrangler dev` would let its calls out.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const { PORT, DATABASE_URL, PHASEGATE_BUILT, PHASEGATE_TOOL, PHASEGATE_VARIABLES, PHASEGATE_ORIGIN } = process.env;
const MODULE_TYPES = {
  "application/javascript+module": "ESModule",
  "application/javascript": "CommonJS",
  "application/wasm": "CompiledWasm",
  "application/octet-stream": "Data",
  "text/plain": "Text",
};

const paths = [process.cwd(), PHASEGATE_TOOL];
const fromWrangler = createRequire(createRequire(import.meta.url).resolve("wrangler", { paths }));
const [wrangler, { Miniflare, HttpOptions_Style }] = [fromWrangler("wrangler"), fromWrangler("miniflare")];

const config = await wrangler.unstable_readConfig({}, { useRedirectIfAvailable: true });
for (const binding of config.hyperdrive) binding.localConnectionString = DATABASE_URL;
const { workerOptions, externalWorkers = [] } = wrangler.unstable_getMiniflareWorkerOptions(config, undefined, {
  overrides: { enableContainers: false },
});
const secrets = PHASEGATE_VARIABLES.split(",").map((name) => [name, process.env[name]]);
const recorder = `127.0.0.1:${process.env.PHASEGATE_OUTBOUND_PORT}`;
const worker = {
  ...workerOptions,
  name: config.name,
  modules: await uploadedModules(),
  bindings: { ...workerOptions.bindings, ...Object.fromEntries(secrets) },
  outboundService: { external: { address: recorder, http: { style: HttpOptions_Style.PROXY } } },
};
const listening = { host: "127.0.0.1", port: Number(PORT), upstream: PHASEGATE_ORIGIN };
await new Miniflare({ ...listening, cf: false, workers: [worker, ...externalWorkers] }).ready;

/** The main module comes first. A site with no code of its own has only its assets. */
async function uploadedModules() {
  if (!config.main) {
    const contents = "export default { fetch: () => new Response(null, { status: 404 }) }";
    return [{ type: "ESModule", path: "assets.js", contents }];
  }
  const upload = readFileSync(PHASEGATE_BUILT);
  const boundary = upload.toString("latin1", 2, upload.indexOf("\r"));
  const headers = { "content-type": `multipart/form-data; boundary=${boundary}` };
  const form = await new Response(upload, { headers }).formData();
  const main = JSON.parse(form.get("metadata")).main_module;
  const parts = [...form].filter(([, part]) => part.type in MODULE_TYPES);
  return Promise.all(
    parts
      .sort(([a], [b]) => (b === main) - (a === main))
      .map(async ([name, part]) => ({
        type: MODULE_TYPES[part.type],
        path: join(process.cwd(), name),
        contents: Buffer.from(await part.arrayBuffer()),
      })),
  );
}
