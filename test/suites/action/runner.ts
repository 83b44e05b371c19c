// Does with action.yml what GitHub's runner does with a composite action.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execaSync } from "execa";
import { parse } from "yaml";
import { folder, ROOT } from "../../cli.ts";
import { commitAll, git } from "../../git.ts";

export const ACTION = parse(readFileSync(join(ROOT, "action.yml"), "utf8"));

/** Tracks and commits the run, and gives what track said and a clone in another folder. */
export function cloned(run, within = "") {
  git(run.dir, "init", "--quiet", "--initial-branch=main");
  const tracked = run.json("track");
  if (!tracked.ok) throw new Error(JSON.stringify(tracked));
  commitAll(run.dir);
  const clone = folder({}, { within });
  git(clone.dir, "clone", "--quiet", run.dir, ".");
  return { ...clone, needs: tracked.needs };
}

export function runAction(checkout, inputs = {}, { actionPath = ROOT, env = {} } = {}) {
  const [{ run, env: variables }] = ACTION.runs.steps;
  const temp = folder({ "step.sh": run, "summary.md": "" });
  const expanded = (text) =>
    text.replace(/^\$\{\{ inputs\.(\S+) \}\}$/, (_, name) => inputs[name] ?? ACTION.inputs[name].default);
  const { exitCode, all } = execaSync("bash", ["--noprofile", "--norc", "-eo", "pipefail", temp.at("step.sh")], {
    cwd: checkout.dir,
    all: true,
    reject: false,
    env: {
      ...Object.fromEntries(Object.entries(variables).map(([name, text]) => [name, expanded(text)])),
      GITHUB_ACTION_PATH: actionPath,
      GITHUB_WORKSPACE: checkout.dir,
      GITHUB_STEP_SUMMARY: temp.at("summary.md"),
      XDG_STATE_HOME: temp.at("state"),
      MIGRATION_DIR: undefined,
      ...env,
    },
  });
  const commands = obeyed(all);
  return {
    exit: exitCode,
    log: all,
    summary: temp.text("summary.md"),
    commands,
    errors: commands.filter(({ name }) => name === "error"),
  };
}

/** The workflow commands in a log, in either spelling, but for those between stop-commands and its token. */
function obeyed(log) {
  let token = null;
  return log.split(/\r\n?|\n/).flatMap((line) => {
    const [, name, properties = "", message] =
      /^\s*::(\S+?)(?: (.*?))?::(.*)/.exec(line) ?? /##\[(\S+?)(?: (.*?))?\](.*)/.exec(line) ?? [];
    if (!name || (token && name !== token)) return [];
    if (token || name === "stop-commands") {
      token = token ? null : message;
      return [];
    }
    const pairs = properties.split(",").map((pair) => pair.split(/=(.*)/).map(decodeURIComponent));
    return [{ name, ...Object.fromEntries(pairs), message: decodeURIComponent(message) }];
  });
}
