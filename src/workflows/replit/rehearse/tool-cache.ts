import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { atExit } from "../../../exec/cleanup.ts";
import { startGroup } from "../../../exec/group.ts";
import { clearProgress, withProgress } from "../../../exec/progress.ts";
import { userCachePath } from "../../../project/user-cache.ts";
import { RehearsalFault } from "./fault.ts";
import { machineVariables } from "./variables.ts";

const INSTALL_SECONDS = 900;

/** Where an npm package, given as `name@version`, is installed by itself. */
export function toolFolder(tool: string): string {
  return userCachePath("tools", encodeURIComponent(tool).replace(/%../g, "-"));
}

/** Installs it unless it is there. The folder appears only when it is whole. */
export async function installTool(tool: string): Promise<void> {
  const folder = toolFolder(tool);
  if (existsSync(folder)) return;
  clearProgress();
  process.stderr.write(`Installing ${tool} from npm into ${folder}, for this and later rehearsals.\n`);
  const advice = "Check that npm can reach its registry, and that the folder can be written.";
  const fault = (cause: string, output?: ConstructorParameters<typeof RehearsalFault>[3]) =>
    new RehearsalFault("tools", `${tool} could not be installed into ${folder}: ${cause}.`, advice, output);
  let cwd: string;
  try {
    mkdirSync(dirname(folder), { recursive: true });
    cwd = mkdtempSync(`${folder}.`);
  } catch (error) {
    throw fault(String((error as NodeJS.ErrnoException).code));
  }
  const remove = atExit(() => rmSync(cwd, { recursive: true, force: true }));
  try {
    const argv = ["npm", "install", "--prefix", cwd, "--no-audit", "--no-fund", tool];
    const options = { cwd, env: machineVariables(true), timeoutSeconds: INSTALL_SECONDS };
    const ended = await withProgress(`Installing ${tool}`, () => startGroup(argv, options).ended);
    if (ended.fault || ended.exit !== 0) throw fault(`npm ${ended.fault ?? `exited ${ended.exit}`}`, ended);
    // Another rehearsal may have been quicker.
    if (!existsSync(folder)) renameSync(cwd, folder);
  } finally {
    remove();
  }
}
