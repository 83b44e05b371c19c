import {
  type AstNode,
  accessPath,
  calleeName,
  type NodeOf,
  nodesOfKind,
  propertiesIn,
  stringsIn,
  templateText,
} from "../../../code/ast.ts";
import type { Gen2Code } from "../../../generated/amplify/generate.ts";
import { constantProperties, constantString, resolveConstant } from "./constants.ts";
import { definitionOptions, type ResourceDefinition } from "./definitions.ts";
import type { BackendModule } from "./modules.ts";

type TableMapping = Gen2Code["table_mappings"][number];

const GEN1_SECRET_PATH = /^\/amplify\/.*\/AMPLIFY_|\/AMPLIFY_\w[^\W_]*_\w+$/;
/** The model, the API's id and the environment. */
const GEN1_TABLE = /^(\w+)-[a-z\d]+-(\w+)$/;
const WHO = new Map<string, Gen2Code["user_paths"][number]["who"]>([
  ["entity", "owner"],
  ["authenticated", "others"],
  ["guest", "others"],
]);

/** Which Gen1 tables the data resource reuses, on which branch. */
export function tableMappings(
  definitions: ResourceDefinition[],
  deploysAs: string | null,
  env: string | null,
): TableMapping[] {
  return definitions
    .filter(({ callee }) => callee === "defineData")
    .flatMap((data) => {
      const list = definitionOptions(data).get("migratedAmplifyGen1DynamoDbTableMappings");
      const entries = list?.kind === "list" ? list.items : [];
      return entries.map((entry) => tableMapping(data.unit.module, entry, deploysAs, env));
    });
}

function tableMapping(
  module: BackendModule,
  entry: AstNode,
  deploysAs: string | null,
  env: string | null,
): TableMapping {
  const mapping = constantProperties(module, entry);
  const branch = mapping.get("branchName");
  // Amplify sets AWS_BRANCH to the branch that it is deploying.
  const follows = branch !== undefined && isDeployedBranch(branch);
  const tables = [...constantProperties(module, mapping.get("modelNameToTableNameMapping"))];
  const mapped = tables.filter(([, table]) => table.kind !== "literal" && constantString(module, table) !== "");
  const models = new Set(mapped.map(([model]) => model));
  const strays = tables.flatMap(([model, node]) => {
    const [table, of = "", suffix] = GEN1_TABLE.exec(constantString(module, node) ?? "") ?? [];
    // With @mapsTo, a table has the model's former name, which no other model may have.
    const isOthers = of !== model && models.has(of);
    return table && (isOthers || (env !== null && suffix !== env)) ? { model, table } : [];
  });
  return {
    branch: (follows ? deploysAs : constantString(module, branch)) || null,
    models: [...models],
    ...(strays.length > 0 && { strays }),
    ...module.placeOf(branch ?? entry),
  };
}

function isDeployedBranch(node: AstNode): boolean {
  if (node.kind === "binary") return node.operator === "||" && isDeployedBranch(node.left);
  return accessPath(node) === "process.env.AWS_BRANCH";
}

/** Each rule on a private/ or protected/ path, except those of groups and functions, which Gen1 did not scope either. */
export function userPaths(module: BackendModule): Gen2Code["user_paths"] {
  return propertiesIn(module.statements).flatMap(({ key, value }) => {
    const level = (["private", "protected"] as const).find((name) =>
      constantString(module, key)?.startsWith(`${name}/`),
    );
    if (!level || !key) return [];
    const list = resolveConstant(module, value);
    return (list?.kind === "list" ? list.items : [key]).flatMap((rule) => {
      const isGrant = rule.kind === "call" && calleeName(rule) === "to";
      const [, subject = ""] = (isGrant && /^\w+\.(\w+)/.exec(accessPath(rule))) || [];
      if (subject === "groups" || subject === "resource") return [];
      const actions = isGrant ? resolveConstant(module, rule.args[0]) : undefined;
      const reads =
        actions?.kind === "list" &&
        actions.items.every((action) => /^(read|get|list)$/.test(constantString(module, action) ?? ""));
      return { level, who: WHO.get(subject) ?? "unknown", writes: !reads, ...module.placeOf(rule) };
    });
  });
}

/** The name in each `resources.tables["Note"]`. */
export function modelLookups({ statements }: BackendModule): NodeOf<"string">[] {
  return nodesOfKind(statements, "member").flatMap(({ object, key }) =>
    key.kind === "string" && /\.(resources\.tables|amplifyDynamoDbTables)$/.test(accessPath(object)) ? key : [],
  );
}

export function gen1SecretPaths(module: BackendModule): Gen2Code["gen1_secret_paths"] {
  return stringsIn(module.statements)
    .filter((node) => GEN1_SECRET_PATH.test(templateText(node, "{}")))
    .map(module.placeOf);
}

export function postRefactor(backend: BackendModule): Gen2Code["post_refactor"] {
  const definition = backend.declared.get("postRefactor")?.node;
  const calls = nodesOfKind(backend.statements, "call").filter(({ callee }) => accessPath(callee) === "postRefactor");
  const inside = nodesOfKind(definition ? [definition] : [], "call").map(({ callee }) => accessPath(callee));
  // The official tool leaves the call in a comment.
  const comment = /^[ \t]*(\/\/|\/?\*).*postRefactor\(/m.exec(backend.text)?.index;
  return {
    defined: definition !== undefined,
    called: calls.some((call) => backend.statements.includes(call))
      ? "always"
      : calls.length > 0
        ? "conditionally"
        : "never",
    calls: inside.filter((name) => /^\w+\.postRefactor$/.test(name)),
    line: backend.placeOf({ start: calls[0]?.start ?? comment ?? definition?.start ?? 0 }).line,
  };
}

/** Previews of the tool had no postRefactor(), and left the Gen1 names in comments, to be set by hand. */
export function pinnedNames(module: BackendModule): NonNullable<Gen2Code["pinned_names"]> {
  const assigned = nodesOfKind(module.statements, "assign").flatMap(({ target, value }) =>
    target.kind === "member" ? { key: target.key, value, names: /^((bucket|table)Name|name)$/ } : [],
  );
  const listed = propertiesIn(module.statements).map((property) => ({ ...property, names: /^(bucket|table)Name$/ }));
  return [...assigned, ...listed]
    .sort((a, b) => a.value.start - b.value.start)
    .flatMap(({ key, value, names }) => {
      const [pin, name] = [constantString(module, key)?.match(names)?.[0], constantString(module, value)];
      return pin && name ? { pin, name, ...module.placeOf(value) } : [];
    });
}
