import type { Field } from "./field.ts";
import type { EventKind } from "./kinds.ts";

/** How seldom objects are read. All of them can be read at once. */
export type AccessFrequency = "frequent" | "infrequent" | "rare";

export interface Bucket {
  access: AccessFrequency;
  isVersioned: boolean;
  isMultiRegion: boolean;
  /** Anyone may read or write it. */
  isPublic?: boolean;
  /** Its name says that it holds the state of the source's own Terraform, and nothing but grants refers to it. */
  holdsState?: boolean;
  /** It is only where functions' code is uploaded to be built. */
  holdsPackages?: boolean;
  notifications?: BucketNotification[];
  /** For how long an object cannot be deleted. */
  retentionSeconds?: Field<number>;
  /** A rule is known whole or not at all: with a condition left out, it would delete more than it does. */
  lifecycle: Field<LifecycleRule>[];
  cors: Field<CorsRule>[];
}

/** Sends a message about each object that is created or deleted. */
export interface BucketNotification {
  id: string;
  /** Absent if the topic is declared elsewhere. */
  topic?: string;
  /** Undefined stands for a kind of event that is unknown, or that the model has no word for. */
  events: (EventKind | undefined)[];
  prefix?: Field<string>;
}

/** It acts on the objects that meet all of its conditions. */
export interface LifecycleRule {
  action: "delete" | "abort-upload" | { moveTo: AccessFrequency };
  ageDays?: number;
  versions?: "current" | "noncurrent";
  /** How many versions are newer, the current one included. */
  newerVersions?: number;
  noncurrentDays?: number;
  prefixes: string[];
}

export interface CorsRule {
  origins: string[];
  /** In upper case. `*` is all of them. */
  methods: string[];
  headers: Field<string[]>;
  maxAgeSeconds?: number;
}
