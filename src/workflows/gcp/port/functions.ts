import { join, posix } from "node:path";
import intersects from "semver/ranges/intersects.js";
import validRange from "semver/ranges/valid.js";
import table from "../../../../design-refs/gcp/removed-modules.yaml";
import { nodesOfKind, stringValue } from "../../../code/ast.ts";
import { lineFinder } from "../../../data/strings.ts";
import { entryIn } from "../../../data/values.ts";
import { isKind } from "../../../infra/model.ts";
import { readText } from "../../../project/text.ts";
import { isAtLeast, versionChange } from "../../../targets/aws/lambda-runtimes.ts";
import type { PortedWorkload, PortFinding } from "./findings.ts";
import type { ProjectCode } from "./project.ts";

const REMOVED = table as Record<string, Record<string, string[]>>;
/** By language, the files that say which versions a package runs on. */
const PINS: Record<string, [file: RegExp, range: RegExp][]> = {
  nodejs: [
    [/^package\.json$/, /"engines":\s*\{[^}]*"node":\s*"([^"]+)"/],
    [/^\.(nvmrc|node-version)$/, /^v?(\d+)/],
  ],
  python: [
    [/^(pyproject\.toml|setup\.(cfg|py))$/, /^\s*(?:requires-python|python_requires|python)\s*=\s*["']?([^"'\n]+)/m],
    [/^\.python-version$/, /^(\d\.\d+)/],
  ],
};

/** How a function's language changes version between GCP and the Terraform, if it does. */
export function runtimeChangeOf({ kind, source, resource }: PortedWorkload) {
  const before = kind === "function" && isKind(source, "function") && source.specs[0]?.runtime;
  return before ? versionChange(before, String(resource.config.runtime)) : undefined;
}

/** What would stop a function before its first line: a handler that is not there, or code for another version. */
export function functionFaults(workload: PortedWorkload, code: ProjectCode): PortFinding[] {
  return workload.kind === "function" ? [...missingHandler(workload, code), ...versionFaults(workload, code)] : [];
}

function missingHandler({ name, resource, holds }: PortedWorkload, { sources }: ProjectCode): PortFinding[] {
  const { handler, runtime } = resource.config;
  const own = sources.filter(({ file }) => holds(file));
  if (typeof handler !== "string" || own.length === 0 || !/^(python|nodejs)/.test(String(runtime))) return [];
  const [module = "", entry = ""] = handler.split(/[./]/).slice(-2);
  const word = entry.replace(/\W/g, "");
  const defines = (python: boolean) =>
    python
      ? new RegExp(`^((async )?def |from \\S+ import (\\([^)]*|.*)\\b)?${word}\\b`, "m")
      : new RegExp(
          `\\bexports\\.${word}\\b|\\bexport (const|let|(async )?function) ${word}\\b|(exports =|\\bexport) \\{[^}]*\\b${word}\\b|\\bexport \\*`,
        );
  if (own.some(({ file, text, python }) => posix.parse(file).name === module && defines(python).test(text))) return [];
  return [
    {
      ...{ file: resource.file, line: resource.line, id: `${name}:handler` },
      message: `Lambda calls ${handler} for ${name}, and no module ${module} in its code exports ${entry}`,
      advice: "Export it, or give the function's handler variable another value in terraform/terraform.tfvars.",
    },
  ];
}

function versionFaults(workload: PortedWorkload, code: ProjectCode): PortFinding[] {
  const change = runtimeChangeOf(workload);
  if (!change) return [];
  const { language, from, to } = change;
  const moves = `${workload.name} moves from ${language} ${from} to ${to}`;
  const id = `${workload.name}:runtime`;
  const removed = Object.entries(entryIn(REMOVED, language) ?? {}).flatMap(([version, modules]) =>
    isAtLeast(to, version) && !isAtLeast(from, version) ? modules : [],
  );
  const imports = code.sources
    .filter(({ file }) => removed.length > 0 && workload.holds(file))
    .flatMap((source) =>
      nodesOfKind(source.tree(), "import").flatMap((node) => {
        const [module = ""] = (stringValue(node.from) ?? "").split(".");
        const message = `${moves}, which has no module ${module}`;
        return removed.includes(module) && !code.resolve(source, module)
          ? { ...source.locationAt(node.at), id, message, advice: "Replace it." }
          : [];
      }),
    );
  const pins = code.files.filter(workload.holds).flatMap((file) => {
    const [, pattern] = entryIn(PINS, language)?.find(([name]) => name.test(posix.basename(file))) ?? [];
    const text = pattern ? readText(join(code.folder, file)) : "";
    const found = pattern?.exec(text);
    // In Python's spelling, a comma joins, `==` is `=`, and `~=3.11` allows every later 3.x.
    const range = validRange(
      (found?.[1] ?? "")
        .replaceAll(",", " ")
        .replaceAll("==", "=")
        .replace(/~=(?=\s*\d+\.\d+\.)/, "~")
        .replace("~=", "^"),
    );
    if (!found || !range || intersects(range, to)) return [];
    const message = `${moves}, and this asks for ${found[1]}`;
    return {
      file,
      line: lineFinder(text)(found.index),
      id,
      message,
      advice: `Make the code work on ${to}, and say so here.`,
    };
  });
  return [...imports, ...pins];
}
