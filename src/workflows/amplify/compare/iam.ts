import { escapeRegExp } from "../../../data/strings.ts";
import { entriesAt, listAt, textAt, valueAt } from "../../../data/values.ts";
import { resourcesOfType, type Stacks } from "../build/assembly.ts";
import { type Caller, OWN_ID } from "./gen1.ts";

const IDENTITY_VARIABLE = /\$\{cognito-identity\.amazonaws\.com:sub\}/g;
/** AWS's managed policies that allow all of a service. */
const FULL_ACCESS =
  /policy\/(?:AdministratorAccess|PowerUserAccess|Amazon(S3|DynamoDB)FullAccess|Amazon(APIGateway)InvokeFullAccess)$/;

export interface Statement {
  allows: boolean;
  actions: string[];
  resources: string[];
  /** The statement says no more than this: it has no condition, and no NotAction or NotResource. */
  isExact?: boolean;
}

/** The statements that hold for each kind of user, through the role that the identity pool gives them. */
export function callerStatements(stacks: Stacks): Map<Caller, Statement[]> {
  const attached = resourcesOfType(stacks, "AWS::Cognito::IdentityPoolRoleAttachment")[0]?.properties;
  const referenced = resourcesOfType(stacks, "Custom::AmplifyRefAuth")[0]?.properties;
  const groups = [
    ...resourcesOfType(stacks, "AWS::Cognito::UserPoolGroup").map(({ properties }) => [
      textAt(properties, "GroupName"),
      textAt(properties, "RoleArn"),
    ]),
    ...entriesAt(referenced, "groups").map(([name, arn]) => [name, String(arn)]),
  ];
  const roles = [
    ["guest", textAt(attached, "Roles", "unauthenticated") ?? textAt(referenced, "unauthRoleArn")],
    ["authenticated", textAt(attached, "Roles", "authenticated") ?? textAt(referenced, "authRoleArn")],
    ...groups.map(([name, arn]) => [`group:${name}`, arn]),
  ];
  return new Map(roles.map(([caller = "", arn]) => [caller, roleStatements(stacks, arn)]));
}

/** Of a role that is defined elsewhere, as referenceAuth()'s are, these are the policies that the templates add to it. */
export function roleStatements(stacks: Stacks, roleArn: string | undefined): Statement[] {
  const role = resourcesOfType(stacks, "AWS::IAM::Role").find(({ ref }) => `${ref}.Arn` === roleArn);
  const name = role?.ref ?? roleArn?.split("/").at(-1);
  if (name === undefined) return [];
  const managed = listAt(role?.properties, "ManagedPolicyArns");
  const attached = resourcesOfType(
    stacks,
    "AWS::IAM::Policy",
    "AWS::IAM::ManagedPolicy",
    "AWS::IAM::RolePolicy",
  ).filter(
    ({ ref, properties }) =>
      [...listAt(properties, "Roles"), textAt(properties, "RoleName")].includes(name) || managed.includes(ref),
  );
  const full = managed.flatMap((arn): Statement[] => {
    const [found, service, gateway] = FULL_ACCESS.exec(String(arn)) ?? [];
    const prefix = gateway ? "execute-api" : service?.toLowerCase();
    return found ? [{ allows: true, actions: [prefix ? `${prefix}:*` : "*"], resources: ["*"] }] : [];
  });
  const policies = [...listAt(role?.properties, "Policies"), ...attached.map(({ properties }) => properties)];
  return [...full, ...policies.flatMap(statementsIn)];
}

/** Conditions are not read, and NotAction and NotResource count as everything, so an Allow is never underrated. */
export function statementsIn(policy: unknown): Statement[] {
  return [valueAt(policy, "PolicyDocument", "Statement") ?? []].flat().flatMap((statement) => {
    const allows = textAt(statement, "Effect") !== "Deny";
    const texts = (key: string) =>
      [valueAt(statement, key) ?? (allows ? "*" : [])]
        .flat()
        .map((value) => (typeof value === "string" ? value.replace(IDENTITY_VARIABLE, OWN_ID) : JSON.stringify(value)));
    const isExact = ["Condition", "NotAction", "NotResource"].every((key) => valueAt(statement, key) === undefined);
    const isConditionalDenial = !allows && valueAt(statement, "Condition") !== undefined;
    return isConditionalDenial ? [] : { allows, actions: texts("Action"), resources: texts("Resource"), isExact };
  });
}

export function isAllowed(statements: Statement[], action: string, resource: string): boolean {
  const matching = statements.filter(
    ({ actions, resources }) =>
      actions.some((pattern) => fitsWildcard(pattern.toLowerCase(), action.toLowerCase())) &&
      resources.some((pattern) => fitsWildcard(pattern, resource)),
  );
  return matching.length > 0 && matching.every(({ allows }) => allows);
}

export function fitsWildcard(pattern: string, text: string): boolean {
  return new RegExp(`^${pattern.split(/\*+/).map(escapeRegExp).join(".*")}$`).test(text);
}
