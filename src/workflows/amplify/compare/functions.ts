import { distinct } from "../../../data/lists.ts";
import { listAt, textAt, valueAt } from "../../../data/values.ts";
import { listed } from "../../../report/text.ts";
import { type Assembly, resourcesOfType, type TemplateResource } from "../build/assembly.ts";
import type { Gen1Resource } from "../gen1/resource.ts";
import { customPolicies, type Difference } from "./gen1.ts";
import { extraStatements, SECRETS, templateStatements } from "./gen1-grants.ts";
import { grantChanges } from "./grants.ts";
import { fitsWildcard, isAllowed, roleStatements, type Statement } from "./iam.ts";
import { type Comparing, counterpartOf, notFound } from "./names.ts";
import { triggerDifferences } from "./triggers.ts";
import { variableDifferences } from "./variables.ts";
import { resolverDifferences } from "./wiring.ts";

const SHOWN_CALLS = 6;
const MINUTES: Record<string, number> = { minute: 1, hour: 60, day: 1440 };
const DAYS = ["SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT"];
/** The forms in which Gen2 writes "every 5m", "every 2h", "every day" and "every week", with their minutes. */
const EVEN_CRONS: [RegExp, number][] = [
  [/^\*(?:\/(\d+))? \* \* \* \* \*$/, 1],
  [/^\d+ \*(?:\/(\d+))? \* \* \* \*$/, 60],
  [/^\d+ \d+ \*(?:\/(\d+))? \* \* \*$/, 1440],
  [/^\d+ \d+ \* \* \d \*$/, 10_080],
];

export function functionDifferences(resource: Gen1Resource, comparing: Comparing): Difference[] {
  const { assembly, branch } = comparing;
  const lambda = counterpartOf(resource, assembly, branch);
  if (!lambda) return [{ part: "grants", message: notFound(resource.id, "function") }];
  const statements = roleStatements(assembly, textAt(lambda.properties, "Role"));
  return [
    ...scheduleDifferences(resource, assembly, lambda),
    ...policyDifferences(resource, statements, comparing),
    ...resolverDifferences(resource, lambda, comparing),
    ...variableDifferences(resource, lambda, comparing),
    ...triggerDifferences(resource, lambda, comparing),
  ];
}

function scheduleDifferences(
  { id, documents }: Gen1Resource,
  assembly: Assembly,
  { ref }: TemplateResource,
): Difference[] {
  const gen1 = textAt(documents.get("parameters.json")?.data, "CloudWatchRule") ?? "NONE";
  const gen2 = resourcesOfType(assembly, "AWS::Scheduler::Schedule", "AWS::Events::Rule").flatMap(({ properties }) => {
    const targets = [valueAt(properties, "Target"), ...listAt(properties, "Targets")];
    const isOn =
      textAt(properties, "State") !== "DISABLED" && targets.some((target) => textAt(target, "Arn") === `${ref}.Arn`);
    const zone = textAt(properties, "ScheduleExpressionTimezone") ?? "UTC";
    const expression = isOn && textAt(properties, "ScheduleExpression");
    return expression ? [zone === "UTC" ? expression : `${expression} in ${zone}`] : [];
  });
  // A rate has no time of day to keep.
  const meaningOf = gen1.startsWith("rate") ? minutesBetween : cronFields;
  const isSame =
    gen1 === "NONE" ? gen2.length === 0 : gen2.length === 1 && meaningOf(gen1) === meaningOf(gen2[0] ?? "");
  const shown = (expressions: string[]) =>
    expressions.filter((each) => /^(rate|cron)\(/.test(each)).join(" and ") || "absent";
  const message = `The schedule of ${id} is ${shown([gen1])} in Gen1, and ${shown(gen2)} in the templates. Set it as Gen1 has it.`;
  return isSame ? [] : [{ part: "schedule", message }];
}

function cronFields(expression: string): string {
  return expression
    .replace(/^cron\((.*)\)/, "$1")
    .replace(/\s+/g, " ")
    .replaceAll("?", "*")
    .replace(/\b0\//g, "*/")
    .replace(/\*\/1\b/g, "*")
    .replace(/\b[A-Z]{3}\b/g, (name) => String(DAYS.indexOf(name) + 1 || name));
}

function minutesBetween(expression: string): number | string {
  const [, count, unit = ""] = /^rate\((\d+) (minute|hour|day)/.exec(expression) ?? [];
  if (count) return Number(count) * (MINUTES[unit] ?? 0);
  const [even] = EVEN_CRONS.flatMap(([pattern, minutes]) => {
    const match = pattern.exec(cronFields(expression));
    return match ? Number(match[1] ?? 1) * minutes : [];
  });
  return even ?? expression;
}

/** `${env}` in a custom policy may stay Gen1's environment, or become the branch. */
function policyDifferences(resource: Gen1Resource, statements: Statement[], comparing: Comparing): Difference[] {
  const { id } = resource;
  const names = [comparing.app.env ?? comparing.branch, comparing.branch];
  const custom = customPolicies(resource).flatMap(({ effect, actions, resources }) =>
    actions.flatMap((action) =>
      resources.map((arn) => ({ allows: effect === "Allow", action, arns: names.map((name) => arnText(arn, name)) })),
    ),
  );
  const grants = {
    template: templateStatements(resource, comparing.app.env),
    custom: custom.map(({ allows, action, arns }) => ({ allows, actions: [action], resources: arns })),
    gen2: statements,
  };
  const gen1 = [...(grants.template ?? []), ...grants.custom];
  const changed = custom
    .filter(({ allows, action, arns }) => arns.some((arn) => isAllowed(statements, action, arn)) !== allows)
    .map(({ allows, action }) => ({
      part: `policy:${action}`,
      message: `In Gen1, ${id} ${allows ? "may" : "may not"} call ${action} on a resource of its custom-policies.json, and in the templates it ${allows ? "may not" : "may"}. Put the statement back.`,
    }));
  // On resources outside the app, only what is plainly more is a fault.
  const isPlain = (action: string, arn: string) =>
    /(^|:)\*$/.test(action)
      ? arn === "*" || !arn.includes("<<0/")
      : !arn.includes("<<0/") && custom.some((each) => fitsWildcard(action, each.action));
  const wider = statements
    .filter(({ allows }) => allows)
    .flatMap(({ actions, resources }) => actions.flatMap((action) => resources.map((arn) => ({ action, arn }))))
    .filter(({ action, arn }) => isPlain(action, arn) && !arn.includes(SECRETS) && !isAllowed(gen1, action, arn))
    .map(({ action }) => `${action} on more resources`);
  const { gained, lost } = grantChanges(resource, grants, comparing);
  const allowed = statements.flatMap(({ allows, actions }) => (allows ? actions : []));
  const isKept = (action: string) => allowed.some((each) => fitsWildcard(each, action) || fitsWildcard(action, each));
  const dropped = extraStatements(resource, comparing.app.env).filter(({ actions }) => !actions.some(isKept));
  const changes = (calls: string[], sentence: (list: string) => string) =>
    calls.length > 0 ? [{ part: "grants", message: sentence(listed(distinct(calls), SHOWN_CALLS)) }] : [];
  return [
    ...changed,
    ...changes(
      [...wider, ...gained],
      (list) => `The access of ${id} is wider than in Gen1: it may now call ${list}. Take that away.`,
    ),
    ...changes(
      [...lost, ...dropped.flatMap(({ actions }) => actions)],
      (list) => `The access of ${id} is narrower than in Gen1: it may no longer call ${list}. Allow that again.`,
    ),
  ];
}

function arnText(arn: unknown, env: string): string {
  const [text] = [valueAt(arn, "Fn::Sub") ?? arn].flat();
  const written = typeof text === "string" ? text : JSON.stringify(arn);
  return written.replace(/\$\{env\}/g, env).replace(/\$\{(AWS::\w+)\}/g, "<<$1>>");
}
