import type { DocumentNode, OperationDefinitionNode } from "graphql/language/ast.js";
import { parse } from "graphql/language/parser.js";
import { visit } from "graphql/language/visitor.js";
import type { GraphQLSchema } from "graphql/type/schema.js";
import { buildASTSchema } from "graphql/utilities/buildASTSchema.js";
import { FieldsOnCorrectTypeRule } from "graphql/validation/rules/FieldsOnCorrectTypeRule.js";
import { KnownArgumentNamesRule } from "graphql/validation/rules/KnownArgumentNamesRule.js";
import { KnownTypeNamesRule } from "graphql/validation/rules/KnownTypeNamesRule.js";
import { ProvidedRequiredArgumentsRule } from "graphql/validation/rules/ProvidedRequiredArgumentsRule.js";
import { ScalarLeafsRule } from "graphql/validation/rules/ScalarLeafsRule.js";
import { ValuesOfCorrectTypeRule } from "graphql/validation/rules/ValuesOfCorrectTypeRule.js";
import { VariablesInAllowedPositionRule } from "graphql/validation/rules/VariablesInAllowedPositionRule.js";
import { validate } from "graphql/validation/validate.js";
import { distinct, distinctBy, groupBy } from "../../../data/lists.ts";
import { listed } from "../../../report/text.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { CheckContext } from "../../../runner/workflow.ts";
import { reasons } from "../artifacts.ts";
import { type Assembly, builtSchemaOf } from "../build/assembly.ts";
import { INTERPOLATED, type Operation, operationsInUse } from "../client/operations.ts";
import type { Source } from "../gen1/document.ts";

/** Those that depend on the schema. The others would miss the fragments that a program adds. */
const RULES = [
  FieldsOnCorrectTypeRule,
  KnownArgumentNamesRule,
  KnownTypeNamesRule,
  ProvidedRequiredArgumentsRule,
  ScalarLeafsRule,
  ValuesOfCorrectTypeRule,
  VariablesInAllowedPositionRule,
];
const SHOWN_OPERATIONS = 3;

/** The operations in `sources` that the built API would refuse, but for those in files that are listed as manual work. */
export function refusedOperations(context: CheckContext, assembly: Assembly, sources: Source[]): Problem[] {
  const [built, manual] = [builtSchemaOf(assembly), reasons(context, "manual_code")];
  if (!built) return [];
  const operations = operationsInUse(distinctBy(sources, ({ file }) => file)).filter(({ file }) => !manual.has(file));
  const { problems, foreign } = operationProblems(built, operations);
  if (foreign.length > 0)
    context.note(`The GraphQL operations in ${listed(foreign)} were taken to be for another API, and not validated.`);
  return problems;
}

/** One problem for each file with an operation that the built API would refuse, and the files that call another API. */
export function operationProblems(
  built: DocumentNode,
  operations: Operation[],
): { problems: Problem[]; foreign: string[] } {
  const schema = withAppSyncScalars(built);
  const [problems, foreign]: [Problem[], string[]] = [[], []];
  for (const [file, found] of groupBy(operations, ({ file }) => file)) {
    const documents = found.flatMap(({ line, text }) => parsed(text).map((document) => ({ line, document })));
    if (!documents.some(({ document }) => isAbout(schema, document))) {
      if (documents.some(({ document }) => operationsOf(document).length > 0)) foreign.push(file);
      continue;
    }
    const refused = documents.flatMap(({ line, document }) =>
      document.definitions.flatMap((definition) => {
        const [reason] = refusals(schema, { ...document, definitions: [definition] });
        const name = ("name" in definition && definition.name?.value) || "the operation";
        const at = line + (definition.loc?.startToken.line ?? 1) - 1;
        return reason ? `${name} at line ${at} (${reason.replace(/\.$/, "")})` : [];
      }),
    );
    const message = `Gen2's GraphQL API would refuse ${listed(refused, SHOWN_OPERATIONS)}. Make the schema accept what released clients send. If the change is meant, generate the client code again.`;
    if (refused.length > 0) problems.push({ file, path: [file], message });
  }
  return { problems, foreign };
}

function refusals(schema: GraphQLSchema, document: DocumentNode): string[] {
  const rootless = operationsOf(document).filter(({ operation }) => !schema.getRootType(operation));
  const errors = validate(schema, document, RULES).filter(({ message }) => !message.includes(INTERPOLATED));
  return [
    ...rootless.map(({ operation }) => `The schema has no ${operation}`),
    // After the colon comes the value that was written.
    ...errors.map(({ message }) => message.replace(/(: |, found ).*/s, "")),
  ];
}

/** It asks for one of the API's fields, or names a field as the transformer would for one of its models. */
function isAbout(schema: GraphQLSchema, document: DocumentNode): boolean {
  const fields = operationsOf(document).flatMap(({ operation, selectionSet }) =>
    selectionSet.selections.flatMap((each) => (each.kind === "Field" ? { operation, name: each.name.value } : [])),
  );
  return (
    fields.some(
      ({ operation, name }) =>
        schema.getRootType(operation)?.getFields()[name] ||
        schema.getType(/^(?:get|list|create|update|delete|on(?:Create|Update|Delete))(\w+?)s?$/.exec(name)?.[1] ?? ""),
    ) || document.definitions.some((each) => "typeCondition" in each && schema.getType(each.typeCondition.name.value))
  );
}

function operationsOf({ definitions }: DocumentNode): OperationDefinitionNode[] {
  return definitions.filter((definition) => definition.kind === "OperationDefinition");
}

/** Nothing, for a text that only begins like an operation, or is a schema. */
function parsed(text: string): DocumentNode[] {
  try {
    const document = parse(text);
    return document.definitions.every(({ kind }) => /^(Operation|Fragment)Definition$/.test(kind)) ? [document] : [];
  } catch {
    return [];
  }
}

/** AppSync declares its own scalars, such as AWSDateTime, so a schema uses them without. */
function withAppSyncScalars(built: DocumentNode): GraphQLSchema {
  const used = ["String"];
  visit(built, { NamedType: ({ name }) => void used.push(name.value) });
  const declared = new Set(built.definitions.map((definition) => "name" in definition && definition.name?.value));
  const scalars = distinct(used).filter((name) => !declared.has(name));
  const { definitions } = parse(scalars.map((name) => `scalar ${name}`).join("\n"));
  return buildASTSchema({ ...built, definitions: [...built.definitions, ...definitions] }, { assumeValid: true });
}
