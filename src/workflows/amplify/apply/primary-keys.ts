import { distinctBy } from "../../../data/lists.ts";
import { listed } from "../../../report/text.ts";
import { importDifferences } from "../assess/tables.ts";
import { tableSettings } from "../gen1/flags.ts";
import type { ModelTable } from "../gen1/model-tables.ts";
import { addToBackend, backendVariable, type Draft, definedOfKind, quoted } from "./draft.ts";

/**
 * Gen2 applies @primaryKey to the tables that it makes, by overriding these two properties, and forgets those that it
 * imports. Deleting the directive instead would change the queries that clients send.
 */
export function keepPrimaryKeys(draft: Draft): void {
  const backend = backendVariable(draft);
  for (const [api] of definedOfKind(draft, "api:AppSync"))
    for (const { table, property } of importDifferences(api.schema, tableSettings(draft.app, api))) {
      const path = `${table.model}Table`;
      if (property !== "key" || draft.backend.search.inStatement(["keySchema"], path)) continue;
      if (!backend) {
        draft.tasks.push(`Set keySchema and attributeDefinitions on the imported table of ${table.model}.`);
        continue;
      }
      const overrides = Object.entries(keyProperties(table)).map(([name, items]) => {
        const lines = items.map((item) => {
          const members = Object.entries(item).map(([key, value]) => `${key}: ${quoted(value)}`);
          return `    { ${members.join(", ")} },\n`;
        });
        return `  table.addPropertyOverride('${name}', [\n${lines.join("")}  ]);\n`;
      });
      const code = `for (const table of ${backend}.stack.node.findAll()) {
  if (!CfnResource.isCfnResource(table) || table.cfnResourceType !== 'Custom::ImportedAmplifyDynamoDBTable') continue;
  if (!table.node.path.split('/').includes(${quoted(path)})) continue;
${overrides.join("")}}`;
      addToBackend(draft, code, "CfnResource");
      const keys = listed(table.keys.map(({ name }) => name));
      draft.changes.push(`Gave the imported table of ${table.model} its Gen1 key (${keys}) and attributes.`);
    }
}

function keyProperties({ keys, indexes }: ModelTable): Record<string, Record<string, string>[]> {
  const attributes = distinctBy([...keys, ...indexes.flatMap((index) => index.keys)], ({ name }) => name);
  return {
    keySchema: keys.map(({ name }, at) => ({ attributeName: name, keyType: at === 0 ? "HASH" : "RANGE" })),
    attributeDefinitions: attributes.map(({ name, type }) => ({ attributeName: name, attributeType: type })),
  };
}
