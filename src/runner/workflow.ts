import type { View } from "../report/view.ts";
import type { Problem } from "./failure.ts";

export interface Route {
  name: string;
  when: string[];
  unless: string[];
  writes: string[];
}

/** A playbook's front matter. In `writes`, `x?` may be absent and `dir/` is a folder. */
export interface Phase {
  name: string;
  needs: string[];
  writes: string[];
  routes: Route[];
  sources: string[];
  updates: string[];
  ignores: string[];
  step?: string;
  checks: string[];
  optional: boolean;
  revises: string[];
}

export interface SchemaError {
  instancePath: string;
  keyword: string;
  params: Record<string, unknown>;
  message?: string;
}

export type Validator = ((data: unknown) => boolean) & { errors?: SchemaError[] | null };

export interface Workflow {
  name: string;
  /** Each phase comes after those that it needs. */
  phases: Phase[];
  /** The version of the gates. Going on from a pass under another one runs its checks again. */
  digest: string;
  /** The absolute path of the folder that holds `<phase>.md` and `<phase>/<route>.md`. */
  playbooks: string;
  /** The absolute path of the rubrics and tables that its playbooks mention. */
  references?: string;
  /** By the artifact's file name. */
  validators: { get(artifact: string): Validator | undefined };
  code: WorkflowCode;
}

export type PhaseStatus = "pending" | "in_progress" | "completed";
export type Choices = Record<string, unknown>;

/** What `run` does on reaching a phase that has not begun. */
export type Intent = "do" | "skip" | "ask" | "stop";

export interface WorkflowCode {
  steps?: Record<string, Step>;
  checks?: Record<string, Check>;
  /** What must be answered before the phase's step can run. */
  questions?(context: Context): Promise<Question[]>;
  /** Folds `--set` and the workflow's own flags into the choices. Without it, `--set` fills `answers`. */
  choose?(choices: Choices, input: ChoiceInput): Promise<Choices>;
  /** What `step` prints about the artifacts that it has just written, so that it can be settled before the gate. */
  warnings?(context: Context): Promise<string[]>;
  /** The summary and breadcrumb shown after a handoff. */
  card?(context: Context): Promise<string | undefined>;
  /** What `next` tells a newcomer to the run, beside the playbook. Any artifact may be absent. */
  handover?(context: Context): Promise<string | undefined>;
  /**
   * The project files that `sources` are matched against. The default is all of them, git-ignored ones too.
   * `readRunFile` gives a JSON file of the run, unvalidated, or undefined.
   */
  listSources?(project: string, readRunFile: (name: string) => unknown): string[];
  /** The phase that calls the work finished. What its gate did not check needs an approval. */
  finalPhase?: string;
  /** The phase whose gate observes running systems. They move on, so its pass stands until the phase is reopened. */
  livePhase?: string;
  /** By an artifact that only commands write: the arguments to `phasegate` that clear it when it is malformed. */
  fixes?: Record<string, string>;
  /** The artifacts that a step writes and a person may then edit. A fault in one is fixed in place, and not by the step. */
  editable?: string[];
  /** By phase: what a pass shows, as one sentence of at most 70 characters, for `status`. */
  proves?: Record<string, string>;
  /** The files of a run that no phase owns and that its checks read. `track` stages them with the artifacts. */
  unowned?: string[];
  /** The artifacts that are never committed. */
  localOnly?: string[];
  /** By the format that they lead to, and then by a glob of the JSON artifacts that they convert. */
  upgrades?: Record<number, Record<string, ArtifactUpgrade>>;
  /** Whether only approvals that were typed at a terminal count. */
  terminalOnly?(choices: Choices): boolean;
  /** The workflow's part of the report. Any artifact may be absent, and those that are there have met their schemas. */
  view?(context: Context, passed: PassedGates): Promise<View>;
  intent?(phase: Phase, choices: Choices): Intent | undefined;
  /** For a run with no phase to work on: what the user may still choose to do, as a sentence and a command's arguments. */
  offer?(phases: Record<string, PhaseStatus | undefined>): { text: string; args: string } | undefined;
  /** Keys of the status file that follow from the phases' statuses. An undefined value removes its key. */
  position?(phases: Record<string, PhaseStatus>): Record<string, string | undefined>;
}

/** By each phase whose gate has passed and still holds: what it did not check. */
export type PassedGates = Map<string, string[]>;

/** Pure. The value has the shape of an earlier format, which only the function itself knows. */
export type ArtifactUpgrade = (value: never, others: UpgradeReader) => unknown;

/** Another artifact as it was saved, and with the conversions that are listed before this one. */
export type UpgradeReader = Record<"saved" | "upgraded", (artifact: string) => unknown>;

export interface ChoiceInput {
  set: { key: string; value: string }[];
  flags: Record<string, unknown>;
  /** Both absolute. */
  project: string;
  cwd: string;
}

export interface Question {
  /** What `--set` takes before the equals sign. */
  key: string;
  prompt: string;
  why?: string;
  options?: string[];
  default?: string;
}

export interface Approval {
  id: string;
  digest: string;
  reason: string;
  via: "terminal" | "relayed";
  timestamp: string;
  /** The subject's parts, each as its value or a hash, to show what changed when the approval lapses. */
  terms?: Record<string, string>;
}

export interface Context {
  phase: string;
  /** Both absolute. */
  project: string;
  runDir: string;
  /** A folder, to be read only, with the code as it was before the run changed it. Undefined if the run has none. */
  original(): Promise<string | undefined>;
  /** The same, and while the first phase is being redone, the code that it passed before. */
  keptOriginal(): Promise<string | undefined>;
  has(artifact: string): boolean;
  /** It is there, can be read, and meets its schema. Only a check may assume that. */
  isSound(artifact: string): boolean;
  /** The parsed JSON, or the text of any other file. */
  read<T>(artifact: string): T;
  readIfThere<T>(artifact: string): T | undefined;
  /** An artifact that a later phase has taken over, as that phase has it now. Undefined otherwise, or if it is damaged. */
  readUpdated<T>(artifact: string): T | undefined;
  /** One section of choices.json. What a check reads goes into the receipt, so a changed choice is stale. */
  choice<T>(section: string): T | undefined;
  /** The approval of exactly this subject, if a person has given one. */
  approval(id: string, subject: unknown): Approval | undefined;
  /** An entry that `step` adds to the journal, or that `done` does whatever its verdict. */
  journal(event: JournalEvent): void;
  /** A whole command line that reaches this run from the user's folder. */
  command(args: string): string;
}

/** Returns the content of each artifact that it makes: a string as it is, anything else as JSON. */
export type Step = (context: Context) => Promise<Record<string, unknown>> | Record<string, unknown>;

export interface JournalEvent {
  event: string;
  [key: string]: unknown;
}

export interface CommandResult {
  stdout: string;
  stderr: string;
}

export interface CheckContext extends Context {
  /** The phase has `sources`, and `project` holds them. */
  hasSources: boolean;
  /** `status`, `next` or `report` is asking. Nothing will be recorded, so a check may leave out what is slow. */
  isPreview: boolean;
  /** `approve` is looking for a request. No verdict is given, so a check may make its requests from a saved result. */
  isApproving: boolean;
  /** Has the action done when the command ends, after its verdict is printed. */
  defer: ((action: () => void) => void) | undefined;
  /** A sentence that is printed with the verdict, whatever that is. */
  note(text: string): void;
  /** Something that a pass of this gate does not show. */
  notChecked(text: string): void;
  /** What the pass of an earlier phase did not show. */
  notCheckedBy(phase: string): string[];
  /** What the phase's step would write now. */
  recompute(): Promise<Record<string, unknown>>;
  /** Where a JSON artifact differs from what the step would write now, leaving out these dotted paths. */
  compareWithStep(artifact: string, ignored?: string[]): Promise<Problem[]>;
  /** For the subject of an approval that speaks about these project files. Null stands for an absent one. */
  hashFiles(files: string[]): Record<string, string | null>;
  /** A file for `done` to save: an artifact of this phase only on a pass, and a file that no phase owns in any case. */
  keep(name: string, content: unknown): void;
  /** Adds project files that the result depends on, and globs of more, to those that `sources` matches. */
  watch(files: string[], globs?: string[]): void;
  /** An artifact in `updates`, as it was when this phase took it over. */
  handedOver<T>(artifact: string): T;
  /** Fails the gate with `needs_approval` unless a person has approved exactly this subject. */
  requireApproval(id: string, subject: unknown, description: string): boolean;
  /** Lets a person approve this subject, and gives the approval if one has. It fails nothing by itself. */
  offerApproval(id: string, subject: unknown, description: string): Approval | undefined;
  /**
   * As `requireApproval`, for commands that the check goes on to run itself: an approval from another machine does not
   * count. It is also false, and fails nothing, when the runner withholds commands.
   */
  requireCommands(id: string, subject: unknown, description: string): Promise<boolean>;
  /** Runs a program in the project, once approved. Anything but exit 0 fails the gate and gives undefined. */
  runApproved(id: string, argv: string[], timeoutSeconds: number): Promise<CommandResult | undefined>;
}

export type Check = (context: CheckContext) => Promise<Problem[]> | Problem[];
