import { copyFileSync, mkdirSync, readdirSync, realpathSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, isAbsolute, join, sep } from "node:path";
import { scratchFolder } from "../../../../exec/cleanup.ts";
import { findOnPath } from "../../../../exec/platform.ts";
import { runProgram } from "../../../../exec/program.ts";
import { withProgress } from "../../../../exec/progress.ts";
import { isFile } from "../../../../project/walk.ts";
import type { Problem } from "../../../../runner/failure.ts";
import type { CheckContext } from "../../../../runner/workflow.ts";
import { TERRAFORM_FOLDER } from "../../artifacts.ts";
import { editedTerraform } from "./edits.ts";

const TIMEOUT_SECONDS = 600;
const CANNOT_START =
  /^(Missing required provider|Module not installed|Inconsistent dependency lock file|Required plugins are not installed|Unsupported (OpenTofu|Terraform) Core version)/;

interface Diagnostic {
  severity: string;
  summary: string;
  detail?: string;
  range?: { filename: string; start: { line: number } };
}

/**
 * Runs on a copy of the configuration alone, with providers that are on this machine already. Nothing is downloaded,
 * and no program in the run or the project is started, since either may have come from someone else.
 */
export async function validates(context: CheckContext): Promise<Problem[]> {
  if (!context.has(TERRAFORM_FOLDER) || context.isPreview) return [];
  const notRun = async (why: string): Promise<Problem[]> => {
    const edited = await editedTerraform(context);
    const files = Object.keys(edited).join(", ");
    if (files)
      context.requireApproval(
        "unvalidated-terraform",
        edited,
        `the edits to ${files}, which neither tofu nor terraform could validate`,
      );
    context.notChecked("The Terraform was not validated.");
    context.note(`The Terraform could not be validated: ${why}`);
    return [];
  };
  const own = (folder: string | undefined): folder is string =>
    folder !== undefined &&
    isAbsolute(folder) &&
    ![context.runDir, context.project].some((other) => isWithin(folder, other));
  const programs = (process.env.PATH ?? "").split(delimiter).filter(own);
  const [name, program] =
    ["tofu", "terraform"].map((each) => [each, findOnPath(each, programs.join(delimiter))]).find(([, path]) => path) ??
    [];
  if (!program) return notRun("neither tofu nor terraform is on the PATH, outside the project.");
  const usual = ["plugins", "plugin-cache"].map((folder) => join(homedir(), ".terraform.d", folder));
  const plugins = [process.env.TF_PLUGIN_CACHE_DIR, ...usual].filter(own).filter(holdsAnything);
  const noProvider = `${name} has no AWS provider that it may use. Set TF_PLUGIN_CACHE_DIR to a folder outside the project, run ${name} init -backend=false in terraform/, and then run: ${context.command("verify")}`;
  if (plugins.length === 0) return notRun(noProvider);

  const [scratch, remove] = scratchFolder("validate");
  try {
    const copy = copyOf(context, scratch);
    const env = {
      HOME: homedir(),
      PATH: programs.join(delimiter),
      TF_CLI_CONFIG_FILE: join(scratch, "empty.tfrc"),
      CHECKPOINT_DISABLE: "1",
      TENV_AUTO_INSTALL: "false",
      TFENV_AUTO_INSTALL: "false",
    };
    const run = (...args: string[]) =>
      withProgress("Validating the Terraform", () => runProgram([program, ...args], copy, TIMEOUT_SECONDS, env, false));
    await run(
      "init",
      "-backend=false",
      "-get=false",
      "-input=false",
      ...plugins.map((folder) => `-plugin-dir=${folder}`),
    );
    const { stdout, fault } = await run("validate", "-json");
    const errors = diagnosticsIn(stdout).filter(({ severity }) => severity === "error");
    const obstacle = errors.find(
      ({ summary }) =>
        CANNOT_START.test(summary) || /provider .*(is not available|no package|not installed)/i.test(summary),
    );
    if (obstacle)
      return notRun(
        /provider|plugin/i.test(obstacle.summary)
          ? noProvider
          : `${name} says "${obstacle.summary}". Run ${name} validate yourself.`,
      );
    if (errors.length > 0) return errors.map(toProblem);
    if (fault)
      return [
        {
          file: TERRAFORM_FOLDER,
          reason: "command_failed",
          message: `${name} validate gave no verdict. Run it yourself to see why.`,
          fix: "check generate",
        },
      ];
    context.note(`${name} validate passed.`);
    return [];
  } finally {
    remove();
  }
}

function copyOf(context: CheckContext, scratch: string): string {
  const copy = join(scratch, "terraform");
  writeFileSync(join(scratch, "empty.tfrc"), "");
  for (const file of context.read<string[]>(TERRAFORM_FOLDER)) {
    const from = join(context.runDir, TERRAFORM_FOLDER, file);
    // Terraform looks for providers in a terraform.d beside the configuration.
    if (file.split("/").includes("terraform.d") || !isFile(from) || !isWithin(from, context.runDir)) continue;
    mkdirSync(dirname(join(copy, file)), { recursive: true });
    copyFileSync(from, join(copy, file));
  }
  return copy;
}

function diagnosticsIn(output: string): Diagnostic[] {
  try {
    return JSON.parse(output).diagnostics ?? [];
  } catch {
    return [];
  }
}

/** The detail is left out, since it may quote a value. */
function toProblem({ summary, range }: Diagnostic): Problem {
  const message = `${range ? `Line ${range.start.line}: ` : ""}${summary.split("\n")[0]?.replace(/\.$/, "")}.`;
  return { file: TERRAFORM_FOLDER + (range?.filename ?? ""), message };
}

function holdsAnything(folder: string): boolean {
  try {
    return readdirSync(folder).length > 0;
  } catch {
    return false;
  }
}

function isWithin(path: string, folder: string): boolean {
  try {
    return (realpathSync(path) + sep).startsWith(realpathSync(folder) + sep);
  } catch {
    return false;
  }
}
