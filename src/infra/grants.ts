import type { Kind } from "./kinds.ts";

export type AccessSubject =
  "storage" | "messaging" | "secret" | "encryption" | "database" | "sql" | "compute" | "orchestration";
export type AccessLevel = "list" | "read" | "create" | "delete" | "publish" | "consume" | "sign" | "invoke";

/** A role that an identity holds. */
export interface Grant {
  /** Its name in the source, for messages only. */
  role: string;
  /** Absent when what the role allows is not known. */
  allows?: { subject: AccessSubject; levels: AccessLevel[] };
  /** It only lets a workload run: write logs, pull images, join a network. */
  isOperational?: boolean;
  /** It lets a workload pull private images. */
  pullsImages?: boolean;
  /** The ids of the resources that it is on. */
  on: string[];
  /** It also covers every resource of its subject in the project or account. */
  isBroad?: boolean;
  /** What the role allows is not known, and may include a store, a topic or a queue. */
  mayAllowData?: boolean;
  /** The only kinds of resource that the role is for, where its subject covers more. */
  kinds?: Kind[];
}
