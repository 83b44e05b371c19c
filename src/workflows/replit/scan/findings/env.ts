import { BUILT_IN_VARIABLE, envReadsIn, INLINED_VARIABLE } from "../../../../code/environment.ts";
import type { EnvRead } from "../../../../code/source.ts";
import { sortedBy } from "../../../../data/lists.ts";
import { compilePatterns, SIGNALS } from "../../../../sources/app/catalogue.ts";
import type { TextFile } from "../../../../sources/app/project/files.ts";
import type { AppProject } from "../../../../sources/app/project/project.ts";
import type { EnvVar, LockInKind } from "../../../../sources/app/report.ts";
import { prismaLines } from "../tables/prisma.ts";
import { sdkReads } from "./env-libraries.ts";
import { isSecretName } from "./secrets.ts";
import { matchesIn } from "./texts.ts";

const SUPPLIED = compilePatterns<LockInKind>(SIGNALS.env);

export function lockInOfVariable(name: string): LockInKind | undefined {
  return SUPPLIED.find(([, pattern]) => pattern.test(name))?.[0];
}

export function envVars(reads: EnvRead[], hasReplitAuth: boolean): EnvVar[] {
  const byName = new Map<string, EnvVar>();
  for (const { name, hasDefault, file, line } of reads) {
    const replit = lockInOfVariable(name) !== undefined || (hasReplitAuth && name === "ISSUER_URL");
    const known = byName.get(name) ?? {
      name,
      replit,
      secret: isSecretName(name),
      client: INLINED_VARIABLE.test(name),
      has_default: true,
      file,
      line,
    };
    byName.set(name, { ...known, has_default: known.has_default && hasDefault });
  }
  return sortedBy([...byName.values()], ({ name }) => name);
}

/** Each place where code, a Prisma schema or a component reads a variable. */
export function envReads(project: AppProject, markup: TextFile[]): EnvRead[] {
  const { files, imports } = project;
  const reads = envReadsIn([...files.sources.values()], (source, from) =>
    files.sources.get(imports.resolve(source, from) ?? ""),
  );
  const schemas = files.named(/\.prisma$/).flatMap(({ path, text }) =>
    prismaLines(text).flatMap(
      (line, index) =>
        /\benv\("(\w+)"\)/
          .exec(line)
          ?.slice(1)
          .map((name) => ({ name, file: path, line: index + 1 })) ?? [],
    ),
  );
  const inMarkup = matchesIn(
    markup.filter(({ path }) => /\.(vue|svelte|astro)$/.test(path)),
    /(import\.meta|process)\.env\.\w+/,
  )
    .filter(({ found }) => !BUILT_IN_VARIABLE.test(found))
    .map(({ found, ...location }) => ({ name: found.replace(/^.*\./, ""), ...location }));
  return [...reads, ...[...schemas, ...inMarkup].map((read) => ({ ...read, hasDefault: false })), ...sdkReads(project)];
}
