import { listOwnFiles, readSource } from "../../../project/own-files.ts";
import { variablesUsedAsSecrets } from "../../../secrets/uses.ts";
import { isDeployedCode } from "./search.ts";

/** Those of these environment variables that the project's code uses as secrets, each with the files that show it. */
export function secretUsesIn(
  project: string,
  isExcluded: (file: string) => boolean,
  variables: string[],
): Map<string, string[]> {
  if (variables.length === 0) return new Map();
  const files = listOwnFiles(project).files.filter((file) => isDeployedCode(file) && !isExcluded(file));
  const sources = files.flatMap((file) => {
    const source = readSource(project, file);
    return "text" in source ? [{ file, text: source.text }] : [];
  });
  return variablesUsedAsSecrets(variables, sources);
}
