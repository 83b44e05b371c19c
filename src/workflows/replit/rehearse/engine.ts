import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { dirname } from "node:path";
import { atExit } from "../../../exec/cleanup.ts";
import { shellWord } from "../../../report/text.ts";
import type { Verification } from "../artifacts.ts";
import { type Env, machineVariables } from "./variables.ts";

export type Engine = Exclude<Verification["engine"], "auto" | undefined>;

const REMOVE_MS = 60_000;
const ENGINE_SETTING = /^(CONTAINERS?_|BUILDAH_|PODMAN_|DOCKER_|STORAGE_)/;
/** Shell text, and the whole environment to run it in. */
export interface Launch {
  command: string;
  env: NodeJS.ProcessEnv;
}

export interface ContainerImage {
  build: Launch;
  /** Shell text in a new container, which shares this machine's network. `env` must be a guard's. */
  launch(command: string, env: NodeJS.ProcessEnv): Launch;
  /** Ends and removes the container of the last launch. */
  removeContainer(): void;
  remove(): void;
}

export function engineVariables(): NodeJS.ProcessEnv {
  const settings = Object.entries(process.env).filter(([variable]) => ENGINE_SETTING.test(variable));
  return { ...machineVariables(true), ...Object.fromEntries(settings) };
}

/** An image of the Dockerfile in the working folder. Neither it nor a container of it outlives this process. */
export function containerImage(engine: Engine, buildArguments: Env, readOnly: string[] = []): ContainerImage {
  const name = `phasegate-rehearsal-${randomUUID()}`;
  const env = engineVariables();
  // Detached, so that a second Ctrl-C does not reach it.
  const options = { env, stdio: "ignore", timeout: REMOVE_MS, detached: true } as const;
  const quietly = (args: string[]) => void spawnSync(engine, args, options);
  const removal = engine === "buildah" ? ["rm", name] : ["rm", "--force", name];
  const flags = (flag: string, pairs: [string, unknown][]) =>
    pairs.map(([variable, value]) => `${flag} ${shellWord(`${variable}=${value}`)}`).join(" ");
  return {
    build: {
      command: `${engine} build ${flags("--build-arg", Object.entries(buildArguments))} --tag ${name} .`,
      env,
    },
    launch(command, inside) {
      // The guard's C library was built for this machine.
      const { LD_PRELOAD: _, ...portable } = inside;
      const hooks = dirname(inside.PHASEGATE_OUTBOUND_LOG ?? "");
      const variables = flags("--env", Object.entries(portable));
      const volumes = [`${hooks}:${hooks}`, ...readOnly.map((folder) => `${folder}:${folder}:ro`)];
      const mounts = volumes.map((volume) => `--volume ${shellWord(volume)}`).join(" ");
      const options = `--network host ${mounts} ${variables} --env "PORT=$PORT" --env "HOST=$HOST"`;
      const run =
        engine === "buildah"
          ? `buildah from --pull-never --name ${name} ${name} >/dev/null && exec buildah run ${options} ${name} -- /bin/sh`
          : `exec ${engine} run --pull never --name ${name} --entrypoint /bin/sh ${options} ${name}`;
      // An app that has died is started again with the same text.
      return {
        command: `${engine} ${removal.join(" ")} >/dev/null 2>&1 || true; ${run} -c ${shellWord(command)}`,
        env,
      };
    },
    removeContainer: () => quietly(removal),
    remove: atExit(() => {
      quietly(removal);
      quietly(["rmi", name]);
    }),
  };
}
