import { type Aspect, type ResourcePart, resourceParts, type ValueTemplate } from "../../../../infra/templates.ts";
import { LEFT_OUT, outlineOf } from "../../../../secrets/outline.ts";
import { isSql } from "../builders/databases.ts";
import { HclTemplate, type HclValue, hclCall, text } from "../hcl/tree.ts";
import type { DesignItem, Labeled } from "../stack/design-index.ts";
import { slugOf } from "../stack/names.ts";
import type { Stack } from "../stack/stack.ts";
import { attributeOf } from "./access.ts";
import { addressOf, functionUrl, NAMESPACE } from "./addresses.ts";
import { isOpenFunction } from "./open-ports.ts";
import { isServer, listensOn } from "./reach.ts";

const PRIVATE_ADDRESS = /(?<![\d.])(10\.\d{1,3}|172\.(1[6-9]|2\d|3[01])|192\.168)\.\d{1,3}\.\d{1,3}(?![\d./])/;
const CACHE_SCHEME = /\b(redis|valkey):\/\//;
/** The parameter by which a driver, known by its URL's scheme, is told to use TLS. The first that fits decides. */
const TLS_PARAMETERS: [scheme: RegExp, parameter?: string][] = [
  [/^postgres(ql)?\+asyncpg:/, "ssl=require"],
  [/^postgres(ql)?\+pg8000:/],
  [/^(jdbc:)?postgres(ql)?(\+\w+)?:/, "sslmode=require"],
  [/^jdbc:mysql:/, "sslMode=REQUIRED"],
];

/** A setting's value on AWS. Undefined if it holds a secret, or something that has no counterpart. */
export function valueOnAws(stack: Stack, who: Labeled, what: string, template?: ValueTemplate): HclValue | undefined {
  if (!template) return undefined;
  const parts = forAws(stack, template).map((part) => {
    if (typeof part === "string") return part;
    if ("input" in part) return sourceInput(stack, part.input);
    return "secret" in part ? undefined : counterpart(stack, part);
  });
  if (!parts.every((part) => part !== undefined)) return undefined;
  for (const task of changesIn(stack, template)) stack.addTask(who, `${what} ${task}`);
  const flat = parts.flatMap((part) => (part instanceof HclTemplate ? part.parts : [part]));
  if (flat.every((part) => typeof part === "string")) return flat.join("");
  return flat.length === 1 ? flat[0] : new HclTemplate(flat);
}

/** Asked for once, however many settings hold it. */
function sourceInput(stack: Stack, input: string): HclValue {
  const who = { key: input, slug: slugOf(input.replace(/\b(module|var)\./g, "")) };
  return stack.requireInput(who, "setting", "text", `What takes the place of ${input} on AWS. It is not kept secret.`);
}

/** For a person who must write the value, because it holds a password. Undefined if it names no server. */
export function formOnAws(stack: Stack, template: ValueTemplate | undefined): string | undefined {
  const [server] = resourceParts(template).flatMap(({ resource }) => stack.design.itemsAt(resource));
  if (!template || !server) return undefined;
  const words = forAws(stack, template).map((part) => {
    if (typeof part === "string") return part;
    if (!("aspect" in part)) return "SECRET";
    return part.aspect === "port" ? String(listensOn(server)) : "HOST";
  });
  return `${shownForm(words.join(""))}, where HOST is the host of ${server.key}`;
}

/** A value for the guide, which has what changes in it and none of the source's own words. */
export function shownForm(value: string): string {
  const outline = outlineOf(value, (token) => /^(SECRET|HOST|ssl(mode)?|required?|\d\d?)$|\.internal$/i.test(token));
  return outline.includes(LEFT_OUT) ? `${outline} (each ${LEFT_OUT} stays as it was)` : outline;
}

/** The text around a store's host changes too: its port, and TLS. A cache on AWS has no password. */
function forAws({ design }: Stack, template: ValueTemplate): ValueTemplate {
  const isStore = (part: ValueTemplate[number] | undefined): part is ResourcePart =>
    typeof part === "object" && "aspect" in part && /host|connection/.test(part.aspect);
  const parts = template.flatMap((part, at): ValueTemplate => {
    const before = template[at - 1];
    const [port] = (typeof part === "string" && /^:\d+/.exec(part)) || [];
    return port && isStore(before) ? [":", { ...before, aspect: "port" }, String(part).slice(port.length)] : [part];
  });
  const [first] = parts;
  const at = parts.findIndex(isStore);
  const host = parts[at];
  if (typeof first !== "string" || !isStore(host)) return parts;
  const kind = design.model.get(host.resource)?.kind;
  if (kind === "cache") {
    const isUrl = /^(redis|valkey)s?:\/\//.test(first);
    const rest = isUrl ? [first.replace(/(?<=\/\/).*/s, ""), ...parts.slice(at)] : parts;
    return rest.map((part) => (typeof part === "string" ? part.replace(CACHE_SCHEME, "$1s://") : part));
  }
  const [, parameter] = TLS_PARAMETERS.find(([scheme]) => scheme.test(first)) ?? [];
  if (kind !== "database" || !parameter) return parts;
  const written = parts.filter((part) => typeof part === "string").join("");
  if (!/[?&]ssl(mode)?=/i.test(written)) return [...parts, `${written.includes("?") ? "&" : "?"}${parameter}`];
  const weaker = /(?<=[?&])ssl(mode)?=(disabled?|allow|prefer(red)?|false)\b/i;
  return parts.map((part) => (typeof part === "string" ? part.replace(weaker, parameter) : part));
}

function counterpart(stack: Stack, { resource, aspect }: ResourcePart): HclValue | undefined {
  const [target, ...copies] = stack.design.itemsAt(resource).filter(({ part }) => part === undefined);
  if (!target?.terraform.build || copies.length > 0) return undefined;
  const { host, identifier } = target.terraform;
  if (host) return aspect === "port" ? String(listensOn(target)) : host(stack, target);
  if (isServer(target) || target.service.id === "lambda") return serviceAspect(stack, target, aspect);
  if (identifier === undefined) return undefined;
  const name = attributeOf(stack, target, identifier);
  if (aspect === "name") return name;
  if (target.service.id !== "s3") return undefined;
  return aspect === "uri"
    ? text`s3://${name}`
    : text`https://${attributeOf(stack, target, "bucket_regional_domain_name")}`;
}

function serviceAspect(stack: Stack, target: DesignItem, aspect: Aspect): HclValue | undefined {
  const address = addressOf(stack, target);
  if (!address) {
    const url = aspect === "url" ? functionUrl(stack, target) : undefined;
    return url && hclCall("trimsuffix", url, "/");
  }
  const { host, port } = address;
  if (aspect === "host") return host;
  if (aspect === "port") return String(port ?? 443);
  const scheme = aspect === "url" ? "http" : "ws";
  return port ? text`${scheme}://${host}:${String(port)}` : text`${scheme}s://${host}`;
}

/** What the code must do differently for the new value to work. */
function changesIn(stack: Stack, template: ValueTemplate): string[] {
  const { platform } = stack.design;
  const written = template
    .filter((part) => typeof part === "string")
    .join(" ")
    .replaceAll(`.${NAMESPACE}`, "");
  const ofParts = resourceParts(template).flatMap(({ resource, aspect }) => {
    const [target] = stack.design.itemsAt(resource);
    if (!target) return [];
    if (aspect === "connection" && isSql(target))
      return `now holds the database's host. Connect to it over TCP, without ${platform.name}'s connector or socket.`;
    if (target.service.id === "iamRole") return "now holds a role's ARN, and no longer an email address.";
    if (aspect === "url" && target.service.id === "s3")
      return "now holds the address of a private bucket. Sign its URLs, or serve it through CloudFront.";
    const address = isServer(target) ? addressOf(stack, target) : undefined;
    if (address?.port)
      return `now names a service that only the VPC reaches, on port ${address.port} without TLS. Have its caller send no identity token, and give the address to no browser.`;
    return target.service.id === "lambda" && !addressOf(stack, target) && !isOpenFunction(target)
      ? "now holds a function's URL, which takes only signed requests. Sign them, and allow lambda:InvokeFunctionUrl and lambda:InvokeFunction."
      : [];
  });
  const isStale = platform.ownNames?.test(written) || PRIVATE_ADDRESS.test(written);
  return isStale
    ? [...ofParts, `is copied unchanged, and may name something on ${platform.name}. Change it if that moves.`]
    : ofParts;
}
