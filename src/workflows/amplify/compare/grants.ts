// Who may do what to the app's own resources. The generations write their ARNs in different ways, so a statement
// counts for a resource when it has one of that resource's names in it.
import { remember } from "../../../data/lists.ts";
import { textAt } from "../../../data/values.ts";
import { type Assembly, importedTableOf, type TemplateResource } from "../build/assembly.ts";
import { tableSettings } from "../gen1/flags.ts";
import { modelTables } from "../gen1/model-tables.ts";
import type { Gen1Resource } from "../gen1/resource.ts";
import { answersOf } from "../gen1/settings.ts";
import { accessDifferences } from "./access.ts";
import type { Difference } from "./gen1.ts";
import { answeredActions, callsAction, GRANT_KINDS, triggerActions } from "./gen1-grants.ts";
import { callerStatements, fitsWildcard, type Statement } from "./iam.ts";
import { type Comparing, counterpartOf } from "./names.ts";

const TABLE = "storage:DynamoDB";
/** The ends of the parameters by which a Gen1 template is given a resource. */
const PARAMETERS = ["Arn", "Name", "BucketName", "UserPoolId", "GraphQLAPIIdOutput", "ApiId", "kinesisStreamArn"];

interface Target {
  label: string;
  kind: string;
  owner: Gen1Resource;
  /** Its category and name under `permissions` in function-parameters.json. */
  answer: [string, string];
  /** How its name in AWS begins. */
  prefix: string;
  names: string[];
}

export interface Grants {
  /** Undefined when the function's template has no role. */
  template: Statement[] | undefined;
  custom: Statement[];
  gen2: Statement[];
}

const knownTargets = new WeakMap<Assembly, Target[]>();

/** What a function has gained, and what it has lost and needs, each as "ACTION on RESOURCE". */
export function grantChanges(lambda: Gen1Resource, { template, custom, gen2 }: Grants, comparing: Comparing) {
  const [gained, lost]: [string[], string[]] = [[], []];
  for (const target of targetsOf(comparing)) {
    const { kind, owner, answer, label } = target;
    const { actions = {}, needed } = GRANT_KINDS[kind] ?? {};
    const given = [...triggerActions(lambda, owner), ...(template ? [] : answeredActions(lambda, kind, ...answer))];
    for (const action of Object.keys(actions)) {
      const byName = given.includes(action) || reaches(template ?? [], action, target, "by name");
      const has = reaches(gen2, action, target);
      if (has && !byName && !reaches([...(template ?? []), ...custom], action, target))
        gained.push(`${action} on ${label}`);
      if (!has && byName && (needed || callsAction(lambda, kind, action))) lost.push(`${action} on ${label}`);
    }
  }
  return { gained, lost };
}

/** Users reach Gen1's tables, user pool and functions only through its APIs. */
export function userGrantDifferences(comparing: Comparing): Difference[] {
  const callers = [...callerStatements(comparing.assembly)];
  const probes = targetsOf(comparing)
    .filter(({ kind }) => GRANT_KINDS[kind]?.private)
    .flatMap((target) =>
      Object.keys(GRANT_KINDS[target.kind]?.actions ?? {}).flatMap((action) =>
        callers.map(([caller, statements]) => {
          const what = `call ${action} on ${target.label}`;
          return { part: "grants", caller, what, gen1: false, gen2: reaches(statements, action, target) };
        }),
      ),
    );
  return accessDifferences("the app's resources", probes);
}

/** A denial is not read, so a grant is never underrated. */
function reaches(statements: Statement[], probe: string, { kind, prefix, names }: Target, how?: "by name"): boolean {
  const [action = "", type] = probe.toLowerCase().split(" ");
  const isAny = (arn: string) => {
    const start = /^([^*/]*)\*/.exec(arn.split(GRANT_KINDS[kind]?.before_name ?? "")[1] ?? "")?.[1];
    return how === undefined && (/^\*$|:\*$/.test(arn) || (start !== undefined && prefix.startsWith(start)));
  };
  const fits = (arn: string) =>
    (names.some((name) => arn.includes(name)) || isAny(arn)) &&
    (type === undefined || (/\/types\/(\w+)/.exec(arn)?.[1]?.toLowerCase() ?? type) === type);
  return statements.some(
    ({ allows, actions, resources }) =>
      allows && resources.some(fits) && actions.some((pattern) => fitsWildcard(pattern.toLowerCase(), action)),
  );
}

/** The Gen1 resources that the templates have, and each model's table. */
function targetsOf({ assembly, app, branch }: Comparing): Target[] {
  return remember(knownTargets, assembly, () =>
    app.resources.flatMap((owner): Target[] => {
      const { id, kind, category, resourceName } = owner;
      const found = counterpartOf(owner, assembly, branch);
      if (!found) return [];
      const { data } = answersOf(owner);
      const prefix = `${textAt(data, "tableName") ?? textAt(data, "bucketName") ?? resourceName}-`;
      const parameters = PARAMETERS.map((ending) => category + resourceName + ending);
      // An imported user pool has no resource, only an id.
      const names = [...parameters, ...(kind === "auth:Cognito" ? [":userpool/"] : []), ...namesOf(found)];
      const tables = kind === "api:AppSync" ? modelTables(owner.schema, tableSettings(app, owner)) : [];
      return [
        { label: id, kind, owner, answer: [category, resourceName], prefix, names },
        ...tables.flatMap(({ model, name }): Target[] => {
          const table = importedTableOf(model, assembly);
          if (!table) return [];
          const names = [`GetAtt:${model}Table:`, `:table/${name}-`, table.ref];
          const answer: Target["answer"] = ["storage", `${model}:@model(appsync)`];
          return [{ label: `the table of ${model}`, kind: TABLE, owner, answer, prefix: `${name}-`, names }];
        }),
      ];
    }),
  );
}

function namesOf({ ref, properties }: TemplateResource): string[] {
  const names = ["TableName", "BucketName", "FunctionName"].flatMap((key) => textAt(properties, key) ?? []);
  return [ref, ...names.flatMap((name) => [`:table/${name}`, `:::${name}`, `:function:${name}`])];
}
