import table from "../../../../design-refs/gcp/references.yaml";
import { groupBy } from "../../../data/lists.ts";
import { atPath } from "../../../data/paths.ts";
import { entryIn } from "../../../data/values.ts";
import type { PlainVariable, Reference, TerraformResource } from "../../../terraform/types.ts";
import { attributeLeaves } from "../attributes/leaves.ts";
import { shortType } from "../resource-types.ts";

const { names, collections, variables } = table as Record<
  "names" | "collections" | "variables",
  Record<string, string[]>
>;
const NAME_ATTRIBUTES = ["account_id", "secret_id", "repository_id", "name"];
/** `projects/P/topics/NAME`, alone or at the end of the URL of one of Google's APIs. */
const RESOURCE_PATH = /(?:^|\.googleapis\.com\/.*)(?:projects|namespaces)\/.*\/(\w+)\/([^/:]+)(?::\w+)?$/;
/** These may stand anywhere in a text, such as a connection string or an argument. */
const CONNECTION_NAME = /\w:[a-z]{1,20}-[a-z]{1,20}\d+:([\w-]+)/g;
const BUCKET_URL = /(?:gs:\/\/|\/\/storage\.googleapis\.com\/)([\w.-]+)|\/\/([\w.-]+)\.storage\.googleapis\.com/g;
export const SERVICE_HOST = /[\w-]{1,63}\.[\w-]{1,30}\.run\.app\b|[\w-]{1,63}\.cloudfunctions\.net\/[\w-]+/g;
const SERVERS = ["cloud_run_v2_service", "cloud_run_service", "cloudfunctions2_function", "cloudfunctions_function"];

type Naming = Pick<TerraformResource, "config" | "references" | "variables" | "settings">;
type Mention = { path: string; types: string[] | undefined; name: string };

/** Finds the resources that one names by value, whatever expression gave it. A name that two could have links neither. */
export function nameResolver(resources: TerraformResource[]): (from: Naming) => Reference[] {
  const typeOf = new Map(resources.map(({ address, type }) => [address, shortType(type)]));
  const byName = groupBy(
    resources,
    ({ type, config }) => `${shortType(type)} ${NAME_ATTRIBUTES.map((key) => config[key]).find(Boolean)}`,
  );
  return (from) => {
    const referred = groupBy(from.references, ({ path }) => path);
    const inSettings = (from.settings ?? []).flatMap(({ path, parts = [] }) =>
      parts.flatMap((part) => (typeof part === "string" ? inFullName(path, part) : [])),
    );
    return [...inAttributes(from), ...[...(from.variables ?? [])].flatMap(inVariable), ...inSettings].flatMap(
      ({ path, types = [], name }) => {
        // A reference to a grant or a setting may only pass on the name of what that is on.
        if (referred.get(path)?.some(({ address }) => types.includes(typeOf.get(address) ?? ""))) return [];
        const [only, ...rivals] = types.flatMap((type) => byName.get(`${type} ${name}`) ?? []);
        return only && rivals.length === 0 ? [{ path, address: only.address }] : [];
      },
    );
  };
}

function inAttributes({ config }: Naming): Mention[] {
  return attributeLeaves(config).flatMap(({ path, name, value }) => {
    // An event filter is a pair of an attribute's name and its value.
    const filtered = /^(matching_criteria|event_trigger\.event_filters)\.value$/.test(name);
    if (filtered && atPath(config, path.replace(/value$/, "attribute")) === "bucket")
      return [{ path, types: ["storage_bucket"], name: String(value) }];
    const keys = name.split(".");
    const types = entryIn(names, keys.slice(-2).join(".")) ?? entryIn(names, keys.at(-1) ?? "");
    const items = Array.isArray(value) ? value.map((item, at) => [`${path}.${at}`, item]) : [[path, value]];
    return items.flatMap(([at, text]): Mention[] => {
      if (typeof text !== "string") return [];
      return types
        ? [{ path: at, types, name: text.replace(/^.*[/:]/s, "").replace(/@.*/s, "") }]
        : inFullName(at, text);
    });
  });
}

/** A bare name could be any word, so it counts only in a variable that says what kind of thing it names. */
function inVariable({ path, name, value }: PlainVariable): Mention[] {
  const kinds = Object.entries(variables).filter(([word]) => name.toLowerCase().includes(word));
  return [...inFullName(path, value), { path, types: kinds.flatMap(([, types]) => types), name: value }];
}

function inFullName(path: string, text: string): Mention[] {
  const [, collection = "", name] = RESOURCE_PATH.exec(text) ?? [];
  const found: [types: string[] | undefined, names: (string | undefined)[]][] = [
    [["sql_database_instance"], Array.from(text.matchAll(CONNECTION_NAME), ([, instance]) => instance)],
    [["storage_bucket"], Array.from(text.matchAll(BUCKET_URL), ([, inPath, inHost]) => inPath ?? inHost)],
    [SERVERS, (text.match(SERVICE_HOST) ?? []).flatMap(serviceNamesIn)],
    [entryIn(collections, collection), [name]],
  ];
  return found.flatMap(([types, all]) => all.flatMap((each) => (each ? { path, types, name: each } : [])));
}

/** The name in NAME-HASH-REGION.a.run.app, NAME-NUMBER.REGION.run.app or REGION-PROJECT.cloudfunctions.net/NAME. */
export function serviceNamesIn(host: string): string[] {
  return /^(?:(.+)-\w+-\w+\.a\.run|(.+)-\d+\.[\w-]+\.run|.*\/(.+))/.exec(host)?.slice(1).filter(Boolean) ?? [];
}
