import clients from "../../../../../design-refs/amplify/sdk-clients.yaml";
import { distinctBy } from "../../../../data/lists.ts";
import { lineAt } from "../../../../data/strings.ts";
import { entriesAt, textAt, valueAt } from "../../../../data/values.ts";
import { listed } from "../../../../report/text.ts";
import { withoutComments } from "../../client/configuration.ts";
import { customPolicies } from "../../compare/gen1.ts";
import { templateStatements, triggerActions } from "../../compare/gen1-grants.ts";
import type { Gen1App } from "../../gen1/app.ts";
import { firstMatch, type Source } from "../../gen1/document.ts";
import type { Gen1Resource } from "../../gen1/resource.ts";
import { type Signal, signal } from "../signal.ts";

/** A read that has a default, is tested or is assigned to can do without the variable. */
const VARIABLE = /(!|\bif ?\(|typeof )?process\.env(?:\.(\w+)|\[["'](\w+)["']\])(\s*(?:\|\||\?|&&|[!=]?=))?/g;
/** What Lambda and Node set, or read by themselves. */
const OF_RUNTIME = /^(AWS_|LAMBDA_|NODE_|_|(TZ|LANG|PATH|LD_LIBRARY_PATH)$)/;

/** What a handler needs and its files do not give it, which was set in the console if it works at all. */
export function wiringSignals(lambda: Gen1Resource, app: Gen1App): Signal[] {
  if (lambda.templates.length === 0) return [];
  const modules = lambda.handler.modules.map(({ file, text }) => ({ file, text: withoutComments(text) }));
  return [...unsetVariables(lambda, modules), ...ungrantedServices(lambda, modules, app)];
}

function unsetVariables(lambda: Gen1Resource, modules: Source[]): Signal[] {
  const set = new Set(
    resourcesOf(lambda)
      .flatMap((body) => entriesAt(body, "Properties", "Environment", "Variables"))
      .map(([name]) => name),
  );
  const reads = modules.flatMap((source) =>
    [...source.text.matchAll(VARIABLE)].map(({ 1: before, 2: bare, 3: quoted, 4: after, index }) => ({
      name: bare ?? quoted ?? "",
      isOptional: Boolean(before ?? after),
      source,
      index,
    })),
  );
  const optional = new Set(reads.filter(({ isOptional }) => isOptional).map(({ name }) => name));
  const unset = distinctBy(reads, ({ name }) => name).filter(
    ({ name }) => !set.has(name) && !optional.has(name) && !OF_RUNTIME.test(name),
  );
  const [first] = unset;
  if (!first || modules.some(({ text }) => text.includes("dotenv"))) return [];
  const place = { file: first.source.file, line: lineAt(first.source.text, first.index) };
  return signal("unwired-function", place, `it reads ${listed(unset.map(({ name }) => name))}, which is not set`);
}

function ungrantedServices(lambda: Gen1Resource, modules: Source[], app: Gen1App): Signal[] {
  const used = entriesAt(clients).flatMap(([service, names]) => {
    const client = new RegExp(`new \\w+\\.${textAt(names, "v2")}\\b|@aws-sdk/client-${textAt(names, "v3")}["']`);
    const place = modules.map((source) => firstMatch(source, client)).find(Boolean);
    return place ? { service, place } : [];
  });
  const hasManagedPolicy = resourcesOf(lambda).some((body) => valueAt(body, "Properties", "ManagedPolicyArns"));
  const statements = used.length > 0 && !hasManagedPolicy && templateStatements(lambda, app.env);
  if (!statements) return [];
  const actions = [
    ...[...statements, ...customPolicies(lambda)].flatMap((statement) => statement.actions),
    ...app.resources.flatMap((owner) => triggerActions(lambda, owner)),
  ];
  return used
    .filter(
      ({ service }) => !actions.some((action) => action === "*" || action.toLowerCase().startsWith(`${service}:`)),
    )
    .flatMap(({ service, place }) =>
      signal("unwired-function", place, `it uses ${service}, and has no grant for that`),
    );
}

function resourcesOf({ templates }: Gen1Resource): unknown[] {
  return templates.flatMap(({ data }) => entriesAt(data, "Resources")).map(([, body]) => body);
}
