import { join, posix } from "node:path";
import { parse as parseJsonc } from "hjson";
import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";
import { isObject } from "../../../data/values.ts";
import { readInputText } from "../../../project/text.ts";
import { isFile } from "../../../project/walk.ts";
import type { ScanReport, TaskCheck } from "../artifacts.ts";

/** The project as a task's check sees it. */
export interface Checkout {
  scan: ScanReport;
  folder: string;
  /** Undefined when there is no such file. */
  text(file: string): string | undefined;
}

/** Gives what is wrong. Nothing means that it passes. */
export type FileCheck = (check: TaskCheck, project: Checkout) => string[];

const MAX_MB = 5;

/** `read` gains each file that a check asks for, there or not. */
export function openCheckout(folder: string, scan: ScanReport, read: string[] = []): Checkout {
  const text = (named: string) => {
    const file = posix.normalize(named);
    if (file.startsWith("../")) return undefined;
    read.push(file);
    return isFile(join(folder, file)) ? readInputText(folder, file, MAX_MB) : undefined;
  };
  return { scan, folder, text };
}

/** The first of the files that is there, or what is wrong. A parser's own message could quote a secret. */
export function parsed({ text }: Checkout, files: string[]): Record<string, unknown> | string {
  const file = files.find((name) => text(name) !== undefined);
  if (!file) return `There is no ${files[0]}.`;
  const yaml = (source: string) => parseYaml(source, { logLevel: "error", merge: true });
  const parsers: Record<string, (source: string) => unknown> = {
    ".json": JSON.parse,
    ".jsonc": parseJsonc,
    ".toml": parseToml,
    ".yml": yaml,
    ".yaml": yaml,
  };
  try {
    const value = parsers[posix.extname(file)]?.(text(file) ?? "");
    return isObject(value) ? value : `${file} is empty.`;
  } catch {
    return `${file} does not parse.`;
  }
}
