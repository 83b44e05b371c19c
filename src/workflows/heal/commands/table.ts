import type { BuiltIn, Command, Option } from "../../../command-api/command.ts";
import { RUN } from "../../../command-api/options.ts";
import { masterRows } from "./master-rows.ts";

const TOP: Option = { flag: "--top <count>", help: "how many frictions to print (default: 20)" };

const CLASS: Option[] = [
  { flag: "--as <class>", help: "business_rule, true_bug or unknown" },
  { flag: "--evidence <text>", help: "how you know" },
];

const commands: Command[] = [
  {
    name: "heal",
    summary: "Start or resume healing legacy code, until a person or an agent is needed",
    args: ["[project]"],
    options: [
      { flag: "--archaeology-only", help: "stop once the code is mapped and its behaviour recorded" },
      { flag: "--resume", help: "go on with a run as it was started, and refuse if there is none" },
      { flag: "--status", help: "show each phase and each component" },
      { flag: "--friction-map", help: "show the frictions, where they are now" },
      { flag: "--report", help: "print the healing report" },
      { flag: "--strict", help: "from now on, take only approvals typed at a terminal (also $PHASEGATE_HEAL_STRICT)" },
      TOP,
      ...RUN,
    ],
    gate: true,
    load: async () => (await import("./start.ts")).healCommand,
  },
  {
    name: "heal scan",
    tool: "reads",
    summary: "Rank the quirks in a folder or file of legacy code, and map its dependencies and history; needs no run",
    args: ["[project]"],
    options: [TOP, { flag: "--include-tests", help: "scan test code too" }],
    load: async () => (await import("./scan.ts")).scanCommand,
  },
  {
    name: "heal health",
    tool: "reads",
    summary: "Score each component, from the evidence in the run",
    options: RUN,
    load: async () => (await import("./start.ts")).healthCommand,
  },
  {
    name: "heal classify",
    tool: "writes",
    summary: "Say what frictions are; name them by id or PATH:LINE, with commas between",
    args: ["<frictions>"],
    options: [...CLASS, { flag: "--kept-at <location>", help: "PATH:LINE of the new code that does the same" }, ...RUN],
    load: async () => (await import("./record.ts")).classifyCommand,
  },
  {
    name: "heal friction",
    tool: "writes",
    summary: "Add a friction that the scan missed, at PATH:LINE or PATH:FIRST-LAST",
    args: ["<location>"],
    options: [{ flag: "--behavior <text>", help: "what the code does there", required: true }, ...CLASS, ...RUN],
    load: async () => (await import("./record.ts")).frictionCommand,
  },
  {
    name: "heal lesson",
    tool: "writes",
    summary: "Record a failure mode",
    options: [
      { flag: "--trigger <text>", help: "what sets it off", required: true },
      { flag: "--behavior <text>", help: "what then happens", required: true },
      { flag: "--recovery <text>", help: "how the system, or its operator, gets over it" },
      { flag: "--component <name>", help: "where it happens" },
      ...RUN,
    ],
    load: async () => (await import("./record.ts")).lessonCommand,
  },
  {
    name: "heal plan",
    tool: "writes",
    summary: "Name the commands that the gates run, or list them all; runs nothing",
    options: [
      { flag: "--tests <command>", help: "shell text that runs the tests and gives TAP or JUnit XML" },
      { flag: "--report <glob>", help: "the report files that test commands write, if they do not print one" },
      { flag: "--lint <command>", help: "shell text that prints static warnings as FILE:LINE: TEXT" },
      { flag: "--timeout <seconds>", help: "the time limit of each of those (default: 600)" },
      { flag: "--search <inputs>", help: "how many fresh inputs a gate compares (default: 300; 0 for none)" },
      {
        flag: "--command <id=command>",
        help: "how a boundary runs the old code from now on, as through an adapter",
        repeatable: true,
      },
      { flag: "--new <id=command>", help: "how a boundary runs the new code; * for every one", repeatable: true },
      {
        flag: "--build <id=command>",
        help: "how it builds the code from now on; ID= for no build, and empty for none anywhere",
        repeatable: true,
      },
      ...RUN,
    ],
    load: async () => (await import("./plan.ts")).planCommand,
  },
  {
    name: "heal component",
    tool: "writes",
    summary: "Add or change a component; runs nothing",
    args: ["<name>"],
    options: [
      { flag: "--path <glob>", help: "its legacy files", repeatable: true },
      {
        flag: "--critical <path=test>",
        help: "a critical path, and a boundary or test that covers it, if any",
        repeatable: true,
      },
      { flag: "--adapter <glob>", help: "the files of its adapter", repeatable: true },
      { flag: "--adapter-test <command>", help: "shell text that tests the adapter alone" },
      { flag: "--replacement <glob>", help: "the files of its new code", repeatable: true },
      { flag: "--replacement-test <command>", help: "shell text that tests the new code" },
      { flag: "--leave <reason>", help: "put it out of scope" },
      { flag: "--remove", help: "it is no component after all" },
      ...RUN,
    ],
    load: async () => (await import("./plan.ts")).componentCommand,
  },
  {
    name: "heal advance",
    tool: "writes",
    summary: "Run modernize's gate for one component and, if it passes, mark that one as through",
    args: ["<component>"],
    options: RUN,
    gate: true,
    runsProject: true,
    load: async () => (await import("./in-run.ts")).advanceCommand,
  },
  {
    name: "heal checkpoint",
    tool: "writes",
    summary: "Leave a note for whoever resumes the run",
    options: [
      { flag: "--note <text>", help: "where you are, and what you would do next", required: true },
      { flag: "--meta <key=value>", help: "more to keep with it", repeatable: true },
      ...RUN,
    ],
    load: async () => (await import("./record.ts")).checkpointCommand,
  },
];

export const heal: BuiltIn = {
  name: "heal",
  commands: [...commands, ...masterRows],
  startsWith: "heal",
  looksFor: "legacy code to heal, which is never guessed (start that with: phasegate heal)",
  fits: () => false,
  load: async () => (await import("../../../generated/heal/workflow.ts")).workflow,
};
