import { calleeName, nodesOfKind, propertyNamed, stringValue } from "../../../code/ast.ts";
import { textsAt, valueAt } from "../../../data/values.ts";
import { cyclicEdges, regrouped, resourceGroups, stackGraph } from "../assess/stacks.ts";
import { type CustomPolicy, customPolicies } from "../compare/gen1.ts";
import { extraStatements } from "../compare/gen1-grants.ts";
import type { Gen1Resource } from "../gen1/resource.ts";
import { functionSettings } from "../gen1/settings.ts";
import { objectEntries, resolveConstant } from "../gen2/constants.ts";
import { definitionOptions, type ResourceDefinition } from "../gen2/definitions.ts";
import { POLICY } from "../gen2/features.ts";
import {
  addImport,
  addMember,
  addToBackend,
  type Draft,
  definedOfKind,
  functionHandle,
  quoted,
  quotedList,
  replace,
} from "./draft.ts";
import { grantTriggers } from "./grants.ts";
import { readSecretsFromEnvironment } from "./handlers.ts";
import { grantAdminActions, isAdminFunction, linkUserPool } from "./user-pool.ts";

export function editFunctions(draft: Draft): void {
  const groups = resourceGroups(draft.app);
  const stuck = new Set(cyclicEdges(regrouped(stackGraph(draft.app), groups)).flatMap(({ lambda }) => lambda ?? []));
  for (const [lambda, definition] of definedOfKind(draft, "function:Lambda")) {
    if (definition.callee !== "defineFunction") continue;
    // The admin function is about to use the user pool, whose stack may need the functions'.
    const group = isAdminFunction(lambda) ? "auth" : groups.get(lambda.resourceName);
    if (stuck.has(lambda))
      draft.tasks.push(
        `${lambda.id} is on a cycle of stacks that no move ends. Replace its allow.resource() rules with addToRolePolicy() in backend.ts. If it is a trigger too, put the policy in a separate stack, and pass the names that it needs through SSM parameters.`,
      );
    else if (
      group &&
      !definitionOptions(definition).has("resourceGroupName") &&
      addOption(draft, definition, `resourceGroupName: ${quoted(group)}`)
    )
      draft.changes.push(`Moved ${lambda.id} to the ${group} stack, so that it closes no cycle.`);
    if (isAdminFunction(lambda)) grantAdminActions(draft, lambda);
    linkUserPool(draft, lambda, definition);
    bindSecrets(draft, lambda, definition);
    const handle = functionHandle(draft, lambda.resourceName);
    addPolicies(draft, lambda, handle && `${handle}.resources.lambda`);
    grantTriggers(draft, lambda);
  }
}

/** False, and a task, when the options are no object literal. */
export function addOption(draft: Draft, { unit, node }: ResourceDefinition, member: string): boolean {
  const options = resolveConstant(unit.module, node.args[0]);
  if (options?.kind === "object") addMember(draft, unit.module, options, member);
  else draft.tasks.push(`Add ${member} to the function in ${unit.module.file}.`);
  return options?.kind === "object";
}

function bindSecrets(draft: Draft, lambda: Gen1Resource, definition: ResourceDefinition): void {
  const { backend } = draft;
  const { module } = definition.unit;
  const names = textsAt(functionSettings(lambda)?.data, "secretNames").filter(
    (name) => !backend.search.hasSecret(lambda.resourceName, definition, name),
  );
  if (names.length === 0) return;
  const environment = definitionOptions(definition).get("environment");
  const unset: string[] = [];
  for (const name of names) {
    const value =
      propertyNamed(objectEntries(module, environment) ?? [], name) ??
      nodesOfKind(module.statements, "call").find(
        (call) => calleeName(call) === "addEnvironment" && stringValue(call.args[0]) === name,
      )?.args[1];
    if (value) replace(draft, module, value, `secret(${quoted(name)})`);
    else unset.push(`${quoted(name)}: secret(${quoted(name)})`);
  }
  if (unset.length > 0 && environment?.kind === "object") addMember(draft, module, environment, unset.join(", "));
  else if (unset.length > 0 && environment)
    draft.tasks.push(`Add ${unset.join(", ")} to the environment of ${lambda.id}.`);
  else if (unset.length > 0) addOption(draft, definition, `environment: { ${unset.join(", ")} }`);
  addImport(draft, module, "secret", "@aws-amplify/backend");
  draft.changes.push(`Bound ${names.join(", ")} of ${lambda.id} with secret().`);
  draft.tasks.push(`Set the value of ${names.join(", ")} for the branch ${draft.branch}, in the Amplify console.`);
  if (!readSecretsFromEnvironment(draft, backend.handlers.get(definition) ?? []))
    draft.tasks.push(
      `Take the SSM look-up out of the handler of ${lambda.id}: process.env now holds each secret's value.`,
    );
}

/** `target` is an expression for the function's construct. */
export function addPolicies(draft: Draft, lambda: Gen1Resource, target: string | undefined): void {
  const { search } = draft.backend;
  const variables = search.variablesFor(lambda.resourceName);
  for (const { effect, actions, resources } of [...customPolicies(lambda), ...templatePolicies(draft, lambda)]) {
    if (actions.every((action) => search.inStatement(POLICY, variables, action))) continue;
    const arns = resources.map((resource) => arnExpression(resource, draft.app.env));
    if (!target || arns.includes(undefined)) {
      draft.tasks.push(
        `Give ${lambda.id} its custom policy for ${actions.join(", ")}, with addToRolePolicy(). If it names \${env}, --env lets this command write it.`,
      );
      continue;
    }
    const settings = [
      ...(effect === "Deny" ? ["effect: aws_iam.Effect.DENY"] : []),
      `actions: ${quotedList(actions)}`,
      `resources: [${arns.join(", ")}]`,
    ];
    const statement = `new aws_iam.PolicyStatement({\n${settings.map((setting) => `    ${setting},\n`).join("")}  })`;
    addToBackend(
      draft,
      `${target}.addToRolePolicy(\n  ${statement},\n);`,
      "aws_iam",
      ...(arns.some((arn) => arn?.startsWith("Fn.")) ? ["Fn"] : []),
    );
    draft.changes.push(`Gave ${lambda.id} its custom policy for ${actions.join(", ")}.`);
  }
}

/** A statement that cannot be copied as it is gets a resource that cannot be written, and so becomes a task. */
function templatePolicies({ app }: Draft, lambda: Gen1Resource): CustomPolicy[] {
  const written = (arn: string) => {
    const text = arn.replace(/<<(AWS::\w+)>>/g, "$${$1}");
    return /<<|^\{/.test(text) ? undefined : text === arn ? arn : { "Fn::Sub": text };
  };
  return extraStatements(lambda, app.env).map(({ actions, resources, isExact }) => ({
    effect: "Allow",
    actions,
    resources: isExact ? resources.map(written) : [undefined],
  }));
}

/** The resources of a custom policy are outside the app, and keep the names that they have for the Gen1 environment. */
function arnExpression(resource: unknown, env: string | null): string | undefined {
  const text = valueAt(resource, "Fn::Sub") ?? resource;
  if (typeof text !== "string") return undefined;
  const arn = env === null ? text : text.replace(/\$\{env\}/g, env);
  const isSubstituted = text !== resource;
  if (/\$\{env\}/.test(arn) || (isSubstituted && /\$\{(?!AWS::)/.test(arn))) return undefined;
  return isSubstituted ? `Fn.sub(${quoted(arn)})` : quoted(arn);
}
