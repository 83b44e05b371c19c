import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { distinctBy } from "../../../data/lists.ts";
import { entriesAt, textAt, valueAt } from "../../../data/values.ts";
import { readText } from "../../../project/text.ts";
import type { ModelTable, TableKey } from "../gen1/model-tables.ts";
import { type Assembly, importedTableOf, resourcesOfType } from "./assembly.ts";

const MANAGER = "amplify-table-manager-handler";
/** The default of DynamoDBModelTableReadIOPS and DynamoDBModelTableWriteIOPS in @aws-amplify/graphql-transformer 1.8.4. */
const PROVISIONED_UNITS = 5;

/** Calls the table manager that would be deployed. It takes the AWS SDK from Lambda, so here DynamoDB's answer is ours. */
const REHEARSE = `const Module = require("node:module"), fs = require("node:fs");
const [manager, file] = process.argv.slice(1), load = Module._load;
let Table;
const sdk = new Proxy({}, { get: () => class { describeTable = async () => ({ Table }); } });
Module._load = (name, ...rest) => (name.startsWith("@aws-sdk/") ? sdk : load(name, ...rest));
const { toCreateTableInput } = require(manager + "/${MANAGER}.js");
const { importTable } = require(manager + "/import-table.js");
console.log = () => {};
(async () => {
  const refusals = {};
  for (const { model, properties, described } of JSON.parse(fs.readFileSync(file, "utf8"))) {
    Table = described;
    await importTable(toCreateTableInput(properties)).catch(({ message }) => (refusals[model] = message));
  }
  fs.writeFileSync(file, JSON.stringify(refusals));
})();`;

/** By model, why Amplify's own validator refuses its Gen1 table. `run` gives what went wrong with a Node process. */
export async function rehearseImports(
  assembly: Assembly,
  tables: ModelTable[],
  scratch: string,
  run: (args: string[]) => Promise<string | undefined>,
): Promise<Map<string, string>> {
  const imports = tables.flatMap((table) => {
    const properties = importedTableOf(table.model, assembly)?.properties;
    return properties ? [{ model: table.model, properties, described: described(table) }] : [];
  });
  if (imports.length === 0) return new Map();
  const manager = resourcesOfType(assembly, "AWS::Lambda::Function").find(({ properties }) =>
    textAt(properties, "Handler")?.startsWith(MANAGER),
  );
  const [folder, file] = [assembly.assetPath(valueAt(manager?.properties, "Code")), join(scratch, "imports.json")];
  writeFileSync(file, JSON.stringify(imports));
  const failure = folder ? await run(["-e", REHEARSE, folder, file]) : "The templates have no table manager.";
  if (failure) return new Map(imports.map(({ model }) => [model, `its import could not be rehearsed. ${failure}`]));
  return new Map(
    entriesAt(JSON.parse(readText(file))).map(([model, message]) => [
      model,
      `Amplify's validator says: ${String(message).replace(/\s+/g, " ")}`,
    ]),
  );
}

/** What DescribeTable answers for a Gen1 table once it is locked. */
function described({ keys, indexes, billing, encrypted }: ModelTable): object {
  const units = billing === "PROVISIONED" ? PROVISIONED_UNITS : 0;
  const keyed = (own: TableKey[]) => ({
    KeySchema: own.map(({ name }, position) => ({ AttributeName: name, KeyType: position === 0 ? "HASH" : "RANGE" })),
    ProvisionedThroughput: { ReadCapacityUnits: units, WriteCapacityUnits: units },
  });
  const global = indexes
    .filter(({ local }) => !local)
    .map((index) => ({ IndexName: index.name, ...keyed(index.keys), Projection: { ProjectionType: "ALL" } }));
  const attributes = distinctBy([...keys, ...indexes.flatMap((index) => index.keys)], ({ name }) => name);
  return {
    ...keyed(keys),
    AttributeDefinitions: attributes.map(({ name, type }) => ({ AttributeName: name, AttributeType: type })),
    GlobalSecondaryIndexes: global.length > 0 ? global : undefined,
    BillingModeSummary: billing === "PROVISIONED" ? undefined : { BillingMode: billing },
    StreamSpecification: { StreamEnabled: true, StreamViewType: "NEW_AND_OLD_IMAGES" },
    SSEDescription: encrypted ? { SSEType: "KMS", Status: "ENABLED" } : undefined,
    DeletionProtectionEnabled: true,
  };
}
