import table from "../../../../design-refs/gcp/references.yaml";
import { entryIn } from "../../../data/values.ts";
import type { InventoryResource } from "../../../generated/gcp/gcp-resource-inventory.ts";
import type { Aspect, ValueTemplate } from "../../../infra/templates.ts";
import { isSecretKey } from "../../../secrets/names.ts";
import { SERVICE_HOST, serviceNamesIn } from "../inventory/names.ts";
import { shortType } from "../resource-types.ts";
import { readName } from "./literals.ts";
import type { Attributes, ReaderInput } from "./reader.ts";

const { aspects } = table as { aspects: { types: string[]; attributes: Record<string, Aspect> }[] };

// While a text is rewritten, each part that is no text is one private-use character, so that patterns can span parts.
const FIRST_SLOT = 0xe000;
const SLOT = "[\\uE000-\\uEFFF]";
const LOOPBACK = /\b(localhost|127\.0\.0\.1)(:\d+)?/;
const NAMES_DATABASE = /^(jdbc:)?(postgres|mysql|mssql|sqlserver)|(^|_)(db|database|pg|postgres(ql)?|(my)?sql)_?host/i;
/** A Cloud SQL socket or connector in a URL's query, with the parameters that only it takes. */
const SOCKET_PARAMETER = new RegExp(`^\\w+=(${SLOT})(/\\.s\\.PGSQL\\.\\d+)?$`);
const CONNECTOR_PARAMETER = /^(socketFactory|ipTypes|enableIamAuth|cloudSqlRefreshStrategy)=/;

type Part = Exclude<ValueTemplate[number], string>;

interface Slots {
  for(resource: string, aspect: Aspect): string;
  add(part: Part): string;
  at(slot: string): Partial<{ resource: string; aspect: Aspect; secret: true; input: string }>;
}

export interface SettingPlace {
  /** Of an environment variable, whose position in a state need not be that in the code. */
  name?: string;
  /** The databases that a proxy beside the container serves on the loopback address. */
  proxied?: InventoryResource[];
}

/** Undefined for a value that was not kept, or that holds something which has no equal in another cloud. */
export function readTemplate(
  input: ReaderInput,
  attributes: Attributes,
  path: string,
  place: SettingPlace = {},
): ValueTemplate | undefined {
  return templateOf(input, attributes.setting(path, place.name), place);
}

export function templateOf(
  { resource, graph, open }: ReaderInput,
  setting: Pick<NonNullable<ReturnType<Attributes["setting"]>>, "parts" | "targets"> | undefined,
  { name, proxied }: SettingPlace,
): ValueTemplate | undefined {
  if (!setting?.parts) return undefined;
  const [whole, ...others] = setting.parts;
  // Inside other text, an input may be part of a resource's name, which is another on AWS.
  if (typeof whole === "object" && others.length === 0 && /(^|\.)var$/.test(whole.address ?? ""))
    return [{ input: `${whole.address}.${whole.attribute}` }];
  const parts: Part[] = [];
  const slots: Slots = {
    add: (part) => String.fromCharCode(FIRST_SLOT + parts.push(part) - 1),
    for: (resource, aspect) => slots.add({ resource, aspect }),
    at: (slot) => parts[slot.charCodeAt(0) - FIRST_SLOT] ?? {},
  };
  const pieces = setting.parts.map((part) => {
    if (typeof part === "string") return new RegExp(SLOT).test(part) ? undefined : part;
    const { address = "", attribute = "" } = part;
    if (part.secret || isSecretKey(attribute) || /(^|\.)random_password\./.test(address))
      return slots.add({ secret: true });
    const aspect = aspectsOf(graph.get(address))[attribute];
    return aspect && slots.for(address, aspect);
  });
  if (pieces.includes(undefined)) return undefined;
  let text = pieces.join("");
  // A service may spell out its own address, which is no link.
  const own = entryIn(aspectsOf(resource), "hostname") ? [resource] : [];
  for (const target of [...setting.targets, ...own]) text = withSlotsFor(text, target, readName(open(target)), slots);
  if (proxied && LOOPBACK.test(text) && (NAMES_DATABASE.test(text) || NAMES_DATABASE.test(name ?? ""))) {
    const [only, rival] = proxied;
    if (!only || rival) return undefined;
    const address = (_: string, __: string, port?: string) =>
      slots.for(only.address, "host") + (port ? `:${slots.for(only.address, "port")}` : "");
    text = text.replace(LOOPBACK, address);
  }
  return withoutSocket(withSchemes(text, slots), slots)
    .split(new RegExp(`(${SLOT})`))
    .flatMap((piece, at) => (at % 2 === 1 ? (slots.at(piece) as Part) : piece || []));
}

function aspectsOf(resource: InventoryResource | undefined): Record<string, Aspect | undefined> {
  return aspects.find(({ types }) => types.includes(shortType(resource?.type ?? "")))?.attributes ?? {};
}

/** Finds where the text spells out a resource that its attribute links to. */
function withSlotsFor(text: string, target: InventoryResource, name: string | undefined, slots: Slots): string {
  if (name === undefined) return text;
  const known = Object.values(aspectsOf(target));
  const word = name.replace(/[^\w-]/g, "\\$&");
  const replace = (pattern: string, aspect: Aspect) =>
    text.replace(new RegExp(pattern, "g"), () => slots.for(target.address, aspect));
  if (known.includes("connection"))
    return replace(`[\\w.-]+(:[\\w-]+)?:[a-z]+-[a-z]+\\d+:${word}(?![\\w-])`, "connection");
  if (entryIn(aspectsOf(target), "hostname"))
    return text.replace(SERVICE_HOST, (host) =>
      serviceNamesIn(host).includes(name) ? slots.for(target.address, "host") : host,
    );
  if (!known.includes("name")) return text;
  const inText = `(?<=gs://|storage\\.googleapis\\.com/|projects/[\\w./-]{1,200}/)${word}(?![\\w.-])`;
  return replace(`(?<=^|[=,"])${word}(?=$|[,"/])|${inText}|(?<=https://)${word}(?=\\.storage\\.googleapis)`, "name");
}

/** Takes into a resource's slot the text around it that is GCP's way of writing it. */
function withSchemes(text: string, slots: Slots): string {
  const forms: [pattern: string, from: Aspect, to: Aspect][] = [
    [`https://(${SLOT})(?::443\\b)?`, "host", "url"],
    [`wss://(${SLOT})(?::443\\b)?`, "host", "socket-url"],
    [`gs://(${SLOT})`, "name", "uri"],
    [`https://storage\\.(?:googleapis|cloud\\.google)\\.com/(${SLOT})`, "name", "url"],
    [`https://(${SLOT})\\.storage\\.googleapis\\.com`, "name", "url"],
    [`(?:projects/[\\w./:-]{1,200}/)?(${SLOT})(?:/versions/\\w+)?`, "name", "name"],
    [`(?:/cloudsql/|%2Fcloudsql%2F)(${SLOT})`, "connection", "connection"],
  ];
  return forms.reduce(
    (current, [pattern, from, to]) =>
      current.replace(new RegExp(pattern, "g"), (whole, slot) => {
        const { resource = "", aspect } = slots.at(slot);
        return aspect === from ? slots.for(resource, to) : whole;
      }),
    text,
  );
}

/** A connection string that goes through Cloud SQL's socket or connector, as one that goes to the host. */
function withoutSocket(text: string, slots: Slots): string {
  const socket = [...text].find((character) => slots.at(character).aspect === "connection");
  if (!socket || text === socket) return text;
  const { resource = "" } = slots.at(socket);
  const [host, port] = [slots.for(resource, "host"), slots.for(resource, "port")];
  const [, start, path = "", query = ""] =
    /^([\w+:]+:\/\/(?:[^@/]*@)?)(?:\/?[^/?]*)(\/[^?]*)?(?:\?(.*))?$/s.exec(
      text.replace(/(?<=@|:\/\/)(?=\/[^\uE000-\uEFFF])/, "-"),
    ) ?? [];
  if (!start)
    return text
      .replace(`unix(${socket})`, `tcp(${host}:${port})`)
      .replace(new RegExp(`(unix_socket|host)=${socket}`), `host=${host}`);
  const rest = query
    .split("&")
    .filter((each) => each && !SOCKET_PARAMETER.test(each) && !CONNECTOR_PARAMETER.test(each));
  return `${start}${host}:${port}${path}${rest.length > 0 ? `?${rest.join("&")}` : ""}`;
}

/** What follows the service's own address in a URL. Undefined unless the URL starts with that address. */
export function pathAfterOrigin(url: ValueTemplate | undefined): ValueTemplate | undefined {
  const [origin, ...path] = url ?? [];
  if (typeof origin !== "object" || !("aspect" in origin) || origin.aspect !== "url") return undefined;
  return typeof path[0] === "string" && path[0].startsWith("/") ? path : ["/", ...path];
}
