import { sha256 } from "../../data/digest.ts";
import { isObject } from "../../data/values.ts";
import { isSecretKey, mayBeSecretName } from "../../secrets/names.ts";
import { isPlainText } from "../../secrets/plain-text.ts";
import { hasSecretShape } from "../../secrets/shapes.ts";
import { type Json, type PlainVariable, REDACTED, type SettingText } from "../types.ts";
import { ANY_TOKEN, SECRET_TOKEN, textParts } from "../values/partial.ts";
import { isHarmless } from "./patterns.ts";

export const ENVIRONMENT = /(^|_)(env|env_vars|(env|environment)_variables)$/;
/** Beside the environment, what a workload is started or called with, and whom it runs as. */
const SETTING =
  /(^|\.)(command|args)\.\d+$|_target\.0\.(uri|body|data|headers\.content-type)$|\.push_endpoint$|^(secret_data|member|members\.\d+)$/i;
const IN_BASE64 = /\.(body|data)$/;
const URL_PASSWORD = /(?<=^[\w+:]+:\/\/[^/@:]*:).+(?=@)/s;
/** The scheme of a database or a cache. Any other URL may be a secret as a whole, as a webhook's is. */
export const STORE_URL = /^(jdbc:)?(postgres|mysql|mariadb|mssql|sqlserver|redis|valkey)[\w+]*:\/\//;

/** Frameworks send these to every browser, so an id in one is no secret, however random it looks. */
const PUBLIC_NAME = /^((NEXT|NUXT|EXPO)_PUBLIC|VITE|REACT_APP)_\w*ID$/;
/** With no path, a service's address holds no secret, whatever its variable is called. */
const SERVICE_ORIGIN = /^https:\/\/[\w.-]+\.run\.app\/?$/;

/** In NAME-NUMBER.REGION.run.app, the name alone says which service is meant. */
const PROJECT_NUMBER = new RegExp(`(?<=\\w-)(${ANY_TOKEN.source})(?=\\.[a-z\\d-]+\\.run\\.app\\b)`, "g");

/** What the evaluator knows of an attribute beyond its JSON. */
export interface TextOrigin {
  /** Its partial text, if it is unknown. */
  partial?: string;
  /** Equal for two attributes only if their values are. It may be a secret. */
  identity?: Json;
  isSecret: boolean;
  isUncommitted: boolean;
  refers: boolean;
  /** The variables from the command line that it is made from. */
  variables: string[];
}

interface Setting {
  path: string;
  /** Of an environment variable. */
  name?: string;
  value: Json | undefined;
  /** It names a secret that the platform fetches, and `value` is the block that says which. */
  isFetched?: boolean;
  /** The argument before it. */
  option?: Json;
}

/** The environment variables in a config that has not been redacted yet, whether they are blocks or a map. */
export function plainVariablesOf(config: Json): PlainVariable[] {
  return settingsIn(config).flatMap(({ path, name, value }) =>
    name !== undefined && typeof value === "string" ? { path, name, value } : [],
  );
}

/** The settings in a config that has not been redacted yet, without the text of any that may be a secret. */
export function settingTextsOf(config: Json, origins = new Map<string, TextOrigin>()): SettingText[] {
  return settingsIn(config).map((setting) => {
    const { path, name, value, isFetched } = setting;
    const origin = origins.get(path);
    const written = typeof value === "object" || value === REDACTED ? origin?.partial : value?.toString();
    const decoded = name === undefined && IN_BASE64.test(path) ? written && fromBase64(written) : written;
    const text = decoded === undefined ? undefined : withoutSecrets(decoded, setting, origin);
    const isSecret = name !== undefined && (origin?.isSecret || written?.includes(SECRET_TOKEN));
    const kept = text ?? (isSecret ? SECRET_TOKEN : undefined);
    const identity = name === undefined ? undefined : identityOf(value, path, origins);
    return {
      path,
      name,
      parts: kept === undefined ? undefined : textParts(kept.replace(PROJECT_NUMBER, "0")),
      variables: origin?.variables,
      isUncommitted: origin?.isUncommitted,
      digest: identity && !identity.includes(REDACTED) ? sha256(`${isFetched ? "" : name} ${identity}`) : undefined,
    };
  });
}

/** What must show nowhere else, of a value that is named or declared as a secret. Of a store's URL, only the password. */
export function secretsInValue(text: string): string[] {
  return [...(STORE_URL.test(text) || isHarmless(text) ? [] : [text]), ...(URL_PASSWORD.exec(text) ?? [])];
}

/** Undefined if some part of the value cannot be told from another. */
function identityOf(json: Json | undefined, path: string, origins: Map<string, TextOrigin>): string | undefined {
  if (typeof json !== "object" || json === null)
    return JSON.stringify(json === null || json === REDACTED ? origins.get(path)?.identity : json);
  const members = Object.entries(json).map(([key, member]) => [key, identityOf(member, `${path}.${key}`, origins)]);
  return members.some(([, identity]) => identity === undefined) ? undefined : members.join();
}

function settingsIn(json: Json, path = ""): Setting[] {
  if (typeof json !== "object" || json === null) return [];
  return Object.entries(json).flatMap(([key, member]): Setting[] => {
    if (SETTING.test(path + key))
      return [{ path: path + key, value: member, option: Array.isArray(json) ? json[Number(key) - 1] : undefined }];
    if (!ENVIRONMENT.test(key) || typeof member !== "object") return settingsIn(member, `${path}${key}.`);
    return Object.entries(member ?? {}).flatMap(([at, item]): Setting | Setting[] => {
      const under = `${path}${key}.${at}`;
      if (!isObject(item)) return { path: under, name: at, value: item };
      if (typeof item.key === "string" && "secret" in item)
        return { path: under, name: item.key, value: item, isFetched: true };
      const own = ["value_source", "value_from"].find((each) => [item[each] ?? []].flat().length > 0) ?? "value";
      return typeof item.name === "string"
        ? { path: `${under}.${own}`, name: item.name, value: item[own], isFetched: own !== "value" }
        : [];
    });
  });
}

/** The URL of a store is kept without its password, since its host is about to change. */
function withoutSecrets(text: string, { path, name, option }: Setting, origin?: TextOrigin): string | undefined {
  const isStoreUrl = STORE_URL.test(text);
  const kept = isStoreUrl ? text.replace(URL_PASSWORD, SECRET_TOKEN) : text;
  const literal = kept.replace(`:${SECRET_TOKEN}@`, "@").replace(ANY_TOKEN, "x");
  const before = typeof option === "string" && /^-[\w-]+$/.test(option) ? `${option} ` : "";
  const isPublic = PUBLIC_NAME.test(name ?? "") && /^[\w-]+$/.test(text) && !hasSecretShape(text);
  if (!isPublic && !isPlainText(before + literal)) return undefined;
  if (isStoreUrl || (SERVICE_ORIGIN.test(literal) && !origin?.isSecret && !text.includes(SECRET_TOKEN))) return kept;
  if (origin?.isSecret || text.includes(SECRET_TOKEN) || isSecretKey(name ?? path)) return undefined;
  const isPlain = origin?.refers || /^(true|false|\d{0,3})$/i.test(text);
  return name !== undefined && mayBeSecretName(name) && !isPlain ? undefined : kept;
}

/** Undefined for bytes that are no text. */
function fromBase64(encoded: string): string | undefined {
  const text = Buffer.from(encoded, "base64").toString();
  return Buffer.from(text).toString("base64") === encoded ? text : undefined;
}
