import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { delimiter } from "node:path";
import type { Duplex } from "node:stream";
import hooks from "../../../design-refs/parity/outbound-hooks.yaml";
import { distinct } from "../../data/lists.ts";
import { scratchFolder } from "../../exec/cleanup.ts";
import { startGroup } from "../../exec/group.ts";
import { listed } from "../../report/text.ts";
import { contentOf, visible } from "../content.ts";
import type { ServiceAnswer, ServiceCall } from "../services/call.ts";
import { type Authority, throwawayAuthority } from "./certificates.ts";

/** What a program may reach: its own machine, by the names that programs use for it. */
const LOCAL_HOSTS = ["localhost", "127.0.0.1", "::1", "0.0.0.0"];
const PROXY_VARIABLES = ["http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"];
const TRUST_VARIABLES = ["SSL_CERT_FILE", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE", "AWS_CA_BUNDLE", "GIT_SSL_CAINFO"];
const COMPILE_SECONDS = 120;

/** What the guard does not catch. The same on every machine, since an approval covers it. */
export const UNGUARDED_CALLS =
  "Calls that bypass the proxy variables are really sent, and not compared, if a program is statically linked or clears its environment. Without Linux and cc, so are those of PHP streams, C drivers and bare sockets.";

export interface OutboundCalls {
  /** As host:port. */
  hosts: string[];
  /** Each HTTP request, as an entry of a transcript. */
  requests: string[];
}

/** Local services that answer in place of other machines. */
export interface Mocks {
  /** Ports of this machine whose calls come here too. */
  localPorts: number[];
  /** A port of this machine that a client may reach through the proxy, such as its database's. */
  tunnelPort?: number;
  /** Undefined refuses the call. */
  answer(call: ServiceCall): Promise<ServiceAnswer | undefined>;
  /** Whether it took the WebSocket. */
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): boolean;
}

export interface OutboundGuard {
  /** The given environment, with what sends the program's calls here. */
  env: NodeJS.ProcessEnv;
  /** Stops listening, and gives what was attempted as one text to compare. Empty when nothing was. */
  close(): string;
}

let shared: Promise<{ folder: string; authority: Authority; library?: string }> | undefined;

/**
 * Refuses and records the calls that a program makes to other machines: those of any client that heeds the proxy
 * variables, and those that outbound-hooks.yaml catches. Nothing is passed on, but `allowed` hosts are called directly.
 */
export async function guardOutbound(
  env: NodeJS.ProcessEnv,
  mocks?: Mocks,
  allowed: string[] = [],
): Promise<OutboundGuard> {
  shared ??= prepare();
  const { folder, authority, library } = await shared;
  const calls: OutboundCalls = { hosts: [], requests: [] };
  const sockets = new Set<Socket>();
  const server = createServer(async (socket) => {
    sockets.add(socket.on("error", () => {}));
    (await import("./recorder.ts")).recordCalls(socket, authority, calls, mocks);
  });
  await new Promise<void>((resolve, reject) => server.on("error", reject).listen(0, "127.0.0.1", resolve));
  const { port } = server.address() as AddressInfo;
  const log = `${folder}/${port}.log`;
  const javaProxy = ["http", "https"].map((scheme) => `-D${scheme}.proxyHost=127.0.0.1 -D${scheme}.proxyPort=${port}`);
  const all = (names: string[], value: string) => Object.fromEntries(names.map((name) => [name, value]));
  return {
    env: {
      ...env,
      ...all(PROXY_VARIABLES, `http://127.0.0.1:${port}`),
      ...all(["no_proxy", "NO_PROXY"], [...LOCAL_HOSTS, ...allowed].join()),
      // An allowed host has a real certificate.
      ...(allowed.length === 0 && all(TRUST_VARIABLES, `${folder}/authority.pem`)),
      NODE_OPTIONS: `--require ${JSON.stringify(`${folder}/preload.cjs`)} ${env.NODE_OPTIONS ?? ""}`.trim(),
      PYTHONPATH: [folder, env.PYTHONPATH].filter(Boolean).join(delimiter),
      // An empty entry stands for the folder that PHP was built with.
      PHP_INI_SCAN_DIR: `${env.PHP_INI_SCAN_DIR ?? ""}${delimiter}${folder}`,
      JAVA_TOOL_OPTIONS: [...javaProxy, env.JAVA_TOOL_OPTIONS ?? ""].join(" ").trim(),
      ...(library &&
        allowed.length === 0 && {
          LD_PRELOAD: `${env.LD_PRELOAD ?? ""} ${library}`.trim(),
          ASAN_OPTIONS: `verify_asan_link_order=0:${env.ASAN_OPTIONS ?? ""}`,
        }),
      PHASEGATE_OUTBOUND_PORT: String(port),
      PHASEGATE_OUTBOUND_LOG: log,
      // A client that tunnels through the proxy checks the certificate, and a mock must get its request.
      ...(mocks && {
        PHASEGATE_MOCK_PORTS: mocks.localPorts.join(),
        NODE_EXTRA_CA_CERTS: `${folder}/authority.pem`,
      }),
      npm_config_update_notifier: "false",
    },
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
      const mail = takeLog(`${log}.mail`);
      const hosts = [...calls.hosts, ...(takeLog(log).match(/.+/g) ?? []), ...(mail ? ["sendmail"] : [])];
      // Calls that are made at once arrive in any order.
      return [...distinct(hosts.map((host) => `connect ${host}\n`)).sort(), mail, ...calls.requests.sort()].join("");
    },
  };
}

/** A JVM says on standard error that it was given the proxy. */
export function withoutGuardNotice(text: string): string {
  return text.replace(/^Picked up JAVA_TOOL_OPTIONS: -Dhttp\.proxyHost=.*\n/gm, "");
}

export function refusedCalls(outbound: string): string {
  const hosts = [...outbound.matchAll(/^connect (.*)/gm)].map(([, host = ""]) => visible(host));
  return `Calls to ${listed(hosts, 3)} were refused and recorded. To let them through, and not compare them, give --ignore outbound.`;
}

function takeLog(path: string): string {
  if (!existsSync(path)) return "";
  const text = contentOf(readFileSync(path));
  rmSync(path);
  return text;
}

async function prepare() {
  const [parent] = scratchFolder("outbound");
  // Open to the user of a container that it is mounted in. Its parent keeps this machine's other users out.
  const folder = `${parent}/hooks`;
  mkdirSync(folder);
  chmodSync(folder, 0o777);
  const authority = throwawayAuthority();
  writeFileSync(`${folder}/authority.pem`, authority.certificate);
  for (const [name, text] of Object.entries(hooks as Record<string, string>)) writeFileSync(`${folder}/${name}`, text);
  return { folder, authority, library: await socketLibrary(folder) };
}

/** Builds sockets.c, on Linux with a C compiler. The loader only warns of a library that it cannot load. */
async function socketLibrary(folder: string): Promise<string | undefined> {
  if (process.platform !== "linux") return undefined;
  const library = `${folder}/sockets.so`;
  const script = 'cc -w -pipe -shared -fPIC -o "$0" sockets.c -ldl && LD_PRELOAD="$0" /bin/sh -c :';
  const options = { cwd: folder, timeoutSeconds: COMPILE_SECONDS };
  const { exit, stderr } = await startGroup(["/bin/sh", "-c", script, library], options).ended;
  return exit === 0 && stderr.length === 0 ? library : undefined;
}
