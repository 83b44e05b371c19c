import { groupBy } from "../../../data/lists.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { CheckContext } from "../../../runner/workflow.ts";
import { read, reasons } from "../artifacts.ts";
import { decommissioning } from "../confirmations.ts";
import { idOf } from "../tables.ts";

const FILE = "decommission.json";

export function deletionApproved(context: CheckContext): Problem[] {
  const faults = planFaults(context);
  if (faults.length > 0) return faults;
  for (const { id, subject, description } of decommissioning(context))
    if (!context.requireApproval(id, subject, description)) break;
  return [];
}

function planFaults(context: CheckContext): Problem[] {
  const plan = read(context, FILE);
  const { resources } = read(context, "assessment.json");
  const unwritten = reasons(context, "manual_code");
  const mayGo = resources.filter(
    (resource) => resource.data.held === "no" && !resource.imported && !unwritten.has(idOf(resource)),
  );
  const replaced = new Set(mayGo.map(idOf));
  const listings = groupBy([...plan.keep, ...plan.removable], ({ resource }) => resource);
  return [
    ...plan.removable
      .filter(({ resource }) => !replaced.has(resource))
      .map(({ resource }) => ({
        file: FILE,
        path: ["removable"],
        message: `${resource} may hold data, or has nothing in its place in Gen2, so it must be kept.`,
      })),
    ...resources
      .map(idOf)
      .filter((id) => listings.get(id)?.length !== 1)
      .map((id) => ({ file: FILE, path: ["keep"], message: `${id} must be either kept or removable.` })),
  ];
}
