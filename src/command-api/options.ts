import type { Option } from "./command.ts";

export const PROJECT: Option = {
  flag: "--project <dir>",
  help: "the project (default: the one that holds the run, or the current folder)",
};

export const RUN: Option[] = [
  { flag: "--run <dir>", help: "the run folder (default: $MIGRATION_DIR, or the one in the project's .migration/)" },
  PROJECT,
  { flag: "--workflow <name>", help: "a workflow's name, or the path of a folder that holds your own" },
];

export const ANSWERS: Option[] = [
  {
    flag: "--set <key=value>",
    help: "an answer; KEY@ADDRESS=VALUE for one resource; KEY= takes it back",
    repeatable: true,
  },
  { flag: "--defaults", help: "take the default for every open question; never approves anything" },
];

export const CONFIRM: Option = { flag: "--confirm", help: "reset later phases, moving their files to superseded/" };
export const REASON: Option = { flag: "--reason <text>", help: "why", required: true };
export const OLD: Option = {
  flag: "--old <dir|rev>",
  help: "the original code, as a folder or a git revision, if the run has not kept it",
};
