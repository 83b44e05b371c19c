import type { Command } from "../command-api/command.ts";
import { ANSWERS, CONFIRM, OLD, PROJECT, REASON, RUN } from "../command-api/options.ts";
import { WORKFLOWS } from "./workflows.ts";

const CHOICES = [...ANSWERS, ...WORKFLOWS.flatMap(({ options = [] }) => options)];

const ROWS: Command[] = [
  {
    name: "run",
    tool: "writes",
    summary: "Do and gate each phase, until a person or an agent is needed",
    args: ["[project]"],
    options: [...CHOICES, { flag: "--until <phase>", help: "stop after this phase" }, CONFIRM, OLD, ...RUN],
    gate: true,
    load: async () => (await import("./run.ts")).run,
  },
  {
    name: "init",
    tool: "writes",
    summary: "Start a run",
    args: ["[project]"],
    options: [
      ...CHOICES,
      { flag: "--confirm", help: "resolve a merge conflict in the run, or replace a status file that cannot be read" },
      ...RUN,
    ],
    load: async () => (await import("./init.ts")).init,
  },
  {
    name: "status",
    tool: "reads",
    summary: "Show where the run is, what is proven and what is not, and the next command",
    options: RUN,
    load: async () => (await import("./status/status.ts")).status,
  },
  {
    name: "next",
    tool: "reads",
    summary: "Print the current playbook, with its active routes, failures and questions",
    options: RUN,
    load: async () => (await import("./next.ts")).next,
  },
  {
    name: "begin",
    tool: "writes",
    summary: "Open or reopen a phase",
    args: ["<phase>"],
    options: [CONFIRM, OLD, ...RUN],
    gate: true,
    load: async () => (await import("./phase.ts")).begin,
  },
  {
    name: "step",
    tool: "writes",
    summary: "Do a phase's mechanical work",
    args: ["<phase>"],
    options: [...CHOICES, CONFIRM, OLD, ...RUN],
    gate: true,
    load: async () => (await import("./phase.ts")).step,
  },
  {
    name: "check",
    tool: "reads",
    summary: "Run a phase's gate, changing nothing",
    args: ["<phase>"],
    options: [OLD, ...RUN],
    gate: true,
    load: async () => (await import("./check.ts")).check,
  },
  {
    name: "done",
    tool: "writes",
    summary: "Run a phase's gate and, if it passes, complete the phase",
    args: ["<phase>"],
    options: [OLD, ...RUN],
    gate: true,
    load: async () => (await import("./phase.ts")).done,
  },
  {
    name: "skip",
    tool: "writes",
    summary: "Decline an optional phase",
    args: ["<phase>"],
    options: RUN,
    gate: true,
    load: async () => (await import("./phase.ts")).skip,
  },
  {
    name: "approve",
    summary: "Record a person's consent to what a gate is asking for",
    args: ["<id>"],
    options: [REASON, OLD, ...RUN],
    consent: true,
    load: async () => (await import("./phase.ts")).approve,
  },
  {
    name: "verify",
    tool: "reads",
    summary: "Check that all that the run claims is still true of today's files, for CI",
    options: [
      { flag: "--require <phase>", help: "also fail until this phase is completed" },
      { flag: "--trust-commands", help: "run commands that were approved on another machine", personOnly: true },
      { flag: "--github", help: "also write annotations and a job summary, in GitHub Actions", personOnly: true },
      OLD,
      ...RUN,
    ],
    gate: true,
    load: async () => (await import("./check.ts")).verify,
  },
  {
    name: "track",
    summary: "Make the run ready to commit: stage what verify needs on another machine, and have git ignore the rest",
    options: [
      {
        flag: "--allow <file>",
        help: "a file of the run that looks as if it holds a secret, and does not",
        repeatable: true,
      },
      ...RUN,
    ],
    load: async () => (await import("./track/track.ts")).track,
  },
  {
    name: "report",
    tool: "writes",
    summary: "Write report.html and report.md in the run folder, and an estimate's lines as report.csv",
    options: RUN,
    load: async () => (await import("./report/report.ts")).report,
  },
  {
    name: "lint",
    summary: "Check a workflow's playbooks and schemas (default: the built-in workflows)",
    args: ["[dir]"],
    load: async () => (await import("./lint.ts")).lint,
  },
  {
    name: "install",
    summary: "Add the plugin to a host: claude, codex, copilot, gemini or opencode",
    args: ["<host>"],
    load: async () => (await import("./hosts/install.ts")).install,
  },
  {
    name: "doctor",
    summary: "Check the set-up, and say how to fix it",
    load: async () => (await import("./hosts/doctor.ts")).doctor,
  },
  ...WORKFLOWS.flatMap(({ commands }) => commands),
];

/** A command that takes the project as an argument takes it as `--project` too, whether or not it uses a run. */
export const COMMANDS: Command[] = ROWS.map((row) => {
  const { args = [], options = [] } = row;
  return args.includes("[project]") && !options.includes(PROJECT) ? { ...row, options: [...options, PROJECT] } : row;
});
