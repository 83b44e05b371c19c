/** The bundler puts each file's path in a comment above its code. vite.ts is for development. */
const REGION = /^\/\/ ((?:server|shared)\/(?!vite\.)\S+)\n(.*?)(?=^\/\/ \S+\.\w+$|(?!.))/gms;
const ROUTE = /^\w+\.(get|post|put|patch|delete|use)$/;
const GUARD = /auth|admin|require|guard/i;
const OWNER = /\.(userId|ownerId|authorId|createdBy(Id)?|organizationId|role|isAdmin)\b/;
const WRITE =
  /^(db|tx)[\w$]*\.(insert|update|delete)\(|^\w*storage\.(create|add|update|upsert|delete|remove|set)\w*\(/i;
const TAKES_FIELDS = /^res(\.status\([23]\d\d\))?\.json$|\.(values|select)$|\)\.set$|^\w*storage\.\w+$/i;
const REQUEST = /^req\.(body|query)$/;
const LINE_WIDTH = 70;

const part = (node, name) => node.childForFieldName(name);
const compact = (node) => node?.text.replace(/\s+/g, "") ?? "";
const callee = (call) => compact(part(call, "function"));
const argumentsOf = (call) => part(call, "arguments").namedChildren;
const ancestors = (node) => (node.parent ? [node.parent, ...ancestors(node.parent)] : []);
const isRoute = (node) =>
  node.type === "call_expression" && ROUTE.test(callee(node)) && /^"\//.test(argumentsOf(node)[0]?.text);
const renamed = (name) => `${name}Renamed`;

/** Each gives every place where it applies, with the text to put there. */
const OPERATORS = {
  "guard dropped": (root) =>
    root
      .descendantsOfType("call_expression")
      .filter(isRoute)
      .flatMap((call) => argumentsOf(call).slice(1, -1))
      .filter(({ text }) => GUARD.test(text))
      .map((node) => [node, "((req, res, next) => next())"]),
  "owner filter dropped": (root) => [
    ...root
      .descendantsOfType("binary_expression")
      .filter((node) => /^!==?$/.test(part(node, "operator").text) && OWNER.test(node.text))
      .map((node) => [node, "false"]),
    ...root
      .descendantsOfType("call_expression")
      .filter((call) => /^eq\b/.test(callee(call)) && OWNER.test(argumentsOf(call)[0].text))
      .filter((call) => !/Join$/.test(callee(call.parent.parent)))
      .map((node) => [node, "undefined"]),
  ],
  "write removed": (root) =>
    root
      .descendantsOfType("await_expression")
      .filter((node) => WRITE.test(compact(node.lastChild)))
      .map((node) => [node, /^\w*storage/i.test(node.lastChild.text) ? "({})" : "[{}]"]),
  "field renamed": (root) => [
    ...root
      .descendantsOfType("call_expression")
      .filter((call) => TAKES_FIELDS.test(callee(call)))
      .flatMap((call) => argumentsOf(call).filter(({ type }) => type === "object"))
      .flatMap((object) => object.descendantsOfType(["pair", "shorthand_property_identifier"]))
      .map((node) => {
        const [key, value] = node.type === "pair" ? [part(node, "key"), part(node, "value")] : [node, node];
        return [node, `${renamed(key.text.replace(/\W/g, ""))}: ${value.text}`];
      }),
    ...root
      .descendantsOfType("member_expression")
      .filter((node) => REQUEST.test(compact(part(node, "object"))))
      .map((node) => [node, renamed(node.text)]),
    ...root
      .descendantsOfType("variable_declarator")
      .filter((node) => REQUEST.test(compact(part(node, "value"))))
      .flatMap((node) => part(node, "name").descendantsOfType("shorthand_property_identifier_pattern"))
      .map((node) => [node, `${renamed(node.text)}: ${node.text}`]),
  ],
};

/** Every mutant of the app's own code in a bundle, but for those in a method that nothing calls. */
export async function mutantsOf(bundle, withTree) {
  const regions = [...bundle.matchAll(REGION)];
  const own = regions.map(([, , code]) => code).join("\n");
  const mutants = [];
  for (const { index, 0: whole, 1: file } of regions)
    await withTree("region.js", whole, (root) => {
      for (const [kind, placesIn] of Object.entries(OPERATORS))
        for (const [node, text] of placesIn(root)) {
          const holder = ancestors(node).findLast((one) => isRoute(one) || one.type === "method_definition");
          const method = holder?.type === "method_definition" && part(holder, "name").text;
          if (method && !own.includes(`.${method}(`)) continue;
          const place = method || (holder ? `${callee(holder)} ${argumentsOf(holder)[0].text.slice(1, -1)}` : file);
          const id = `${place}: ${node.text.replace(/\s+/g, " ").slice(0, LINE_WIDTH)}`;
          mutants.push({ kind, id, start: index + node.startIndex, end: index + node.endIndex, text });
        }
    });
  return mutants;
}

/** As many of each kind as there are, up to the limit. */
export function sample(mutants, dice, limit) {
  return Object.keys(OPERATORS).flatMap((kind) => {
    const left = mutants.filter((mutant) => mutant.kind === kind);
    return Array.from({ length: Math.min(limit, left.length) }, () => left.splice(dice.below(left.length), 1)[0]);
  });
}
