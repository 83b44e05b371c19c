import { distinct } from "../../../data/lists.ts";
import type { ComparedSystem, CutoverPlan } from "../../../generated/gcp/cutover-plan.ts";
import { baseOf } from "../../../parity/web/remote.ts";
import { UsageError } from "../../../runner/failure.ts";
import type { Context } from "../../../runner/workflow.ts";
import { CUTOVER_PLAN, type CutoverChoices } from "../artifacts.ts";
import { isNone, itemsOf, WHOLE } from "../choices/later.ts";
import { readProject } from "../port/project.ts";
import { routesIn } from "./routes.ts";

const GOOGLE_HOST = /\.(run\.app|cloudfunctions\.net|appspot\.com|googleapis\.com|web\.app|firebaseapp\.com)$/;

export async function cutover(context: Context): Promise<{ [CUTOVER_PLAN]: CutoverPlan }> {
  const { old_url = {}, new_url = {}, paths = {}, header = {} } = context.choice<CutoverChoices>("cutover") ?? {};
  const names = distinct([...Object.keys(old_url), ...Object.keys(new_url)]).filter((name) => !isNone(old_url[name]));
  const found = names.length > 0 ? await routesIn(await readProject(context, context.project)) : [];
  const systems = names.map((name): ComparedSystem => {
    const at = name === WHOLE ? "" : `@${name}`;
    const [before, after] = [old_url[name], new_url[name]];
    if (!before || !after) throw new UsageError(`Give both URLs: --set old_url${at}=URL --set new_url${at}=URL.`);
    const [oldUrl, newUrl] = [baseOf(before, "old"), baseOf(after, "new")];
    if (oldUrl === newUrl || GOOGLE_HOST.test(new URL(newUrl).hostname))
      throw new UsageError(`new_url${at} must be the system on AWS, and ${newUrl} is the one on GCP.`);
    const typed = itemsOf(paths[name]);
    const left = typed.filter((path) => path.startsWith("!")).map((path) => rooted(path.slice(1)));
    const added = typed.filter((path) => !path.startsWith("!")).map(rooted);
    return {
      name: at ? name : undefined,
      old_url: oldUrl,
      new_url: newUrl,
      paths: distinct(["/", ...added, ...found]).filter((path) => !left.includes(path)),
      left_out: left.length > 0 ? left : undefined,
      header: header[name],
    };
  });
  return { [CUTOVER_PLAN]: { systems } };
}

function rooted(path: string): string {
  return path.startsWith("/") ? path : `/${path}`;
}
