import type { Backend } from "./system/backend.ts";

export type Json = string | number | boolean | null | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

/** Replaces a secret value. */
export const REDACTED = "[redacted]";

/** All paths in this file are relative to the project, with forward slashes, unless they say otherwise. */
export interface Location {
  file: string;
  line: number;
}

export interface Root {
  /** "." for the project itself. */
  dir: string;
  /** Lies under a folder such as examples/ or test/. */
  sample: boolean;
  /** Has a backend, provider block, tfvars or state of its own, which a reusable module has not. */
  deployable: boolean;
  /** Resource blocks by type, and remote module calls by source, here and in the local modules that it calls. */
  resourceTypes: Record<string, number>;
  remoteModules: Record<string, number>;
  /** Files that cannot be read, here and in the local modules that it calls. `readRoots` refuses the first. */
  broken: (Location & { message: string })[];
  /** Has a terragrunt.hcl, and the counts are those of its source. */
  isUnit?: boolean;
  backend?: Backend;
  /** The roots whose outputs it reads, as far as that shows without its variables. */
  uses: string[];
  /** The project that its provider block names as plain text. */
  providerProject?: string;
}

export interface ReadOptions {
  /** Absolute. */
  project: string;
  root: string;
  /** As `-var` takes them: a string is read as HCL when the variable's type is not primitive. They win over all files. */
  vars: Record<string, string>;
  varFiles: string[];
  /** State or `terraform show -json` files that the user named, beside those found in the root. */
  stateFiles: string[];
  isExcluded: (file: string) => boolean;
  /** The HCL text of an adapter, which replaces a remote module that has not been downloaded. */
  adapter: (source: string) => string | undefined;
}

export interface SystemOptions extends Omit<ReadOptions, "root"> {
  /** With several, each one's addresses start with `module.NAME.`, and a named file inside one belongs to it alone. */
  roots: string[];
  /** The rest of the project's roots, among which a remote state's writer is looked for too. */
  otherRoots?: Root[];
}

export interface UnknownAttribute {
  /** Such as `settings.0.tier`, where the config holds null; or `count` or `for_each`. */
  path: string;
  /** The root variables that would settle it, as `var.name`. Empty when only an apply could. */
  variables: string[];
  reason: string;
}

export interface Reference {
  /** The attribute that holds the reference, or `depends_on`. */
  path: string;
  /** The instance referred to, through any variables, locals and module outputs in between. */
  address: string;
}

export interface PlainVariable {
  /** The attribute that holds its value. */
  path: string;
  name: string;
  value: string;
}

/** Text, an attribute that only an apply gives, or a secret that is left out. */
export type TextPart = string | { address: string; attribute: string } | { secret: true };

/** An environment variable, an argument or a part of a request. */
export interface SettingText {
  path: string;
  /** Of an environment variable. */
  name?: string;
  /** Absent if it is not known, or shows a sign of a secret. */
  parts?: TextPart[];
  /** It comes from a state, a plan or a git-ignored file. */
  isUncommitted?: boolean;
  /** Equal for variables that have one value. It is made from secrets too, and is never stored. */
  digest?: string;
  /** The variables from the command line that it is made from. */
  variables?: string[];
}

export interface TerraformResource extends Location {
  /** As Terraform writes it: `module.db["eu"].google_sql_database_instance.main[0]`. */
  address: string;
  type: string;
  name: string;
  /** For an adapter's resources the location is that of the module call. `yaml` is a service's own file. */
  source: "terraform" | "adapter" | "state" | "plan" | "yaml";
  /** Blocks are lists of objects, as in state. Free of secrets. */
  config: JsonObject;
  /** The config of what goes on a Kubernetes cluster, with its free text. It may hold secrets, and is never stored. */
  deployed?: JsonObject;
  unknowns: UnknownAttribute[];
  references: Reference[];
  /** What its provider block gives resources that do not say for themselves. */
  provider: { project?: string; region?: string; zone?: string };
  /** The paths under `ignore_changes`, where what runs may not be what is written. Absent when a state or plan gave the values. */
  ignored?: string[][];
  /** Where in `file` each attribute and block is written, by its path without positions. Absent when no code has it. */
  lines?: Record<string, number>;
  /** Its environment variables, only to find the resources that they name. Any may be a secret, so they are in a set, which JSON leaves empty. */
  variables?: Set<PlainVariable>;
  /** What is known of each ARN that a policy names and only an apply gives, by its path. */
  partialArns?: Map<string, string>;
  /** What `config` hides as free text, and a workload needs. */
  settings?: SettingText[];
}

export interface TerraformWarning extends Location {
  /** Lower case with hyphens, such as `module-not-read`. */
  code: string;
  message: string;
}

/** A block with no instances, which would have some if one of these root variables had a value. */
export interface SwitchedOff extends Location {
  address: string;
  variables: string[];
  /** One for each resource that it would make. */
  types: string[];
  /** Any value turns it on, and `types` is then all of it. */
  isCounted: boolean;
  hasUnreadModule: boolean;
}

/** The location is that of the code. */
export interface StateConflict extends Location {
  address: string;
  type: string;
  /** Without positions in lists. `count` is the number of a block's instances. */
  path: string[];
  code: string;
  recorded: string;
  /** The state or plan, and the day that it gives for itself. */
  record: string;
  date: string | undefined;
}

/** A use of a remote module that an adapter stood in for. */
export interface AdapterCall extends Location {
  source: string;
  /** The constraint, or the tag. */
  version: string | undefined;
  unreadInputs: string[];
}

export interface Configuration {
  /** Managed resources of every provider, sorted by address. */
  resources: TerraformResource[];
  warnings: TerraformWarning[];
  switchedOff: SwitchedOff[];
  conflicts: StateConflict[];
  adapterCalls: AdapterCall[];
  /** Where a root depends on one that is not among `roots`. */
  outsideLinks: (Location & { dir: string })[];
  /** Every file whose content the result depends on, sorted. */
  files: string[];
  /** The names among `vars` whose values are secret, and so must not be stored. */
  secretVars: string[];
  /** The text of every secret that was met, in a set, which JSON leaves empty. */
  secrets: Set<string>;
}
