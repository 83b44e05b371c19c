import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { distinct } from "../../../data/lists.ts";
import { shellWord } from "../../../report/text.ts";
import type { ScanReport } from "../artifacts.ts";
import { imageHas, PROGRAMS } from "../files/programs.ts";

/** What another base image has is not known. */
const OFFICIAL_IMAGE = /^\s*FROM\s+(--\S+\s+)*(\S+\/library\/)?(node|python)(:|\s|$)/im;

/**
 * Without an engine, an app would find this machine's programs. For each that its image lacks, this puts one in
 * `folder` that fails as a missing one does.
 */
export function hideAbsentPrograms(dockerfile: string, { programs, stack }: ScanReport, folder: string): void {
  const has = imageHas(dockerfile);
  const own = PROGRAMS.runtimes[stack.runtime] ?? [];
  const known = [...Object.keys(PROGRAMS.packages), ...(programs?.started ?? []).map(({ what }) => what)];
  const absent = OFFICIAL_IMAGE.test(dockerfile)
    ? distinct(known).filter((name) => !own.includes(name) && !has(name))
    : [];
  mkdirSync(folder, { recursive: true });
  for (const name of absent.includes("python3") ? [...absent, "python"] : absent) {
    const message = shellWord(`${name}: not found, since the Dockerfile does not install it`);
    writeFileSync(join(folder, name), `#!/bin/sh\necho ${message} >&2\nexit 127\n`, { mode: 0o755 });
  }
}
