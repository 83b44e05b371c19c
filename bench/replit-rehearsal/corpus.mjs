import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "rolldown";
import { yamlTables } from "../../scripts/bundle.mjs";
import { newFolder, PHASEGATE, passing, twoAtATime } from "../process.mjs";
import { committedCopy } from "../replit-moves/index.mjs";
import { mutantsOf, sample } from "./mutants.mjs";

const APPS = ["TaskFlowBoard", "Event-Sphere", "Deal-Room-Manager"];
const { MUTANT_SEED: SEED = "3", MUTANTS_PER_KIND: PER_KIND = "5" } = process.env;
const TARGET = 0.95;
const LIFE_SECONDS = 3600;
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const EQUIVALENT = JSON.parse(readFileSync(here("equivalent.json"), "utf8"));

/** Rehearses seeded mutants of migrated apps whose packages are installed. It runs their code. */
export async function corpus(dir) {
  const apps = APPS.filter((name) => existsSync(join(dir, name, "node_modules")));
  if (apps.length === 0) return [["mutants", `none of ${APPS.join(", ")} is installed`, "95%", false]];
  const parts = await loadParts();
  const results = [];
  for (const name of apps) results.push(...(await tryMutants(parts, name, join(dir, name))));
  const missed = results.filter(({ caught }) => !caught);
  const counted = results.filter(({ caught, app, id }) => caught || !EQUIVALENT[app]?.[id]);
  const share = (list) => `${list.filter(({ caught }) => caught).length} of ${list.length}`;
  const rate = counted.filter(({ caught }) => caught).length / counted.length;
  return [
    ...missed.map(({ app, id, kind }) => [
      `${app}, ${kind}`,
      `${id}: ${EQUIVALENT[app]?.[id] ?? "missed"}`,
      "stated",
      true,
    ]),
    ...[...new Set(results.map(({ kind }) => kind))].map((kind) => [
      kind,
      share(counted.filter((one) => one.kind === kind)),
      "stated",
      true,
    ]),
    [`mutants caught in ${apps.length} apps, seed ${SEED}`, share(results), "stated", true],
    ["the same, without equivalent mutants", share(counted), "95%", rate >= TARGET],
  ];
}

async function tryMutants(parts, name, checkout) {
  const [original, migrated] = [await committedCopy(checkout), await committedCopy(checkout)];
  for (const args of [["plan", "web", "--deploy=standalone"], ["apply"]])
    await passing(PHASEGATE, "replit", ...args, migrated);
  const sideOf = async (side, folder) => {
    const scan = await parts.scan(folder, { deep: true });
    const app = parts.copyApp({ side, folder, scan, commands: {} });
    for (const place of [folder, app.copies.origin.project])
      symlinkSync(join(checkout, "node_modules"), join(place, "node_modules"));
    const bundle = await bundled(folder, scan.stack.entry);
    const running = (code, file) => {
      writeFileSync(join(folder, "dist", file), code);
      return { ...app, commands: { start: `exec node ${join(folder, "dist", file)}` } };
    };
    return { bundle, running, sound: running(bundle, "sound.mjs") };
  };
  const [old, now] = [await sideOf("old", original), await sideOf("new", migrated)];
  const server = await parts.startPostgres(parts.findPostgres(), LIFE_SECONDS);
  try {
    const schema = parts.schemaCommand(old.sound.scan);
    const plan = { old: old.sound, now: now.sound, schema, migrate: "node deploy/migrate.mjs", skip: [], flows: [] };
    const baseline = await parts.baselineOf(plan, plan.old, server);
    const verdict = async (app, label) =>
      (await parts.earlyFinding(baseline, { ...plan, now: app }, label)) ??
      (await parts.finding(baseline, { ...plan, now: app }, label));
    const control = await verdict(plan.now, "control");
    if (control) throw new Error(`${name} differs with no mutant: ${control}`);
    const mutants = sample(
      await mutantsOf(now.bundle, parts.withTree),
      parts.diceOf(`${SEED} ${name}`),
      Number(PER_KIND),
    );
    return await twoAtATime(mutants, async ({ start, end, text, kind, id }) => {
      const label = `mutant_${start}_${end}`;
      const app = now.running(now.bundle.slice(0, start) + text + now.bundle.slice(end), `${label}.mjs`);
      const caught = await verdict(app, label);
      rmSync(join(migrated, "dist", `${label}.mjs`));
      console.error(`${name}, ${kind}, ${id}\n  ${caught ?? "MISSED"}`);
      return { app: name, kind, id, caught };
    });
  } finally {
    await server.stop();
  }
}

/** The server and its packages as one file, which starts quickly. The site is not built, so Vite is left out. */
async function bundled(cwd, input) {
  const noVite = {
    name: "no-vite",
    resolveId: { filter: { id: /^vite$|vite\.config$/ }, handler: () => "\0vite" },
    load: {
      filter: { id: /^\0vite$/ },
      handler: () => "export default {}; export const createServer = 0, createLogger = () => ({});",
    },
  };
  const { output } = await build({
    ...{ cwd, input, platform: "node", tsconfig: join(cwd, "tsconfig.json"), plugins: [noVite], logLevel: "silent" },
    write: false,
    output: { format: "esm", codeSplitting: false, banner: "const __dirname = import.meta.dirname;" },
  });
  mkdirSync(join(cwd, "dist/public"), { recursive: true });
  writeFileSync(join(cwd, "dist/public/index.html"), "<p>Not built</p>");
  return output[0].code;
}

/** The bundle lies one level below a folder that looks like the package, as the product's own does. */
async function loadParts() {
  const root = newFolder();
  for (const name of ["dist", "design-refs", "node_modules"]) symlinkSync(here(`../../${name}`), join(root, name));
  await build({
    input: here("parts.ts"),
    platform: "node",
    logLevel: "silent",
    plugins: [yamlTables],
    output: { dir: join(root, "parts"), format: "cjs", strict: true },
  });
  return createRequire(root)(join(root, "parts/parts.js"));
}
