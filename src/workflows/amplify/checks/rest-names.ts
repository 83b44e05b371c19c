import { calleeName, nodesOfKind, propertiesIn, templateText } from "../../../code/ast.ts";
import { distinctBy } from "../../../data/lists.ts";
import { escapeRegExp } from "../../../data/strings.ts";
import type { Assessment } from "../../../generated/amplify/assessment.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { RestUse } from "../client/rest.ts";
import { type ParsedBackend, parseBackend } from "../gen2/backend.ts";
import { constantString } from "../gen2/constants.ts";
import { definitionOptions } from "../gen2/definitions.ts";
import { idOf, serviceKey } from "../tables.ts";

/** Gen2 puts the branch in each REST API's name, and leaves it to the frontend to pass the endpoints to Amplify. */
export async function restNameProblems(
  root: string,
  assessment: Assessment,
  branch: string,
  { names, configuration }: RestUse,
): Promise<Problem[]> {
  const apis = assessment.resources.filter((resource) => serviceKey(resource) === "api:API Gateway");
  if (apis.length === 0 || names.length === 0) return [];
  const backend = await parseBackend(root, assessment);
  const outputs = outputKeys(backend);
  const problems = names.flatMap(({ name, file, line }): Problem[] => {
    const api =
      apis.find(({ resourceName }) => resourceName === name) ??
      apis.find(({ resourceName }) => name.startsWith(`${resourceName}-`));
    const definition = api && backend.definitions.get(idOf(api));
    if (!api || !definition) return [];
    const problem = (message: string) => [{ file, path: [file], message: `Line ${line}: ${message}` }];
    if (configuration.length === 0)
      return problem(
        `Amplify is never given the endpoint of ${idOf(api)}. Pass the outputs' custom.API to Amplify.configure, as API.REST.`,
      );
    const options = definitionOptions(definition);
    const written = options.get("restApiName") ?? options.get("apiName");
    const gen2 = written && templateText(written, branch);
    const ownKey = new RegExp(`[{,]\\s*["']?${escapeRegExp(name)}["']?\\s*:`);
    const isKnown = name === gen2 || outputs.includes(name) || configuration.some(({ text }) => ownKey.test(text));
    // A name that only running the backend would tell is not Gen1's, in the generator's code.
    if (isKnown || (!gen2?.includes(api.resourceName) && name !== api.resourceName)) return [];
    const wanted = gen2?.includes(api.resourceName) ? gen2 : "its key under custom.API in amplify_outputs.json";
    return problem(`Gen2 has no REST API named ${name}. Change apiName to ${wanted}.`);
  });
  return distinctBy(problems, ({ file, message }) => file + message);
}

function outputKeys({ modules }: ParsedBackend): (string | undefined)[] {
  return modules.flatMap((module) =>
    propertiesIn(nodesOfKind(module.statements, "call").filter((call) => calleeName(call) === "addOutput")).map(
      ({ key }) => constantString(module, key),
    ),
  );
}
