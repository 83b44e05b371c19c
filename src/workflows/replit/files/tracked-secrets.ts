import { join } from "node:path";
import { git } from "../../../project/git.ts";
import { readText } from "../../../project/text.ts";
import { isFile } from "../../../project/walk.ts";
import { shellWord } from "../../../report/text.ts";
import { isSecretName } from "../scan/findings/secrets.ts";

/** The new secrets go here. */
const FOR_SECRETS = /^\.(env(\.local)?|dev\.vars)$/;
const ENV_FILE = /(^|\/)\.env(\.(?!.*(example|sample|template|dist|test))[\w.]+)?$/;
const SETTING = /^[ \t]*(?:export +)?(\w+)[ \t]*=[ \t]*["']?[^\s"'#]/gm;

/** A sentence for each file of secrets that git tracks, which naming it in .gitignore does not end. */
export async function trackedSecrets(project: string): Promise<string[]> {
  const { stdout, fault } = await git(project, ["ls-files", "-z", "--", "*.env*", ".dev.vars"]);
  const setsSecret = (file: string) =>
    [...readText(join(project, file)).matchAll(SETTING)].some(([, name = ""]) => isSecretName(name));
  return (fault ? [] : stdout.split("\0"))
    .filter(
      (file) => FOR_SECRETS.test(file) || (ENV_FILE.test(file) && isFile(join(project, file)) && setsSecret(file)),
    )
    .map(
      (file) =>
        `Git tracks ${file}, so secrets in it get committed, whatever .gitignore says. Run git rm --cached ${shellWord(file)}, have .gitignore name it, commit, and replace any secret that it has held.`,
    );
}
