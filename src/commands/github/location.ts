import { readFileSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { isNode, LineCounter, parseDocument } from "yaml";
import { isFile } from "../../project/walk.ts";
import type { Failure } from "../../runner/failure.ts";
import { ancestors, owns } from "../../runner/graph.ts";
import type { Target } from "../../runner/run.ts";

const MAX_PARSED_BYTES = 1e6;
const STATED_LINE = /(?:^L|\(l)ine (\d+)[:)]/;
const CITATION = /(?<![^\s(])([^\s():]{1,300}):(\d+)/g;

/** `file` is relative to the checkout, with forward slashes. */
export interface CheckoutLocation {
  file: string;
  line?: number;
}

/** A failure names a file of the run or of the project, or neither; its message may give the line, or cite the code. */
export function locateFailure(
  { dir, project, workflow }: Target,
  phaseName: string | undefined,
  { file, pointer, message }: Failure,
  checkout: string,
): CheckoutLocation | undefined {
  const phases = workflow.phases.flatMap((phase) =>
    phase.name === phaseName ? [phase, ...ancestors(workflow, phase)] : [],
  );
  const isArtifact = phases.some((phase) => owns(phase, file));
  const [inRun, inProject] = [resolve(dir, file), resolve(project, file)];
  const path = (isArtifact ? [inRun, inProject] : [inProject, inRun]).find(isFile);
  const stated = Number(STATED_LINE.exec(message)?.[1]);
  if (path && stated) return inCheckout(checkout, path, stated);
  const cited = [...message.matchAll(CITATION)]
    .map(([, name = "", line]) => ({ path: resolve(project, name), line: Number(line) }))
    .find((citation) => (path === inProject ? citation.path === path : isFile(citation.path)));
  if (cited) return inCheckout(checkout, cited.path, cited.line);
  return path === undefined ? undefined : inCheckout(checkout, path, lineOfPointer(path, pointer));
}

function inCheckout(checkout: string, path: string, line: number | undefined): CheckoutLocation | undefined {
  const file = relative(realpathSync(checkout), realpathSync(path));
  return file.startsWith(`..${sep}`) || isAbsolute(file) ? undefined : { file: file.replaceAll(sep, "/"), line };
}

/** JSON is YAML, whose parser keeps positions. */
function lineOfPointer(path: string, pointer: string): number | undefined {
  if (!pointer || !path.endsWith(".json") || statSync(path).size > MAX_PARSED_BYTES) return undefined;
  const lineCounter = new LineCounter();
  const document = parseDocument(readFileSync(path, "utf8"), { lineCounter, uniqueKeys: false });
  const keys = pointer
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  // A key that is missing is shown at what should hold it.
  for (; keys.length > 0; keys.pop()) {
    const node = document.getIn(keys, true);
    if (isNode(node) && node.range) return lineCounter.linePos(node.range[0]).line;
  }
  return undefined;
}
