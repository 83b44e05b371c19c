import { classOf, func } from "./javascript-functions.ts";
import { exportOf, importOf } from "./javascript-modules.ts";
import { declare, type Entry, NOTHING, type Node, NULL, text } from "./nodes.ts";
import { field, fields, ofType, type Raw, unescaped } from "./tree.ts";

export function lower(raw: Raw | undefined): Node {
  if (!raw) return NOTHING;
  return RULES.get(raw.type)?.(raw) ?? { kind: "other", items: raw.children.map(lower) };
}

export const part = (raw: Raw, name: string) => lower(field(raw, name));
const first = (raw: Raw) => lower(raw.children[0]);
const last = (raw: Raw) => lower(raw.children.at(-1));
const name = (raw: Raw): Node => ({ kind: "name", name: raw.text, at: raw.start });
const block = (raw: Raw): Node => ({ kind: "block", items: statements(raw) });
const body = (raw: Raw | undefined) => (raw?.type === "statement_block" ? statements(raw) : raw ? [lower(raw)] : []);
const list = (raw: Raw): Node => ({ kind: "list", items: raw.children.map(lower) });
const object = (raw: Raw): Node => ({ kind: "object", entries: raw.children.map(entry) });
const spread = (raw: Raw): Node => ({ kind: "spread", value: first(raw) });
const declaration = (make: (raw: Raw) => Node) => (raw: Raw) => declare(name(field(raw, "name") ?? raw), make(raw));
const loop = (raw: Raw): Node => ({ kind: "loop", target: NOTHING, over: NOTHING, body: raw.children.map(lower) });
const binary = (raw: Raw, operator = field(raw, "operator")?.text ?? ""): Node => ({
  kind: "binary",
  operator: operator.replace(/^([=!]=)=$/, "$1").replace("??", "||"),
  left: part(raw, "left"),
  right: part(raw, "right"),
});

const RULES = new Map<string, (raw: Raw) => Node>(
  Object.entries({
    identifier: name,
    type_identifier: name,
    this: name,
    super: name,
    meta_property: name,
    property_identifier: (raw) => text(raw.text, raw.start),
    private_property_identifier: (raw) => text(raw.text, raw.start),
    string: (raw) => text(unescaped(raw.text.slice(1, -1)), raw.start),
    template_string: template,
    number: (raw) => ({ kind: "literal", value: Number(raw.text.replace(/_|n$/g, "")) }),
    true: () => ({ kind: "literal", value: true }),
    false: () => ({ kind: "literal", value: false }),
    null: () => NULL,
    undefined: () => NULL,
    regex: (raw) =>
      call(
        { kind: "name", name: "RegExp", at: raw.start },
        [text(field(raw, "pattern")?.text ?? "", raw.start)],
        raw.start,
      ),
    expression_statement: first,
    parenthesized_expression: first,
    await_expression: first,
    as_expression: first,
    satisfies_expression: first,
    non_null_expression: first,
    computed_property_name: first,
    jsx_expression: first,
    type_assertion: last,
    member_expression: (raw) => member(raw, "property"),
    subscript_expression: (raw) => member(raw, "index"),
    call_expression: (raw) => invocation(raw, "function"),
    new_expression: (raw) => invocation(raw, "constructor"),
    arrow_function: func,
    function_expression: func,
    generator_function: func,
    function_declaration: declaration(func),
    generator_function_declaration: declaration(func),
    class: classOf,
    class_declaration: declaration(classOf),
    abstract_class_declaration: declaration(classOf),
    enum_declaration: declaration((raw) => object(field(raw, "body") ?? raw)),
    method_definition: declaration(func),
    public_field_definition: declaration((raw) => part(raw, "value")),
    object,
    object_pattern: object,
    array: list,
    array_pattern: list,
    spread_element: spread,
    rest_pattern: spread,
    assignment_pattern: (raw) => binary(raw, "||"),
    shorthand_property_identifier_pattern: name,
    binary_expression: (raw) => binary(raw),
    unary_expression: unary,
    ternary_expression: (raw) => ({
      kind: "choice",
      test: part(raw, "condition"),
      yes: part(raw, "consequence"),
      no: part(raw, "alternative"),
    }),
    assignment_expression: (raw) => ({
      kind: "assign",
      target: part(raw, "left"),
      value: part(raw, "right"),
      declares: false,
    }),
    augmented_assignment_expression: (raw) => ({
      kind: "assign",
      target: part(raw, "left"),
      value: canRepeat(field(raw, "left"))
        ? binary(raw, field(raw, "operator")?.text.slice(0, -1))
        : { kind: "other", items: [part(raw, "right")] },
      declares: false,
    }),
    update_expression: (raw) => ({ kind: "assign", target: part(raw, "argument"), value: NOTHING, declares: false }),
    lexical_declaration: declarators,
    variable_declaration: declarators,
    statement_block: block,
    ERROR: block,
    if_statement: (raw) => ({
      kind: "if",
      test: part(raw, "condition"),
      yes: body(field(raw, "consequence")),
      no: body(field(raw, "alternative")?.children[0]),
    }),
    switch_statement: switchOf,
    return_statement: (raw) => ({ kind: "return", value: raw.children[0] ? first(raw) : NULL }),
    throw_statement: (raw) => ({ kind: "throw", value: first(raw) }),
    continue_statement: () => ({ kind: "jump" }),
    try_statement: (raw) => ({
      kind: "try",
      body: body(field(raw, "body")),
      handler: body(field(field(raw, "handler"), "body")),
      after: body(field(field(raw, "finalizer"), "body")),
    }),
    for_in_statement: forIn,
    for_statement: loop,
    while_statement: loop,
    do_statement: loop,
    import_statement: importOf,
    export_statement: exportOf,
    jsx_element: (raw) =>
      element(
        field(raw, "open_tag") ?? raw,
        raw.children.filter((child) => !child.field),
      ),
    jsx_self_closing_element: (raw) => element(raw, []),
  } satisfies Record<string, (raw: Raw) => Node>),
);

/** Imports and functions are hoisted, and so can be used above the line that declares them. */
export function statements(raw: Raw): Node[] {
  const hoisted = (child: Raw) =>
    /^(import_statement|function_declaration)$/.test((field(child, "declaration") ?? child).type);
  return [...raw.children.filter(hoisted), ...raw.children.filter((child) => !hoisted(child))].map(lower);
}

function declarators(raw: Raw): Node {
  const items = ofType(raw, "variable_declarator").map((one) =>
    declare(part(one, "name"), field(one, "value") ? part(one, "value") : NULL),
  );
  return items.length === 1 && items[0] ? items[0] : { kind: "block", items };
}

function template(raw: Raw): Node {
  const parts: Node[] = [];
  let from = 1;
  for (const hole of ofType(raw, "template_substitution")) {
    parts.push(text(unescaped(raw.text.slice(from, hole.start - raw.start)), raw.start + from), first(hole));
    from = hole.start - raw.start + hole.text.length;
  }
  const end = text(unescaped(raw.text.slice(from, -1)), raw.start + from);
  return parts.length === 0 ? end : { kind: "template", parts: [...parts, end] };
}

function member(raw: Raw, key: string): Node {
  return { kind: "member", object: part(raw, "object"), key: part(raw, key), at: field(raw, key)?.start ?? raw.start };
}

function call(callee: Node, args: Node[], at: number): Node {
  return { kind: "call", callee, args, named: [], at };
}

function invocation(raw: Raw, calleeField: string): Node {
  const given = field(raw, "arguments");
  const args = given?.type === "arguments" ? given.children.map(lower) : given ? [lower(given)] : [];
  const written = field(raw, calleeField)?.text;
  if ((written === "require" || written === "import") && args[0])
    return { kind: "import", from: args[0], bindings: [], at: raw.start };
  const callee = part(raw, calleeField);
  return call(callee, args, callee.kind === "member" ? callee.at : raw.start);
}

function unary(raw: Raw): Node {
  const value = part(raw, "argument");
  const operator = field(raw, "operator")?.text;
  if (operator === "-" && value.kind === "literal") return { kind: "literal", value: -Number(value.value) };
  if (operator === "typeof") return call({ kind: "name", name: "typeof", at: raw.start }, [value], raw.start);
  return operator === "!" ? { kind: "not", value } : { kind: "other", items: [value] };
}

function entry(raw: Raw): Entry {
  if (raw.type === "spread_element" || raw.type === "rest_pattern") return { value: first(raw) };
  if (raw.type === "method_definition") return { key: part(raw, "name"), value: func(raw) };
  if (raw.type === "object_assignment_pattern")
    return { key: text(field(raw, "left")?.text ?? "", raw.start), value: binary(raw, "||") };
  const key = field(raw, "key") ?? field(raw, "name");
  return key ? { key: lower(key), value: part(raw, "value") } : { key: text(raw.text, raw.start), value: name(raw) };
}

function forIn(raw: Raw): Node {
  const right = part(raw, "right");
  const keys = call({ kind: "name", name: "Object.keys", at: raw.start }, [right], raw.start);
  const over = field(raw, "operator")?.text === "in" ? keys : right;
  return { kind: "loop", target: part(raw, "left"), over, body: body(field(raw, "body")) };
}

/** Each case is an `if` of its own, so that a long switch is no deep tree. The default is the last one's `else`. */
function switchOf(raw: Raw): Node {
  const subject = part(raw, "value");
  const left = canRepeat(field(raw, "value")) ? subject : NOTHING;
  const cases = ofType(field(raw, "body"), "switch_case");
  const otherwise = ofType(field(raw, "body"), "switch_default").flatMap((one) => fields(one, "body").map(lower));
  let labels: Node[] = [];
  const items = cases.flatMap((one, index): Node[] => {
    labels.push(part(one, "value"));
    const [yes, isLast] = [fields(one, "body").map(lower), index === cases.length - 1];
    if (yes.length === 0 && !isLast) return [];
    const test: Node =
      labels.length === 1
        ? { kind: "binary", operator: "==", left, right: labels[0] ?? NOTHING }
        : { kind: "binary", operator: "in", left, right: { kind: "list", items: labels } };
    labels = [];
    return [{ kind: "if", test, yes, no: isLast ? otherwise : [] }];
  });
  return { kind: "block", items: left === subject ? items : [subject, ...items] };
}

/** Whether an expression may stand in the tree more than once. One that holds another such would double at each level. */
function canRepeat(raw: Raw | undefined): boolean {
  return raw !== undefined && raw.text.length <= 200 && !/\bswitch\b|[-+*/%&|^?]=|<<=|>>=/.test(raw.text);
}

function element(tag: Raw, children: Raw[]): Node {
  const attributes = ofType(tag, "jsx_attribute").map(({ children: [key, value] }) => ({
    key: lower(key),
    value: lower(value),
  }));
  return {
    kind: "element",
    tag: field(tag, "name")?.text ?? "",
    attributes,
    children: children.map(lower),
    at: tag.start,
  };
}
