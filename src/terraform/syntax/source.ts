import { lineFinder } from "../../data/strings.ts";
import type { Location } from "../types.ts";

export interface Source {
  text: string;
  at: (offset: number) => Location;
}

export function sourceOf(text: string, file: string, firstLine = 1): Source {
  const lineAt = lineFinder(text);
  return { text, at: (offset) => ({ file, line: firstLine - 1 + lineAt(offset) }) };
}
