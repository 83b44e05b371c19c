import type { Problem } from "../../../../runner/failure.ts";
import type { CheckContext } from "../../../../runner/workflow.ts";
import { DESIGN, ownerKey, type Unit, unitsOf, unitsOfEntry } from "../../artifacts.ts";
import { sealOf } from "../../seals.ts";
import { omissionsOf } from "./connections.ts";
import { viewOf } from "./view.ts";

const EDITED = "Its gcp_config is not what was read from the inventory, and the GCP baseline is priced from it.";

/** The AWS side may be tailored. What it is compared with may not, and what AWS needs is not dropped in silence. */
export function sourceIsAsRead(context: CheckContext): Problem[] {
  const view = viewOf(context);
  if (!view) return [];
  const { design, placed } = view;
  const { as_made, made_from, additions = [] } = design;
  // A design that was written by hand, or by an earlier release, has no seal.
  if (!as_made)
    return made_from && !context.wasCompleted
      ? [{ file: DESIGN, path: ["as_made"], reason: "missing", message: "The step writes it, and it is not here." }]
      : [];
  const sealed = new Map(as_made.sources.map((seal) => seal.split(":") as [string, string]));
  const isEdited = ({ owner, source }: Unit) => sealed.get(sealOf(ownerKey(owner))) !== (source && sealOf(source));
  const needsConsent = omissionsOf(design).flatMap(([, services]) => services);
  const dropped = as_made.additions.filter(
    ({ id, aws_service }) => !additions.some((each) => each.id === id) && !needsConsent.includes(aws_service),
  );
  return [
    ...placed.flatMap(({ entry, fault }) => (unitsOfEntry(entry).some(isEdited) ? [fault("gcp_config", EDITED)] : [])),
    ...[
      ...unitsOf(design)
        .filter((unit) => unit.owner.addition && isEdited(unit))
        .map(({ owner }) => `${ownerKey(owner)}: ${EDITED}`),
      ...dropped.map(
        ({ id, aws_service }) =>
          `AWS needs aws.${id} (${aws_service}), and it is not here. To leave it out, override its target with none.`,
      ),
    ].map((message) => ({ file: DESIGN, path: ["additions"], message })),
  ];
}
