import type { ComparedSystem, CutoverPlan } from "../../../generated/gcp/cutover-plan.ts";
import type { ComparedAnswer } from "../../../generated/gcp/cutover-results.ts";
import { type HttpResponse, sendRequests } from "../../../parity/http.ts";
import { NOISE_ADVICE } from "../../../parity/record.ts";
import { requestOf } from "../../../parity/requests.ts";
import { compareUrls, serverAt } from "../../../parity/web/remote.ts";
import { ALL_ERRORS } from "../../../parity/web/transcript.ts";
import { counted, listed, shellWord } from "../../../report/text.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { CheckContext } from "../../../runner/workflow.ts";
import { CUTOVER_PLAN, type CutoverChoices, PORT_PLAN } from "../artifacts.ts";
import { isNone, itemsOf, WHOLE } from "../choices/later.ts";
import { isPrivate } from "./deployed.ts";
import { type Difference, unaccepted } from "./differences.ts";

const TIMEOUT_SECONDS = 30;
/** Cloud Run answers 404 to a request that its ingress setting keeps out. */
const REFUSALS = [401, 403, 404];
const SIGN_IN = /log-?_?in|sign-?_?in|auth|sso\b|accounts\.google\./i;

export async function compareSystems(
  context: CheckContext,
): Promise<{ problems: Problem[]; answers: ComparedAnswer[] }> {
  const answers: ComparedAnswer[] = [];
  const edited = await context.compareWithStep(CUTOVER_PLAN);
  if (edited.length > 0) return { problems: edited, answers };
  const { systems } = context.read<CutoverPlan>(CUTOVER_PLAN);
  context.notChecked("Writes, queues and schedules on AWS, since nothing but GET is sent.");
  if (!context.has(PORT_PLAN)) context.notChecked("The code, since the port phase was skipped.");
  if (systems.length === 0) return { problems: withoutSystems(context), answers };
  const requests = systems.map(
    ({ old_url, new_url, paths, header }) =>
      `GET ${paths.join(", ")} to ${old_url} and ${new_url}${header ? `, also with ${header}` : ""}`,
  );
  if (!(await context.requireCommands("requests", systems, `sending ${requests.join("; ")}`)))
    return { problems: [], answers };
  const [problems, differences]: [Problem[], Difference[]] = [[], []];
  for (const system of systems) {
    const result = await compareSystem(context, system);
    problems.push(...result.problems);
    differences.push(...result.differences);
    answers.push(...result.answers);
  }
  return { problems: [...problems, ...unaccepted(context, "cutover-answers", differences)], answers };
}

function withoutSystems(context: CheckContext): Problem[] {
  context.notChecked("The running systems, since no URL was given.");
  if (Object.values(context.choice<CutoverChoices>("cutover")?.old_url ?? {}).some(isNone)) return [];
  const message = "No running systems are named. Give each one's URL, or old_url=none if nothing serves HTTP.";
  const fix = 'step cutover --set "old_url=<URL on GCP>" --set "new_url=<URL on AWS>"';
  return [{ file: CUTOVER_PLAN, path: ["systems"], reason: "missing", message, fix }];
}

async function compareSystem(context: CheckContext, system: ComparedSystem) {
  const { name = "", old_url: oldUrl, new_url: newUrl, header, left_out } = system;
  const problems: Problem[] = [];
  const fail = (message: string, reason: Problem["reason"] = "changed") =>
    void problems.push({ file: CUTOVER_PLAN, reason, message, fix: "done cutover" });
  const [open, refused, failing]: [string[], string[], string[]] = [[], [], []];
  const admitted: { path: string; message: string }[] = [];
  let isServed = false;
  for (const path of system.paths) {
    const [before, after] = await Promise.all([get(oldUrl, path), get(newUrl, path)]);
    const [url, fault] = before.fault ? [oldUrl, before.fault] : [newUrl, after.fault];
    if (fault) fail(`The server at ${url} ${fault}. Both systems must be running.`, "command_failed");
    else if (isGoogle(after)) fail(`${newUrl} is answered by Google's front end. Give the address on AWS.`, "invalid");
    if (fault || isGoogle(after)) return { problems, differences: [], answers: [] };
    if (before.status >= 400 && before.status === after.status && !refuses(before))
      failing.push(`GET ${path} with ${before.status}`);
    isServed ||= before.status < 300 && after.status < 300;
    if (!refuses(before)) open.push(path);
    else if (refuses(after)) refused.push(...(before.status === 404 ? [] : [path]));
    else
      admitted.push({
        path,
        message: `GET ${path} is refused on GCP when signed out (${before.status}), and ${newUrl} answers ${after.status}. Make AWS refuse it too.`,
      });
  }
  // Where GCP asks every caller who it is, AWS admits only the network, and this machine is in it.
  const isBehindNetwork = admitted.length > 0 && open.length === 0 && (await isPrivate(context, newUrl));
  if (isBehindNetwork)
    context.notChecked(`Who can reach ${newUrl}, which only the network protects, where GCP asked for a sign-in.`);
  else for (const { message } of admitted) fail(message);

  const [key = "", value = ""] = header?.split(/: */) ?? [];
  const signedIn = header ? [...refused, ...(isBehindNetwork ? admitted.map(({ path }) => path) : [])] : [];
  const flows = [
    ...open.map((path) => ({ id: name + path, requests: [{ path }] })),
    ...signedIn.map((path) => ({ id: name + path, requests: [{ path, headers: { [key]: value } }] })),
  ];
  const results = await compareUrls({ project: context.project, oldUrl, newUrl, flows });
  for (const path of signedIn) {
    if (refuses(await get(oldUrl, path, { [key]: value })))
      fail(`${oldUrl} refuses GET ${path} with ${header} too. Export a credential that works.`, "invalid");
    else isServed = true;
  }
  for (const { id, diff } of results.filter(({ verdict }) => verdict === "unchecked")) {
    const without = `!${id.slice(name.length)}`;
    const kept = itemsOf(context.choice<CutoverChoices>("cutover")?.paths?.[name || WHOLE]);
    const setting = shellWord(`paths${name && `@${name}`}=${[...kept, without].join(",")}`);
    const advice = `If its answer changes with each request, use step cutover --set ${setting} to leave it out.`;
    fail(`${id} could not be compared. ${diff.replace(NOISE_ADVICE, () => advice)}`, "command_failed");
  }
  if (!isServed && problems.length === 0)
    fail(
      `No path is served by both ${oldUrl} and ${newUrl}, so neither is seen to work. Add one with paths, or a credential with header.`,
      "missing",
    );
  if (refused.length > 0 && !header)
    context.notChecked(`What ${newUrl} gives a signed-in caller at ${listed(refused)}.`);
  if (left_out) context.notChecked(`Paths of ${newUrl} that were left out: ${left_out.join(", ")}.`);
  const same = results.filter(({ verdict }) => verdict === "same");
  context.note(
    `${newUrl}: ${counted(same.length, "answer")} the same as on GCP, and ${counted(refused.length, "refusal")} kept.`,
  );
  for (const { id, notes } of results)
    for (const note of notes) if (note !== ALL_ERRORS) context.note(`${id}: ${note}`);
  if (failing.length > 0) context.note(`${oldUrl} and ${newUrl} both answer ${listed(failing)}.`);
  const differences = results
    .filter(({ verdict }) => verdict === "different")
    .map(({ id, diff, change }) => ({ id, text: `${id} is answered differently on AWS: ${diff}`, digests: change }));
  const answers: ComparedAnswer[] = [
    ...results.map(({ id, verdict }) => ({ id, verdict })),
    ...refused.map((path) => ({ id: name + path, verdict: "refused" as const })),
  ];
  return { problems, differences, answers };
}

async function get(url: string, path: string, headers: Record<string, string> = {}): Promise<HttpResponse> {
  const options = { timeoutSeconds: TIMEOUT_SECONDS, env: process.env, skipsBody: () => true };
  const [answer] = await sendRequests(serverAt(new URL(url)), [requestOf({ path, headers })], options);
  return answer as HttpResponse;
}

function refuses({ request, status, headers }: HttpResponse): boolean {
  // A redirect to HTTPS, or to a closing slash, still ends in the path, whatever words that has.
  const elsewhere = (headers.location?.[0] ?? "").replace(/\?.*/, "").replace(request.path, "/");
  return REFUSALS.includes(status) || (status >= 300 && status < 400 && SIGN_IN.test(elsewhere));
}

function isGoogle({ headers }: HttpResponse): boolean {
  return headers.server?.[0] === "Google Frontend" || /\bgoogle\b/.test(headers.via?.join() ?? "");
}
