import OBJECT_ACTIONS from "../../../../../design-refs/aws/s3-object-actions.yaml";
import { isObject } from "../../../../data/values.ts";
import type { TerraformResource } from "../../../../terraform/types.ts";
import { type RoleStatement, statementsOf } from "./iam.ts";
import { assignedIn, type Machine, machinesIn } from "./machines.ts";
import { attributeAt, listOf, type ParsedRoot } from "./root.ts";

/** What the Terraform gives the code of one task definition, function or machine. */
export interface Runtime {
  /** Its name in the Terraform. */
  name: string;
  kind: "container" | "function" | "machine";
  machine?: Machine;
  resource: TerraformResource;
  /** Each variable, with the resources that its value refers to. */
  variables: Map<string, TerraformResource[]>;
  /** Some of its variables come from a value that nobody has given yet. */
  hasUnknownVariables: boolean;
  role: TerraformResource | undefined;
  statements: RoleStatement[];
}

export function runtimesIn(root: ParsedRoot): Runtime[] {
  const machines = machinesIn(root).map((machine): Runtime => {
    const { resource, role, script } = machine;
    return {
      ...{ name: resource.name, kind: "machine", machine, resource, role },
      variables: new Map(assignedIn(script).map((name) => [name, []])),
      hasUnknownVariables: false,
      statements: role ? statementsOf(root, role) : [],
    };
  });
  return [...managedRuntimes(root), ...machines];
}

function managedRuntimes(root: ParsedRoot): Runtime[] {
  return root.ofType("aws_ecs_task_definition", "aws_lambda_function").map((resource) => {
    const isFunction = resource.type === "aws_lambda_function";
    const paths = isFunction ? functionVariables(resource) : containerVariables(resource);
    const [role] = root.targets(resource, isFunction ? "role" : "task_role_arn");
    return {
      name: resource.name,
      kind: isFunction ? "function" : "container",
      resource,
      variables: new Map(paths.flatMap((each) => (each ? [[each.name, root.targets(resource, each.path)]] : []))),
      hasUnknownVariables: paths.includes(undefined),
      role,
      statements: role ? statementsOf(root, role) : [],
    };
  });
}

/** Whether the role may take the action on the resource or, where none is given, on any. */
export function allows({ statements }: Pick<Runtime, "statements">, action: string, on?: TerraformResource): boolean {
  const named = statements.filter(({ actions }) =>
    actions.some((each) => String(each).toLowerCase() === action.toLowerCase()),
  );
  const about = named.filter((each) => (!on || each.targets.includes(on)) && hasFittingArn(each, action, on));
  return about.some((each) => each.allows) && (!on || about.every((each) => each.allows));
}

export function isObjectAction(action: string): boolean {
  return (OBJECT_ACTIONS as string[]).includes(action.toLowerCase().replace(/^s3:/, ""));
}

/** An action on objects has no effect on a bucket's own ARN, nor one on a bucket on its objects' ARNs. */
function hasFittingArn({ arns }: RoleStatement, action: string, on?: TerraformResource): boolean {
  const own = arns.filter(({ targets }) => !on || targets.includes(on));
  if (!/^s3:/i.test(action) || own.length === 0) return true;
  return own.some(({ text, targets }) => {
    const isOfBucket = targets.some(({ type }) => type === "aws_s3_bucket") || text?.includes(":s3:::");
    if (text === undefined || !isOfBucket) return true;
    return text.includes("/") ? isObjectAction(action) : text.endsWith("*") || !isObjectAction(action);
  });
}

/** The customer's key that encrypts a resource. A bucket's is in a resource of its own. */
export function keyOf(root: ParsedRoot, resource: TerraformResource): TerraformResource | undefined {
  const [setting] = root.referrers(resource, "aws_s3_bucket_server_side_encryption_configuration");
  const targets = setting
    ? root.targets(setting, "rule")
    : ["kms_master_key_id", "kms_key_id", "server_side_encryption"].flatMap((path) => root.targets(resource, path));
  return targets.find(({ type }) => type === "aws_kms_key");
}

/** Undefined stands for variables whose names are not known. */
type VariablePath = { name: string; path: string } | undefined;

function containerVariables({ config }: TerraformResource): VariablePath[] {
  return listOf(config.container_definitions).flatMap((container, index) =>
    ["environment", "secrets"].flatMap((list) =>
      listOf(attributeAt(container, list)).map((variable, at) => {
        const name = attributeAt(variable, "name");
        return typeof name === "string" ? { name, path: `container_definitions.${index}.${list}.${at}` } : undefined;
      }),
    ),
  );
}

function functionVariables({ config }: TerraformResource): VariablePath[] {
  const path = "environment.0.variables";
  const variables = attributeAt(config, path);
  if (variables === undefined) return [];
  return isObject(variables) ? Object.keys(variables).map((name) => ({ name, path: `${path}.${name}` })) : [undefined];
}
