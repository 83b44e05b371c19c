import table from "../../../../design-refs/amplify/grants.yaml";
import { entriesAt, entryIn, listAt, textAt, textsAt } from "../../../data/values.ts";
import { flattenStacks, resourcesOfType } from "../build/assembly.ts";
import type { Gen1Resource } from "../gen1/resource.ts";
import { functionSettings, storageTriggers, triggerPermissions } from "../gen1/settings.ts";
import { customPolicies, IAM_ACTION } from "./gen1.ts";
import { roleStatements, type Statement } from "./iam.ts";

export interface GrantKind {
  actions: Record<string, string[]>;
  before_name: string;
  needed?: boolean;
  private?: boolean;
  called?: Record<string, string>;
}

export const GRANT_KINDS = table as Record<string, GrantKind>;

/** What Gen2 gives a function by other means: its logs, its secrets, tracing and a VPC. */
const ROUTINE_ACTION = /^(logs|xray):|^ec2:\w+NetworkInterface/;
export const SECRETS = ":parameter/amplify/";
/** The parameters by which a template is given the resources of grants.yaml. */
const OWN_PARAMETER = /^(api|auth|storage|function|analytics)\w+(Arn|Name|Id|Output)$/;

/** What the role in a function's own template may do. Undefined when the template has no role. */
export function templateStatements({ templates }: Gen1Resource, env: string | null): Statement[] | undefined {
  // With no default, each parameter but env stays in the text as <<name>>.
  const parameters = { env: { Default: env ?? undefined } };
  const stacks = flattenStacks(
    templates.map(({ data }) => ({ ...Object.fromEntries(entriesAt(data)), Parameters: parameters })),
    () => undefined,
  );
  const roles = resourcesOfType(stacks, "AWS::IAM::Role");
  return roles.length > 0 ? roles.flatMap(({ ref }) => roleStatements(stacks, `${ref}.Arn`)) : undefined;
}

/** What was allowed in the template by hand, or on a resource of another category. The official generator drops these. */
export function extraStatements(lambda: Gen1Resource, env: string | null): Statement[] {
  const custom = customPolicies(lambda).flatMap(({ actions }) => actions);
  const isOwn = (arn: string) =>
    arn.includes(SECRETS) || (arn.match(/(?<=<<)\w+/g) ?? []).some((name) => OWN_PARAMETER.test(name));
  return (templateStatements(lambda, env) ?? [])
    .map((statement) => ({
      ...statement,
      actions: statement.actions.filter(
        (action) => IAM_ACTION.test(action) && !ROUTINE_ACTION.test(action) && !custom.includes(action),
      ),
      resources: statement.resources.filter((arn) => !isOwn(arn)),
    }))
    .filter(({ allows, actions, resources }) => allows && actions.length > 0 && resources.length > 0);
}

/** What a bucket or a user pool gives its trigger, in its own template. The official generator leaves these out. */
export function triggerActions(lambda: Gen1Resource, owner: Gen1Resource): string[] {
  if (owner.kind === "storage:S3")
    return storageTriggers(owner).includes(lambda.resourceName) ? actionsOf(owner.kind) : [];
  return (owner.kind === "auth:Cognito" ? triggerPermissions(owner) : [])
    .filter((permission) => lambda.resourceName === owner.resourceName + textAt(permission, "trigger"))
    .flatMap((permission) => textsAt(permission, "actions"));
}

/** The actions of `kind` that the answers give on a resource, which they call `name`. */
export function answeredActions(lambda: Gen1Resource, kind: string, category: string, name: string): string[] {
  const answers = listAt(functionSettings(lambda)?.data, "permissions", category, name);
  return actionsOf(kind).filter((action) => GRANT_KINDS[kind]?.actions[action]?.some((each) => answers.includes(each)));
}

/** Whether the handler seems to call an action. */
export function callsAction({ handler }: Gen1Resource, kind: string, action: string): boolean {
  const call = entryIn(GRANT_KINDS[kind]?.called, action) ?? `\\b${action.replace(/.*:|\W/g, "")}(s|Command)?\\b`;
  return handler.modules.some(({ text }) => new RegExp(call, "i").test(text));
}

function actionsOf(kind: string): string[] {
  return Object.keys(GRANT_KINDS[kind]?.actions ?? {});
}
