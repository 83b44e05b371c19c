import { execFileSync } from "node:child_process";
import { closeSync, constants, openSync, readSync } from "node:fs";
import { Socket } from "node:net";
import type { Readable } from "node:stream";
import { scratchFolder } from "./cleanup.ts";

const BATCH = 16;
const [POLL_MS, MAX_READS] = [10, 32];
const scratch = Buffer.alloc(65_536);
const free: string[] = [];
let folder: string | undefined;
let made = 0;

export interface Pipe {
  /** For the child's `stdio`. */
  writeEnd: number | "pipe";
  /** Call it once the child has started, or has failed to, with the child's stream if it has one. */
  started(stream?: Readable | null): void;
  /** Reads what is left, and settles when every writer has gone, or on `abandon`. */
  drain(): Promise<void>;
  abandon(): void;
}

/**
 * Node's own pipes are sockets. Linux alone cannot open one as /dev/stdout or /dev/stderr, as old programs do; macOS
 * and the BSDs duplicate the descriptor. A file would be truncated by each such opening, and Node has no pipe(2).
 */
export function openPipe(onData: (chunk: Buffer) => void): Pipe {
  return process.platform === "linux" ? namedPipe(onData) : nodePipe(onData);
}

function nodePipe(onData: (chunk: Buffer) => void): Pipe {
  let reader: Readable | undefined;
  let closed: Promise<void> | undefined;
  return {
    writeEnd: "pipe",
    started(stream) {
      reader = stream?.on("data", onData).on("error", () => {});
      closed = reader && new Promise((resolve) => reader?.on("close", resolve));
    },
    drain: async () => closed,
    abandon: () => reader?.destroy(),
  };
}

function namedPipe(onData: (chunk: Buffer) => void): Pipe {
  const path = free.pop() ?? makeMore();
  const readEnd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const writeEnd = openSync(path, constants.O_WRONLY);
  const reader = new Socket({ fd: readEnd, readable: true, writable: false });
  let ended = false;
  const end = () => {
    ended = true;
    reader.destroy();
  };
  const closed = new Promise<void>((resolve) => reader.on("close", resolve));
  reader
    .on("data", onData)
    .on("end", end)
    .on("error", () => {});
  // A read reports the end of a FIFO at once, whether or not an event does.
  const readRest = () => {
    try {
      for (let count = 0; count < MAX_READS && !reader.destroyed; count++) {
        const size = readSync(readEnd, scratch);
        if (size === 0) end();
        else onData(Buffer.from(scratch.subarray(0, size)));
      }
    } catch {
      // A writer is still there, and has nothing to say.
    }
  };
  const drain = async () => {
    const poll = setInterval(readRest, POLL_MS);
    readRest();
    await closed;
    clearInterval(poll);
    // One that a stray process still holds would carry its output into another command's.
    if (ended) free.push(path);
  };
  return { writeEnd, started: () => closeSync(writeEnd), drain, abandon: () => reader.destroy() };
}

function makeMore(): string {
  folder ??= scratchFolder("pipes")[0];
  const paths = Array.from({ length: BATCH }, () => `${folder}/${made++}`);
  execFileSync("mkfifo", paths, { env: { PATH: `/usr/bin:/bin:${process.env.PATH}` } });
  free.push(...paths.slice(1));
  return paths[0] as string;
}
