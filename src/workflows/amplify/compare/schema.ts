// A released client cannot be changed with the backend, and need not be in the repository, so the schema is held to Gen1's.
import type { ConstDirectiveNode, DefinitionNode, InputValueDefinitionNode, TypeNode } from "graphql/language/ast.js";
import { print } from "graphql/language/printer.js";
import { valueFromASTUntyped } from "graphql/utilities/valueFromASTUntyped.js";
import { distinct, groupBy, sortedBy } from "../../../data/lists.ts";
import { entriesAt, isObject, textAt } from "../../../data/values.ts";
import { listed } from "../../../report/text.ts";
import type { Gen1App } from "../gen1/app.ts";
import type { Gen1Resource } from "../gen1/resource.ts";
import { definitionsOf, directivesNamed, KEPT, RELATIONS, tablesOf } from "../gen1/schema.ts";
import type { Difference } from "./gen1.ts";

/** Other checks report the loss of these, or of what has one. */
const CHECKED_ELSEWHERE = [...KEPT, ...RELATIONS];
/** Not @auth, whose rules are compared as a set, nor those that the assessment says to take out. */
const COMPARED = /^(model|primaryKey|index|hasOne|hasMany|belongsTo|default|mapsTo|function|http|aws_\w+)$/;
/** The transformer fills these in, so a client need not send them. */
const FILLED_IN = /\.(id|createdAt|updatedAt)$/;
/** Settings of the transformer, and no part of the API. */
const SETTINGS_TYPE = "AMPLIFY";

/** A type, a field, an argument, or a member of an enum or a union. */
interface SchemaElement {
  /** `Note`, `Note.text` or `Query.find(limit)`. */
  name: string;
  parent?: string;
  /** Of a field or an argument. */
  type?: string;
  /** A client must send a value for it. */
  isRequired?: boolean;
  directives: readonly ConstDirectiveNode[];
}

type Elements = Map<string, SchemaElement>;

/** How the schema that is written in Gen2 differs from Gen1's. */
export function writtenSchemaDifferences(api: Gen1Resource, written: DefinitionNode[], app: Gen1App): Difference[] {
  const [gen1, gen2] = [elementsOf(api.schemaFiles.flatMap(definitionsOf)), elementsOf(written)];
  const changed = [...gen1.values()].flatMap((before) => {
    const now = gen2.get(before.name);
    if (!now || has(before, ["manyToMany"])) return fieldChanges(before, gen2);
    return [...fieldChanges(before, gen2), ...directiveChanges(before, now, app)];
  });
  const added = [...gen2.values()]
    .filter(({ name, parent = "", isRequired }) => isRequired && gen1.has(parent) && !gen1.has(name))
    .map(({ name }): Change => [name, `${name} is new and required`]);
  return byModel(api, [...changed, ...added]);
}

/** The same for the schema that the transformer built, which is all there is to compare of an `a.schema()`. */
export function builtSchemaDifferences(api: Gen1Resource, built: readonly DefinitionNode[]): Difference[] {
  const [gen1, gen2] = [elementsOf(api.schemaFiles.flatMap(definitionsOf)), elementsOf(built)];
  // The transformer gives a relation another type.
  const fields = [...gen1.values()].filter((element) => !has(element, [...RELATIONS, "manyToMany"]));
  const queries = directivesNamed(api.schema, "index").flatMap(({ on, args }): Change[] => {
    const query = textAt(args, "queryField");
    return query && !gen2.has(`Query.${query}`) ? [[on, `the query ${query} is gone`]] : [];
  });
  return byModel(api, [...fields.flatMap((element) => fieldChanges(element, gen2)), ...queries]);
}

type Change = [element: string, text: string];

function byModel(api: Gen1Resource, changes: Change[]): Difference[] {
  const models = new Set(tablesOf(api.schema));
  const partOf = ([element]: Change) => {
    const [type = ""] = element.split(".");
    return models.has(type) ? `schema:${type}` : "schema";
  };
  return [...groupBy(changes, partOf)].map(([part, found]) => ({
    part,
    message: `The API that clients see is not Gen1's: ${listed(found.map(([, text]) => text))}. Write the schema as Gen1 has it.`,
  }));
}

function fieldChanges(before: SchemaElement, gen2: Elements): Change[] {
  const { name, parent, type } = before;
  const now = gen2.get(name);
  if (!now) return has(before, CHECKED_ELSEWHERE) || (parent && !gen2.has(parent)) ? [] : [[name, `${name} is gone`]];
  // It becomes a list of the join model.
  if (now.type === type || has(before, ["manyToMany"])) return [];
  return [[name, `${name} is ${type} in Gen1 and ${now.type} here`]];
}

function directiveChanges(before: SchemaElement, now: SchemaElement, app: Gen1App): Change[] {
  const names = distinct([...before.directives, ...now.directives].map(({ name }) => name.value));
  return names
    .filter((name) => COMPARED.test(name) && (has(now, [name]) || !CHECKED_ELSEWHERE.includes(name)))
    .flatMap((name): Change[] => {
      const [gen1, gen2] = [before, now].map(({ directives }) =>
        directives.filter((directive) => directive.name.value === name).map((each) => argumentsOf(each, app)),
      ) as [Map<string, string>[], Map<string, string>[]];
      const subject = `${before.name} @${name}`;
      if (gen1.length !== gen2.length)
        return [[before.name, `${subject} is ${gen2.length > gen1.length ? "new" : "gone"}`]];
      // Only the order of @function matters. An argument's value may be a secret, so it is not shown.
      const keys = gen1.flatMap((args, at) => {
        const others = (name === "index" && gen2.find((each) => each.get("name") === args.get("name"))) || gen2[at];
        return [...args.keys(), ...(others?.keys() ?? [])].filter((key) => args.get(key) !== others?.get(key));
      });
      return distinct(keys).map((key) => [before.name, `${subject} differs in ${key}`]);
    });
}

/** Each argument as a text that is the same however it was written. */
function argumentsOf({ name, arguments: given = [] }: ConstDirectiveNode, app: Gen1App): Map<string, string> {
  const isOwnFunction = (value: unknown) =>
    name.value === "function" &&
    app.resources.some(
      ({ category, resourceName }) => category === "function" && String(value).split("-")[0] === resourceName,
    );
  const textOf = (value: unknown): string => {
    // GraphQL takes one value for a list of one.
    if (Array.isArray(value)) return value.map(textOf).join(", ");
    // A null operation is one that is left out, which the assessment says to spell out.
    const entries = sortedBy(entriesAt(value), ([key]) => key).filter(([, each]) => each !== null);
    if (isObject(value)) return `{ ${entries.map(([key, each]) => `${key}: ${textOf(each)}`).join(", ")} }`;
    // The build checks that a function of the app is still reached. In any other name, Gen2's branch is read as nothing.
    const text = isOwnFunction(value) ? String(value).replace(/-.*/, "") : String(value);
    return /^(function|http)$/.test(name.value) ? text.replaceAll("${env}", "").replaceAll(app.env ?? "", "") : text;
  };
  return new Map(given.map((argument) => [argument.name.value, textOf(valueFromASTUntyped(argument.value))]));
}

function has({ directives }: Pick<SchemaElement, "directives">, names: string[]): boolean {
  return directives.some(({ name }) => names.includes(name.value));
}

function elementsOf(definitions: readonly DefinitionNode[]): Elements {
  const elements: Elements = new Map();
  const add = (element: SchemaElement) => {
    // An extension adds to its type.
    const directives = [...(elements.get(element.name)?.directives ?? []), ...element.directives];
    elements.set(element.name, { ...element, directives });
  };
  const mustBeSent = ({ type, defaultValue }: { type: TypeNode } & Pick<InputValueDefinitionNode, "defaultValue">) =>
    type.kind === "NonNullType" && !defaultValue;
  for (const definition of definitions) {
    if (!/Type(Definition|Extension)$/.test(definition.kind) || !("name" in definition)) continue;
    const parent = definition.name?.value ?? "";
    if (parent === SETTINGS_TYPE) continue;
    const own = ("directives" in definition && (definition.directives as ConstDirectiveNode[])) || [];
    add({ name: parent, directives: own });
    const members = [
      ...(("values" in definition && definition.values) || []),
      ...(("types" in definition && definition.types) || []),
    ];
    for (const { name } of members) add({ name: `${parent}.${name.value}`, parent, directives: [] });
    const isSent = definition.kind.startsWith("Input") || has({ directives: own }, ["model"]);
    for (const field of ("fields" in definition && definition.fields) || []) {
      const [name, directives] = [`${parent}.${field.name.value}`, field.directives ?? []];
      const isFilled = FILLED_IN.test(name) || has({ directives }, [...RELATIONS, "default", "function", "http"]);
      add({ name, parent, type: print(field.type), isRequired: isSent && !isFilled && mustBeSent(field), directives });
      for (const argument of ("arguments" in field && field.arguments) || [])
        add({
          name: `${name}(${argument.name.value})`,
          parent: name,
          type: print(argument.type),
          isRequired: mustBeSent(argument),
          directives: [],
        });
    }
  }
  return elements;
}
