import { basename, join, posix } from "node:path";
import { entriesAt, isObject, textAt } from "../../../data/values.ts";
import { InputError } from "../../../project/input-error.ts";
import { isFile } from "../../../project/walk.ts";
import { type Client, readClient } from "../client/read.ts";
import { type Document, readDocument, readTextSource, type Source } from "./document.ts";
import type { Setting } from "./flags.ts";
import { amplifyFolder, CONFIG, META, type Repository } from "./locate.ts";
import { collectingErrors, type Gen1Resource, openBackend, readResource } from "./resource.ts";

const NOT_CATEGORIES = new Set(["providers", "parameters"]);

const TEAM = "team-provider-info.json";
const MAX_RESOURCES = 5_000;

/** All that is on disk about a Gen1 project. Nothing after this reads a file. */
export interface Gen1App {
  name: string;
  folder: string;
  frontend: string | undefined;
  env: string | null;
  environments: string[];
  /** The root stack of `env`. */
  stackName: string | undefined;
  /** The file that the resources come from. */
  listing: Document;
  /** backend-config.json, when the listing is amplify-meta.json. */
  config: Document | undefined;
  resources: Gen1Resource[];
  hosting: Gen1Resource[];
  /** cli.json, then the environment's own, which wins. */
  flags: Document[];
  /** The environment's own parameters of APIs and functions, by `category/name/parameter`. A function's may be secret. */
  envParameters: Map<string, Setting>;
  client: Client;
  nvmrc: Source | undefined;
  faults: InputError[];
  warnings: string[];
}

export async function readApp(repository: Repository, folder: string, wantedEnv?: string): Promise<Gen1App> {
  const { root } = repository;
  const faults: InputError[] = [];
  const home = amplifyFolder(root, folder);
  const optional = async (name: string) => {
    const file = posix.join(home, name);
    return isFile(join(root, file)) ? collectingErrors(faults, file, () => readDocument(root, file)) : undefined;
  };
  const [meta, config] = [await optional(META), await optional(CONFIG)];
  const listing = meta ?? config;
  if (!listing) throw faults[0];
  if (!isObject(listing.data)) throw new InputError("The file holds no JSON object.", { file: listing.file });
  for (const [category, resources] of entriesAt(listing.data)) {
    const isEmpty = resources === null || (Array.isArray(resources) && resources.length === 0);
    if (!isObject(resources) && !isEmpty)
      faults.push(new InputError(`The category ${category} is no object of resources.`, listing.place(category)));
  }

  const settings = await optional(".config/project-config.json");
  const team = await optional(TEAM);
  const local = await optional(".config/local-env-info.json");
  const { env, environments, warnings } = chooseEnvironment(wantedEnv, { team, local, meta });
  if (home === ".")
    warnings.push("backend/ is at the root. The official tool needs these files in the amplify/ folder of an app.");
  const flags = [await optional("cli.json"), env ? await optional(`cli.${env}.json`) : undefined];

  const entries = listedResources(listing);
  if (entries.length > MAX_RESOURCES)
    throw new InputError(`The file lists over ${MAX_RESOURCES} resources, which is the limit.`, { file: listing.file });
  const backend = openBackend(root, posix.join(home, "backend"));
  const all: Gen1Resource[] = [];
  for (const entry of entries) all.push(await readResource(backend, listing, entry));
  const client = await readClient(repository, folder, faults);
  // The official tool reads none of these files, so one that cannot be read is only a warning.
  for (const { file, message } of client.unread)
    warnings.push(`${file} was not searched for Gen1's configuration. ${message}`);
  const nvmrc = posix.join(folder, ".nvmrc");
  return {
    name: textAt(settings?.data, "projectName") ?? (basename(join(root, folder)) || "app"),
    folder,
    frontend: textAt(settings?.data, "frontend"),
    env,
    environments,
    stackName: textAt(team?.data, env ?? "", "awscloudformation", "StackName"),
    listing,
    config: meta && config,
    resources: all.filter(({ category }) => category !== "hosting"),
    hosting: all.filter(({ category }) => category === "hosting"),
    flags: flags.filter((document) => document !== undefined),
    envParameters: parametersOf(team, env),
    client,
    nvmrc: isFile(join(root, nvmrc))
      ? await collectingErrors(faults, nvmrc, async () => readTextSource(root, nvmrc))
      : undefined,
    faults,
    warnings,
  };
}

/** The id of an environment's Amplify app, which is no secret. A file that cannot be read is a finding already. */
export async function appIdOf(root: string, folder: string, env: string): Promise<string | undefined> {
  const file = posix.join(amplifyFolder(root, folder), TEAM);
  const team = isFile(join(root, file)) ? await collectingErrors([], file, () => readDocument(root, file)) : undefined;
  return textAt(team?.data, env, "awscloudformation", "AmplifyAppId")?.match(/^[a-z\d]{1,20}$/)?.[0];
}

export function listedResources(listing: Document): [category: string, name: string, entry: unknown][] {
  return entriesAt(listing.data)
    .filter(([category]) => !NOT_CATEGORIES.has(category))
    .flatMap(([category, resources]) =>
      entriesAt(resources).map(([name, entry]): [string, string, unknown] => [category, name, entry]),
    );
}

/** team-provider-info.json may hold secrets. Only the environments' names leave this function. */
function chooseEnvironment(
  wanted: string | undefined,
  { team, local, meta }: Record<"team" | "local" | "meta", Document | undefined>,
): Pick<Gen1App, "env" | "environments" | "warnings"> {
  const environments = entriesAt(team?.data).flatMap(([name, settings]) =>
    /^\w+$/.test(name) && isObject(settings) ? name : [],
  );
  const stack = textAt(meta?.data, "providers", "awscloudformation", "StackName");
  const pulled =
    environments.find((name) => stack && textAt(team?.data, name, "awscloudformation", "StackName") === stack) ??
    textAt(local?.data, "envName")?.match(/^\w+$/)?.[0];
  const remedy = 'step assess --set env="<name>"';
  if (wanted !== undefined && !/^\w+$/.test(wanted))
    throw new InputError("An environment's name is letters and digits.", { remedy });
  if (wanted !== undefined && environments.length > 0 && !environments.includes(wanted))
    throw new InputError(`There is no environment "${wanted}". The project has ${environments.join(", ")}.`, {
      remedy,
    });
  const env = wanted ?? pulled ?? (environments.length === 1 ? environments[0] : undefined) ?? null;
  const warnings: string[] = [];
  if (env === null && environments.length > 0)
    warnings.push(
      `No environment is checked out, so no cli.<env>.json was read. There are ${environments.join(", ")}.`,
    );
  if (meta && pulled && env !== pulled)
    warnings.push(`amplify-meta.json describes ${pulled}, not ${env}. To assess ${env} as deployed, pull it first.`);
  return { env, environments, warnings };
}

function parametersOf(team: Document | undefined, env: string | null): Map<string, Setting> {
  if (!team || env === null) return new Map();
  return new Map(
    ["api", "function"].flatMap((category) =>
      entriesAt(team.data, env, "categories", category).flatMap(([resource, parameters]) =>
        entriesAt(parameters).map(([name, value]): [string, Setting] => [
          `${category}/${resource}/${name}`,
          { value, place: team.place(env, "categories", category, resource, name) },
        ]),
      ),
    ),
  );
}
