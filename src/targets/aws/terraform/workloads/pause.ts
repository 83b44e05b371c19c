import { type HclCode, type HclValue, hclCode } from "../hcl/tree.ts";
import type { Stack } from "../stack/stack.ts";

export function unlessPaused(stack: Stack, count: number): HclValue {
  const paused = stack.declare("variable", ["paused"], {
    description: "Stops the ECS services and empties the scaling groups, for the last copy or a roll-back.",
    type: hclCode("bool"),
    default: false,
  });
  return count === 0 ? 0 : hclCode(`${paused.source} ? 0 : ${count}`);
}

/** The state of a schedule or a rule. */
export function afterCutOver(stack: Stack): HclValue {
  return hclCode(`${schedulesEnabled(stack).source} ? "ENABLED" : "DISABLED"`);
}

export function schedulesEnabled(stack: Stack): HclCode {
  return stack.declare("variable", ["schedules_enabled"], {
    description: `Turns on the schedules and the buckets' triggers. Set it at the cut-over, once the objects are copied and the schedules on ${stack.design.platform.name} are paused, so that no job runs twice.`,
    type: hclCode("bool"),
    default: false,
  });
}
