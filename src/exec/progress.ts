import { atExit } from "./cleanup.ts";

const REDRAW_MS = 250;
const CLEAR_LINE = "\r\u001b[K";

interface Screen {
  columns: number;
  write(text: string): unknown;
}

let screen: Screen | undefined;
let isDrawn = false;
const activities: { label: string }[] = [];
let shown: { started: number; count: number; unit?: string; stop(): void } | undefined;

/** Until this is called, long work shows nothing. */
export function showProgressOn(terminal: Screen): void {
  screen = terminal;
}

/** One line names the work while it goes on, with the time so far. Work within other work takes the line over. */
export async function withProgress<T>(label: string, work: () => Promise<T>): Promise<T> {
  if (!screen) return work();
  const activity = { label };
  activities.push(activity);
  shown ??= start();
  draw();
  try {
    return await work();
  } finally {
    activities.splice(activities.indexOf(activity), 1);
    if (activities.length === 0) shown.stop();
  }
}

/** Adds one to the count on the line. `unit` is a plural. */
export function countProgress(unit: string): void {
  if (shown) Object.assign(shown, { unit, count: shown.count + 1 });
}

/** Makes way for other output. */
export function clearProgress(): void {
  if (isDrawn) screen?.write(CLEAR_LINE);
  isDrawn = false;
}

function start(): NonNullable<typeof shown> {
  const timer = setInterval(draw, REDRAW_MS).unref();
  const stop = atExit(() => {
    clearInterval(timer);
    clearProgress();
    shown = undefined;
  });
  return { started: performance.now(), count: 0, stop };
}

function draw(): void {
  if (!screen || !shown) return;
  const seconds = Math.floor((performance.now() - shown.started) / 1000);
  const line = `${activities.at(-1)?.label}... ${seconds} s${shown.unit ? `, ${shown.unit}: ${shown.count}` : ""}`;
  // A line that wraps could not be cleared.
  screen.write(CLEAR_LINE + line.slice(0, (screen.columns || 80) - 1));
  isDrawn = true;
}
