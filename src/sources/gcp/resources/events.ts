import type { BucketNotification } from "../../../infra/buckets.ts";
import type { EventKind } from "../../../infra/kinds.ts";
import { literalField, literalFields } from "./literals.ts";
import type { Attributes } from "./reader.ts";

/** By the end of the type, in Eventarc's spelling, that of the first generation of functions, and a bucket's own. */
const EVENTS: [type: RegExp, kind: EventKind][] = [
  [/topic\.(v1\.messagePublished|publish)$/, "message"],
  [/storage\.object\.(v1\.finalized|finalize)$|^OBJECT_FINALIZE$/, "object-created"],
  [/storage\.object\.(v1\.deleted|delete)$|^OBJECT_DELETE$/, "object-deleted"],
];

export function readEvent(type: string | undefined): EventKind | undefined {
  return EVENTS.find(([pattern]) => pattern.test(type ?? ""))?.[1];
}

export function readNotification(id: string, attributes: Attributes): BucketNotification {
  const types = literalFields(attributes, "event_types").map(({ value }) => readEvent(value));
  return {
    id,
    topic: attributes.targets("topic").find(({ type }) => type === "google_pubsub_topic")?.address,
    // With no types it sends them all.
    events: types.length > 0 ? types : ["object-created", "object-deleted", undefined],
    prefix: attributes.has("object_name_prefix") ? literalField(attributes, "object_name_prefix") : undefined,
  };
}
