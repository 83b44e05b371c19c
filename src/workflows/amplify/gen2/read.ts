import { join, posix } from "node:path";
import { fingerprints } from "../../../code/fingerprint.ts";
import { digestOf } from "../../../data/digest.ts";
import type { Assessment } from "../../../generated/amplify/assessment.ts";
import type { Gen2Code, Generate } from "../../../generated/amplify/generate.ts";
import { isFile } from "../../../project/walk.ts";
import { COMMONJS_EXPORT } from "../assess/signals/function.ts";
import { type CodePlace, firstMatch, type Source } from "../gen1/document.ts";
import { GEN2_BACKEND } from "../gen1/locate.ts";
import { checkoutOf, uncommittedAmong } from "../git.ts";
import { entryPath, type ParsedBackend, parseBackend } from "./backend.ts";
import { hasNoSpread } from "./constants.ts";
import { definitionOptions, type ResourceDefinition } from "./definitions.ts";
import { gen1SecretPaths, pinnedNames, postRefactor, tableMappings, userPaths } from "./edits.ts";
import type { BackendModule, TopLevelUnit } from "./modules.ts";
import { GEN1_LEFTOVERS } from "./packages.ts";
import { findAssessed } from "./presence.ts";
import { isBuiltSchema } from "./schema.ts";

type Broken = NonNullable<Gen2Code["broken"]>;

const DEPLOYED = [
  "amplify",
  "amplify.yml",
  "package.json",
  "package-lock.json",
  ...GEN1_LEFTOVERS.map((path) => `:(exclude)amplify/${path}`),
];
/** Gen2 calls the export named `handler`. The other two pass on what another file exports. */
const MAY_EXPORT_HANDLER = /\bhandler\b|export \*|module\.exports *=/;
const POST_REFACTOR_CALL = /^(await )?postRefactor\(\);?$/;
const PLACEHOLDER = /["']<gen1-[\w-]+>["']/;

export interface Gen2Evidence {
  code: Gen2Code;
  files: Generate["files"];
}

/** What the gates need to know of the Gen2 code that is checked out, if any is. It holds no text of that code. */
export async function readGen2(
  root: string,
  assessment: Assessment,
  branchName?: string,
): Promise<Gen2Evidence | undefined> {
  const { branch, uncommitted } = await checkoutOf(join(root, assessment.folder), DEPLOYED);
  const backend = await readBackend(root, assessment, branchName ?? branch);
  if (!backend) return undefined;
  const { files, facts } = backend;
  // A file that the backend uses may lie outside amplify/, or be ignored by git.
  const others = branch === null || uncommitted.length > 0 ? [] : await uncommittedAmong(root, Object.keys(files));
  return { code: { branch, uncommitted: [...uncommitted, ...others], ...facts }, files };
}

/** The part of the evidence that needs no git. */
export async function readBackend(root: string, assessment: Assessment, deploys_as: string | null) {
  const entry = posix.join(assessment.folder, GEN2_BACKEND);
  if (!isFile(join(root, entry))) return undefined;
  const { files: paths, facts } = factsOf(await parseBackend(root, assessment), assessment, deploys_as);
  // Adding the call is refactor's work, and each gate checks for itself whether it is there.
  const files = await fingerprints(root, paths, (file, _line, text) => file === entry && POST_REFACTOR_CALL.test(text));
  return { files, facts: { deploys_as, digest: digestOf(files), ...facts } };
}

function factsOf(
  { modules, deployed, handlers: bundled }: ParsedBackend,
  assessment: Assessment,
  deploysAs: string | null,
) {
  const entries = deployed.definitions.flatMap((definition) => entryOf(definition, bundled.get(definition)?.[0]) ?? []);
  const handlers = entries.flatMap(({ handler }) => handler ?? []);
  const sources = [...modules, ...[...bundled.values()].flat()];
  const broken: Broken = [
    ...modules.flatMap((module) => module.missingImports.map((place) => marked("lost_import", place))),
    ...entries
      .filter(({ handler }) => !MAY_EXPORT_HANDLER.test(handler?.text ?? ""))
      .map(({ handler, place }) => marked(handler ? "no_handler_export" : "no_handler_file", place)),
    ...uncalledEscapeHatches(modules, deployed.run).map((place) => marked("uncalled_escape_hatches", place)),
  ];
  const comparesRules = assessment.resources.some(({ parts }) => parts.directives);
  const builtSchemas = deployed.definitions.filter(
    (definition) => comparesRules && definition.callee === "defineData" && isBuiltSchema(definition),
  );
  const pinned_names = modules.flatMap(pinnedNames);
  const facts: Omit<Gen2Code, "branch" | "deploys_as" | "uncommitted" | "digest"> = {
    unparsed: modules.flatMap(({ syntaxError }) => syntaxError ?? []),
    ...(broken.length > 0 && { broken }),
    defined: findAssessed(assessment.resources, deployed),
    table_mappings: tableMappings(deployed.definitions, deploysAs, assessment.env),
    user_paths: modules.flatMap(userPaths),
    gen1_secret_paths: modules.flatMap(gen1SecretPaths),
    post_refactor: postRefactor(modules[0]),
    pins: pinned_names.map(({ pin }) => pin),
    ...(pinned_names.length > 0 && { pinned_names }),
    to_review: [
      ...matches(handlers, COMMONJS_EXPORT).map((place) => marked("commonjs", place)),
      ...matches(modules, PLACEHOLDER).map((place) => marked("placeholder", place)),
      ...builtSchemas.map(({ unit, node }) => marked("built_schema", unit.module.placeOf(node))),
    ],
  };
  return { files: sources.map(({ file }) => file), facts };
}

/** A function's handler, if its file is there. Undefined when the code does not say which file that is. */
function entryOf(definition: ResourceDefinition, handler?: Source): { place: CodePlace; handler?: Source } | undefined {
  if (entryPath(definition) === undefined) return undefined;
  const { unit, node } = definition;
  const option = definitionOptions(definition).get("entry");
  const place = unit.module.placeOf(option ?? node);
  if (handler) return { place, handler };
  return option || hasNoSpread(unit.module, node.args[0]) ? { place } : undefined;
}

/** The tool puts a resource's grants, environment and settings there, and calls each from backend.ts. */
function uncalledEscapeHatches(modules: BackendModule[], run: TopLevelUnit[]): CodePlace[] {
  const called = new Set(run);
  return modules
    .flatMap(({ declared }) => declared.get("applyEscapeHatches") ?? [])
    .filter((unit) => !called.has(unit))
    .map(({ module, node }) => module.placeOf(node));
}

function matches(sources: Source[], pattern: RegExp): CodePlace[] {
  return sources.flatMap((source) => firstMatch(source, pattern) ?? []);
}

function marked<What extends string>(what: What, place: CodePlace): CodePlace & { what: What } {
  return { what, ...place };
}
