import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Handler } from "../../command-api/command.ts";
import { findTarget } from "../../command-api/target.ts";
import { git } from "../../project/git.ts";
import { InputError } from "../../project/input-error.ts";
import { counted, listed, plain, shellWord, shownPath } from "../../report/text.ts";
import { withLock } from "../../runner/commit.ts";
import { GIT_ATTRIBUTES } from "../../runner/files.ts";
import { textOf } from "../../runner/json.ts";
import type { Run } from "../../runner/run.ts";
import { writeAll } from "../../runner/write.ts";
import { needsElsewhere } from "./needs.ts";
import { GIT_FILES, IGNORE_HEADER, ignoreFile, neededFiles, secretIn } from "./selection.ts";

/** Paths for one call of git, few enough for any system's command line. */
const BATCH = 100;

export const track: Handler = async (input, io) =>
  withLock(await findTarget(input, io), async (run) => {
    const folder = shownPath(io.cwd, run.dir);
    if ((await git(run.dir, ["rev-parse", "--show-toplevel"])).fault)
      throw new InputError(
        `The run in ${folder} is not in a git repository that git can open. Run git init in the project first.`,
      );
    const needed = neededFiles(run);
    refuseSecrets(run, needed, (input.allow as string[] | undefined) ?? [], io.cwd);
    const aside = writeGitFiles(run);

    const staged = new Set([...GIT_FILES, ...needed]);
    const untracked = (await listFromGit(run, [])).filter((file) => !staged.has(file));
    await changeIndex(run, ["update-index", "--force-remove"], untracked);
    // Forced, since the project's own rules, such as *.json or .migration/, may cover a file that a receipt hashes.
    await changeIndex(run, ["--literal-pathspecs", "add", "--force"], [...staged]);
    const exposed = await listFromGit(run, ["--others", "--exclude-standard"]);
    const leftOut = readdirSync(run.dir, { withFileTypes: true })
      .map((entry) => (entry.isDirectory() ? `${entry.name}/` : entry.name))
      .filter((name) => name !== ".lock/" && !staged.has(name) && !needed.some((file) => file.startsWith(name)));
    const needs = await needsElsewhere(run);

    const line = (title: string, files: string[], advice = "") =>
      files.length > 0 ? [plain(`${title}: ${listed(files)}.${advice}`)] : [];
    io.say(
      `Staged ${counted(staged.size, "file")} in ${folder}, and wrote its .gitignore to keep the rest out.`,
      ...(aside ? [`Your own .gitignore is now in ${aside}`] : []),
      ...line("Left out", leftOut),
      ...line("No longer tracked", untracked, " They stay on disk, and in any earlier commit."),
      ...line("Not staged, but let in by a .gitignore further down", exposed),
      ...(needs.length > 0
        ? ["On another machine, verify also needs:", ...needs.map((need) => plain(`- ${need}`))]
        : []),
      "Next: git commit",
    );
    return {
      exit: 0,
      data: { ok: true, run: folder, staged: [...staged], left_out: leftOut, untracked, not_ignored: exposed, needs },
    };
  });

function refuseSecrets(run: Run, files: string[], allowed: string[], cwd: string): void {
  const isAllowed = (file: string) =>
    allowed.some((name) => name === file || resolve(cwd, name) === join(run.dir, file));
  const found = files.flatMap((file) => (isAllowed(file) ? [] : [[file, secretIn(run, file)]])).filter(([, at]) => at);
  if (found.length === 0) return;
  const again = run.command(
    `track ${[...allowed, ...found.map(([file]) => String(file))].map((file) => `--allow ${shellWord(file)}`).join(" ")}`,
  );
  throw new InputError(
    `The run seems to hold a secret or state at ${listed(found.map(([, at]) => String(at)))}, so nothing was staged. Take it out and pass that phase's gate again. If it is no secret, run: ${again}`,
  );
}

/** Returns where a .gitignore of the user's own went. */
function writeGitFiles(run: Run): string | undefined {
  const files = new Map([[".gitignore", ignoreFile(run.workflow)]]);
  if (!existsSync(join(run.dir, ".gitattributes"))) files.set(".gitattributes", GIT_ATTRIBUTES);
  const earlier = textOf(run.disk.entry(".gitignore"));
  const isOurs = earlier.startsWith(IGNORE_HEADER) || /^(#.*\n\*\n)?$/.test(earlier);
  return writeAll(run, files, isOurs ? [] : [".gitignore"]);
}

async function listFromGit(run: Run, flags: string[]): Promise<string[]> {
  return (await gitIn(run, ["ls-files", "-z", ...flags])).split("\0").filter(Boolean);
}

async function changeIndex(run: Run, args: string[], files: string[]): Promise<void> {
  for (let start = 0; start < files.length; start += BATCH)
    await gitIn(run, [...args, "--", ...files.slice(start, start + BATCH)]);
}

async function gitIn({ dir }: Run, args: string[]): Promise<string> {
  const { stdout, stderr, fault } = await git(dir, args);
  if (fault) throw new InputError(`git ${fault}: ${stderr.split("\n")[0]} Fix that, and run track again.`);
  return stdout;
}
