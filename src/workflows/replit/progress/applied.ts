import { grammarOf } from "../../../code/languages.ts";
import { remember } from "../../../data/lists.ts";
import type { Context } from "../../../runner/workflow.ts";
import { type Changes, changesOf } from "../apply/changes.ts";
import { type Task, WEB } from "../artifacts.ts";
import { currentState } from "./current-state.ts";

/** The verify gate tries what a person would confirm of these. Each has a variable that the new code reads. */
const REHEARSED = new Map([
  ["web.login", "OIDC_ISSUER"],
  ["web.object-storage", "S3_BUCKET"],
  ["web.replit-db", "DATABASE_URL"],
]);
const cache = new WeakMap<Context, Promise<Changes>>();

/** Whether the task's source files are exactly what `replit apply` makes of the original code. No record is trusted. */
export async function isAsApplied({ id }: Task, context: Context): Promise<boolean> {
  const { project } = await currentState(context);
  const original = project.scan.env_vars.some(({ name }) => name === REHEARSED.get(id)) && (await context.original());
  if (!original) return false;
  const { made, files } = await remember(cache, context, () => changesOf(original, context.read(WEB.target)));
  const own = made.find(({ task }) => task === id)?.files.filter(grammarOf) ?? [];
  const plainText = (text?: string | null) => text?.replace(/^\ufeff|\r/g, "");
  const isSame = (file: string) =>
    plainText(project.text(file)) === plainText(files.find((one) => one.file === file)?.after);
  return own.length > 0 && own.every(isSame);
}
