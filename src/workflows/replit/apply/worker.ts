import { valueAt } from "../../../data/values.ts";
import { savedJson } from "../../../project/saved-json.ts";
import { needsPostgres } from "../app.ts";
import { HYPERDRIVE_STEP, usesHyperdrive } from "../files/serverless.ts";
import { type Draft, Drift, readDraft } from "./draft.ts";

/** Packages that keep connections in a pool of their own, which deploy/hyperdrive.mjs does not reach. */
const OTHER_POOL = /^(postgres|knex|sequelize|typeorm|pg-promise|slonik|@prisma\/client|@vercel\/postgres)$/;
const OWN_CLIENT =
  /\bnew\s+pg\.Client\b|\{[^{}]{0,200}\bClient\b[^{}]{0,200}\}\s*(from\s*["']pg["']|=\s*(pg\b|require\(["']pg["']))/;
/** https://developers.cloudflare.com/hyperdrive/examples/connect-to-postgres/postgres-drivers-and-libraries/node-postgres, read on 2026-12-31. */
const OLDEST_PG = "8.16.3";

/** Refuses what Wrangler bundles without complaint, and then fails when it runs. */
export function prepareWorker(draft: Draft): void {
  const { scan, imports } = draft;
  const used = imports.reach([scan.stack.entry ?? ""]);
  const loaded = (packages: RegExp) => [...imports.of(packages)].find(({ file }) => used.has(file));
  const vite = loaded(/^vite$/);
  if (vite) throw new Drift(`The server loads Vite in ${vite.file}, and a Worker cannot. Take that out of its entry.`);
  // Seen under workerd 1.20260426.
  const sessions = imports.first(/^express-session$/);
  if (sessions)
    throw new Drift(
      `In a Worker, express-session (${sessions.file}) cuts the last byte off answers. Replace it first.`,
    );
  if (!needsPostgres(scan)) return;

  const other = loaded(OTHER_POOL);
  const sharing = other?.file ?? [...used].find((file) => OWN_CLIENT.test(readDraft(draft, file) ?? ""));
  if (sharing)
    throw new Drift(
      `${sharing} connects by ${other?.specifier ?? "a Client of its own"}, and only pg's Pool is made to use Hyperdrive. Open a connection in each request.`,
    );
  if (!usesHyperdrive(scan) || !/"pg"\s*:/.test(readDraft(draft, "package.json") ?? ""))
    throw new Drift("Hyperdrive is set up only for a Node server whose top package.json lists pg.");
  const locked = valueAt(savedJson(draft.project, "package-lock.json"), "packages", "node_modules/pg", "version");
  if (typeof locked === "string" && locked.localeCompare(OLDEST_PG, "en", { numeric: true }) < 0)
    throw new Drift(`Hyperdrive needs pg ${OLDEST_PG} or later, and the lockfile has ${locked}. Upgrade it first.`);
  draft.notes.push(HYPERDRIVE_STEP);
}
