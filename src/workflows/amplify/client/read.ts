import { posix } from "node:path";
import { textAt } from "../../../data/values.ts";
import type { InputError } from "../../../project/input-error.ts";
import { type Document, readDocument, readTextSource } from "../gen1/document.ts";
import { amplifyFolder, type Repository } from "../gen1/locate.ts";
import { collectingErrors } from "../gen1/resource.ts";
import { LIMITS } from "../tables.ts";
import { type Address, addressesIn } from "./addresses.ts";
import { type V5Call, v5CodeIn } from "./calls.ts";
import { type ConfigUse, gen1ConfigIn, isFrontendSource, WEB_SOURCE } from "./configuration.ts";
import { addDistinctiveUse, type DistinctiveUse } from "./distinctive.ts";
import { lockedVersion } from "./lockfiles.ts";
import { addRestUse, type RestUse } from "./rest.ts";

export interface Manifest extends Document {
  /** What a lockfile has of the packages that the migration needs a version of. */
  locked: Map<string, string>;
}

/** What a project's frontends have of Gen1. */
export interface Client {
  /** The package.json at the root, if there is one, and those of frontends in folders of their own. */
  manifests: Manifest[];
  calls: V5Call[];
  leftovers: V5Call[];
  configuration: ConfigUse[];
  addresses: Address[];
  rest: RestUse;
  /** Source files that could not be read. */
  unread: InputError[];
}

/** A package.json that cannot be read goes to `faults`. */
export async function readClient(repository: Repository, folder: string, faults: InputError[]): Promise<Client> {
  const { root } = repository;
  const client: Client = {
    manifests: [],
    calls: [],
    leftovers: [],
    configuration: [],
    addresses: [],
    rest: { names: [], configuration: [] },
    unread: [],
  };
  const distinctive: DistinctiveUse = { found: [], explained: new Set() };
  for (const file of frontendFiles(repository, folder)) {
    if (posix.basename(file) === "package.json")
      await collectingErrors(faults, file, async () => client.manifests.push(await readManifest(root, file)));
    else if (isFrontendSource(file))
      await collectingErrors(client.unread, file, async () => {
        const source = readTextSource(root, file);
        client.configuration.push(...gen1ConfigIn(source));
        for (const address of addressesIn(source)) client.addresses.push(address);
        if (!WEB_SOURCE.test(file)) return;
        addRestUse(client.rest, source);
        addDistinctiveUse(distinctive, source);
        const { calls, leftovers } = await v5CodeIn(source);
        for (const call of calls) client.calls.push(call);
        for (const leftover of leftovers) client.leftovers.push(leftover);
      });
  }
  const traced = new Set(client.leftovers.map(({ file, line }) => `${file}:${line}`));
  for (const use of distinctive.found)
    if (!distinctive.explained.has(use.call) && !traced.has(`${use.file}:${use.line}`)) client.leftovers.push(use);
  return client;
}

async function readManifest(root: string, file: string): Promise<Manifest> {
  const manifest = await readDocument(root, file);
  const locked = Object.keys(LIMITS.packages).flatMap((name): [string, string][] => {
    const range = textAt(manifest.data, "dependencies", name) ?? textAt(manifest.data, "devDependencies", name);
    const version = range && lockedVersion(root, posix.dirname(file), name, range);
    return version ? [[name, version]] : [];
  });
  return { ...manifest, locked: new Map(locked) };
}

/** The project's files outside amplify/, without those of other projects below it. */
export function frontendFiles({ root, files, projects }: Repository, folder: string): string[] {
  const prefix = folder === "." ? "" : `${folder}/`;
  const others = projects.filter((other) => other !== folder && other.startsWith(prefix)).map((other) => `${other}/`);
  const apart = [
    amplifyFolder(root, folder) === "." ? "backend/" : `${prefix}amplify/`,
    "#current-cloud-backend/",
    ...others,
  ];
  return files.filter((file) => file.startsWith(prefix) && !apart.some((path) => file.startsWith(path)));
}
