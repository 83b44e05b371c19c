import { groupBy } from "../../../data/lists.ts";
import { textAt } from "../../../data/values.ts";
import type { Assessment } from "../../../generated/amplify/assessment.ts";
import type { Gen2Code } from "../../../generated/amplify/generate.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { CheckContext } from "../../../runner/workflow.ts";
import { read, reasons } from "../artifacts.ts";
import { type Comparing, counterpartOf } from "../compare/names.ts";
import type { Gen1App } from "../gen1/app.ts";
import { type DeployedName, deployedName, pulledResources } from "../gen1/deployed-names.ts";
import { upperFirst } from "../gen1/schema.ts";
import { idOf, serviceOf } from "../tables.ts";
import { backendOf } from "./checkout.ts";
import { problemAt } from "./gen2-code.ts";

const OUTCOME = "or the next deployment replaces the resources that were moved";

interface MovedName {
  id: string;
  pin: string;
  /** Undefined when the Gen1 files do not tell. */
  gen1: DeployedName | undefined;
}

/** Each name that is set must be Gen1's. Where the files do not tell all of that, it must be the one that `passed`. */
export async function nameFaults(
  context: CheckContext,
  app: Gen1App | undefined,
  passed: Gen2Code,
  code: Gen2Code,
): Promise<Problem[]> {
  const unset = new Set(unpinned(context, code.pins).map(([id]) => id));
  const wanted = (await movedNames(context, app)).filter(({ id }) => !unset.has(id));
  const [before, now] = [passed.pinned_names ?? [], code.pinned_names ?? []];
  const fault = (pin: string, expected: string) => {
    const others = now.filter((each) => each.pin === pin);
    const changed = others.find(({ name }) => !before.some((each) => each.name === name));
    const found = changed ?? others.find(({ name }) => !wanted.some(({ gen1 }) => gen1?.pattern.test(name)));
    const message = `${pin} is ${found?.name ?? "another name"}, and ${expected}. Set that name, ${OUTCOME}.`;
    return problemAt(found ?? { file: backendOf(context), line: code.post_refactor.line }, message, "postRefactor");
  };
  const isSet = (pin: string, matches: (name: string) => boolean) =>
    now.some((each) => each.pin === pin && matches(each.name));
  const wrong = wanted.flatMap(({ id, pin, gen1 }) =>
    gen1 && !isSet(pin, (name) => gen1.pattern.test(name)) ? fault(pin, `the Gen1 name of ${id} is ${gen1.text}`) : [],
  );
  const mayBeGen1s = (pin: string, name: string) =>
    wanted.some(({ gen1, ...each }) => each.pin === pin && (!gen1 || (!gen1.isExact && gen1.pattern.test(name))));
  const changed = before
    .filter(({ pin, name }) => mayBeGen1s(pin, name) && !isSet(pin, (other) => other === name))
    .map(({ pin, name }) => fault(pin, `it was ${name} when the code was confirmed`));
  return wrong.length > 0 ? wrong : changed;
}

/** The templates show which resource each name is given to, and a name that is no constant. */
export function builtNameFaults(
  context: CheckContext,
  names: MovedName[],
  { assembly, app, branch }: Omit<Comparing, "refusedImports">,
): Problem[] {
  return names.flatMap(({ id, pin, gen1 }) => {
    const resource = app.resources.find((each) => each.id === id);
    const found = resource && counterpartOf(resource, assembly, branch);
    const name = textAt(found?.properties, upperFirst(pin));
    if (!gen1 || !found || gen1.pattern.test(name ?? "")) return [];
    const message = `${id} is named ${gen1.text} in Gen1, and ${name ? `is ${name}` : "has no name"} in the templates. Set its ${pin} to the Gen1 name, ${OUTCOME}.`;
    return { file: backendOf(context), path: ["postRefactor"], message };
  });
}

export async function movedNames(context: CheckContext, app: Gen1App | undefined): Promise<MovedName[]> {
  const { folder, env } = read(context, "assessment.json");
  const [pulled, byHand] = [await pulledResources(context.project, folder, env), reasons(context, "manual_data")];
  return toBeMoved(context).flatMap((assessed) => {
    const [id, pin] = [idOf(assessed), serviceOf(assessed)?.pin];
    const resource = app?.resources.find((each) => each.id === id);
    return pin === undefined || byHand.has(id)
      ? []
      : { id, pin, gen1: app && resource && deployedName(resource, app, pulled) };
  });
}

export function postRefactorFaults(context: CheckContext, before: Gen2Code, code: Gen2Code): Problem[] {
  const { defined, called, calls, line } = code.post_refactor;
  const fault = (message: string) =>
    problemAt({ file: backendOf(context), line }, `${message}, ${OUTCOME}.`, "postRefactor");
  if (!defined && before.post_refactor.defined)
    return [fault("postRefactor() has been removed. Put it back and call it")];
  if (!defined)
    return unpinned(context, code.pins).map(([id, pin]) =>
      fault(`There is no postRefactor(), so set ${pin} to the Gen1 name of ${id}`),
    );
  const dropped = before.post_refactor.calls.filter((call) => !calls.includes(call));
  // A name that could not be read before refactor cannot be missed after it.
  const wasUnset = new Set(unpinned(context, before.pins).map(([id]) => id));
  const unset = unpinned(context, code.pins).filter(([id]) => !wasUnset.has(id));
  return [
    ...(called === "always" ? [] : [fault("Call postRefactor() at the top level, with no condition")]),
    ...dropped.map((call) => fault(`postRefactor() no longer calls ${call}(). Put that back`)),
    ...unset.map(([id, pin]) => fault(`${pin} is no longer set to the Gen1 name of ${id}. Put that back`)),
  ];
}

/** Each moved resource for which none of the `pins` is left, with the property that should hold its name. */
function unpinned(context: CheckContext, pins: string[]): [id: string, pin: string][] {
  const unused = groupBy(pins, (pin) => pin);
  const byHand = reasons(context, "manual_data");
  return toBeMoved(context).flatMap((resource): [string, string][] => {
    const [id, pin] = [idOf(resource), serviceOf(resource)?.pin];
    return pin === undefined || byHand.has(id) || unused.get(pin)?.pop() ? [] : [[id, pin]];
  });
}

export function toBeMoved(context: CheckContext): Assessment["resources"] {
  return read(context, "assessment.json").resources.filter((resource) => {
    const service = serviceOf(resource);
    return service?.moved && !resource.imported && (service.data !== undefined || resource.data.held === "yes");
  });
}
