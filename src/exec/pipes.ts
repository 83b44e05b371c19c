import { execFileSync } from "node:child_process";
import { constants, mkdtempSync, openSync, rmSync } from "node:fs";
import { Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { atExit } from "./cleanup.ts";

const BATCH = 16;
const free: string[] = [];
let folder: string | undefined;
let made = 0;

export interface Pipe {
  /** For the child. Close it once the child has started. */
  writeEnd: number;
  /** Settles when every writer has gone, or on `abandon`. */
  drained: Promise<void>;
  abandon(): void;
}

/** A real pipe. Node's own are sockets, on which a program that opens /dev/stdout or /dev/stderr fails. */
export function openPipe(onData: (chunk: Buffer) => void): Pipe {
  const path = free.pop() ?? makeMore();
  const readEnd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const writeEnd = openSync(path, constants.O_WRONLY);
  const reader = new Socket({ fd: readEnd, readable: true, writable: false });
  const drained = new Promise<void>((resolve) => {
    let ended = false;
    reader.on("data", onData).on("error", () => {});
    reader.on("end", () => {
      ended = true;
    });
    reader.on("close", () => {
      // One that a stray process still holds would carry its output into another command's.
      if (ended) free.push(path);
      resolve();
    });
  });
  return { writeEnd, drained, abandon: () => reader.destroy() };
}

function makeMore(): string {
  if (folder === undefined) {
    const created = mkdtempSync(join(tmpdir(), "phasegate-pipes-"));
    atExit(() => rmSync(created, { recursive: true, force: true }));
    folder = created;
  }
  const paths = Array.from({ length: BATCH }, () => `${folder}/${made++}`);
  execFileSync("mkfifo", paths, { env: { PATH: `/usr/bin:/bin:${process.env.PATH}` } });
  free.push(...paths.slice(1));
  return paths[0] as string;
}
