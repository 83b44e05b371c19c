import { callsAction, triggerActions } from "../compare/gen1-grants.ts";
import type { Gen1Resource } from "../gen1/resource.ts";
import { POLICY } from "../gen2/features.ts";
import { addToBackend, backendVariable, type Draft, functionHandle, quoted, quotedList } from "./draft.ts";

/** The resource's key in the generator's backend, and the ARN that its trigger is given. */
const OWNERS: Record<string, { key: string; arn: string }> = {
  "auth:Cognito": { key: "auth", arn: "resources.userPool.userPoolArn" },
  "storage:S3": { key: "storage", arn: "resources.bucket.arnForObjects('*')" },
};

/** Gen1's user pool and bucket give their triggers access, which generate leaves out. */
export function grantTriggers(draft: Draft, lambda: Gen1Resource): void {
  const { search, definitions } = draft.backend;
  const handle = functionHandle(draft, lambda.resourceName);
  const variables = search.variablesFor(lambda.resourceName);
  for (const owner of draft.app.resources) {
    const { key, arn } = OWNERS[owner.kind] ?? {};
    const actions = key && definitions.has(owner.id) ? triggerActions(lambda, owner) : [];
    const isMissing = (action: string) =>
      callsAction(lambda, owner.kind, action) && !search.inStatement([...POLICY, "Policy"], variables, action);
    if (!handle || !actions.some(isMissing)) continue;
    const construct = `${backendVariable(draft)}.${key}`;
    // In the function's own stack, the policy would close a cycle.
    const policy = `new aws_iam.Policy(${construct}.stack, ${quoted(`${lambda.resourceName}TriggerPolicy`)}, {
  roles: [${handle}.resources.lambda.role!],
  statements: [
    new aws_iam.PolicyStatement({
      actions: ${quotedList(actions)},
      resources: [${construct}.${arn}],
    }),
  ],
});`;
    addToBackend(draft, policy, "aws_iam");
    draft.changes.push(`Gave ${lambda.id} the access to ${owner.id} that it had as its trigger.`);
  }
}
