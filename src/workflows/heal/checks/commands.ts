import { sha256 } from "../../../data/digest.ts";
import { distinct, groupBy } from "../../../data/lists.ts";
import { asNew, type Boundary, checkBoundaries } from "../../../parity/boundaries.ts";
import { inputFileFinder } from "../../../parity/input-files.ts";
import { requestOf } from "../../../parity/requests.ts";
import { counted, listed } from "../../../report/text.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { CheckContext } from "../../../runner/workflow.ts";
import { holdsSecret } from "../../../secrets/commands.ts";
import { linesNotRun } from "../evidence/coverage.ts";
import { originalBoundaries } from "../evidence/original.ts";
import { uncoveredPaths } from "../health.ts";
import { BOUNDARIES, listAll, PLAN } from "../names.ts";
import { notCompared } from "../not-compared.ts";
import { commandLines, PASS_BY_VARIABLE, plannedCommands, typedIn } from "../planned-commands.ts";
import type { State } from "../state.ts";
import type { Gate } from "./gate.ts";

/** The consent covers each boundary whole, since its input and its masks decide what it proves. */
export async function commandsAreApproved(gate: Gate): Promise<Problem[]> {
  const { context, state } = gate;
  const subject = commandsSubject(context, state);
  state.boundaries = checkBoundaries(state.boundaries);
  if (subject.commands.length + subject.boundaries.length === 0) return [];
  const secrets = typedSecrets(gate);
  if (secrets.length > 0) return secrets;
  gate.mayRun = await context.requireCommands("commands", subject, describe(state, subject));
  for (const gap of subject.not_checked) context.notChecked(gap);
  // Archaeology measures them later in its own gate.
  if (context.phase !== "archaeology") for (const gap of unrunLines(state)) context.notChecked(gap);
  return [];
}

export function commandsSubject(context: CheckContext, state: State) {
  const { plan } = state;
  const boundaries = checkBoundaries(state.boundaries);
  const inputsOf = inputFileFinder(context.project);
  const inputs = boundaries.flatMap((boundary) => [
    ...(boundary.stdin_file === undefined ? [] : [boundary.stdin_file]),
    ...[boundary, asNew(boundary)].flatMap(inputsOf),
  ]);
  // Fresh inputs are given to the original by the commands that were captured.
  const listed = new Set(commandLines({ ...state, boundaries }).map(({ text }) => text));
  const captured = plan.search_inputs === 0 ? [] : originalBoundaries(context, boundaries);
  const original = commandLines({ ...state, boundaries: captured }).filter(({ text }) => !listed.has(text));
  // Critical paths are still being listed until a replacement has its test, and that needs this approval anyway.
  const isRewriting = plan.components.some(({ replacement_test }) => replacement_test !== undefined);
  const hasNewCode = isRewriting || boundaries.some(({ command, new_command = command }) => new_command !== command);
  return {
    commands: plannedCommands(plan),
    report: plan.report,
    boundaries: boundaries.map(({ stdin, ...boundary }) => ({ ...boundary, stdin: stdin && sha256(stdin) })),
    ...(original.length > 0 && { original }),
    input_files: context.hashFiles(distinct(inputs)),
    not_checked: [
      ...notCompared({ ...state, boundaries }),
      ...(isRewriting ? uncoveredPaths(plan) : []),
      ...(hasNewCode ? unrunLines(state) : []),
    ],
  };
}

function unrunLines({ passed }: State): string[] {
  return linesNotRun(passed.get("archaeology")?.coverage ?? []);
}

function typedSecrets({ state: { plan, boundaries }, again }: Gate): Problem[] {
  return [
    ...plannedCommands(plan).map(({ id, command }) => ({ file: PLAN, id, text: command })),
    ...boundaries.map((boundary) => ({ file: BOUNDARIES, id: boundary.id, text: typedIn(boundary) })),
  ]
    .filter(({ text }) => holdsSecret(text))
    .map(({ file, id }) => ({ file, message: `A secret is typed in ${id}. ${PASS_BY_VARIABLE}`, fix: again }));
}

function describe(state: State, subject: ReturnType<typeof commandsSubject>): string {
  const { report, input_files, not_checked, original = [] } = subject;
  const commands = [
    ...commandLines(state),
    ...original.map(({ text, labels }) => ({ labels, text: `(on the original) ${text}` })),
  ];
  const given = state.boundaries.flatMap((boundary) =>
    inputsGivenTo(boundary).map((text) => ({ id: boundary.id, text })),
  );
  const inputs = [...groupBy(given, ({ text }) => text)].map(([text, own]) => ({
    text,
    labels: distinct(own.map(({ id }) => id)),
  }));
  const files = Object.keys(input_files);
  const lines = [
    ...[...commands, ...inputs].map(({ labels, text }) => `[${listed(labels, 3)}] ${text}`),
    ...(report === undefined ? [] : [`Test reports: ${report}`]),
    ...(files.length === 0 ? [] : [`Input files, as they are now: ${listAll(files)}`]),
    `Not checked: ${not_checked.join(" ").replace(/\.$/, "")}`,
  ];
  const boundaries = counted(state.boundaries.length, "boundary", "boundaries");
  return `running ${counted(commands.length, "command")} for ${boundaries}: ${lines.join(" ⏎ ")}`;
}

function inputsGivenTo({ stdin, stdin_file, requests = [] }: Boundary): string[] {
  return [
    ...(stdin ? [`(given ${counted(Buffer.byteLength(stdin), "byte")} of standard input)`] : []),
    ...(stdin_file === undefined ? [] : [`(given ${stdin_file} as standard input)`]),
    ...requests
      .map(requestOf)
      .map(
        ({ method, path, headers, body = "" }) =>
          `(sent ${[method, path, ...Object.entries(headers).map((pair) => pair.join(": ")), body].join(" ").trim()})`,
      ),
  ];
}
