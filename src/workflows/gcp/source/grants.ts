import type { InventoryResource } from "../artifacts.ts";

/** Whether an IAM member, binding or policy names everyone. A policy is JSON, as text or as its value. */
export function grantsToAll({ config }: InventoryResource): boolean {
  return /"allUsers\\?"/.test(JSON.stringify([config.member, config.members, config.policy_data]));
}
