import { listOwnFiles, readSource } from "../../../project/own-files.ts";
import type { SourceText } from "../../../secrets/uses.ts";
import { isDeployedCode } from "./search.ts";

/** The project's code as text, read when it is first needed. */
export function deployedCode(project: string, isExcluded: (file: string) => boolean): () => SourceText[] {
  let sources: SourceText[] | undefined;
  return () => {
    sources ??= listOwnFiles(project)
      .files.filter((file) => isDeployedCode(file) && !isExcluded(file))
      .flatMap((file) => {
        const source = readSource(project, file);
        return "text" in source ? [{ file, text: source.text }] : [];
      });
    return sources;
  };
}
