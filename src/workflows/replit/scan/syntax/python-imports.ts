import type { Node } from "./nodes.ts";
import { text } from "./nodes.ts";
import { field, fields, type Raw } from "./tree.ts";

/** No file has a longer path, and each part of a name is looked up with all before it. */
const MAX_NAME = 300;

/** `import a.b` loads both, and binds `a`. */
export function wholeImport(raw: Raw): Node {
  const at = raw.start;
  const from = (field(raw, "name") ?? raw).text.slice(0, MAX_NAME);
  const alias = field(raw, "alias")?.text;
  const [top = from] = from.split(".");
  const bind = (module: string, local: string): Node => ({
    kind: "import",
    from: text(module, at),
    bindings: [{ imported: "*", local }],
    at,
  });
  if (alias || top === from) return bind(from, alias ?? from);
  return { kind: "block", items: [{ kind: "import", from: text(from, at), bindings: [], at }, bind(top, top)] };
}

export function fromImport(raw: Raw): Node {
  const bindings = fields(raw, "name").map((one) => {
    const imported = (field(one, "name") ?? one).text;
    return { imported, local: field(one, "alias")?.text ?? imported };
  });
  const from = text(field(raw, "module_name")?.text.slice(0, MAX_NAME) ?? "", raw.start);
  return {
    kind: "import",
    from,
    bindings: bindings.length > 0 ? bindings : [{ imported: "*", local: "*" }],
    at: raw.start,
  };
}
