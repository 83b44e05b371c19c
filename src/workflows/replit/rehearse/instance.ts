import { setTimeout as sleep } from "node:timers/promises";
import type pg from "pg";
import { type Ended, within } from "../../../exec/group.ts";
import { countProgress } from "../../../exec/progress.ts";
import { freePort, type RunningServer, startServer } from "../../../exec/server.ts";
import { failureOf, runShell, startShell } from "../../../exec/shell.ts";
import { type HttpResponse, type SendOptions, sendRequests } from "../../../parity/http.ts";
import { guardOutbound, type Mocks } from "../../../parity/outbound/guard.ts";
import { type HttpRequest, requestOf } from "../../../parity/requests.ts";
import type { StoredObject } from "../../../parity/services/bucket.ts";
import { type RowChange, takeRowChanges, unwatchRows, watchRows } from "../../../parity/services/row-changes.ts";
import { type SignInProvider, signInProvider } from "../../../parity/services/sign-in.ts";
import { BUILD_SECONDS, type BuiltApp, commandFault, toolsOf } from "./build.ts";
import type { Launch } from "./engine.ts";
import { databaseUrl, mocksFor, type Stores } from "./stores.ts";
import { APP_HOST, appVariables, CALLBACKS, type Env, ISSUERS, machineVariables, PROXY_ADDRESS } from "./variables.ts";

export const LIFE_SECONDS = 7200;
export const NOWHERE = "/phasegate-no-such-path";
const HTTP_PORT = 80;
const READY_SECONDS = 90;
const STEADY_MS = 3000;
/** A handler may answer first and write afterwards. */
const SETTLE_MS = 10;
const DYING_MS = 500;
/** An event stream never ends, so it is judged on its headers. */
const skipsBody: SendOptions["skipsBody"] = (headers) => headers["content-type"]?.includes("event-stream") === true;
/** By the number of requests that have hung. An app whose database is out of reach may hang on every route. */
const ANSWER_SECONDS = [20, 20, 3, 3, 3, 1];
/** As from the proxy that the app has in front of it. */
const PROXIED = { host: APP_HOST, "x-forwarded-proto": "https", "x-forwarded-host": APP_HOST };

/** What an app did besides answering. */
export interface Effects {
  rows: RowChange[];
  /** Null stands for one that was deleted. */
  objects: (StoredObject | null)[];
  keys: [string, string | null][];
  /** The hosts of the calls that were refused. */
  calls: string[];
}

/** A running app. */
export interface Instance {
  app: BuiltApp;
  provider: SignInProvider;
  mocks: Mocks;
  client?: pg.Client;
  port: number;
  send(request: HttpRequest): Promise<HttpResponse>;
  /** Since this was last asked. */
  takeEffects(settle?: boolean): Promise<Effects>;
  /** Starts the app again if it has died, and says whether it had. */
  revive(hasHadTime?: boolean): Promise<boolean>;
}

export interface Conditions {
  stores: Stores;
  /** The variables to leave unset. */
  unset?: RegExp;
  /** Gets what the app printed, at each stop. */
  logs?: Set<Ended>;
  /** Gets each host that was refused. */
  refused?: Set<string>;
}

/** Starts a fresh copy of the app on these stores, does the work, and stops it. */
export function withInstance<T>(
  app: BuiltApp,
  conditions: Conditions,
  work: (instance: Instance) => Promise<T>,
): Promise<T> {
  const { stores, logs } = conditions;
  return inCopy(app, conditions, async ({ cwd, launch, provider, mocks, calls }) => {
    // The original cannot be edited, and macOS holds its port 5000 and refuses its reusePort.
    const isMoved = app.side === "old" && app.scan.stack.runtime === "node";
    const port = (isMoved ? undefined : app.port) ?? (await freePort());
    const { command, env } = launch(app.commands.start ?? "");
    if (isMoved) env.PHASEGATE_FIXED_PORT = String(app.port ?? port);
    const start = async (): Promise<RunningServer> => {
      const options = { cwd, env, port, timeoutSeconds: LIFE_SECONDS, readySeconds: READY_SECONDS };
      const started = await startServer(command, options);
      if ("fault" in started) throw commandFault(app, "start", started.fault, started.ended);
      return started;
    };
    let server = await start();
    const stop = async () => {
      const ended = await server.stop();
      logs?.add(ended);
    };
    let [hangs, hasAnswered] = [0, false];
    let [bucket, keys] = [new Map(stores.bucket), new Map(stores.keys)];
    const instance = (client?: pg.Client): Instance => ({
      ...{ app, provider, mocks, client, port },
      async send(request) {
        const sent = { ...request, headers: { ...PROXIED, ...request.headers } };
        const limits = { skipsBody, timeoutSeconds: ANSWER_SECONDS[hangs] as number };
        const isProxied = app.image && process.platform === "linux" && server.host === "127.0.0.1";
        const address = { host: server.host, port, localAddress: isProxied ? PROXY_ADDRESS : undefined };
        const response = (await sendRequests(address, [sent], limits))[0] as HttpResponse;
        countProgress("requests");
        if (response.timedOut) hangs = Math.min(hangs + 1, ANSWER_SECONDS.length - 1);
        hasAnswered ||= response.status > 0;
        return response;
      },
      async takeEffects(settle) {
        if (settle) await sleep(SETTLE_MS);
        const rows = client ? await takeRowChanges(client) : [];
        const objects = changesBetween(bucket, stores.bucket).map(([, object]) => object);
        const effects = { rows, objects, keys: changesBetween(keys, stores.keys), calls: calls.splice(0) };
        [bucket, keys] = [new Map(stores.bucket), new Map(stores.keys)];
        return effects;
      },
      async revive(hasHadTime) {
        if (!hasHadTime) await sleep(DYING_MS);
        if (server.isRunning()) return false;
        await stop();
        server = await start();
        if (!hasAnswered) await requireAnswer(app, server, port);
        return true;
      },
    });
    try {
      if (!stores.database) return await work(instance());
      return await stores.database.server.connected(stores.database.name, async (client) => {
        await watchRows(client);
        const result = await work(instance(client));
        await stop();
        await unwatchRows(client);
        return result;
      });
    } finally {
      await stop();
    }
  });
}

/** Gunicorn listens before it loads the app, so a server that has only died so far must show that it can answer. */
async function requireAnswer(app: BuiltApp, server: RunningServer, port: number): Promise<void> {
  const request = requestOf({ path: NOWHERE, headers: PROXIED });
  const [answer] = await sendRequests({ host: server.host, port }, [request], { timeoutSeconds: READY_SECONDS });
  if (!answer?.status)
    throw commandFault(app, "start", "listened on its port, and ended before it answered", await server.stop());
}

/** Runs one of the app's commands, such as its migration, to its end. `name` is the setting that chooses it. */
export function runInApp(app: BuiltApp, stores: Stores, name: string, text: string): Promise<void> {
  return inCopy(app, { stores }, async ({ cwd, launch }) => {
    const { command, env } = launch(text);
    const result = await runShell(command, { cwd, env, timeoutSeconds: BUILD_SECONDS });
    const fault = failureOf(result);
    if (fault) throw commandFault(app, name, fault, result);
  });
}

/** For a program that serves nothing, such as a bot. */
export function seeRunning(app: BuiltApp, conditions: Conditions): Promise<void> {
  return inCopy(app, conditions, async ({ cwd, launch }) => {
    const { command, env } = launch(app.commands.start ?? "");
    const worker = startShell(command, { cwd, env, timeoutSeconds: BUILD_SECONDS });
    const stopped = await within(STEADY_MS, worker.ended);
    worker.kill();
    const ended = await worker.ended;
    if (stopped) throw commandFault(app, "start", `${failureOf(ended) ?? "ended"}, and must keep running`, ended);
  });
}

type Surroundings = Pick<Instance, "provider" | "mocks"> & {
  cwd: string;
  launch(command: string): Launch;
  calls: string[];
};

function inCopy<T>(
  app: BuiltApp,
  { stores, unset, refused }: Conditions,
  work: (place: Surroundings) => Promise<T>,
): Promise<T> {
  return app.copies.withSandbox(false, async ({ project: cwd, home, tmp }) => {
    const provider = signInProvider(ISSUERS[app.side], app.side === "new" ? CALLBACKS : undefined);
    const mocks = mocksFor(app.side, stores, provider);
    const calls: string[] = [];
    const given = Object.entries(appVariables(app.side, app.folder, app.scan, databaseUrl(stores)));
    const variables: Env = Object.fromEntries(given.filter(([name]) => !unset?.test(name)));
    const own = { ...toolsOf(app, true), HOME: home, TMPDIR: tmp, TZ: "UTC" };
    // Elsewhere requests come from 127.0.0.1, whose forwarded headers Gunicorn and Uvicorn trust by default.
    if (app.image && process.platform !== "linux")
      variables.FORWARDED_ALLOW_IPS = app.image.FORWARDED_ALLOW_IPS ?? "::2";
    // A Worker has no environment but its bindings.
    if (app.host === "cloudflare") variables.PHASEGATE_VARIABLES = Object.keys(variables).join();
    const guard = await guardOutbound(
      app.container
        ? { ...variables, TZ: own.TZ }
        : { ...machineVariables(), ...(app.image ?? { NODE_ENV: "production" }), ...variables, ...own },
      {
        ...mocks,
        async answer(call) {
          const answer = await mocks.answer(call).catch(() => ({ status: 400 }));
          if (answer) return answer;
          calls.push(call.url.host);
          refused?.add(call.url.host);
          // The AI providers' clients heed this header, and would otherwise wait and try again.
          return { status: 503, headers: { "x-should-retry": "false" } };
        },
      },
    );
    const launch = (command: string) => app.container?.launch(command, guard.env) ?? { command, env: guard.env };
    try {
      return await work({ cwd, launch, provider, mocks, calls });
    } finally {
      app.container?.removeContainer();
      // What does not speak HTTP, such as a database's driver, is known only by its connection.
      for (const [, address = "", port] of guard.close().matchAll(/^connect (.*:(\d+))$/gm))
        if (![HTTP_PORT, ...mocks.localPorts].includes(Number(port))) refused?.add(address);
    }
  });
}

function changesBetween<T>(before: Map<string, T>, now: Map<string, T>): [string, T | null][] {
  const removed = [...before.keys()].filter((name) => !now.has(name)).map((name): [string, null] => [name, null]);
  return [...[...now].filter(([name, value]) => before.get(name) !== value), ...removed];
}
