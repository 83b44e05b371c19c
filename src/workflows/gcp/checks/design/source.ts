import type { Problem } from "../../../../runner/failure.ts";
import type { CheckContext } from "../../../../runner/workflow.ts";
import { DESIGN, type Design, ownerKey, type Unit, unitsOf, unitsOfEntry } from "../../artifacts.ts";
import { sealOf } from "../../seals.ts";
import { omissionsOf } from "./connections.ts";
import { viewOf } from "./view.ts";

const EDITED = "Its gcp_config is not what was read from the inventory, and the GCP baseline is priced from it.";

/** The AWS side may be tailored. What it is compared with may not, and what AWS needs is not dropped in silence. */
export async function sourceIsAsRead(context: CheckContext): Promise<Problem[]> {
  const view = viewOf(context);
  const seal = view && (await sealFor(view.design, context));
  if (!view || !seal) return [];
  const { design, placed } = view;
  // A design that was written by hand need not give a source at all, and is then not compared with it.
  const isByHand = !design.as_made && !design.made_from;
  const sealed = new Map(seal.sources.map((pair) => pair.split(":") as [string, string]));
  const isEdited = ({ owner, source }: Unit) =>
    !(isByHand && !source?.product) && sealed.get(sealOf(ownerKey(owner))) !== (source && sealOf(source));
  const present = new Set(design.additions?.map(({ id }) => id));
  const absent = isByHand ? [] : seal.additions.filter(({ id }) => !present.has(id));
  const needsConsent = absent.length > 0 ? omissionsOf(design).flatMap(({ services }) => services) : [];
  const ofAdditions = [
    ...unitsOf({ ...design, clusters: [] })
      .filter(isEdited)
      .map(({ owner }) => `${ownerKey(owner)}: ${EDITED}`),
    ...absent
      .filter(({ aws_service }) => !needsConsent.includes(aws_service))
      .map(
        ({ id, aws_service }) =>
          `AWS needs aws.${id} (${aws_service}), and it is not here. To leave it out, override its target with none.`,
      ),
  ];
  return [
    ...placed.filter(({ entry }) => unitsOfEntry(entry).some(isEdited)).map(({ fault }) => fault("gcp_config", EDITED)),
    ...ofAdditions.map((message) => ({ file: DESIGN, path: ["additions"], message })),
  ];
}

/** An earlier release wrote no seal, and its receipt stands for one. Taking the seal away gets the one that is due. */
async function sealFor(design: Design, context: CheckContext): Promise<Design["as_made"]> {
  if (design.as_made || context.isVouchedFor()) return design.as_made;
  return (await import("../../design/step.ts")).designInfrastructure(context).as_made;
}
