import { existsSync, readlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder } from "../../../exec/cleanup.ts";
import { findOnPath } from "../../../exec/platform.ts";
import { withProgress } from "../../../exec/progress.ts";
import { failureOf, runShell } from "../../../exec/shell.ts";
import { readText } from "../../../project/text.ts";
import { shellWord } from "../../../report/text.ts";
import { baseImagesOf } from "./dockerfile.ts";
import { containerImage, type Engine, engineVariables, type Launch } from "./engine.ts";

const PROBE_SECONDS = 60;
const PULL_SECONDS = 600;
const SYSTEM_FOLDERS = ["/bin", "/usr", "/lib", "/lib64"];
const NETWORK = "/proc/self/ns/net";

/** What each needs beside its client, in the order of preference. One on another machine cannot reach the mocks. */
const IS_SET_UP: Record<Engine, (env: NodeJS.ProcessEnv) => boolean> = {
  docker: ({ DOCKER_HOST }) => existsSync(DOCKER_HOST?.replace(/^unix:\/\//, "") || "/var/run/docker.sock"),
  podman: ({ CONTAINER_HOST }) => !CONTAINER_HOST,
  buildah: ({ BUILDAH_ISOLATION, BUILDAH_RUNTIME }) =>
    BUILDAH_ISOLATION === "chroot" || !!BUILDAH_RUNTIME || ["crun", "runc"].some((runtime) => findOnPath(runtime)),
};

export interface EngineChoice {
  engine?: Engine;
  /** Why an engine that works was not used. */
  not_checked: string[];
}

/** The first engine that runs a container here, and has or can pull the base images of this folder's Dockerfile. */
export async function findEngine(folder: string): Promise<EngineChoice> {
  const not_checked: string[] = [];
  for (const engine of process.platform === "linux" ? (Object.keys(IS_SET_UP) as Engine[]) : []) {
    if (!findOnPath(engine) || !IS_SET_UP[engine](process.env) || !(await runsContainers(engine))) continue;
    const lacking = await lackingImage(engine, folder);
    if (!lacking) return { engine, not_checked: [] };
    not_checked.push(`${engine} could not get the base image ${lacking}, so the Dockerfile was not built.`);
  }
  return { not_checked };
}

async function succeeds({ command, env }: Launch, cwd: string, timeoutSeconds: number): Promise<boolean> {
  return !failureOf(await runShell(command, { cwd, env, timeoutSeconds }));
}

/** The container must share this machine's network and read its files. Its image is empty, so nothing is pulled. */
async function runsContainers(engine: Engine): Promise<boolean> {
  const [cwd, remove] = scratchFolder("engine");
  const file = join(cwd, "Dockerfile");
  writeFileSync(file, "FROM scratch\nCOPY Dockerfile /\n");
  const image = containerImage(engine, {}, SYSTEM_FOLDERS.filter(existsSync));
  const test = `test "$(readlink ${NETWORK})" = ${shellWord(readlinkSync(NETWORK))} && cat ${shellWord(file)}`;
  try {
    const run = image.launch(test, { PATH: "/usr/bin:/bin", PHASEGATE_OUTBOUND_LOG: file });
    return (await succeeds(image.build, cwd, PROBE_SECONDS)) && (await succeeds(run, cwd, PROBE_SECONDS));
  } finally {
    image.remove();
    remove();
  }
}

async function lackingImage(engine: Engine, folder: string): Promise<string | undefined> {
  const inspect = engine === "buildah" ? "inspect --type image" : "image inspect";
  for (const image of baseImagesOf(readText(join(folder, "Dockerfile")))) {
    const command = `${engine} ${inspect} ${shellWord(image)} || ${engine} pull ${shellWord(image)}`;
    const pull = () => succeeds({ command, env: engineVariables() }, folder, PULL_SECONDS);
    if (!(await withProgress(`Getting ${image}`, pull))) return image;
  }
  return undefined;
}
