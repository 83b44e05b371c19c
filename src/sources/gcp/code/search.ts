import { statSync } from "node:fs";
import { extname, join } from "node:path";
import table from "../../../../design-refs/gcp/file-types.yaml";
import { distinct } from "../../../data/lists.ts";
import { entryIn } from "../../../data/values.ts";
import type { ArmSign, CodeProfile } from "../../../generated/gcp/gcp-code-profile.ts";
import { readSource } from "../../../project/own-files.ts";
import { armSignsIn, BUILD_FILE } from "./arm.ts";
import { AI_HINT } from "./libraries.ts";
import { type CodeLanguage, codeLanguageOf } from "./module.ts";
import { SETTINGS_FILE, type Setting, settingsIn } from "./resolve.ts";
import { SDK_HINT } from "./sdks.ts";
import { type UrlUse, urlsIn } from "./urls.ts";

/** Tests name models that nothing pays for, and vendored code is not the project's. */
export const NOT_DEPLOYED =
  /(^|\/)(tests?|__tests__|__mocks__|testdata|fixtures|vendor|third_party)\/|(^|\/)(test_[^/]*|conftest)\.py$|[._](test|spec)\.\w+$|Tests?\.(java|kt)$/;
const FILE_TYPES = table as { not_parsed: Record<string, string>; not_code: string[] };
const NOT_CODE = new RegExp(`(^|/)(${FILE_TYPES.not_code.join("|")})$`, "i");
/** A state, a plan, a capture or a bill names GCP's addresses throughout, and calls none. */
const RECORD = /"(terraform_version|selfLink|usage_start_time)"|"apiVersion": *"serving\.knative/;
const SCRIPT_OR_SETTINGS = /\.(sh|properties|erb)$|(^|\/)(application[\w-]*|database)\.ya?ml$|(^|\/)package\.json$/;
const UNPARSED_HINT =
  /^.{0,20}\b(import|using|require|use)\b.{0,80}(google.cloud|generativeai|generative.ai|genai|vertexai|openai|anthropic)/im;
const UNPARSED =
  "The file seems to use a GCP or AI library, but its language is not read. What it calls is not listed.";

/** What the text of one file shows. */
export interface SearchHit {
  file: string;
  /** Code whose text hints at a library or a model. Only that is worth parsing, and it is few of a project's files. */
  code?: { language: CodeLanguage; text: string; callsModels: boolean };
  urls: UrlUse[];
  settings: Setting[];
  arm_signs: ArmSign[];
  warnings: CodeProfile["warnings"];
}

/** Each gate of a command searches the same files, so a result is kept, by path, until its file is written. */
const searched = new Map<string, { stamp: string; hit: SearchHit }>();
/** A file system's clock may tick this slowly, so a newer file could change again and keep its stamp. */
const CLOCK_TICK_MS = 2000;

/** The files that may say something of models, SDKs or architectures. No parser is loaded. */
export function searchCode(project: string, files: string[]): SearchHit[] {
  return files.filter(isWorthReading).flatMap((file) => {
    const hit = cachedSearch(project, file);
    return hit.code || [hit.urls, hit.settings, hit.arm_signs, hit.warnings].some(({ length }) => length) ? [hit] : [];
  });
}

/** The languages among these files in which only addresses are found, and no import or call. */
export function languagesNotParsed(files: string[]): string[] {
  return distinct(files.filter(isWorthReading).flatMap((file) => unparsedLanguageOf(file) ?? [])).sort();
}

/** Source in any language, and the settings files from which frameworks read variables. */
export function isDeployedCode(file: string): boolean {
  const isCode = codeLanguageOf(file) ?? unparsedLanguageOf(file) ?? SCRIPT_OR_SETTINGS.test(file);
  return Boolean(isCode) && isWorthReading(file);
}

export function codeNotRead(file: string, message: string): CodeProfile["warnings"][number] {
  return { code: "code-not-read", file, line: 1, message };
}

function isWorthReading(file: string): boolean {
  return (!NOT_CODE.test(file) || BUILD_FILE.test(file) || SETTINGS_FILE.test(file)) && !NOT_DEPLOYED.test(file);
}

function unparsedLanguageOf(file: string): string | undefined {
  return entryIn(FILE_TYPES.not_parsed, extname(file).slice(1).toLowerCase());
}

function cachedSearch(project: string, file: string): SearchHit {
  const path = join(project, file);
  const { ino, size, ctimeMs } = statSync(path);
  const [stamp, known] = [`${file} ${ino} ${size} ${ctimeMs}`, searched.get(path)];
  if (known?.stamp === stamp) return known.hit;
  const isSettled = Date.now() - ctimeMs > CLOCK_TICK_MS;
  const hit = search(project, file);
  if (isSettled) searched.set(path, { stamp, hit });
  return hit;
}

function search(project: string, file: string): SearchHit {
  const [source, language] = [readSource(project, file), codeLanguageOf(file)];
  if (!("text" in source)) {
    const isMissed = language && source.as === "too_large";
    const warnings = isMissed ? [codeNotRead(file, "The file is over 5 MB, and was not searched.")] : [];
    return { file, urls: [], settings: [], arm_signs: [], warnings };
  }
  const text = source.text.replace(/\r(?!\n)/g, "\n");
  const callsModels = language !== undefined && AI_HINT.test(text);
  const isCode = !NOT_CODE.test(file) && !text.includes("\0") && !(/\.json$/i.test(file) && RECORD.test(text));
  return {
    file,
    code: language && (callsModels || SDK_HINT.test(text)) ? { language, text, callsModels } : undefined,
    urls: isCode ? urlsIn(text) : [],
    settings: SETTINGS_FILE.test(file) ? settingsIn(file, text) : [],
    arm_signs: BUILD_FILE.test(file) ? armSignsIn(file, text) : [],
    warnings: unparsedLanguageOf(file) && UNPARSED_HINT.test(text) ? [codeNotRead(file, UNPARSED)] : [],
  };
}
