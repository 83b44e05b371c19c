import { distinctBy } from "../../../data/lists.ts";
import { entryIn } from "../../../data/values.ts";
import { compilePatterns, SHAPES } from "../catalogue.ts";
import { type Interpreter, traceRequest } from "../evaluate/interpreter.ts";
import { argument, type CallTerm, isCall, methodOf, receiverOf, termName } from "../evaluate/terms.ts";
import { is, numberOf, prop, stringOf, structEntries, type Term, type Value } from "../evaluate/values.ts";
import type { ApiRoute, Field, Table } from "../report.ts";
import { newExchange, requestValue, runHandler } from "./exchange.ts";
import { fieldsOfSchema, fieldsOfTable, tableBehind, typeOfValue } from "./fields.ts";
import type { Endpoint } from "./router.ts";

type Response = NonNullable<ApiRoute["response"]>;
type Part = "query" | "body" | "files" | "params";

const PARTS = compilePatterns<Part>(SHAPES.request_parts);
const KINDS = compilePatterns<Response["kind"]>(SHAPES.response_kinds);
const NOT_A_FIELD =
  /^(get|getlist|getAll|has|to_dict|items|keys|values|length|toString|copy|hasOwnProperty|then|decode|pop|\d+)$/;

/** Follows a signed-in request through the handler, and notes what is read from it and what is sent back. */
export function shapeOf(
  vm: Interpreter,
  endpoint: Endpoint,
  params: Field[],
  tables: Table[],
): Pick<ApiRoute, "params" | "query" | "body" | "response"> {
  const read = {
    query: new Map<string, Field>(),
    body: new Map<string, Field>(),
    params: new Map(params.map((one) => [one.name, { ...one }])),
  };
  const fieldOf = new Map<Value, Field>();
  const responses: Response[] = [];
  const note = (part: Part, name: string, term: Term) => {
    const known = read.params.get(name);
    const fields = read[part === "files" ? "body" : part];
    if (part === "params" || (part === "query" && known)) return void (known && fieldOf.set(term, known));
    const field = fields.get(name) ?? {
      name,
      type: part === "files" ? "file" : part === "query" ? "string" : "unknown",
    };
    if (name !== "") fields.set(name, field);
    fieldOf.set(term, field);
  };
  const onCall = (term: CallTerm) => {
    const [method, [first]] = [methodOf(term), term.call.args];
    const holder = partOf(receiverOf(term)) ?? (/^request\.req\.query\(\)$/.test(term.name) ? "query" : undefined);
    if (holder && /^(get|getlist|getAll|query)$/.test(method) && typeof first === "string") note(holder, first, term);
    const converted = fieldOf.get(first);
    if (converted) converted.type = entryIn(SHAPES.conversions, term.of?.name ?? "") ?? converted.type;
    const target =
      method === "parse_as"
        ? "body"
        : /^(safeP|p)arse(Async)?$/.test(method)
          ? partOf(prop(first, "...") ?? first)
          : undefined;
    const parsed = target ? fieldsOfSchema(method === "parse_as" ? first : receiverOf(term), tables) : [];
    // What the handler adds to the body before it checks it, the caller does not send.
    for (const field of parsed)
      if (target && target !== "files" && !(is("struct", first) && !first.class && first.props.has(field.name)))
        read[target].set(field.name, field);
    const response = responseOf(term, tables);
    if (response) responses.push(response);
  };
  const onTerm = (term: Term): Value => {
    const part = partOf(term.of);
    if (isCall(term)) onCall(term);
    else if (part && term.key && !NOT_A_FIELD.test(term.key)) note(part, term.key, term);
    const known = requestValue(exchange, undefined, term);
    return known === undefined ? term : known;
  };
  const exchange = newExchange(vm, endpoint);
  const own = new Set(endpoint.layer.handlers);
  traceRequest(vm, { onTerm }, () => {
    for (const { handler } of endpoint.chain.filter((link) => own.has(link.handler))) {
      responses.length = 0;
      if (isCall(handler)) fromMiddleware(handler, read, tables);
      const result = runHandler(exchange, handler);
      const isData = typeof result === "string" || is("struct", result) || is("list", result);
      if (isData && !/^(express|http)$/.test(endpoint.framework.name))
        responses.push(describe(tupleBody(result), tables));
    }
  });
  const declared = endpoint.layer.returns;
  const model = isCall(declared) ? declared.call.args[0] : declared;
  if (is("struct", model))
    responses.push({ kind: model === declared ? "object" : "array", fields: fieldsOfSchema(model, tables) });
  const response = responses.findLast(({ kind }) => kind !== "unknown" && kind !== "redirect") ??
    responses.at(-1) ?? { kind: "unknown", fields: [] };
  return {
    params: [...read.params.values()],
    query: [...read.query.values()],
    body: [...read.body.values()],
    response,
  };
}

function partOf(value: Value): Part | undefined {
  const name = termName(value);
  return PARTS.find(([, pattern]) => pattern.test(name))?.[0];
}

/** `upload.single("photo")` and `zValidator("json", schema)`. */
function fromMiddleware(term: CallTerm, read: Record<"query" | "body", Map<string, Field>>, tables: Table[]): void {
  const [first, second] = term.call.args;
  if (typeof first !== "string" || first === "") return;
  if (/^multer.*\.(single|array)\(\)$/.test(term.name)) read.body.set(first, { name: first, type: "file" });
  if (methodOf(term) !== "zValidator" || !/^(json|form|query)$/.test(first)) return;
  for (const field of fieldsOfSchema(second, tables)) read[first === "query" ? "query" : "body"].set(field.name, field);
}

function tupleBody(result: Value): Value {
  return is("list", result) && numberOf(result.items[1]) ? result.items[0] : result;
}

function responseOf(term: CallTerm, tables: Table[]): Response | undefined {
  const method = methodOf(term);
  const [first, second] = term.call.args;
  const receiver = receiverOf(term);
  const status = [
    isCall(receiver) ? receiver.call.args[0] : undefined,
    prop(second, "status") ?? second,
    argument(term, "status"),
  ];
  if (status.some((code) => (numberOf(code) ?? 0) >= 400) || prop(first, "error") !== undefined) return undefined;
  const kind = KINDS.find(([, name]) => name.test(method))?.[0];
  if (kind) return { kind, fields: [] };
  if (term.name === "response.write()") return { kind: "stream", fields: [] };
  const isSent =
    /^(response(\.\w+\(\))*\.(json|send|sendStatus)|request\.(json|text)|(next\/server\.Next)?Response\.json)\(\)$/.test(
      term.name,
    );
  if (
    !isSent &&
    !/^(jsonify|JsonResponse|JSONResponse)$/.test(method) &&
    term.name !== "rest_framework.response.Response()"
  )
    return undefined;
  if (term.call.named.size > 0 && method === "jsonify")
    return { kind: "object", fields: fieldsOfEntries([...term.call.named]) };
  if (term.call.args.length === 0 || method === "sendStatus")
    return term.name.startsWith("request") ? undefined : { kind: "empty", fields: [] };
  return describe(first ?? argument(term, "content"), tables);
}

function describe(value: Value, tables: Table[]): Response {
  const text = stringOf(value);
  if (text !== undefined) return { kind: text.trimStart().startsWith("<") ? "html" : "text", fields: [] };
  if (is("list", value))
    return { ...describe(is("list", value.items[0]) ? undefined : value.items[0], tables), kind: "array" };
  const rows = tableBehind(prop(value, "...") ?? value, tables);
  const inherited = rows
    ? rows.selected
      ? fieldsOfEntries(structEntries(rows.selected))
      : fieldsOfTable(rows.table)
    : [];
  const table = rows && { table: rows.table.name };
  if (is("struct", value))
    return {
      kind: "object",
      fields: distinctBy([...inherited, ...fieldsOfEntries(structEntries(value))], ({ name }) => name),
      ...table,
    };
  return { kind: rows ? (rows.many ? "array" : "object") : "unknown", fields: inherited, ...table };
}

function fieldsOfEntries(entries: [string, Value][]): Field[] {
  return entries
    .filter(([name]) => name !== "..." && name !== "")
    .map(([name, value]) => ({ name, type: typeOfValue(value) }));
}
