import { chmodSync, existsSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { execa, execaSync } from "execa";

/** Every character that a shell, a password file or an option file could take for its own. */
export const PASSWORD = "p@ss \"w:o\\rd' $x #1";

const NOBODY = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
export const tool = (name) => join(process.env.PHASEGATE_DATABASE_TOOLS ?? "/usr", "bin", name);
const debian = (name) => join("/usr/lib/postgresql", readdirSync("/usr/lib/postgresql").sort().at(-1), "bin", name);

/** With TLS, and with an administrator who is no superuser, as on RDS. */
export async function postgres(admin, postgresProgram = debian) {
  const { dir, port, key, certificate } = await place();
  execaSync(
    postgresProgram("initdb"),
    [
      "-D",
      join(dir, "data"),
      "-U",
      "root",
      "--auth-local=trust",
      "--auth-host=scram-sha-256",
      "--no-sync",
      "--locale=C.UTF-8",
    ],
    { ...NOBODY, cwd: dir },
  );
  const settings = [
    "listen_addresses=127.0.0.1",
    "fsync=off",
    "wal_level=logical",
    "wal_retrieve_retry_interval=200ms",
    "ssl=on",
    `ssl_key_file=${key}`,
    `ssl_cert_file=${certificate}`,
  ];
  const server = execa(
    postgresProgram("postgres"),
    ["-D", join(dir, "data"), "-p", port, "-k", dir, ...settings.flatMap((each) => ["-c", each])],
    { ...NOBODY, cwd: dir, reject: false, stdio: "ignore" },
  );
  const sql = (input, database = "postgres", user = admin, password = undefined) =>
    execaSync(
      tool("psql"),
      ["-XAtq", "-v", "ON_ERROR_STOP=1", "-h", password ? "127.0.0.1" : dir, "-p", port, "-U", user, database],
      { input, env: { PGPASSWORD: password } },
    ).stdout;
  await ready(() =>
    sql(
      `CREATE ROLE ${admin} LOGIN CREATEDB CREATEROLE PASSWORD $p$${PASSWORD}$p$; ALTER DATABASE postgres OWNER TO ${admin}`,
      "postgres",
      "root",
    ),
  );
  return { port, sockets: dir, sql, stop: stopper(server, dir, "SIGINT") };
}

/** With the binary log on, and an administrator who lacks SUPER, as on RDS. */
export async function mysql(admin) {
  const { dir, port, key, certificate } = await place();
  const common = [
    "--no-defaults",
    `--datadir=${dir}/data`,
    `--tmpdir=${dir}`,
    "--innodb-redo-log-capacity=8M",
    "--innodb-flush-log-at-trx-commit=0",
    "--innodb-doublewrite=OFF",
    "--sync-binlog=0",
    "--performance-schema=OFF",
    `--ssl-key=${key}`,
    `--ssl-cert=${certificate}`,
  ];
  const options = { ...NOBODY, cwd: dir, stdio: "ignore" };
  await execa(tool("mysqld"), [...common, "--initialize-insecure"], options);
  const listening = ["--bind-address=127.0.0.1", "--mysqlx=OFF", `--port=${port}`, `--socket=${dir}/socket`];
  const server = execa(tool("mysqld"), [...common, "--log-bin", `--server-id=${port}`, ...listening], {
    ...options,
    reject: false,
  });
  const sql = (input, user = "root", password = "") =>
    execaSync(
      tool("mysql"),
      ["--no-defaults", `--socket=${dir}/socket`, `-u${user}`, "-NB", "--default-character-set=utf8mb4"],
      { input, env: { MYSQL_PWD: password } },
    ).stdout;
  const rights =
    "SELECT, INSERT, UPDATE, DELETE, CREATE, DROP, ALTER, INDEX, REFERENCES, LOCK TABLES, CREATE VIEW, SHOW VIEW, TRIGGER, EVENT, EXECUTE, CREATE ROUTINE, ALTER ROUTINE, CREATE USER, ROLE_ADMIN, REPLICATION CLIENT";
  await ready(() =>
    sql(`CREATE USER ${admin} IDENTIFIED BY '${PASSWORD.replace(/[\\']/g, "\\$&")}';
      GRANT ${rights} ON *.* TO ${admin} WITH GRANT OPTION`),
  );
  return { port, sql, stop: stopper(server, dir, "SIGKILL") };
}

async function place() {
  const dir = mkdtempSync(join(tmpdir(), "phasegate-server-"));
  chmodSync(dir, 0o777);
  const [key, certificate] = [join(dir, "key.pem"), join(dir, "certificate.pem")];
  execaSync(
    "openssl",
    ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost", "-keyout", key, "-out", certificate],
    { ...NOBODY, cwd: dir },
  );
  const probe = createServer();
  await new Promise((done) => probe.listen(0, "127.0.0.1", done));
  const port = String(probe.address().port);
  await new Promise((done) => probe.close(done));
  return { dir, port, key, certificate };
}

async function ready(attempt) {
  for (let tries = 1; ; tries++) {
    try {
      return attempt();
    } catch (error) {
      if (tries === 120) throw error;
      await setTimeout(500);
    }
  }
}

function stopper(server, dir, signal) {
  return async () => {
    server.kill(signal);
    await server;
    rmSync(dir, { recursive: true });
  };
}

/** All that a script may start. A cloud's own tool, if this machine has one, is out of its reach. */
const PLAIN =
  "bash dirname mktemp rm cmp sort grep awk diff cut cat touch tee cp mv mkdir tr comm paste sleep sha256sum base64 iconv date".split(
    " ",
  );

export const INTERRUPT = join(import.meta.dirname, "interrupt");

/**
 * Runs a script of a run, to its end or to the point that `interrupt` takes.
 * Each program that could be given a password first notes its arguments in `calls`.
 */
export function scriptsOf(run, settings) {
  for (const name of ["psql", "pg_dump", "pg_restore", "mysql", "mysqldump", "env", "sed", "jq"]) {
    run.write(
      `bin/${name}`,
      `#!/bin/sh\nprintf '%s\\n' "${name} $*" >>"$CALLS"\nexec ${existsSync(tool(name)) ? tool(name) : `/usr/bin/${name}`} "$@"\n`,
    );
    chmodSync(run.at(`bin/${name}`), 0o755);
  }
  for (const name of PLAIN) symlinkSync(`/usr/bin/${name}`, run.at(`bin/${name}`));
  run.write("calls", "").write("temporary/.keep", "");
  return (line, more = {}, killedAt = []) => {
    const [script, ...flags] = line.split(" ");
    const env = {
      PATH: run.at("bin"),
      HOME: run.dir,
      CALLS: run.at("calls"),
      TMPDIR: run.at("temporary"),
      ...settings,
      ...more,
    };
    const killer = killedAt.length > 0 ? [INTERRUPT, ...killedAt, "bash"] : [];
    const { exitCode, stdout, stderr } = execaSync("bash", [...killer, run.at(`@scripts/${script}`), ...flags], {
      env,
      extendEnv: false,
      reject: false,
    });
    return { exit: exitCode, stdout, stderr };
  };
}

export function connections(prefix, source, target, user) {
  const side = (name, server) => [
    [`${prefix}_${name}_HOST`, "127.0.0.1"],
    [`${prefix}_${name}_PORT`, server.port],
    [`${prefix}_${name}_PASSWORD`, PASSWORD],
  ];
  return Object.fromEntries([...side("SOURCE", source), ...side("TARGET", target), [`${prefix}_SOURCE_USER`, user]]);
}
