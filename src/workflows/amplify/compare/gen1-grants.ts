import table from "../../../../design-refs/amplify/grants.yaml";
import { entryIn, listAt, textAt, textsAt } from "../../../data/values.ts";
import { flattenStacks, resourcesOfType } from "../build/assembly.ts";
import type { Gen1Resource } from "../gen1/resource.ts";
import { functionSettings, storageTriggers, triggerPermissions } from "../gen1/settings.ts";
import { roleStatements, type Statement } from "./iam.ts";

export interface GrantKind {
  actions: Record<string, string[]>;
  any: string;
  needed?: boolean;
  private?: boolean;
  called?: Record<string, string>;
}

export const GRANT_KINDS = table as Record<string, GrantKind>;

/** What the role in a function's own template may do. Undefined when the template has no role. */
export function templateStatements({ templates }: Gen1Resource): Statement[] | undefined {
  const stacks = flattenStacks(
    templates.map(({ data }) => data),
    () => undefined,
  );
  const roles = resourcesOfType(stacks, "AWS::IAM::Role");
  return roles.length > 0 ? roles.flatMap(({ ref }) => roleStatements(stacks, `${ref}.Arn`)) : undefined;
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
