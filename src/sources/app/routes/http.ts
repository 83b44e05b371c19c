import { type AstNode, accessPath, stringValue, walkAst } from "../../../code/ast.ts";
import type { Interpreter } from "../evaluate/interpreter.ts";
import { member } from "../evaluate/members.ts";
import { inherits, innerFunction, locationOf } from "../evaluate/terms.ts";
import { is, prop, struct, type Value } from "../evaluate/values.ts";
import type { SourceFile } from "../project/files.ts";
import { type AppRouter, type Framework, type Layer, METHODS, type Method, methodsIn, routerAt } from "./router.ts";

const ADDRESS = /(^|\.)(\w*(url|path|pathname)|route|endpoint)(\.split\(\)\.\?)?$/i;
const PARSED_ADDRESS = /^((url\.)?URL|url\.parse|urllib\.parse\.url(parse|split))\(\)\.path(name)?$/;

/** The paths and methods that the enclosing conditions test for. */
interface RequestConditions {
  paths: { path: string; at: number; isPrefix?: boolean }[];
  methods: Method[];
}

/** A server with no framework: a route is a branch on the request's path. */
export const http: Framework = {
  name: "http",
  read: (vm) => [...nodeServers(vm), ...pythonServers(vm)].filter(({ layers }) => layers.length > 0),
  resolveTerm({ endpoint }, { name }) {
    const isAddress = name === "request.url" || PARSED_ADDRESS.test(name);
    return isAddress ? sampleOf(endpoint.path) : undefined;
  },
};

const sampleOf = (path: string) => path.replace(/:\w+/g, "1");

// https://nodejs.org/api/http.html#httpcreateserveroptions-requestlistener
function nodeServers({ calls, project }: Interpreter): AppRouter[] {
  return calls.flatMap((term) => {
    const handler = /^https?\.createServer\(\)$/.test(term.name) && term.call.args.find((arg) => is("closure", arg));
    if (!handler) return [];
    const sources = [...project.imports.reach([handler.source.path])].flatMap(
      (path) => project.files.sources.get(path) ?? [],
    );
    const layers = sources.flatMap((source) => layersIn(source, source.tree(), [], term.call.live, () => handler));
    return [{ ...routerAt(term, http, true), layers }];
  });
}

// https://docs.python.org/3/library/http.server.html
function pythonServers(vm: Interpreter): AppRouter[] {
  return vm.classes.flatMap((type) => {
    if (!type.class || !inherits(type, /^http\.server\.\w+Handler$/)) return [];
    const live = vm.calls.some(({ call }) => call.live && call.args.includes(type));
    const layers = METHODS.flatMap((method) => {
      const own = innerFunction(prop(type, `do_${method}`));
      const handlerFor = (path: string) => {
        const request = struct([["path", sampleOf(path)]], [type]);
        request.props.set("headers", { is: "term", name: "request.headers" });
        return member(vm, request, `do_${method}`);
      };
      return own ? layersIn(own.source, own.node.body, [method], live, handlerFor) : [];
    });
    return [{ framework: http, isApp: true, live, prefix: "", layers, hooks: [], ...locationOf(type.class) }];
  });
}

function layersIn(
  source: SourceFile,
  code: AstNode[],
  methods: Method[],
  live: boolean,
  handlerFor: (path: string) => Value,
): Layer[] {
  const constants = new Map<string, AstNode>();
  const layers: Layer[] = [];
  const visit = (nodes: AstNode[], around: RequestConditions) =>
    walkAst(nodes, (node) => {
      if (node.kind === "assign" && node.target.kind === "name") constants.set(node.target.name, node.value);
      if (node.kind !== "if") return true;
      const own = conditionsIn(node.test, constants);
      const conditions = {
        paths: own.paths.length > 0 ? own.paths : around.paths,
        methods: own.methods.length > 0 ? own.methods : around.methods,
      };
      const found = layers.length;
      visit(node.yes, conditions);
      const isLeaf = layers.length === found && own.paths.length + own.methods.length > 0;
      // A prefix with no method is a folder of files, or the way to other routes.
      for (const { path, at, isPrefix } of isLeaf ? conditions.paths : [])
        if (!isPrefix || (conditions.methods.length > 0 && path !== "/api/:id"))
          layers.push({
            path,
            methods: conditions.methods.length > 0 ? conditions.methods : ["ALL"],
            handlers: [handlerFor(path)],
            live,
            ...source.locationAt(at),
          });
      visit(node.no, around);
      return false;
    });
  visit(code, { paths: [], methods });
  return layers;
}

function conditionsIn(test: AstNode, constants: Map<string, AstNode>): RequestConditions {
  const conditions: RequestConditions = { paths: [], methods: [] };
  const compare = (subject: AstNode, given: AstNode) => {
    const texts = (given.kind === "list" ? given.items : [given]).filter((one) => one.kind === "string");
    if (/\bmethod$/.test(accessPath(subject))) conditions.methods.push(...methodsIn(texts.map(({ value }) => value)));
    else if (ADDRESS.test(accessPath(subject)))
      for (const { value: path, at } of texts) if (path.startsWith("/")) conditions.paths.push({ path, at });
  };
  const read = (node: AstNode) => {
    if (node.kind === "not") return false;
    if (node.kind === "binary" && /^(==|in)$/.test(node.operator)) compare(node.left, node.right);
    if (node.kind !== "call" || node.callee.kind !== "member") return true;
    const [object, method, argument] = [node.callee.object, stringValue(node.callee.key)?.toLowerCase(), node.args[0]];
    const start = method === "startswith" && ADDRESS.test(accessPath(object)) ? stringValue(argument) : undefined;
    const matched = /^(match|test|exec)$/.test(method ?? "") ? (pathOf(argument) ?? pathOf(object)) : undefined;
    if (matched) conditions.paths.push({ path: matched, at: node.at });
    else if (start?.startsWith("/") && start !== "/")
      conditions.paths.push({ path: start.replace(/\/$/, "/:id").replace(/\?$/, ""), at: node.at, isPrefix: true });
    else if (method === "includes" && argument) compare(argument, object);
    return false;
  };
  walkAst([test], (node) => {
    // `const match = path.match(…)`, and then `if (match)`.
    const held = node.kind === "name" ? constants.get(node.name) : undefined;
    if (held) walkAst([held], read);
    return read(node);
  });
  return conditions;
}

/** The path that an anchored regular expression stands for, with a parameter for each segment that is not plain. */
function pathOf(node: AstNode | undefined): string | undefined {
  const written = node?.kind === "call" && accessPath(node) === "RegExp()" ? node.args[0] : node;
  const pattern = /^\^(\/.*?)(?:\/\?)?\$$/.exec(stringValue(written)?.replaceAll("\\/", "/") ?? "")?.[1];
  let count = 0;
  return pattern
    ?.replaceAll("[^/]", ".")
    .replace(/[^/]+/g, (segment) => (/^[\w-]+$/.test(segment) ? segment : `:id${count++ > 0 ? count : ""}`));
}
