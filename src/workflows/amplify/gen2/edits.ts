import type { Node } from "web-tree-sitter";
import type { Gen2Code } from "../../../generated/amplify/generate.ts";
import { type Definition, optionsOf } from "./definitions.ts";
import type { Module } from "./modules.ts";
import { argumentsOf, calleeOf, callsIn, keyOf, partsOf, placeOf, propertiesOf, resolved, stringOf } from "./syntax.ts";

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
export function tableMappings(definitions: Definition[], deploysAs: string | null, env: string | null): TableMapping[] {
  return definitions
    .filter(({ callee }) => callee === "defineData")
    .flatMap((data) =>
      partsOf(optionsOf(data).get("migratedAmplifyGen1DynamoDbTableMappings")).map((entry) =>
        tableMapping(data.unit.module, entry, deploysAs, env),
      ),
    );
}

function tableMapping(module: Module, entry: Node, deploysAs: string | null, env: string | null): TableMapping {
  const mapping = propertiesOf(module, entry);
  const branch = mapping.get("branchName");
  // Amplify sets AWS_BRANCH to the branch that it is deploying.
  const follows = /^process\.env\.AWS_BRANCH\b/.test(branch?.text ?? "");
  const tables = [...propertiesOf(module, mapping.get("modelNameToTableNameMapping"))];
  const mapped = tables.filter(([, table]) => table.text !== "undefined" && stringOf(module, table) !== "");
  const models = new Set(mapped.map(([model]) => model));
  const strays = tables.flatMap(([model, node]) => {
    const [table, of = "", suffix] = GEN1_TABLE.exec(stringOf(module, node) ?? "") ?? [];
    // With @mapsTo, a table has the model's former name, which no other model may have.
    const isOthers = of !== model && models.has(of);
    return table && (isOthers || (env !== null && suffix !== env)) ? { model, table } : [];
  });
  return {
    branch: (follows ? deploysAs : stringOf(module, branch)) || null,
    models: [...models],
    ...(strays.length > 0 && { strays }),
    ...placeOf(module, branch ?? entry),
  };
}

/** Each rule on a private/ or protected/ path, but for those of groups and functions, which Gen1 did not scope either. */
export function userPaths(module: Module): Gen2Code["user_paths"] {
  return module.program.descendantsOfType("pair").flatMap((pair) => {
    const level = (["private", "protected"] as const).find((name) => keyOf(module, pair)?.startsWith(`${name}/`));
    if (!level) return [];
    const value = resolved(module, pair.childForFieldName("value"));
    return (value?.type === "array" ? partsOf(value) : [pair]).flatMap((rule) => {
      const isGrant = rule.type === "call_expression" && calleeOf(rule) === "to";
      const [, subject = ""] = (isGrant && /^\w+\s*\.\s*(\w+)/.exec(rule.text)) || [];
      if (subject === "groups" || subject === "resource") return [];
      const actions = isGrant ? resolved(module, argumentsOf(rule)[0]) : undefined;
      const reads =
        actions?.type === "array" &&
        partsOf(actions).every((action) => /^(read|get|list)$/.test(stringOf(module, action) ?? ""));
      return { level, who: WHO.get(subject) ?? "unknown", writes: !reads, ...placeOf(module, rule) };
    });
  });
}

export function gen1SecretPaths(module: Module): Gen2Code["gen1_secret_paths"] {
  const strings = module.program.descendantsOfType(["string", "template_string"]);
  return strings.filter(({ text }) => GEN1_SECRET_PATH.test(text.slice(1, -1))).map((node) => placeOf(module, node));
}

export function postRefactor(backend: Module): Gen2Code["post_refactor"] {
  const definition = backend.declared.get("postRefactor")?.node;
  const target = (call: Node) => call.childForFieldName("function")?.text ?? "";
  const calls = callsIn(backend.program).filter((call) => target(call) === "postRefactor");
  const isTopLevel = ({ parent }: Node): boolean =>
    parent?.type === "await_expression"
      ? isTopLevel(parent)
      : parent?.type === "expression_statement" && parent.parent?.type === "program";
  const comment = backend.program.descendantsOfType("comment").find(({ text }) => text.includes("postRefactor("));
  const inside = definition ? callsIn(definition).map(target) : [];
  return {
    defined: definition !== undefined,
    called: calls.some(isTopLevel) ? "always" : calls.length > 0 ? "conditionally" : "never",
    calls: inside.filter((name) => /^\w+\.postRefactor$/.test(name)),
    line: placeOf(backend, calls[0] ?? comment ?? definition ?? backend.program).line,
  };
}

/** Previews of the tool had no postRefactor(), and left the Gen1 names in comments, to be set by hand. */
export function pins(module: Module): string[] {
  return module.program.descendantsOfType(["assignment_expression", "pair"]).flatMap((node) => {
    const isPair = node.type === "pair";
    const name = isPair ? keyOf(module, node) : node.childForFieldName("left")?.childForFieldName("property")?.text;
    const isName = name === "bucketName" || name === "tableName" || (name === "name" && !isPair);
    return isName && stringOf(module, node.childForFieldName(isPair ? "value" : "right")) ? name : [];
  });
}
