import { posix } from "node:path";
import { InputError } from "../../project/input-error.ts";
import { isSecretKey, isSecretVariable } from "../../secrets/names.ts";
import { evaluateAttribute } from "../evaluate/expression.ts";
import type { EvalScope, EvalState } from "../evaluate/scope.ts";
import { readType } from "../evaluate/type.ts";
import { projectPath } from "../paths.ts";
import { collectSecrets, markSecrets } from "../secrets/mark.ts";
import { type AstBlock, type AstBody, type Attribute, literalExpression, traversalName } from "../syntax/ast.ts";
import { parseText, readTerraformFile } from "../syntax/file.ts";
import { parseExpression } from "../syntax/hcl.ts";
import { REDACTED } from "../types.ts";
import { convert, type Type } from "../values/convert.ts";
import { deepMarks } from "../values/deep.ts";
import { SECRET, SENSITIVE } from "../values/marks.ts";
import { EvalFailure, isNull, marked, primitive, sizeOf, type TfValue, unknownValue } from "../values/value.ts";
import { type Evaluation, type ModuleInstance, warn } from "./evaluation.ts";
import { filesIn } from "./folder.ts";

const DEFAULT_FILE = /(^|\/)terraform\.tfvars(\.json)?$/;
const AUTO_FILE = /\.auto\.tfvars(\.json)?$/;

const types = new WeakMap<AstBlock, Type>();

/** The root's inputs: Terragrunt's, `terraform.tfvars`, then `*.auto.tfvars` by name, then the named files, then `vars`. */
export function rootInputs(evaluation: Evaluation): ModuleInstance["input"] {
  const { options, state, module, unit } = evaluation;
  const given = new Map<string, Attribute>();
  for (const body of variableFiles(evaluation)) {
    if (body.blocks[0]) throw new InputError("A variables file holds only lines of `name = value`.", body.blocks[0]);
    for (const [name, attribute] of body.attributes) given.set(name, attribute);
  }
  const flags = new Map<string, TfValue>();
  for (const [name, text] of Object.entries(options.vars)) {
    const declaration = module.definition.variable.get(name);
    if (declaration) flags.set(name, flagValue(name, text, declaration, state));
  }
  return (name, declaration) => {
    const variables = [`var.${name}`];
    const ofUnit = given.has(name) || flags.has(name) ? undefined : unitInput(evaluation, name, declaration);
    const value = flags.get(name) ?? ofUnit ?? inputValue(given.get(name), constants(state), declaration);
    if (!value) return unknownValue(`var.${name} has no value`, variables);
    if (value.kind === "unknown") return value.computed ? value : { ...value, variables };
    // Under Terragrunt a default is that of a module, which the unit has chosen to leave.
    const isLeftOpen = unit ? value.marks.has("environment") : !given.has(name);
    const isUnset = isSensitive(declaration)
      ? !ofUnit || isBlank(value)
      : isBlank(value) && (isLeftOpen || (isSecretVariable(name) && !module.isAdapter));
    if (flags.has(name) || !isUnset) return value;
    evaluation.unset.add(name);
    return evaluation.opensUnset ? unknownValue(`var.${name} is not set`, variables) : value;
  };
}

function isBlank(value: TfValue): boolean {
  return value.kind === "primitive"
    ? value.value === null || value.value === ""
    : value.kind !== "lazy" && sizeOf(value) === 1;
}

function unitInput({ unit, state }: Evaluation, name: string, declaration: AstBlock): TfValue | undefined {
  const inputs = unit?.inputs();
  const value = inputs?.known.get(name) ?? inputs?.rest;
  if (!value || (isNull(value) && !isNullable(declaration))) return undefined;
  const attribute: Attribute = { file: declaration.file, line: declaration.line, value: literalExpression(null) };
  return evaluateAttribute(attribute, constants(state), () => convert(value, typeOf(declaration, state)));
}

export function moduleInput(
  name: string,
  declaration: AstBlock,
  { call, scope }: NonNullable<ModuleInstance["caller"]>,
): TfValue {
  const value = inputValue(call.attributes.get(name), scope, declaration);
  return value ?? unknownValue(`the module "${call.labels[0]}" is not given its input ${name}`);
}

/** Adds the secrecy that a variable's or output's block declares, or that its or a local's name suggests. */
export function asDeclared({ secrets }: Evaluation, name: string, value: TfValue, declaration?: AstBlock): TfValue {
  const guarded = markSecrets(name, value, "variable");
  const declared = isSensitive(declaration) ? marked(guarded, SENSITIVE) : guarded;
  return declared === value ? value : collectSecrets(declared, secrets);
}

/** What a provider or a module is given as a password is one, even if it reaches no resource. */
export function noteSecretArguments({ evaluation }: ModuleInstance, block: AstBlock, scope: EvalScope): void {
  for (const [name, attribute] of block.attributes) {
    if (!isSecretKey(name)) continue;
    const value = asDeclared(evaluation, name, evaluateAttribute(attribute, scope));
    for (const mark of deepMarks([value])) evaluation.flows.named.add(mark);
  }
}

export function isSensitive(declaration: AstBlock | undefined): boolean {
  return ["sensitive", "ephemeral"].some((flag) => traversalName(declaration?.attributes.get(flag)?.value) === "true");
}

function inputValue(given: Attribute | undefined, scope: EvalScope, declaration: AstBlock): TfValue | undefined {
  const toType = (value: TfValue) => convert(value, typeOf(declaration, scope.state));
  const value = given && evaluateAttribute(given, scope, toType);
  if (value && (isNullable(declaration) || !isNull(value))) return value;
  const fallback = declaration.attributes.get("default");
  return fallback && evaluateAttribute(fallback, constants(scope.state), toType);
}

function isNullable(declaration: AstBlock): boolean {
  return traversalName(declaration.attributes.get("nullable")?.value) !== "false";
}

function flagValue(name: string, text: string, declaration: AstBlock, state: EvalState): TfValue {
  const type = typeOf(declaration, state);
  const isText = type.kind === "string" || !declaration.attributes.has("type");
  if (text === REDACTED)
    return isText ? primitive(text, SECRET) : unknownValue(`var.${name} is secret and was not stored`);
  const { file, line } = declaration;
  const refuse = (cause: string) =>
    new InputError(`The value given for the variable "${name}" ${cause}.`, { file, line });
  try {
    const isCode = !isText && type.kind !== "number" && type.kind !== "bool";
    const value = isCode
      ? evaluateAttribute({ file, line, value: parseExpression(text, declaration) }, constants(state))
      : primitive(text);
    if (value.kind === "unknown") throw new EvalFailure("a constant is required, with strings in quotes");
    return marked(convert(value, type), new Set([`var.${name}`]));
  } catch (error) {
    if (error instanceof EvalFailure) throw refuse(`does not fit its type: ${error.reason}`);
    throw error instanceof InputError ? refuse("is not valid HCL") : error;
  }
}

function variableFiles(evaluation: Evaluation): AstBody[] {
  const { options, state, unit } = evaluation;
  const inFolders = [unit?.source.dir ?? options.root, options.root].flatMap((dir) => filesIn(options, dir) ?? []);
  const copied = new Map(inFolders.map((file) => [posix.basename(file), file]));
  const present = [...copied.values()].filter((file) => /\.tfvars(\.json)?$/.test(file));
  const named = [...(unit?.varFiles ?? []), ...options.varFiles].map((file) => projectPath(options.project, file));
  const automatic = [DEFAULT_FILE, AUTO_FILE].flatMap((form) => present.filter((file) => form.test(file)));
  const files = [...automatic, ...named];
  for (const file of named.length === 0 ? present : [])
    if (!files.includes(file))
      warn(
        evaluation,
        "var-file-not-read",
        { file, line: 1 },
        "Terraform reads this file only if --var-file names it.",
      );
  const read = (file: string) => {
    state.files.add(file);
    return parseText(readTerraformFile(options.project, file), file, "values");
  };
  const generated = (unit?.source.generated ?? []).filter(
    ({ name }) => DEFAULT_FILE.test(name) || AUTO_FILE.test(name),
  );
  return [...automatic.map(read), ...generated.map(({ body }) => body), ...named.map(read)];
}

export function typeOf(declaration: AstBlock, state: EvalState): Type {
  const type = types.get(declaration) ?? readType(declaration.attributes.get("type")?.value, constants(state));
  types.set(declaration, type);
  return type;
}

function constants(state: EvalState): EvalScope {
  const lookup = (): TfValue => {
    throw new EvalFailure("a constant is required, with strings in quotes");
  };
  return { lookup, state };
}
