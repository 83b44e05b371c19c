import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { type Ended, type GroupOptions, startGroup, within } from "./group.ts";
import { startShell } from "./shell.ts";

/** A server that is told "localhost" may take either. */
const LOOPBACK = ["127.0.0.1", "::1"];
const [POLL_MS, LONGEST_POLL_MS] = [20, 250];
const SHUTDOWN_MS = 2000;
const handedOut = new Set<number>();

export interface ServerOptions extends GroupOptions {
  /** The port that it listens on. It is also given as PORT. */
  port: number;
  /** How long it may take to listen. `timeoutSeconds` limits its whole life. */
  readySeconds: number;
}

export interface RunningServer {
  host: string;
  /** With no slash at its end. */
  url: string;
  isRunning(): boolean;
  /** Asks its whole process group to end, then kills it. Gives all that it printed. */
  stop(): Promise<Ended>;
}

/** Starts shell text or a program, and waits until it accepts connections on loopback. `fault` follows "The server". */
export async function startServer(
  command: string | string[],
  { port, readySeconds, ...options }: ServerOptions,
): Promise<RunningServer | { fault: string; ended?: Ended }> {
  // Whatever answers there now is not the program under test.
  if (await listeningOn(port)) return { fault: `needs port ${port}, which is already in use` };
  const settings = { ...options, env: { ...(options.env ?? process.env), PORT: String(port), HOST: "127.0.0.1" } };
  const group = typeof command === "string" ? startShell(command, settings) : startGroup(command, settings);
  const stop = async () => {
    group.kill("SIGTERM");
    if (!(await within(SHUTDOWN_MS, group.ended))) group.kill();
    return group.ended;
  };
  const began = performance.now();
  const deadline = began + readySeconds * 1000;
  while (group.isRunning() && performance.now() < deadline) {
    const host = await listeningOn(port);
    if (host)
      return { host, url: `http://${host === "::1" ? "[::1]" : host}:${port}`, isRunning: group.isRunning, stop };
    // Less often as time passes, or the polling takes the processor from a slow start.
    await sleep(Math.min(POLL_MS + (performance.now() - began) / 5, LONGEST_POLL_MS));
  }
  const late = group.isRunning();
  const ended = await stop();
  if (late || ended.timedOut) return { fault: `did not listen on its port within ${readySeconds} s`, ended };
  return { fault: ended.fault ?? `exited ${ended.exit} before it listened on its port`, ended };
}

/** A loopback port that is free now, and that this process has not lately given to anything else. */
export async function freePort(): Promise<number> {
  const port = await new Promise<number>((resolve, reject) => {
    const probe = createServer().on("error", reject);
    probe.listen(0, "127.0.0.1", () => {
      const address = probe.address() as { port: number };
      probe.close(() => resolve(address.port));
    });
  });
  if (handedOut.has(port)) return freePort();
  if (handedOut.size > 1000) handedOut.delete(handedOut.values().next().value as number);
  handedOut.add(port);
  return port;
}

/** The first of these addresses that accepts a connection. */
export async function listeningOn(port: number, hosts = LOOPBACK): Promise<string | undefined> {
  for (const host of hosts) {
    const accepted = await new Promise<boolean>((resolve) => {
      const socket = connect({ host, port }, () => {
        // A socket can be given the very port that it dials, and so reach itself.
        resolve(socket.localPort !== port);
        socket.destroy();
      }).on("error", () => resolve(false));
    });
    if (accepted) return host;
  }
  return undefined;
}
