import { type CallNode, calleeName, nodesOfKind, stringValue } from "../../../../code/ast.ts";
import type { EnvRead } from "../../../../code/source.ts";
import { SIGNALS } from "../../../../sources/app/catalogue.ts";
import type { AppProject } from "../../../../sources/app/project/project.ts";
import { packagePattern } from "./packages.ts";

/** What an SDK reads by itself, where the code gives it no key. */
export function sdkReads({ files, imports }: AppProject): EnvRead[] {
  return SIGNALS.sdk_variables.flatMap(({ packages, names, call, option = "" }) => {
    const [isClient, isKey] = [new RegExp(`^(${call})$`), new RegExp(`^(${option})$`, "i")];
    // An argument that is not written out may hold the key.
    const hasNoKey = ({ args, named }: CallNode) =>
      args.every(({ kind }) => kind === "object") &&
      [...named, ...args.flatMap((arg) => (arg.kind === "object" ? arg.entries : []))].every(
        ({ key }) => !isKey.test(stringValue(key) ?? "") && key !== undefined,
      );
    const places = [...imports.of(packagePattern(packages))].flatMap(({ file, line }) => {
      const source = files.sources.get(file);
      if (!call || !source) return [{ file, line }];
      return nodesOfKind(source.tree(), "call")
        .filter((node) => isClient.test(calleeName(node)) && hasNoKey(node))
        .map(({ at }) => source.locationAt(at));
    });
    return places.flatMap((place) => names.map((name) => ({ name, hasDefault: false, ...place })));
  });
}
