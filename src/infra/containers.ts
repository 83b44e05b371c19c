import type { Field } from "./field.ts";
import type { ProbeTiming } from "./routing.ts";
import type { ValueTemplate } from "./templates.ts";

/** What a workload runs. Code that is deployed without an image is one container that has none. */
export interface Containers {
  /** The one that takes requests comes first. */
  containers?: Container[];
  volumes?: ContainerVolume[];
}

export interface Container {
  image?: Field<string>;
  port?: number;
  /** The path of its HTTP probe. */
  healthPath?: string;
  probeTiming?: ProbeTiming;
  /** How long it may take to start before it counts as failed. */
  startupSeconds?: number;
  /** What it speaks on its port, unless that is HTTP/1. */
  protocol?: "http2" | "grpc";
  /** A word that could not be read, or that may be a secret, is undefined. */
  command?: (ValueTemplate | undefined)[];
  args?: (ValueTemplate | undefined)[];
  /** One whose name could not be read is unknown. */
  environment?: Field<EnvironmentVariable>[];
  mounts?: { volume: string; path: Field<string> }[];
}

export interface EnvironmentVariable {
  name: string;
  /** The platform fetches its value from a secret. */
  isSecret?: boolean;
  /** Absent when it could not be read, or may be a secret. */
  value?: ValueTemplate;
  /** Variables with the same text here have the same value, though it is not known. */
  sameAs?: string;
  /** The ids of the resources from which its value is made. */
  refersTo: string[];
}

export interface ContainerVolume {
  name: string;
  /** It starts empty, and lasts as long as the instance. */
  isScratch?: boolean;
  /** The ids of the resources that back it. */
  refersTo: string[];
}
