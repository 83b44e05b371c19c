import { lower } from "./javascript.ts";
import { type ImportNode, NOTHING, type Node } from "./nodes.ts";
import { field, ofType, type Raw } from "./tree.ts";

export function importOf(raw: Raw): Node {
  if (/^import\s+type\s+(?!from\b)/.test(raw.text)) return NOTHING;
  const required = ofType(raw, "import_require_clause")[0];
  const clause = required ?? ofType(raw, "import_clause")[0];
  const whole = [...ofType(clause, "namespace_import"), ...(required ? [required] : [])];
  const bindings = [
    ...(required ? [] : ofType(clause, "identifier")).map(({ text }) => ({ imported: "default", local: text })),
    ...whole.map(({ children }) => ({ imported: "*", local: children[0]?.text ?? "" })),
    ...specifiers(ofType(clause, "named_imports")[0]),
  ];
  return { kind: "import", from: lower(field(required ?? raw, "source")), bindings, at: raw.start };
}

export function exportOf(raw: Raw): Node {
  const at = raw.start;
  const source = field(raw, "source");
  const clause = ofType(raw, "export_clause")[0];
  const exported = (name: string, local: string): Node => ({
    kind: "export",
    name,
    value: { kind: "name", name: local, at },
  });
  if (source) {
    const local = ofType(raw, "namespace_export")[0]?.children[0]?.text ?? "*";
    const bindings = clause ? specifiers(clause) : [{ imported: "*", local }];
    return { kind: "import", from: lower(source), bindings, exports: true, at };
  }
  if (clause)
    return { kind: "block", items: specifiers(clause).map(({ imported, local }) => exported(local, imported)) };
  const declaration = field(raw, "declaration");
  if (!declaration)
    return { kind: "export", name: "default", value: lower(field(raw, "value") ?? raw.children.at(-1)) };
  const declared = lower({ ...declaration, children: [...ofType(raw, "decorator"), ...declaration.children] });
  const isDefault = /\bexport\s+default\s/.test(raw.text.slice(0, declaration.start - at));
  const names = namesIn(declared).map((name) => exported(isDefault ? "default" : name, name));
  return { kind: "block", items: [declared, ...names] };
}

function specifiers(clause: Raw | undefined): ImportNode["bindings"] {
  return (clause?.children ?? []).map((one) => {
    const imported = field(one, "name")?.text ?? "";
    return { imported, local: field(one, "alias")?.text ?? imported };
  });
}

function namesIn(node: Node): string[] {
  if (node.kind === "name") return [node.name];
  if (node.kind === "assign") return namesIn(node.target);
  if (node.kind === "object") return node.entries.flatMap(({ value }) => namesIn(value));
  return node.kind === "block" || node.kind === "list" ? node.items.flatMap(namesIn) : [];
}
