import type { Node } from "web-tree-sitter";
import type { TextEdit } from "../../../code/edit.ts";
import { distinct } from "../../../data/lists.ts";
import { escapeRegExp } from "../../../data/strings.ts";
import { addVariables, type Draft, Drift, readDraft } from "./draft.ts";
import { addModule, specifierFor } from "./modules.ts";
import { removePackages } from "./packages.ts";
import {
  addImport,
  ancestorOf,
  argumentsOf,
  callsOf,
  compact,
  FUNCTIONS,
  findNodes,
  importsOf,
  removeUnused,
  replaceNode,
  rewrite,
  theOnly,
  variableReads,
  withTree,
} from "./rewrite.ts";

const REPLIT_CLIENT = "@replit/object-storage";
const GOOGLE_CLIENT = /^@google-cloud\/storage$/;
const GOOGLE_ADDRESS = /^["']https:\/\/storage\.googleapis\.com\/?["']$/;
/** Calls of Google's client that templates/s3.ts lacks. */
const UNSUPPORTED =
  /(bucket(\(.*\))?\.(getFiles\w*|upload|deleteFiles|exists|getMetadata)|file(\(.*\))?\.(copy|move|rename)|\.(makePublic|makePrivate|publicUrl|getSignedUrl|createResumableUpload|setCorsConfiguration))$/i;
const FOLDERS: Record<string, string> = {
  PRIVATE_OBJECT_DIR: "privateObjectDir",
  PUBLIC_OBJECT_SEARCH_PATHS: "publicObjectDirs",
  DEFAULT_OBJECT_STORAGE_BUCKET_ID: "bucketName",
};

export async function replaceObjectStorage(draft: Draft, found: string[]): Promise<void> {
  const sources = found.filter((file) => !file.endsWith("package.json"));
  const template = sources.find((one) => /new Storage\(/.test(readDraft(draft, one) ?? ""));
  const withClient = sources.filter((file) => readDraft(draft, file)?.includes(REPLIT_CLIENT));
  if (template && withClient.length > 0)
    throw new Drift(`${template} uses Google's client and ${withClient[0]} Replit's, where a template has only one.`);
  if (template) await replaceGoogleClient(draft, template, sources);
  else if (withClient.length > 0) await replaceReplitClient(draft, withClient, sources);
  else throw new Drift(`${found[0]} reaches its objects through neither Google's client for Node nor Replit's.`);
  addVariables(
    draft,
    ["S3_BUCKET", "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"],
    ["S3_ENDPOINT", "S3_REGION", "S3_PRIVATE_DIR", "S3_PUBLIC_DIRS", "AWS_SESSION_TOKEN"],
  );
  draft.notes.push(
    `Make a private S3 bucket.${template ? " Browsers upload to it, so allow PUT from the app's origin in its CORS rules." : ""}`,
  );
}

/** `@replit/object-storage` becomes a module with the same calls, on one bucket. */
async function replaceReplitClient(draft: Draft, importers: string[], sources: string[]): Promise<void> {
  const [first = ""] = importers;
  await addModule(draft, first, "s3");
  const module = await addModule(draft, first, "object-client");
  for (const file of sources)
    await rewrite(draft, file, (root, text) => {
      const imports = importsOf(root, /^@replit\/object-storage$/);
      const specifiers = imports.flatMap((node) => node.descendantsOfType("import_specifier"));
      const local = specifiers.find(({ text }) => /^Client\b/.test(text))?.lastChild?.text ?? "Client";
      const isPlain =
        imports.length === findNodes(root, "string", /^.@replit\/object-storage/).length &&
        imports.every((node) => /^import(type)?\{/.test(compact(node))) &&
        specifiers.every(({ text }) => /^(type )?(Client|Result|RequestError|StorageObject)\b/.test(text));
      if (!isPlain || /\b(matchGlob|getRequestError)\b/.test(text))
        throw new Drift(`${file} uses more of ${REPLIT_CLIENT} than the plain calls of its Client.`);
      const chosen = callsOf(root, new RegExp(`^${escapeRegExp(local)}$`)).flatMap(argumentsOf);
      const isDefault = (options: Node) => /^\{bucketId:process\.env\.DEFAULT_OBJECT_\w+!?,?\}$/.test(compact(options));
      const reads = variableReads(root, /./).filter(({ name }) => Object.hasOwn(FOLDERS, name));
      if (!chosen.every(isDefault) || reads.length > chosen.length)
        throw new Drift(`${file} chooses a bucket or folder of its own, and only the default bucket is moved.`);
      return [
        ...imports.map((node) =>
          replaceNode(node.childForFieldName("source") ?? node, specifierFor(draft, file, module)),
        ),
        ...chosen.map((options) => replaceNode(options, "")),
      ];
    });
  for (const file of sources) await refuseReplitBucket(draft, file);
  removePackages(draft, [REPLIT_CLIENT]);
}

/** Swaps the client under Replit's template. Its service class, its access rules and the app's routes stay. */
async function replaceGoogleClient(draft: Draft, file: string, found: string[]): Promise<void> {
  const module = await addModule(draft, file, "s3");
  const users = draft.files.mentioning(/@google-cloud\/storage|objectStorageClient|ObjectStorageService/);
  for (const path of distinct([...found, ...users.map((source) => source.path)])) {
    const from = specifierFor(draft, path, module);
    await rewrite(draft, path, (root) => {
      refuseUnsupported(root, path);
      const edits = [...(path === file ? clientEdits(root, file) : []), ...addressEdits(root)];
      return [
        ...edits,
        ...importsOf(root, GOOGLE_CLIENT).map((node) => replaceNode(node.childForFieldName("source") ?? node, from)),
        ...(edits.length > 0 ? [addImport(root, `import * as s3 from ${from};`)] : []),
      ];
    });
    await removeUnused(draft, path, ["REPLIT_SIDECAR_ENDPOINT"]);
    await refuseReplitBucket(draft, path);
  }
}

function refuseReplitBucket(draft: Draft, file: string): Promise<void> {
  return withTree(file, readDraft(draft, file) ?? "", (root) => {
    const left = findNodes(root, ["string", "template_string"], /:1106|replit-objstore|\/\/storage\.googleapis/)[0];
    if (left) throw new Drift(`${file} has a use of Replit's bucket or sidecar that the template lacks.`);
  });
}

function refuseUnsupported(root: Node, file: string): void {
  const [call] = callsOf(root, UNSUPPORTED);
  const name = call?.childForFieldName("function")?.lastChild?.text;
  if (call) throw new Drift(`${file} calls ${name} of Google's client, which Replit's template does not.`);
  const others = importsOf(root, GOOGLE_CLIENT)
    .flatMap((node) => node.descendantsOfType("import_specifier"))
    .filter((specifier) => !/^(Storage|File)$/.test(compact(specifier.childForFieldName("name"))));
  if (others[0])
    throw new Drift(`${file} imports ${others[0].text} from Google's client, which the template does not.`);
}

function clientEdits(root: Node, file: string): TextEdit[] {
  const client = theOnly(callsOf(root, /^Storage$/), file, "storage client");
  const signers = findNodes(root, ["template_string", "string"], /\/signed-object-url/).map((address) => {
    const signer = ancestorOf(address, ({ type }) => FUNCTIONS.includes(type));
    const takes = signer?.childForFieldName("parameters")?.descendantsOfType("shorthand_property_identifier_pattern");
    const names = takes?.map(({ text }) => text).join(", ") ?? "";
    const body = signer?.childForFieldName("body");
    if (!body || !/^bucketName, objectName, method, ttlSec(, contentType)?$/.test(names))
      throw new Drift(`${file} signs addresses with other parameters than those of Replit's template.`);
    return replaceNode(body, `{\n  return s3.presign({ ${names} });\n}`);
  });
  return [replaceNode(client, "new Storage()"), ...signers];
}

/** The app finds an object's name in a signed address, which still holds the bucket as its first segment. */
function addressEdits(root: Node): TextEdit[] {
  return [
    ...variableReads(root, /./).flatMap(({ node, name }) =>
      Object.hasOwn(FOLDERS, name) ? [replaceNode(node, `s3.${FOLDERS[name]}()`)] : [],
    ),
    ...findNodes(root, "string", GOOGLE_ADDRESS).map((node) => replaceNode(node, "`${s3.storageOrigin()}/`")),
  ];
}
