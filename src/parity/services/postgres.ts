import { randomBytes } from "node:crypto";
import { chownSync, existsSync, readdirSync, realpathSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { atExit, scratchFolder } from "../../exec/cleanup.ts";
import { type Ended, startGroup } from "../../exec/group.ts";
import { freePort } from "../../exec/server.ts";
import { throwawayAuthority } from "../outbound/certificates.ts";

const PROGRAMS = ["initdb", "postgres", "psql", "pg_dump"];
/** Debian, Red Hat, Homebrew and Postgres.app keep a folder for each version, off the PATH. */
const VERSION_FOLDERS = [
  "/usr/lib/postgresql",
  "/usr",
  "/opt/homebrew/opt",
  "/usr/local/opt",
  "/Applications/Postgres.app/Contents/Versions",
];
const VERSION = /^(pgsql-|postgresql@)?\d+$/;
/** PostgreSQL refuses to run as root. */
const NOBODY = { uid: 65534, gid: 65534 };
const START_SECONDS = 120;
const QUIT_MS = 6000;
const POLL_MS = 50;

export interface PostgresServer {
  /** The folder of its programs. */
  bin: string;
  port: number;
  url(database: string): string;
  /** Runs the work on a connection of its own. */
  connected<T>(database: string, work: (client: pg.Client) => Promise<T>): Promise<T>;
  create(database: string, template?: string): Promise<void>;
  stop(): Promise<void>;
}

/** The folder of this machine's PostgreSQL programs: the one on the PATH, or else the newest. */
export function findPostgres(path = process.env.PATH ?? "", versionFolders = VERSION_FOLDERS): string | undefined {
  const onPath = path
    .split(delimiter)
    .map((folder) => join(folder, "postgres"))
    .filter(existsSync);
  const versions = versionFolders.filter(existsSync).flatMap((parent) =>
    readdirSync(parent)
      .filter((name) => VERSION.test(name))
      .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))
      .map((name) => join(parent, name, "bin")),
  );
  return [...onPath.map((program) => dirname(realpathSync(program))), ...versions].find((folder) =>
    PROGRAMS.every((name) => existsSync(join(folder, name))),
  );
}

/** A throwaway server on loopback. Neon's driver cannot use SCRAM, so the password is sent as it is. */
export async function startPostgres(bin: string, lifeSeconds: number): Promise<PostgresServer | { failed: Ended }> {
  const [cwd, remove] = scratchFolder("postgres");
  const user = process.getuid?.() === 0 ? NOBODY : undefined;
  const password = randomBytes(12).toString("hex");
  const files = { password, ...throwawayAuthority().issue("localhost") };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text, { mode: 0o600 });
  if (user) for (const name of [".", ...Object.keys(files)]) chownSync(join(cwd, name), user.uid, user.gid);

  const options = { cwd, user, env: { LC_ALL: "C", TZ: "UTC" } };
  const flags = ["-D", "data", "-U", "app", "--pwfile=password", "-A", "password", "-E", "UTF8", "--no-sync"];
  const made = await startGroup([join(bin, "initdb"), ...flags], { ...options, timeoutSeconds: START_SECONDS }).ended;
  if (made.exit !== 0) {
    remove();
    return { failed: made };
  }
  const port = await freePort();
  const settings = [
    "listen_addresses=127.0.0.1",
    `port=${port}`,
    "unix_socket_directories=",
    "fsync=off",
    "autovacuum=off",
    "ssl=on",
    "ssl_cert_file=../cert",
    "ssl_key_file=../key",
    "log_min_messages=fatal",
    "log_min_error_statement=fatal",
  ];
  const group = startGroup([join(bin, "postgres"), "-D", "data", ...settings.flatMap((one) => ["-c", one])], {
    ...options,
    timeoutSeconds: lifeSeconds,
  });
  // Killed outright, it would leave its shared memory allocated. An exit handler cannot await.
  const quit = atExit(() => {
    group.kill("SIGQUIT");
    const isUp = () => group.isRunning() && existsSync(join(cwd, "data/postmaster.pid"));
    for (let waited = 0; waited < QUIT_MS && isUp(); waited += POLL_MS)
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MS);
  });
  const server: PostgresServer = {
    bin,
    port,
    url: (database) => `postgresql://app:${password}@localhost:${port}/${database}`,
    async connected(database, work) {
      const client = new pg.Client({ host: "127.0.0.1", port, user: "app", password, database, ssl: false });
      try {
        await client.on("error", () => {}).connect();
        return await work(client);
      } finally {
        await client.end();
      }
    },
    create: (database, template = "template0") =>
      server.connected(
        "postgres",
        async (client) => void (await client.query(`create database ${database} template ${template}`)),
      ),
    async stop() {
      quit();
      await group.ended;
      remove();
    },
  };
  const deadline = performance.now() + START_SECONDS * 1000;
  while (group.isRunning() && performance.now() < deadline) {
    if (await server.connected("postgres", async () => true).catch(() => false)) return server;
    await sleep(POLL_MS);
  }
  await server.stop();
  return { failed: await group.ended };
}
