import { limitFunction } from "p-limit";
import { escapeRegExp } from "../../data/strings.ts";
import { InputError } from "../../project/input-error.ts";
import { asNew, type Boundary } from "../boundaries.ts";
import { compareIn, onSide } from "../compare.ts";
import { placeholder, visible } from "../content.ts";
import type { ServerAddress } from "../http.ts";
import { faulted, judgeRun, unchecked } from "../judge.ts";
import { masterOf } from "../master.ts";
import { learnMasks } from "../noise/learn.ts";
import { DEFAULT_TIMEOUT, type Fault } from "../observe.ts";
import { describeMask } from "../print.ts";
import { isWrite, requestOf } from "../requests.ts";
import type { Comparison } from "../results.ts";
import { secretFilter } from "../secrets.ts";
import type { Observation, SandboxSession } from "../session.ts";
import { sendFlow } from "./flow.ts";
import { answersIn, flowWarnings, strayAnswers } from "./transcript.ts";

/** Few, since these are someone's running systems. */
const AT_ONCE = 4;

export interface RemoteOptions {
  oldUrl: string;
  newUrl: string;
  /** Each is sent to both systems. */
  flows: Omit<Boundary, "boundary_type" | "command">[];
  /** Without it, anything but GET and HEAD is refused before any request is sent. */
  allowWrites?: boolean;
  /** Where `$NAME` in a request is looked up. */
  env?: NodeJS.ProcessEnv;
  /** Its .env files say what is secret. */
  project: string;
}

/** Compares the answers of two systems that are already running. */
export async function compareUrls(options: RemoteOptions): Promise<Comparison[]> {
  const { oldUrl, newUrl, flows, allowWrites, project, env = process.env } = options;
  const [command, new_command] = [baseOf(oldUrl, "old"), baseOf(newUrl, "new")];
  if (command === new_command) throw new InputError("The old and the new URL are the same. Give each system its own.");
  const boundaries = flows.map((flow): Boundary => ({ ...flow, boundary_type: "http", command, new_command }));
  const writesOf = ({ requests = [] }: Boundary) => requests.map(requestOf).filter(isWrite);
  const [write] = boundaries.flatMap(writesOf);
  if (write && !allowWrites)
    throw new InputError(
      `${write.method} ${visible(write.path)} may change a running system, so nothing was sent. Only GET and HEAD are sent without --allow-writes.`,
    );
  const seen = new Map<string, Observation>();
  const session = remoteSession(project, env, (id, run) => seen.set(id, run));
  const reading = boundaries.filter((boundary) => writesOf(boundary).length === 0);
  const results = new Map((await compareIn(session, reading, false)).map((result) => [result.id, result]));
  for (const boundary of boundaries)
    if (!results.has(boundary.id)) results.set(boundary.id, await once(session, boundary));
  return boundaries.map((boundary) => {
    const result = results.get(boundary.id) as Comparison;
    const doubt = result.verdict === "same" && whyNoEvidence(boundary, seen.get(boundary.id)?.compared.responses);
    return doubt ? unchecked(boundary.id, doubt) : result;
  });
}

/** Two systems that are both down, or that both ask for a sign-in in place of the recorded page, agree and show nothing. */
function whyNoEvidence({ requests }: Boundary, responses: string | undefined): string | undefined {
  const down = answersIn(responses).find(({ status }) => status >= 500);
  if (down)
    return `Both systems answer ${down.method} ${visible(down.path)} with ${down.status}, so neither is seen to work.`;
  const [stray] = strayAnswers(requests, responses);
  return stray && `${stray.text} If it needs a session, send the sign-in too, or give a credential with --header.`;
}

/** A write is never repeated to learn its noise. Only tokens, UUIDs and the time may then differ between the sides. */
async function once(session: SandboxSession, boundary: Boundary): Promise<Comparison> {
  const before = await session.run(boundary);
  if ("fault" in before) return onSide("old", faulted(boundary.id, before));
  const after = await session.run(asNew(boundary));
  if ("fault" in after) return onSide("new", faulted(boundary.id, after));
  const masks = learnMasks(boundary, [before, after]).filter(
    (mask) => mask.kind === "clock" || (mask.kind === "id" && ["token", "uuid"].includes(mask.look)),
  );
  const result = judgeRun(
    session,
    asNew(boundary),
    masterOf(boundary, session.project, masks, [before, after]),
    after,
    before,
  );
  const notes = [...masks.map((mask) => `Masked in ${describeMask(mask)}`), ...flowWarnings(before.compared.responses)];
  return { ...result, notes: [...notes, ...result.notes] };
}

/** A session in which a boundary's command is the URL of its system. */
function remoteSession(
  project: string,
  env: NodeJS.ProcessEnv,
  onRun: (id: string, run: Observation) => void,
): SandboxSession {
  const { hide, isSameLine } = secretFilter(project, [env], []);
  const run = async (boundary: Boundary): Promise<Observation | Fault> => {
    const url = new URL(boundary.command);
    const start = Date.now();
    const seen = await sendFlow(serverAt(url), boundary, env, boundary.timeout ?? DEFAULT_TIMEOUT);
    if ("fault" in seen) return { ...seen, fault: hide(seen.fault) };
    const end = Date.now();
    const own = new RegExp(`${escapeRegExp(boundary.command).replaceAll("/", "\\\\?/")}(?![\\w-]|[.:]\\w)`, "g");
    const observation = {
      compared: { responses: hide(seen.responses.replace(own, placeholder("origin"))) },
      uncompared: {},
      otherFiles: {},
      facts: { start, end, zone: "UTC", firstPid: -1, lastPid: -1 },
      durationMs: end - start,
      logs: { lines: 0, warnings: 0, errors: 0 },
    };
    onRun(boundary.id, observation);
    return observation;
  };
  return {
    project,
    isSameLine,
    run: limitFunction(run, { concurrency: AT_ONCE }),
    move() {},
    unlessWritten: (_, cases) => cases(),
  };
}

/** With no slash at its end. */
export function baseOf(given: string, side: string): string {
  const url = URL.canParse(given.trim()) ? new URL(given.trim()) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new InputError(`The ${side} URL must start with http:// or https://, as in https://shop.example.com.`);
  if (url.username || url.password || url.search)
    throw new InputError(
      `The ${side} URL holds a password or a query. Put a query in --request, and a credential in --header, as 'Authorization: Bearer $API_TOKEN'.`,
    );
  return url.origin + url.pathname.replace(/\/+$/, "");
}

export function serverAt({ protocol, hostname, port, pathname }: URL): ServerAddress {
  const secure = protocol === "https:";
  const host = hostname.replace(/^\[|\]$/g, "");
  return { host, port: Number(port) || (secure ? 443 : 80), secure, prefix: pathname.replace(/\/$/, "") };
}
