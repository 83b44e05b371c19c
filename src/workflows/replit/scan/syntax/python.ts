import { declare, type Entry, NOTHING, type Node, NULL, type Param, text } from "./nodes.ts";
import { fromImport, wholeImport } from "./python-imports.ts";
import { field, fields, ofType, type Raw, unescaped } from "./tree.ts";

function lower(raw: Raw | undefined): Node {
  if (!raw) return NOTHING;
  return RULES.get(raw.type)?.(raw) ?? { kind: "other", items: raw.children.map(lower) };
}

const OPERATORS: Record<string, string> = { and: "&&", or: "||", is: "==", "is not": "!=" };

const part = (raw: Raw, name: string) => lower(field(raw, name));
const first = (raw: Raw) => lower(raw.children[0]);
const name = (raw: Raw): Node => ({ kind: "name", name: raw.text, at: raw.start });
const list = (raw: Raw): Node => ({ kind: "list", items: raw.children.map(lower) });
const binary = (operator: string, left: Node, right: Node): Node =>
  operator === "not in"
    ? { kind: "not", value: binary("in", left, right) }
    : { kind: "binary", operator: OPERATORS[operator] ?? operator, left, right };
const operation = (raw: Raw) => binary(field(raw, "operator")?.text ?? "", part(raw, "left"), part(raw, "right"));

const RULES = new Map<string, (raw: Raw) => Node>(
  Object.entries({
    identifier: name,
    string,
    concatenated_string: (raw) => joined(raw.children.map(lower)),
    integer: (raw) => ({ kind: "literal", value: Number(raw.text.replaceAll("_", "")) }),
    float: (raw) => ({ kind: "literal", value: Number(raw.text.replaceAll("_", "")) }),
    true: () => ({ kind: "literal", value: true }),
    false: () => ({ kind: "literal", value: false }),
    none: () => NULL,
    // A string that stands alone is a docstring, or code that was commented out.
    expression_statement: (raw) => (raw.children[0]?.type === "string" ? NOTHING : first(raw)),
    parenthesized_expression: first,
    await: first,
    type: first,
    as_pattern_target: first,
    attribute: (raw) => {
      const key = field(raw, "attribute") ?? raw;
      return { kind: "member", object: part(raw, "object"), key: text(key.text, key.start), at: key.start };
    },
    subscript: (raw) => subscript(raw, fields(raw, "subscript")),
    generic_type: (raw) => subscript(raw, raw.children[1]?.children ?? []),
    union_type: (raw) => binary("|", first(raw), lower(raw.children[1])),
    call: (raw) => {
      const callee = part(raw, "function");
      return {
        kind: "call",
        callee,
        ...argumentsOf(field(raw, "arguments")),
        at: callee.kind === "member" ? callee.at : raw.start,
      };
    },
    lambda: (raw) => func(raw, [{ kind: "return", value: part(raw, "body") }]),
    function_definition: (raw) => declare(part(raw, "name"), defined(raw)),
    class_definition: (raw) => declare(part(raw, "name"), defined(raw)),
    decorated_definition: decorated,
    dictionary: (raw) => ({ kind: "object", entries: raw.children.map(entry) }),
    list,
    tuple: list,
    set: list,
    expression_list: list,
    pattern_list: list,
    tuple_pattern: list,
    list_comprehension: comprehension,
    generator_expression: comprehension,
    list_splat: (raw) => ({ kind: "spread", value: first(raw) }),
    binary_operator: operation,
    boolean_operator: operation,
    comparison_operator: (raw) => binary(field(raw, "operators")?.type ?? "", first(raw), lower(raw.children[2])),
    not_operator: (raw) => ({ kind: "not", value: part(raw, "argument") }),
    unary_operator: (raw) =>
      /^-[\d.]+$/.test(raw.text) ? { kind: "literal", value: Number(raw.text) } : part(raw, "argument"),
    conditional_expression: ({ children: [yes, test, no] }) => ({
      kind: "choice",
      test: lower(test),
      yes: lower(yes),
      no: lower(no),
    }),
    assignment: (raw) => ({
      kind: "assign",
      target: part(raw, "left"),
      value: part(raw, "right"),
      declares: false,
      ...(field(raw, "type") && { annotation: part(raw, "type") }),
    }),
    augmented_assignment: (raw) => ({
      kind: "assign",
      target: part(raw, "left"),
      value: binary(field(raw, "operator")?.text.slice(0, -1) ?? "", part(raw, "left"), part(raw, "right")),
      declares: false,
    }),
    named_expression: (raw) => declare(part(raw, "name"), part(raw, "value")),
    as_pattern: (raw) => declare(part(raw, "alias"), first(raw)),
    global_statement: (raw) => ({
      kind: "call",
      callee: { kind: "name", name: "global", at: raw.start },
      args: raw.children.map((one) => text(one.text, one.start)),
      named: [],
      at: raw.start,
    }),
    if_statement: (raw) => branch([raw, ...fields(raw, "alternative")]),
    return_statement: (raw) => ({ kind: "return", value: raw.children[0] ? first(raw) : NULL }),
    raise_statement: (raw) => ({ kind: "throw", value: first(raw) }),
    continue_statement: () => ({ kind: "jump" }),
    try_statement: attempt,
    for_statement: (raw) => ({
      kind: "loop",
      target: part(raw, "left"),
      over: part(raw, "right"),
      body: statements(field(raw, "body")),
    }),
    while_statement: (raw) => ({ kind: "loop", target: NOTHING, over: NOTHING, body: raw.children.map(lower) }),
    with_statement: (raw) => ({ kind: "block", items: raw.children.map(lower) }),
    block: (raw) => ({ kind: "block", items: statements(raw) }),
    ERROR: (raw) => ({ kind: "block", items: statements(raw) }),
    import_statement: (raw) => ({ kind: "block", items: fields(raw, "name").map(wholeImport) }),
    import_from_statement: fromImport,
  } satisfies Record<string, (raw: Raw) => Node>),
);

export function statements(raw: Raw | undefined): Node[] {
  return raw?.children.map(lower) ?? [];
}

function string(raw: Raw): Node {
  const isRaw = /r/i.test(raw.children[0]?.text ?? "");
  const parts = raw.children.flatMap((child) => {
    if (child.type === "interpolation") return [part(child, "expression")];
    if (child.type !== "string_content") return [];
    const value = isRaw ? child.text : unescaped(child.text);
    return [text(/^r?f/i.test(raw.text) ? value.replace(/([{}])\1/g, "$1") : value, child.start)];
  });
  return parts.length === 0 ? text("", raw.start) : joined(parts);
}

function joined(parts: Node[]): Node {
  const texts = parts.filter((node) => node.kind === "text");
  if (!texts[0] || texts.length < parts.length) return { kind: "template", parts };
  return text(texts.map(({ value }) => value).join(""), texts[0].at);
}

function subscript(raw: Raw, keys: Raw[]): Node {
  const key: Node = keys.length === 1 ? lower(keys[0]) : { kind: "list", items: keys.map(lower) };
  return { kind: "member", object: first(raw), key, at: raw.start };
}

function argumentsOf(raw: Raw | undefined): { args: Node[]; named: Entry[] } {
  const given = raw?.type === "argument_list" ? raw.children : raw ? [raw] : [];
  const isNamed = ({ type }: Raw) => type === "keyword_argument" || type === "dictionary_splat";
  return { args: given.filter((one) => !isNamed(one)).map(lower), named: given.filter(isNamed).map(entry) };
}

function entry(raw: Raw): Entry {
  if (raw.type === "dictionary_splat") return { value: first(raw) };
  const keyword = field(raw, "name");
  return { key: keyword ? text(keyword.text, keyword.start) : part(raw, "key"), value: part(raw, "value") };
}

function func(raw: Raw, body: Node[]): Node {
  const written = field(raw, "parameters")?.children.filter(({ type }) => !type.endsWith("_separator")) ?? [];
  const params = written.map((one): Param => {
    const named = field(one, "name") ?? (one.type === "typed_parameter" ? one.children[0] : one) ?? one;
    return {
      target: name(named.children[0] ?? named),
      fallback: field(one, "value") && part(one, "value"),
      annotation: field(one, "type") && part(one, "type"),
      rest: named.type.endsWith("splat_pattern"),
    };
  });
  return { kind: "function", name: field(raw, "name")?.text ?? "", params, body, arrow: false, at: raw.start };
}

function defined(raw: Raw): Node {
  const body = statements(field(raw, "body"));
  if (raw.type === "function_definition") return func(raw, body);
  const { args, named } = argumentsOf(field(raw, "superclasses"));
  return { kind: "class", name: field(raw, "name")?.text ?? "", bases: args, named, body, at: raw.start };
}

/** A decorator is a call, as it is to Python. */
function decorated(raw: Raw): Node {
  const definition = field(raw, "definition") ?? raw;
  const value = ofType(raw, "decorator").reduceRight(
    (inner: Node, decorator): Node => ({
      kind: "call",
      callee: first(decorator),
      args: [inner],
      named: [],
      at: decorator.start,
    }),
    defined(definition),
  );
  return declare(part(definition, "name"), value);
}

/** `[f(x) for x in xs]` is `xs.map(x => f(x))`. */
function comprehension(raw: Raw): Node {
  const at = raw.start;
  const [clause = raw, ...others] = raw.children.filter((child) => !child.field);
  const body: Node[] = [...others.map(lower), { kind: "return", value: part(raw, "body") }];
  const each: Node = { kind: "function", name: "", params: [{ target: part(clause, "left") }], body, arrow: true, at };
  const callee: Node = { kind: "member", object: part(clause, "right"), key: text("map", at), at };
  return { kind: "call", callee, args: [each], named: [], at };
}

function branch(arms: Raw[]): Node {
  const [chain = NOTHING] = arms.reduceRight(
    (no: Node[], arm): Node[] =>
      arm.type === "else_clause"
        ? statements(field(arm, "body"))
        : [{ kind: "if", test: part(arm, "condition"), yes: statements(field(arm, "consequence")), no }],
    [],
  );
  return chain;
}

function attempt(raw: Raw): Node {
  const blocks = (type: string) => ofType(raw, type).flatMap((clause) => statements(ofType(clause, "block")[0]));
  const body = [...statements(field(raw, "body")), ...blocks("else_clause")];
  return { kind: "try", body, handler: blocks("except_clause"), after: blocks("finally_clause") };
}
