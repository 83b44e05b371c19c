import type { Command, Option } from "./command.ts";

const RUN: Option[] = [
  { flag: "--run <dir>", help: "the run folder (default: $MIGRATION_DIR, or the one in the project's .migration/)" },
  { flag: "--project <dir>", help: "the project (default: the one that holds the run, or the current folder)" },
  { flag: "--workflow <name>", help: "a workflow's name, or the path of a folder that holds your own" },
];

const TERRAFORM: Option[] = [
  { flag: "--root <dir>", help: "the root module to read, relative to the project" },
  { flag: "--var <name=value>", help: "a Terraform variable", repeatable: true, secret: true },
  { flag: "--var-file <file>", help: "a file of Terraform variables", repeatable: true },
  { flag: "--state <file>", help: "a state file, or the output of terraform show -json", repeatable: true },
  { flag: "--exclude <glob>", help: "files to leave out; the inventory records them", repeatable: true },
];

const ANSWERS: Option[] = [
  {
    flag: "--set <key=value>",
    help: "an answer; KEY@ADDRESS=VALUE for one resource; KEY= takes it back",
    repeatable: true,
  },
  { flag: "--defaults", help: "take the default for every open question; never approves anything" },
  ...TERRAFORM,
];

const CONFIRM: Option = { flag: "--confirm", help: "reset later phases, moving their files to superseded/" };
const REASON: Option = { flag: "--reason <text>", help: "why", required: true };

export const COMMANDS: Command[] = [
  {
    name: "run",
    tool: "writes",
    summary: "Do and gate each phase, until a person or an agent is needed",
    args: ["[project]"],
    options: [...ANSWERS, { flag: "--until <phase>", help: "stop after this phase" }, CONFIRM, ...RUN],
    gate: true,
    load: async () => (await import("./run.ts")).run,
  },
  {
    name: "init",
    tool: "writes",
    summary: "Start a run",
    args: ["[project]"],
    options: [
      ...ANSWERS,
      { flag: "--confirm", help: "replace a status file that cannot be read, keeping all else" },
      ...RUN,
    ],
    load: async () => (await import("./init.ts")).init,
  },
  {
    name: "status",
    tool: "reads",
    summary: "Show each phase and what to do now",
    options: RUN,
    load: async () => (await import("./status.ts")).status,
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
    options: [CONFIRM, ...RUN],
    gate: true,
    load: async () => (await import("./phase.ts")).begin,
  },
  {
    name: "step",
    tool: "writes",
    summary: "Do a phase's mechanical work",
    args: ["<phase>"],
    options: [...ANSWERS, CONFIRM, ...RUN],
    gate: true,
    load: async () => (await import("./phase.ts")).step,
  },
  {
    name: "check",
    tool: "reads",
    summary: "Run a phase's gate, changing nothing",
    args: ["<phase>"],
    options: RUN,
    gate: true,
    load: async () => (await import("./check.ts")).check,
  },
  {
    name: "done",
    tool: "writes",
    summary: "Run a phase's gate and, if it passes, complete the phase",
    args: ["<phase>"],
    options: RUN,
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
    options: [REASON, ...RUN],
    load: async () => (await import("./phase.ts")).approve,
  },
  {
    name: "verify",
    tool: "reads",
    summary: "Run every completed phase's checks again, for CI",
    options: [
      { flag: "--trust-commands", help: "run commands that were approved on another machine", personOnly: true },
      ...RUN,
    ],
    gate: true,
    load: async () => (await import("./check.ts")).verify,
  },
  {
    name: "lint",
    summary: "Check a workflow's playbooks and schemas (default: the built-in workflows)",
    args: ["[dir]"],
    load: async () => (await import("./lint.ts")).lint,
  },
  {
    name: "install",
    summary: "Add the plugin to a host: claude or codex",
    args: ["<host>"],
    load: async () => (await import("./hosts/install.ts")).install,
  },
  {
    name: "doctor",
    summary: "Check the set-up, and say how to mend it",
    load: async () => (await import("./hosts/doctor.ts")).doctor,
  },
  {
    name: "gcp inventory",
    tool: "reads",
    summary: "Evaluate a project's Terraform and list its GCP resources; needs no run and writes nothing",
    args: ["[project]"],
    options: TERRAFORM,
    load: async () => (await import("./gcp.ts")).inventory,
  },
  {
    name: "gcp override",
    tool: "writes",
    summary: "Change one choice of the design, with a reason; aws.NAME adds a resource",
    args: ["<address>"],
    options: [
      { flag: "--target <service>", help: "an AWS service, or defer, or none" },
      { flag: "--size <size>", help: "an instance class, or vCPUs and memory such as 2x8" },
      { flag: "--count <number>", help: "how many instances or tasks" },
      { flag: "--availability <level>", help: "single-az, multi-az, multi-az-ha or multi-region" },
      { flag: "--config <key=value>", help: "a key of aws_config", repeatable: true },
      { flag: "--clear", help: "take the override back" },
      { ...REASON, required: false },
      CONFIRM,
      ...RUN,
    ],
    gate: true,
    load: async () => (await import("./gcp.ts")).override,
  },
];
