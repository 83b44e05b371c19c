import type { Command, Option } from "../../../command-api/command.ts";
import { OLD, REASON, RUN } from "../../../command-api/options.ts";

const BOUNDARIES: Option = {
  flag: "--boundaries <file>",
  help: 'a JSON array of {"id", "boundary_type": cli|file|http|db, "command"}, with optional "stdin" (text), "files" (paths written), "compare": ["stderr"], "timeout" (seconds), "masks" (regular expressions); for http, "requests": ["GET /"] to a command that listens on $PORT; for db, a "dump" command and "ordered": false. `heal add` writes it',
};
const PATHS: Option[] = [
  BOUNDARIES,
  { flag: "--baseline <dir>", help: "the folder of golden masters; with both paths, no run is needed" },
];
const FULL = { flag: "--full", help: "show every changed line, whole" };
const HAR: Option[] = [
  { flag: "--har <file>", help: "take the requests from a file that a browser saved" },
  { flag: "--origin <url>", help: "the site in that file (default: the one that was asked most)" },
];
const PLACE: Option[] = [
  { flag: "--component <name>", help: "the component whose behaviour it shows" },
  { flag: "--replace", help: "put it in the place of the boundary that has this id" },
  { flag: "--boundaries <file>", help: "the file to add it to (default: the run's)" },
];
const SOURCE = { flag: "--source <path>", repeatable: true };

/** How a case is run and judged. */
const TERMS: Option[] = [
  { flag: "--build <command>", help: "shell text run once, first, such as a compiler" },
  { flag: "--setup <command>", help: "shell text run before each case, to make its state" },
  {
    flag: "--files <path>",
    help: "compare only this file, folder or glob of those written; !PATH leaves one out",
    repeatable: true,
  },
  {
    flag: "--request <text>",
    help: 'the command starts a server on $PORT; send it this, as "GET /items". {{name}} is a value from an earlier answer',
    repeatable: true,
  },
  {
    flag: "--header <text>",
    help: 'a header of every request, as "Authorization: Bearer {{token}}"',
    repeatable: true,
  },
  { flag: "--dump <command>", help: "shell text that prints the database's rows afterwards" },
  { flag: "--unordered", help: "the order of rows or lines means nothing" },
  {
    flag: "--compare <channel>",
    help: "also compare all of stderr, files that are logs, or the exact bytes",
    repeatable: true,
  },
  {
    flag: "--ignore <channel>",
    help: "do not compare stdout, stderr, exit, files, home, modes or outbound",
    repeatable: true,
  },
  { flag: "--mask <regex>", help: "noise to leave out; with a group, only the group", repeatable: true },
  { flag: "--tolerance <amount>", help: "how far two decimal numbers may be apart" },
  { flag: "--relative-tolerance <share>", help: "the same, as a share of the old number, such as 1e-9" },
  { flag: "--timeout <seconds>", help: "the time limit of each case (default: 30)" },
];

export const masterRows: Command[] = [
  {
    name: "heal add",
    summary: "Add a boundary to a boundaries file; runs nothing",
    args: ["<id>"],
    options: [
      { flag: "--command <command>", help: "shell text that runs the old code", required: true },
      { flag: "--new <command>", help: "shell text that runs the new code, if that is another command" },
      {
        flag: "--stdin <file>",
        help: "a file whose text is its standard input, or a folder, to add one for each file",
      },
      ...TERMS,
      ...PLACE,
      ...RUN,
    ],
    load: async () => (await import("./edit-boundaries.ts")).addCommand,
  },
  {
    name: "heal record",
    summary: "Make a boundary from real use of a web app, through a loopback proxy or from a HAR file",
    args: ["<id>"],
    options: [
      { flag: "--command <command>", help: "shell text that starts the old app on $PORT", required: true },
      { flag: "--new <command>", help: "shell text that starts the new app, if that is another command" },
      { flag: "--port <number>", help: "the proxy's port (default: a free one)" },
      ...HAR,
      ...TERMS.filter(({ flag }) => !flag.startsWith("--request")),
      ...PLACE,
      ...RUN,
    ],
    runsProject: true,
    load: async () => (await import("./record-flow.ts")).recordCommand,
  },
  {
    name: "heal remove",
    summary: "Take a boundary that has not been captured out of a boundaries file",
    args: ["<id>"],
    options: [{ flag: "--boundaries <file>", help: "the file to take it from (default: the run's)" }, ...RUN],
    load: async () => (await import("./edit-boundaries.ts")).removeCommand,
  },
  {
    name: "heal capture",
    summary: "Record what the old code does at each boundary, and learn its noise",
    args: ["[project]"],
    options: [
      ...PATHS,
      { flag: "--add", help: "record only new boundaries, if the recorded ones still match" },
      { flag: "--replace <reason>", help: "record again, moving the old baseline to superseded/" },
      OLD,
      ...RUN,
    ],
    runsProject: true,
    load: async () => (await import("./masters.ts")).captureCommand,
  },
  {
    name: "heal compare",
    summary: "Run each boundary and compare it with its golden master",
    args: ["[project]"],
    options: [...PATHS, FULL, ...RUN],
    runsProject: true,
    load: async () => (await import("./masters.ts")).compareCommand,
  },
  {
    name: "heal accept",
    consent: true,
    summary: "Outside a run, approve the exact change that one boundary now shows",
    args: ["<id>", "[project]"],
    options: [REASON, ...PATHS.map((option) => ({ ...option, required: true }))],
    runsProject: true,
    load: async () => (await import("./masters.ts")).acceptCommand,
  },
  {
    name: "heal diff",
    summary: "Run old and new code on the same inputs, and show the smallest that differs; needs no run",
    args: ["[project]"],
    options: [
      { flag: "--old <command>", help: "shell text that runs the old code" },
      { flag: "--new <command>", help: "shell text that runs the new code" },
      { flag: "--old-url <url>", help: "in place of --old, a system that is running" },
      { flag: "--new-url <url>", help: "in place of --new, a system that is running" },
      { flag: "--allow-writes", help: "send those systems more than GET and HEAD" },
      ...HAR,
      { flag: "--stdin <file>", help: "an input, or a folder of them", repeatable: true },
      {
        flag: "--template <file>",
        help: "an input with slots: {{amount}}, {{n:int}}, {{s:text}}, {{op:a|b}}, {{n:%04d}}. Commands may have slots too",
      },
      { ...SOURCE, help: "source whose literals and PIC clauses fill the slots (default: all but tests)" },
      { flag: "--limit <count>", help: "how many inputs to make from the template (default: 300)" },
      ...TERMS,
      FULL,
    ],
    load: async () => (await import("./diff.ts")).diffCommand,
  },
  {
    name: "heal mutate",
    summary: "Make small changes to a copy of the legacy source, and list those that the baseline misses",
    args: ["[project]"],
    options: [
      ...PATHS,
      { ...SOURCE, help: "a file, folder or glob to change (default: all source but tests)" },
      { flag: "--budget <seconds>", help: "when to stop (default: 60)" },
      { flag: "--require <percent>", help: "exit 1 if the baseline notices a smaller share" },
      ...RUN,
    ],
    runsProject: true,
    load: async () => (await import("./mutate.ts")).mutateCommand,
  },
];
