import picomatch from "picomatch";
import { distinctBy } from "../../../../data/lists.ts";
import type { TerraformResource } from "../../../../terraform/types.ts";
import { OPERATIONS } from "../../code/operations.ts";
import { statementsOf } from "./iam.ts";
import { attributeAt, findingAt, listOf, type ParsedRoot, type TerraformFinding } from "./root.ts";
import { allows, isObjectAction, keyOf } from "./runtimes.ts";

const [SECRET, PARAMETER] = ["secretsmanager:GetSecretValue", "ssm:GetParameters"];
const READ_WITH: Record<string, string> = { aws_secretsmanager_secret: SECRET, aws_ssm_parameter: PARAMETER };

/** What the Terraform names for a role, and AWS would not let the role use. */
export function missingPermissions(root: ParsedRoot): TerraformFinding[] {
  const findings = [
    ...root.ofType("aws_ecs_task_definition").flatMap((task) => unreadableSecrets(root, task)),
    ...root.ofType("aws_iam_role").flatMap((role) => [...unusableKeys(root, role), ...misplacedActions(root, role)]),
  ];
  return distinctBy(findings, ({ message }) => message);
}

function unreadableSecrets(root: ParsedRoot, task: TerraformResource): TerraformFinding[] {
  const [role] = root.targets(task, "execution_role_arn");
  // A role that is made elsewhere cannot be read.
  if (!role && task.config.execution_role_arn !== undefined) return [];
  const statements = role ? statementsOf(root, role) : [];
  const denied = listOf(task.config.container_definitions).flatMap((container, index) => {
    const held = root.targets(task, `container_definitions.${index}.secrets`).flatMap((secret) => {
      const action = READ_WITH[secret.type];
      return action && !allows({ statements }, action, secret) ? `${action} on ${secret.address}` : [];
    });
    const given = listOf(attributeAt(container, "secrets")).flatMap((secret) => {
      const arn = attributeAt(secret, "valueFrom");
      // Of a secret that a variable has yet to name, only the action can be checked.
      const mayRead = held.length > 0 || [SECRET, PARAMETER].some((action) => allows({ statements }, action));
      if (arn === null && !mayRead) return `${SECRET} on its secrets`;
      if (typeof arn !== "string" || !arn.startsWith("arn:")) return [];
      const action = arn.includes(":secretsmanager:") ? SECRET : PARAMETER;
      // What follows a secret's own ARN picks a key or a version of it.
      const own = arn.split(":").slice(0, 7).join(":");
      const naming = statements.filter(({ resources }) =>
        resources.some(
          (each) => typeof each !== "string" || each === arn || (each && picomatch.isMatch(own, each, { bash: true })),
        ),
      );
      return allows({ statements: naming }, action) ? [] : `${action} on the secret of ${attributeAt(secret, "name")}`;
    });
    return [...held, ...given];
  });
  return denied.map((needed) =>
    findingAt(
      task,
      `ECS cannot start ${task.address}: its execution role needs ${needed}. Add that to a policy of ${role?.address ?? "such a role"}.`,
    ),
  );
}

function unusableKeys(root: ParsedRoot, role: TerraformResource): TerraformFinding[] {
  const statements = statementsOf(root, role);
  return statements
    .filter((statement) => statement.allows)
    .flatMap(({ actions, targets }) =>
      targets.flatMap((target) => {
        const key = keyOf(root, target);
        // A key's own policy may let the role in.
        if (!key || root.targets(key, "policy").includes(role)) return [];
        return actions
          .flatMap((action) => OPERATIONS.keys[String(action)] ?? [])
          .filter((needed) => !allows({ statements }, needed, key))
          .map((needed) =>
            findingAt(
              role,
              `${role.address} may use ${target.address}, and lacks ${needed} on its key, ${key.address}. Add that to its policy.`,
            ),
          );
      }),
    );
}

function misplacedActions(root: ParsedRoot, role: TerraformResource): TerraformFinding[] {
  const statements = statementsOf(root, role).filter((statement) => statement.allows);
  return statements.flatMap(({ actions, targets }) =>
    targets
      .filter(({ type }) => type === "aws_s3_bucket")
      .flatMap((bucket) =>
        actions
          .map(String)
          .filter((action) => /^s3:\w+$/i.test(action) && !allows({ statements }, action, bucket))
          .map((action) =>
            findingAt(
              role,
              `${role.address} is allowed ${action} on ${bucket.address} to no effect. Name ${isObjectAction(action) ? "its objects, with /* after the ARN" : "the bucket's own ARN, without /*"}.`,
            ),
          ),
      ),
  );
}
