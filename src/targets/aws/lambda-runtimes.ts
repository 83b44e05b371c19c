import { entryIn } from "../../data/values.ts";
import { GENERATION } from "./terraform/tables.ts";

export interface LanguageVersion {
  language: string;
  /** Absent for a runtime that only starts a binary. */
  version?: string;
}

/** Of a runtime's name on any cloud: `python311` and `python3.11` are both Python 3.11. */
export function languageVersionOf(runtime: string): LanguageVersion {
  const [, language = "", digits = ""] = /^([a-z]*)(\d+(?:\.\d+)?)?/.exec(runtime) ?? [];
  const version = /^(python|ruby|go)$/.test(language) ? digits.replace(/^(\d)(?=\d)/, "$1.") : digits;
  return { language, version: version || undefined };
}

/** The oldest of Lambda's runtimes that has long to live and is no older than the source's. */
export function lambdaRuntimeFor(source: string): string | undefined {
  const { language, version = "" } = languageVersionOf(source);
  return Object.keys(entryIn(GENERATION.lambda_runtimes, language) ?? {}).find((runtime) =>
    isAtLeast(languageVersionOf(runtime).version ?? version, version),
  );
}

/** Undefined if both runtimes are one version of their language, or if either has none. */
export function versionChange(source: string, runtime: string) {
  const [{ language, version: from }, { version: to }] = [languageVersionOf(source), languageVersionOf(runtime)];
  return from && to && from !== to ? { language, from, to } : undefined;
}

export function isAtLeast(version: string, other: string): boolean {
  return version.localeCompare(other, "en", { numeric: true }) >= 0;
}
