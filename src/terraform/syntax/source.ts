import type { Location } from "../types.ts";

export interface Source {
  text: string;
  at: (offset: number) => Location;
}

export function sourceOf(text: string, file: string, firstLine = 1): Source {
  const breaks: number[] = [];
  for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) breaks.push(at);
  const at = (offset: number): Location => {
    let [low, high] = [0, breaks.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((breaks[middle] as number) < offset) low = middle + 1;
      else high = middle;
    }
    return { file, line: firstLine + low };
  };
  return { text, at };
}
