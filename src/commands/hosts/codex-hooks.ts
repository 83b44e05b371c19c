import { createInterface } from "node:readline";
import { execa } from "execa";
import { version } from "../../../package.json";
import { PLUGIN } from "./host.ts";

type Reply = { id?: number; result?: { data?: { hooks?: { pluginId?: string; trustStatus?: string }[] }[] } };

/** Whether Codex trusts each of our hooks. Only its app server says; undefined when that does not answer. */
export async function codexHookTrust(cwd: string): Promise<string[] | undefined> {
  const server = execa("codex", ["app-server"], {
    cwd,
    stderr: "ignore",
    buffer: false,
    timeout: 20_000,
    reject: false,
  });
  const send = (message: object) => server.stdin.write(`${JSON.stringify(message)}\n`);
  try {
    send({ id: 1, method: "initialize", params: { clientInfo: { name: "phasegate", version } } });
    for await (const line of createInterface({ input: server.stdout })) {
      const { id, result }: Reply = JSON.parse(line);
      if (id === 1) {
        send({ method: "initialized" });
        send({ id: 2, method: "hooks/list", params: { cwds: [cwd] } });
      }
      if (id === 2)
        return result?.data?.flatMap(({ hooks = [] }) =>
          hooks.filter(({ pluginId }) => pluginId === PLUGIN).map(({ trustStatus = "" }) => trustStatus),
        );
    }
    return undefined;
  } catch {
    return undefined;
  } finally {
    server.stdin.end();
    server.kill();
    await server;
  }
}
