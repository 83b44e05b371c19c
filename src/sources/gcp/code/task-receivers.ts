import { append, distinct } from "../../../data/lists.ts";
import type { SourceText } from "../../../secrets/uses.ts";
import type { Reference, TerraformResource } from "../../../terraform/types.ts";
import { nameResolver } from "../inventory/names.ts";

/** Stands for an attribute in the edge from a queue to its receiver, which only the code shows. */
export const TASK_URL = "task_url";
const CREATES_TASK = /\bcreate_?task\b/i;
/** The first URL after the start of a task's request: given a value, or in JavaScript as a variable of that name. */
const URL_GIVEN = /http_?request\b[\s\S]{0,400}?(?:\burl["']?\]?\s*[:=]|setUrl\(|(?=\burl\s*[,}]))([^,\n]*)/gi;
const ASSIGNMENT = /(\w+)(?::\s*\w+)?\s*:?=(?![=>])(.*)/g;
/** The address at which the workload itself was called. */
const OWN_HOST =
  /\b(r|req|request)\.(host(name|_url)?\b|url_root|base_url|get_host|(get|headers)\W{1,3}(get\W{2})?host\b)/i;
const RECEIVER = /cloud_run(_v2)?_service$|cloudfunctions2?_function$/;

/**
 * By each queue's address, the one service or function to which the code sends its tasks, with the files that show it.
 * A task's URL must be made from a variable that names the receiver, or from the host of the request that is being served.
 */
export function taskReceivers(resources: TerraformResource[], readCode: () => SourceText[]) {
  const found = new Map<string, { address: string; file: string }[]>();
  const typeOf = new Map(resources.map(({ address, type }) => [address, type]));
  const isQueue = ({ address }: Reference) => typeOf.get(address) === "google_cloud_tasks_queue";
  const hasQueues = resources.some(({ type }) => type === "google_cloud_tasks_queue");
  const senders = hasQueues
    ? readCode()
        .filter(({ text }) => CREATES_TASK.test(text))
        .map(urlSourcesIn)
    : [];
  const namedBy = senders.length > 0 && nameResolver(resources);
  for (const workload of namedBy ? resources.filter(({ settings }) => settings?.length) : []) {
    const references = [...workload.references, ...(namedBy ? namedBy(workload) : [])];
    const variables = (workload.settings ?? []).flatMap(({ name, path }) =>
      name ? references.filter((each) => each.path === path).map((each) => ({ ...each, name })) : [],
    );
    for (const { file, words, inUrl, isOwnHost } of senders) {
      const named = variables.filter(({ name }) => inUrl.has(name)).map(({ address }) => address);
      const receivers = [...named, ...(isOwnHost ? [workload.address] : [])].filter((address) =>
        RECEIVER.test(typeOf.get(address) ?? ""),
      );
      for (const queue of variables.filter((each) => isQueue(each) && words.has(each.name)))
        for (const address of receivers) append(found, queue.address, { address, file });
    }
  }
  return new Map([...found].filter(([, all]) => distinct(all.map(({ address }) => address)).length === 1));
}

/** The words from which a file's task URLs are made, followed back through its assignments. */
function urlSourcesIn({ file, text }: SourceText) {
  const assigned = new Map<string, string[]>();
  for (const [, name = "", value = ""] of text.matchAll(ASSIGNMENT)) append(assigned, name, value);
  const expressions = [...text.matchAll(URL_GIVEN)].map(([, value = ""]) => value);
  const inUrl = new Set<string>();
  for (const expression of expressions)
    for (const word of expression.match(/\w+/g) ?? [])
      if (!inUrl.has(word) && inUrl.add(word)) expressions.push(...(assigned.get(word) ?? []));
  return {
    file,
    words: new Set(text.match(/\w+/g)),
    inUrl,
    isOwnHost: expressions.some((each) => OWN_HOST.test(each)),
  };
}
