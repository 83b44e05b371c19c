import { statSync } from "node:fs";
import { join } from "node:path";
import { entriesAt, listAt, textAt } from "../../../data/values.ts";
import { InputError } from "../../../project/input-error.ts";
import { listFiles, readFolder } from "../../../project/walk.ts";
import { idOf, serviceKey, serviceOf } from "../tables.ts";
import { type CodePlace, type Document, readDocument, readTextSource, type Source } from "./document.ts";
import { type HandlerCode, readHandler } from "./handler.ts";
import type { OverrideChange } from "./override.ts";
import { readTypes, type SchemaType, withExtensions } from "./schema.ts";

export const UNIDENTIFIED = "unknown";

/** Lower than for other files, since its syntax tree keeps every token. */
const MAX_SCHEMA_MB = 2;

const SETTINGS =
  /^(cli-inputs|parameters|function-parameters|custom-policies|custom-roles|transform\.conf|user-pool-group-precedence)\.json$|^amplify\.state$|^src\/package\.json$/;
const TEMPLATE = /^(build\/)?[^/]*template[^/]*\.(json|ya?ml)$/i;
const ANY_TEMPLATE = /^(build\/)?[^/]*\.(json|ya?ml)$/i;
const API_STACK = /^(build\/)?stacks\/[^/]*\.(json|ya?ml)$/i;
const SCHEMA = /^schema\.graphql$|^schema\/.*\.graphql$/i;
const CODE = /^(override\.ts|cdk-stack\.ts|build\/schema\.graphql)$/;

/** All that is on disk about one resource. */
export interface Gen1Resource {
  id: string;
  category: string;
  resourceName: string;
  service: string;
  kind: string;
  imported: boolean;
  /** Its entry in amplify-meta.json or backend-config.json. */
  entry: unknown;
  place(...keys: string[]): CodePlace;
  dependsOn: string[];
  /** Where its folder is, or would be. */
  folder: string;
  /** Relative to its folder, like the keys of the maps. */
  files: string[];
  documents: Map<string, Document>;
  templates: Document[];
  code: Map<string, Source>;
  /** What its override.ts changes. */
  override: OverrideChange[];
  handler: HandlerCode;
  schemaFiles: Source[];
  schema: SchemaType[];
  /** Files that could not be read. */
  faults: InputError[];
}

export type Backend = ReturnType<typeof openBackend>;

/** Finds a resource's folder. One that was made on a case-insensitive disk may differ in case from its name. */
export function openBackend(root: string, path: string) {
  const listed = new Map<string, Map<string, string>>();
  const child = (folder: string, name: string): string => {
    if (!listed.has(folder)) {
      const names = isFolder(join(root, folder)) ? readFolder(root, folder).map((entry) => entry.name) : [];
      const exactLast = [
        ...names.map((found) => [found.toLowerCase(), found]),
        ...names.map((found) => [found, found]),
      ];
      listed.set(folder, new Map(exactLast as [string, string][]));
    }
    const known = listed.get(folder);
    // A name is only looked up in the listing, so that one such as `../x` leads nowhere.
    return `${folder}/${known?.get(name) ?? known?.get(name.toLowerCase()) ?? (name.replace(/[\\/.]/g, "_") || "_")}`;
  };
  return { root, folderOf: (category: string, name: string) => child(child(path, category), name) };
}

export async function readResource(
  backend: Backend,
  listing: Document,
  [category, resourceName, entry]: [string, string, unknown],
): Promise<Gen1Resource> {
  const named = { category, resourceName, service: textAt(entry, "service") ?? UNIDENTIFIED };
  const resource: Gen1Resource = {
    ...named,
    id: idOf(named),
    kind: serviceKey(named),
    imported: textAt(entry, "serviceType") === "imported",
    entry,
    place: (...keys) => listing.place(category, resourceName, ...keys),
    dependsOn: listAt(entry, "dependsOn").flatMap((other) =>
      textAt(other, "resourceName") ? `${textAt(other, "category")}/${textAt(other, "resourceName")}` : [],
    ),
    folder: backend.folderOf(category, resourceName),
    files: [],
    documents: new Map(),
    templates: [],
    code: new Map(),
    override: [],
    handler: { modules: [], packages: [] },
    schemaFiles: [],
    schema: [],
    faults: [],
  };
  const folder = join(backend.root, resource.folder);
  await collectingErrors(resource.faults, resource.folder, async () => {
    resource.files = isFolder(folder) ? listFiles(folder) : [];
  });
  for (const name of resource.files) {
    const file = `${resource.folder}/${name}`;
    await collectingErrors(resource.faults, file, () => readFile(backend.root, resource, name, file));
  }
  if (resource.kind === "function:Lambda")
    await collectingErrors(resource.faults, resource.folder, async () => {
      resource.handler = readHandler(backend.root, resource);
    });
  resource.schema = withExtensions(resource.schema);
  return resource;
}

/** One bad file never stops the rest from being read. */
export async function collectingErrors<T>(
  faults: InputError[],
  file: string,
  read: () => Promise<T>,
): Promise<T | undefined> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return void faults.push(new InputError(error.message, { file: error.file ?? file, line: error.line }));
  }
}

async function readFile(root: string, resource: Gen1Resource, name: string, file: string): Promise<void> {
  const isApi = resource.kind === "api:AppSync";
  const templates = serviceOf(resource)?.data === undefined ? ANY_TEMPLATE : TEMPLATE;
  const readsTemplates = isApi || resource.kind === "function:Lambda" || serviceOf(resource)?.data === undefined;
  if (SETTINGS.test(name) || (isApi && API_STACK.test(name))) {
    resource.documents.set(name, await readDocument(root, file));
  } else if (readsTemplates && templates.test(name) && !/(package|package-lock|tsconfig)\.json$/.test(name)) {
    const document = await readDocument(root, file);
    if (entriesAt(document.data, "Resources").length > 0) resource.templates.push(document);
  } else if (CODE.test(name)) {
    const source = readTextSource(root, file);
    resource.code.set(name, source);
    // Loading the parser takes time, and few projects need it.
    if (name === "override.ts") resource.override = await (await import("./override.ts")).readOverride(source);
  } else if (isApi && SCHEMA.test(name) && (name === "schema.graphql" || !resource.files.includes("schema.graphql"))) {
    const source = readTextSource(root, file, MAX_SCHEMA_MB);
    for (const type of readTypes(source)) resource.schema.push(type);
    resource.schemaFiles.push(source);
  }
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}
