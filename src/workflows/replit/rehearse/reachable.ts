import { listeningOn } from "../../../exec/server.ts";
import { shellWord } from "../../../report/text.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { BuiltApp } from "./build.ts";
import { type Conditions, type Instance, withInstance } from "./instance.ts";
import { PROXY_ADDRESS } from "./variables.ts";

/** Only a server that listens on every address answers at the proxy's. */
export async function listensEverywhere({ port }: Instance): Promise<boolean> {
  return process.platform === "linux" && (await listeningOn(port, [PROXY_ADDRESS])) !== undefined;
}

/** A rehearsal sets HOST to loopback, so a server that stayed there is started once with the image's own HOST. */
export async function unreachableInContainer(app: BuiltApp, conditions: Conditions): Promise<Problem[]> {
  if (!app.image || process.platform !== "linux") return [];
  const { HOST } = app.image;
  const start = `${HOST ? `export HOST=${shellWord(HOST)}` : "unset HOST"}; ${app.commands.start}`;
  if (await withInstance({ ...app, commands: { ...app.commands, start } }, conditions, listensEverywhere)) return [];
  const message =
    "The server listens only on loopback, which nothing outside its container can reach. Listen on 0.0.0.0, or on HOST with ENV HOST=0.0.0.0 in the Dockerfile.";
  return [{ file: "loopback-only", message, fix: "run" }];
}
