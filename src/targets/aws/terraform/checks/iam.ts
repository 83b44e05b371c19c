import table from "../../../../../design-refs/aws/actions-without-resource.yaml";
import { entryIn } from "../../../../data/values.ts";
import type { Json, JsonObject, TerraformResource } from "../../../../terraform/types.ts";
import { attributeAt, findingAt, listOf, type ParsedRoot, type TerraformFinding } from "./root.ts";

const DOCUMENT = "aws_iam_policy_document";
const POLICY_KEYS = ["policy", "assume_role_policy"];
const SWEEPING = /FullAccess|AdministratorAccess|PowerUserAccess|:policy\/ReadOnlyAccess$/;
/** The whole of a service, as in `*`, `arn:aws:s3:::*` or `arn:aws:secretsmanager:*:*:secret:*`. */
const EVERYTHING =
  /^\*$|^arn:([^:]*:){0,4}(\*|\*\/\*)$|^arn:([^:]*:){4}(secret|function|table|key|role|user|parameter|log-group)[:/]\*$/;

interface Statement {
  allows: boolean;
  actions: Json[];
  resources: Json[];
  principals: Json[];
  negated: boolean;
}

export interface RoleStatement extends Statement {
  targets: TerraformResource[];
  /** Each of its resources: as much of the ARN as is known, and what that refers to. */
  arns: { text: string | undefined; targets: TerraformResource[] }[];
}

export function wildcards(root: ParsedRoot): TerraformFinding[] {
  return root.resources.flatMap((resource) => {
    const { type, config, address } = resource;
    const attached = [config.policy_arn, config.managed_policy_arns, config.policy_arns].flatMap(listOf);
    const sweeping = attached.filter((arn) => SWEEPING.test(String(arn))).map((arn) => `attaches ${arn}`);
    const documents = [
      ...POLICY_KEYS,
      ...listOf(config.inline_policy).map((_, index) => `inline_policy.${index}.policy`),
    ];
    const statements =
      type === DOCUMENT
        ? listOf(config.statement).map(fromBlock)
        : documents.flatMap((path) => statementsAt(root, resource, path));
    // In a key's own policy, `*` is that key, and AWS's default hands all of it to the account.
    const users = type === DOCUMENT ? root.referrers(resource) : [resource];
    const ofKey = users.length > 0 && users.every((user) => /^aws_kms_key(_policy)?$/.test(user.type));
    const faults = statements.flatMap((statement) =>
      statement ? faultsOf(statement, ofKey) : ["has a policy that cannot be read. Write it in place, with jsonencode"],
    );
    return [...new Set([...sweeping, ...faults])].map((what) => findingAt(resource, `${address} ${what}.`));
  });
}

/** What a role's own policies say, each statement with the resources that it refers to. Managed policies are not read. */
export function statementsOf(root: ParsedRoot, role: TerraformResource): RoleStatement[] {
  const attached = root
    .referrers(role, "aws_iam_role_policy_attachment")
    .flatMap((attachment) => root.targets(attachment, "policy_arn"));
  return [...root.referrers(role, "aws_iam_role_policy"), ...attached].flatMap((policy) => {
    const document = root.targets(policy, "policy").find(({ type }) => type === DOCUMENT);
    const statements = document
      ? listOf(document.config.statement).map(fromBlock)
      : statementsAt(root, policy, "policy");
    return statements.flatMap((statement, index) => {
      const path = document ? `statement.${index}.resources` : `policy.Statement.${index}.Resource`;
      const holder = document ?? policy;
      const isList = Array.isArray(attributeAt(holder.config, path));
      const arns = (statement?.resources ?? []).map((arn, at) => {
        const own = isList ? `${path}.${at}` : path;
        return {
          text: typeof arn === "string" ? arn : holder.partialArns?.get(own),
          targets: root.targets(holder, own),
        };
      });
      return statement ? { ...statement, targets: root.targets(holder, path), arns } : [];
    });
  });
}

export function statementsAt(root: ParsedRoot, resource: TerraformResource, path: string): (Statement | undefined)[] {
  const document = attributeAt(resource.config, path);
  if (document === undefined || root.targets(resource, path).some(({ type }) => type === DOCUMENT)) return [];
  const statements = attributeAt(document, "Statement");
  return statements ? listOf(statements).map(fromJson) : [undefined];
}

function fromJson(statement: Json): Statement | undefined {
  if (typeof statement !== "object" || statement === null) return undefined;
  const { Effect, Action, Resource, Principal, NotAction, NotResource, NotPrincipal } = statement as JsonObject;
  return {
    allows: Effect !== "Deny",
    actions: listOf(Action),
    resources: listOf(Resource),
    principals:
      typeof Principal === "object" && Principal !== null ? Object.values(Principal).flat() : listOf(Principal),
    negated: [NotAction, NotResource, NotPrincipal].some((each) => each !== undefined),
  };
}

function fromBlock(statement: Json): Statement | undefined {
  if (statement === null) return undefined;
  const get = (key: string) => listOf(attributeAt(statement, key));
  return {
    allows: attributeAt(statement, "effect") !== "Deny",
    actions: get("actions"),
    resources: get("resources"),
    principals: get("principals").flatMap((each) => listOf(attributeAt(each, "identifiers"))),
    negated: ["not_actions", "not_resources", "not_principals"].some((key) => get(key).length > 0),
  };
}

function faultsOf({ allows, actions, resources, principals, negated }: Statement, ofKey: boolean): string[] {
  if (!allows) return [];
  const loose = actions.filter((action) => typeof action !== "string" || (/[*?]/.test(action) && !ofKey));
  const isEverywhere = resources.some((each) => EVERYTHING.test(String(each))) && !ofKey;
  const narrowable = isEverywhere ? actions.map(String).filter(takesResource) : [];
  return [
    ...loose.map((action) => `allows ${action ?? "actions that cannot be worked out"}`),
    ...(narrowable.length > 0
      ? [`allows actions on every resource. Name the resources of ${narrowable.join(", ")}`]
      : []),
    ...(principals.includes("*") ? ["lets in everyone"] : []),
    ...(negated ? ["allows all but what it lists"] : []),
  ];
}

function takesResource(action: string): boolean {
  const [service = "", name = ""] = action.toLowerCase().split(":");
  return !entryIn(table as Record<string, string>, service)
    ?.split(" ")
    .includes(name);
}
