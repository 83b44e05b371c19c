// The parts of a rehearsal, so that the original is recorded once for all mutants.
import type { Baseline, BuiltPlan } from "../../src/workflows/replit/rehearse/baseline.ts";
import { differenceOf } from "../../src/workflows/replit/rehearse/compare.ts";
import { withInstance } from "../../src/workflows/replit/rehearse/instance.ts";
import { gather } from "../../src/workflows/replit/rehearse/observe.ts";
import { replay } from "../../src/workflows/replit/rehearse/script.ts";
import { compareWith } from "../../src/workflows/replit/rehearse/side-by-side.ts";
import { cloneStores } from "../../src/workflows/replit/rehearse/stores.ts";

export { diceOf } from "../../src/parity/random.ts";
export { findPostgres, startPostgres } from "../../src/parity/services/postgres.ts";
export { withTree } from "../../src/workflows/replit/apply/rewrite.ts";
export { baselineOf } from "../../src/workflows/replit/rehearse/baseline.ts";
export { copyApp } from "../../src/workflows/replit/rehearse/build.ts";
export { schemaCommand } from "../../src/workflows/replit/rehearse/schema.ts";
export { scan } from "../../src/workflows/replit/scan/index.ts";

/** The rehearsal's first part, which stops at the first difference. */
export async function earlyFinding(
  { recording, stores, identities, login, again }: Baseline,
  { now }: BuiltPlan,
  name: string,
) {
  const second = await again();
  return withInstance(now, { stores: await cloneStores(stores, `${name}_early`) }, async (instance) => {
    const audience = await gather(instance, identities, login ?? "none");
    const drawn = new Map<string, string>();
    for (const [index, one] of (recording.parts[0] ?? []).entries()) {
      const [seen] = await replay(audience, [one], recording.moved, recording.columns, drawn, "new");
      const difference = seen && differenceOf(one, seen, recording, second?.[index]);
      if (difference) return `${one.step.route}. ${difference}`;
    }
    return undefined;
  });
}

/** The first thing that the whole comparison reports. */
export async function finding(baseline: Baseline, plan: BuiltPlan, name: string) {
  const { results, problems } = await compareWith(baseline, plan, {}, name);
  const different = results.find(({ verdict }) => verdict === "different");
  return different ? `${different.id}. ${different.diff}` : problems[0]?.message;
}
