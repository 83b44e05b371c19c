import { setTimeout as sleep } from "node:timers/promises";
import { type Baseline, type Master, makeBaseline } from "./baseline.ts";
import type { Boundary } from "./boundaries.ts";
import { type Channels, sameChannels } from "./content.ts";
import { describeDifference } from "./diff.ts";
import { whyEmpty } from "./empty-output.ts";
import { inputFileFinder, inputHashes } from "./input-files.ts";
import { inUsualZone, masterOf } from "./master.ts";
import { constantMasks } from "./noise/constant.ts";
import { learnMasks, twinOf } from "./noise/learn.ts";
import { type Mask, masked, unnumbered } from "./noise/masks.ts";
import { learnOrder } from "./noise/order.ts";
import { withinTolerance } from "./noise/tolerance.ts";
import { explain } from "./observe.ts";
import { isWrite } from "./requests.ts";
import { FAR_ZONES, type RunConditions, USUAL } from "./sandbox/environment.ts";
import { type Observation, type SandboxSession, type SessionOptions, withSession } from "./session.ts";
import { isCrash } from "./stderr.ts";
import { asValues } from "./values/as-values.ts";
import { strayAnswers } from "./web/transcript.ts";

export const NOISE_ADVICE = `If this is noise, give a regular expression for it with --mask ("masks"), or use --unordered ("ordered": false) or --tolerance. To leave a file out, give --files '!PATH'.`;

/** Two lines that swap at random stay put in all of these once in 4,000 times. */
const ORDER_RUNS = 11;
const TICK_MS = 1100;
const SEEDED_RUN = 1 + FAR_ZONES.length;

export interface Refused {
  id: string;
  reason: string;
}

interface Recorded {
  /** Of the boundaries that were not refused. Absent when all were. */
  baseline?: Baseline;
  refusals: Refused[];
}

/** Records what the project does now at each boundary. Nothing is written. */
export async function record({
  boundaries,
  ...options
}: SessionOptions & { boundaries: Boundary[] }): Promise<Recorded> {
  const settings = { ...options, notesOpened: true, activity: "Capturing the old behaviour" };
  const results = await withSession(settings, boundaries, async (session) =>
    (await recordIn(session, boundaries)).map((master, index) =>
      unlessOvermasked(unlessAstray(boundaries[index] as Boundary, master)),
    ),
  );
  const refusals = results.filter((result) => "reason" in result);
  const inputsOf = inputFileFinder(options.project);
  const masters = results.flatMap((result, index) => {
    if ("reason" in result) return [];
    const files = inputsOf(boundaries[index] as Boundary);
    const { opened: all = {}, ...master } = result;
    const opened = Object.entries(all).filter(([file, hash]) => hash !== null && !files.includes(file));
    return {
      ...master,
      ...(files.length > 0 && { inputs: inputHashes(options.project, files) }),
      ...(opened.length > 0 && { opened: Object.fromEntries(opened) }),
    };
  });
  return refusals.length > 0 && masters.length === 0 ? { refusals } : { baseline: makeBaseline(masters), refusals };
}

function unlessAstray({ requests }: Boundary, master: Master | Refused): Master | Refused {
  const write = "raw" in master && strayAnswers(requests, master.raw.responses).find(isWrite);
  const advice =
    "A flow must start with its sign-in, and runs in a fresh copy of the project. Check its variables, give the data that it needs with --setup, or record it again.";
  return write ? { id: master.id, reason: `${write.text} ${advice}` } : master;
}

function unlessOvermasked(master: Master | Refused): Master | Refused {
  const mask = "raw" in master ? master.needlessMasks?.[0] : undefined;
  const reason = `The mask /${mask}/ covers text that was the same in every run, even a slowed one, so it would hide a change and no noise. Drop it, or narrow it to what varies, with heal add --replace.`;
  return mask === undefined ? master : { id: master.id, reason };
}

/** Each boundary runs four times: in another folder, at a later second, in far zones and with other hash seeds. */
export async function recordIn(
  session: SandboxSession,
  boundaries: Boundary[],
  mayBeEmpty = false,
): Promise<(Master | Refused)[]> {
  const { project } = session;
  const recordings: Recording[] = boundaries.map((boundary) => ({ boundary, runs: [] }));
  const pass = (among: Recording[], conditions: RunConditions) => {
    session.move();
    return Promise.all(
      among.map(async (recording) => {
        if (recording.reason !== undefined) return;
        const run = await session.run(recording.boundary, conditions);
        const isFirst = recording.runs.length === 0;
        if ("fault" in run) recording.reason = (isFirst ? "" : "When it was run again: ") + explain(run);
        else {
          recording.runs.push(run);
          if (isFirst && !mayBeEmpty && !isCrash(run.compared, run.uncompared))
            recording.reason = whyEmpty(recording.boundary, run);
        }
      }),
    );
  };
  await pass(recordings, USUAL);
  const firstEnded = Date.now();
  for (const [index, zone] of FAR_ZONES.entries()) await pass(recordings, { zone, hashSeed: index + 1 });
  const mayShowTime = ({ runs: [first], reason }: Recording) =>
    reason === undefined &&
    Object.values({ ...first?.compared, ...first?.uncompared }).some((text) => /\d\d/.test(text));
  if (recordings.some(mayShowTime)) await sleep(Math.max(0, firstEnded + TICK_MS - Date.now()));
  await pass(recordings, { ...USUAL, hashSeed: 3 });

  const learned = new Map(
    recordings.map((recording) => [
      recording,
      recording.reason === undefined ? learnMasks(recording.boundary, recording.runs) : [],
    ]),
  );
  const unsettled = recordings.filter(
    (recording) =>
      recording.reason === undefined && disagreement(recording.boundary, learned.get(recording) ?? [], recording.runs),
  );
  for (let extra = 0; extra < ORDER_RUNS && unsettled.length > 0; extra++) {
    const hopeful = unsettled.filter(({ boundary, runs }) => extra < 2 || mayBeOrder(boundary, runs));
    await pass(hopeful, { zone: USUAL.zone });
  }
  const resultOf = (recording: Recording): Master | Refused => {
    const { boundary, runs, reason } = recording;
    if (reason !== undefined) return { id: boundary.id, reason };
    if (!unsettled.includes(recording)) return masterOf(boundary, project, learned.get(recording) ?? [], runs);
    // What follows the zone is no noise, since every comparison runs in the usual one.
    // Nor is what follows a hash seed that only this recording set.
    const [seeded, usual] = [runs[SEEDED_RUN], inUsualZone(runs.toSpliced(SEEDED_RUN, 1))];
    const isLocal = learned.get(recording)?.some((mask) => mask.kind === "clock" && mask.zone === "local");
    const masks = withOrder(boundary, learnMasks(boundary, usual, isLocal ? "local" : "utc"), usual);
    const difference = disagreement(boundary, masks, usual);
    const followsSeed = seeded && disagreement(boundary, masks, [...usual, seeded]);
    const followsZone = !difference && !followsSeed && disagreement(boundary, masks, runs) !== undefined;
    if (!difference) return { ...masterOf(boundary, project, masks, usual), ...(followsZone && { followsZone }) };
    return {
      id: boundary.id,
      reason: `Two runs of the same code differ, and it is not a clock, a path, an id or an order. ${NOISE_ADVICE}\n${difference}`,
    };
  };
  return Promise.all(
    recordings.map(async (recording) => {
      const result = resultOf(recording);
      if ("reason" in result || mayBeEmpty) return result;
      const needlessMasks = await constantMasks(session, recording.boundary, recording.runs);
      return needlessMasks.length > 0 ? { ...result, needlessMasks } : result;
    }),
  );
}

interface Recording {
  boundary: Boundary;
  runs: Observation[];
  reason?: string;
}

function outputsOf(boundary: Boundary, masks: Mask[], runs: Observation[]): Channels[] {
  return runs.map((run, index) => masked(boundary, masks, run, twinOf(runs, index)));
}

function disagreement(boundary: Boundary, masks: Mask[], runs: Observation[]): string | undefined {
  const outputs = outputsOf(boundary, masks, runs);
  if (outputs.every((output) => sameChannels(output, outputs[0] ?? {}))) return undefined;
  const [first = {}, ...others] = outputs.map((output) => asValues(boundary, output));
  const odd = others
    .map((other) => withinTolerance(first, other, boundary))
    .find((other) => !sameChannels(first, other));
  return odd && describeDifference(first, odd);
}

/** More runs can settle only what is made of the same characters each time. */
function mayBeOrder(boundary: Boundary, runs: Observation[]): boolean {
  const usual = inUsualZone(runs);
  const sizes = outputsOf(boundary, learnMasks(boundary, usual), usual).map(
    (output) => Object.values(output).join("").length,
  );
  return sizes.every((size) => size === sizes[0]);
}

function withOrder(boundary: Boundary, masks: Mask[], runs: Observation[]): Mask[] {
  const empty = (channel: string): Mask => ({ channel, kind: "order", blocks: [], lists: [] });
  const outputs = outputsOf(boundary, masks, runs);
  const moving = Object.keys(outputs[0] ?? {}).filter((channel) =>
    outputs.some((output) => output[channel] !== outputs[0]?.[channel]),
  );
  // With an order mask on it, a channel's ids are not numbered.
  const plain = outputsOf(boundary, [...masks, ...moving.map(empty)], runs);
  const orders = moving.flatMap((channel): Mask[] => {
    const order = learnOrder(plain.map((output) => unnumbered(output[channel] ?? "")));
    return order ? [{ ...empty(channel), ...order }] : [];
  });
  return [...masks, ...orders];
}
