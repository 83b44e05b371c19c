import { stringValue } from "../../../../code/ast.ts";
import type { EnvRead } from "../../../../code/source.ts";
import { distinctBy, groupBy, sortedBy, sumOf } from "../../../../data/lists.ts";
import { valueAt } from "../../../../data/values.ts";
import type { FileLine } from "../../../../project/location.ts";
import { compilePatterns, LOCK_INS, PACKAGES, SIGNALS } from "../../../../sources/app/catalogue.ts";
import { blanked, HASH_COMMENT, locationOfText, stringList } from "../../../../sources/app/project/manifests.ts";
import { type LockIn, type LockInKind, locationKey, type ScanReport } from "../../../../sources/app/report.ts";
import { hasReplitPostgres } from "../tables/database-types.ts";
import type { ScanContext } from "./context.ts";
import { lockInOfVariable } from "./env.ts";
import { packagePattern } from "./packages.ts";
import { isSecretName } from "./secrets.ts";
import { matchesIn, textsMatching, visitNodes } from "./texts.ts";

const HINT = /repl(it|\\*\.co|auth|-auth)|:1106|\/nix\/store|__clerk/i;
const OWN_PACKAGES = Object.entries(PACKAGES.lock_ins).map(
  ([kind, names]) => [kind as LockInKind, packagePattern(names)] as const,
);
/** Finding a package's line takes a pass over its file. Any more than these are put at the first line. */
const MAX_LOCATED = 100;
const LOCKFILE =
  /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lock|uv\.lock|poetry\.lock|\.npmrc)$/;
const CONFIGURATION =
  /\.(json[c5]?|ya?ml|toml|ini|cfg|conf|properties|xml|webmanifest|env)$|(^|\/)(\.env[\w.-]*|robots\.txt|_redirects|_headers|Caddyfile)$/;

export function lockIn(kind: LockInKind, subject: string, { file, line }: FileLine): LockIn {
  return { kind, subject, blocking: LOCK_INS[kind].blocking, message: LOCK_INS[kind].message, file, line };
}

export function scored(found: LockIn[]): ScanReport["lock_in"] {
  const byKind = groupBy(found, ({ kind }) => kind);
  const kinds = (Object.keys(LOCK_INS) as LockInKind[]).filter((kind) => byKind.has(kind));
  const ordered = kinds.flatMap((kind) => sortedBy(byKind.get(kind) ?? [], locationKey));
  const parts = kinds.map((kind) => ({ kind, points: LOCK_INS[kind].points }));
  const total = sumOf(parts, ({ points }) => points);
  const items = distinctBy(ordered, ({ kind, file, subject }) => [kind, file, subject].join("\0"));
  return { score: Math.min(10, total), parts, items };
}

/** What depends on Replit itself. Code that nothing calls counts, since only deleting it is sure to end that. */
export function replitLockIns(context: ScanContext): LockIn[] {
  const inTexts = ofTexts(context);
  return [
    ...inTexts,
    ...ofVariables(context, inTexts),
    ...ofAddresses(context),
    ...ofPackages(context),
    ...ofConfig(context),
    ...ofInstall(context),
  ];
}

function ofTexts({ project, markup }: ScanContext): LockIn[] {
  const sources = project.files.mentioning(HINT);
  const scripts = project.manifests.flatMap(({ file, scripts: lines }) =>
    Object.entries(lines).map(([name, text]) => ({
      ...file,
      text,
      locationAt: () => locationOfText(file, `"${name}"`),
    })),
  );
  const others = [...markup, ...scripts].filter(({ text }) => HINT.test(text));
  const all = compilePatterns<LockInKind>(SIGNALS.texts, "i").flatMap(([kind, pattern]) =>
    [...textsMatching(sources, pattern, HINT), ...matchesIn(others, pattern)].map(({ found, ...location }) =>
      lockIn(kind, found, location),
    ),
  );
  const inShell = matchesIn(
    others.filter(({ path }) => !/\.(html?|s?css)$/.test(path)),
    /(?<=\$\{?)REPL(IT)?_\w+/,
  );
  const logins = new Set(all.filter(({ kind }) => kind === "replit-auth").map(locationKey));
  return [
    ...all.filter((item) => item.kind === "replit-auth" || !logins.has(locationKey(item))),
    ...inShell.map(({ found, ...location }) => lockIn(lockInOfVariable(found) ?? "replit-env", found, location)),
  ];
}

/** Addresses in the app's configuration. Replit's own files go as a whole, and lockfiles have a kind of their own. */
function ofAddresses({ project: { files } }: ScanContext): LockIn[] {
  const configs = [...files.paths]
    .filter((path) => CONFIGURATION.test(path) && !LOCKFILE.test(path) && !path.includes(".replit-artifact/"))
    .flatMap((path) => files.read(path) ?? [])
    .filter(({ text }) => HINT.test(text))
    .map((file) => ({ ...file, text: blanked(file.text, /^[ \t]*(#|\/\/).*/gm) }));
  return compilePatterns<LockInKind>(SIGNALS.texts, "i")
    .filter(([kind]) => kind === "replit-url" || kind === "replit-cdn")
    .flatMap(([kind, pattern]) =>
      matchesIn(configs, pattern).map(({ found, ...location }) => lockIn(kind, found, location)),
    );
}

/** `REPL_ID` is the login's client id in a file that speaks OpenID, and only a switch for the plugins in Vite's config. */
function ofVariables({ project, reads }: ScanContext, inTexts: LockIn[]): LockIn[] {
  const logins = new Set(inTexts.filter(({ kind }) => kind === "replit-auth").map(({ file }) => file));
  const usesOpenId = new Set([...project.imports.of(/^(openid-client|flask_dance|authlib)\b/)].map(({ file }) => file));
  const plugins = new Set([...project.imports.of(/^@replit\/vite-plugin/)].map(({ file }) => file));
  const namesIssuer = new Set(reads.filter(({ name }) => name === "ISSUER_URL").map(({ file }) => file));
  const kindOf = ({ name, file }: EnvRead): LockInKind | undefined => {
    if (name !== "REPL_ID") return lockInOfVariable(name);
    if (logins.has(file) || (usesOpenId.has(file) && namesIssuer.has(file))) return "replit-auth";
    return plugins.has(file) ? "replit-vite-plugins" : "replit-env";
  };
  return reads.flatMap((read) => {
    const kind = kindOf(read);
    return kind ? [lockIn(kind, read.name, read)] : [];
  });
}

function ofPackages({ project }: ScanContext): LockIn[] {
  const classify = (specifier: string, location: FileLine) => {
    const [kind, pattern] = OWN_PACKAGES.find(([, one]) => one.test(specifier)) ?? [];
    return kind ? [lockIn(kind, pattern?.exec(specifier)?.[0] ?? specifier, location)] : [];
  };
  const imported = [
    ...project.imports.of(/^(@replit\/|replit|stripe-replit|@neondatabase\/serverless|drizzle-orm\/neon-)/),
  ].flatMap(({ specifier, ...location }) => classify(specifier, location));
  // `import replit` and then `replit.db`.
  visitNodes(project.files.sources.values(), /\breplit\.(db|web)\b/, (node, source) => {
    if (source.python && node.kind === "member" && node.object.kind === "name" && node.object.name === "replit")
      imported.push(...classify(`replit.${stringValue(node.key)}`, source.locationAt(node.at)));
  });
  const specific = new Set(imported.filter(({ kind }) => kind !== "replit-packages").map(({ file }) => file));
  const usedKinds = new Set(imported.map(({ kind }) => kind));
  // A package that is only listed does nothing, but is still to be taken out.
  const listed = project.manifests
    .flatMap(({ file, dependencies }) =>
      dependencies
        .filter((name) => name.includes("replit"))
        .flatMap((name, index) =>
          classify(name, index < MAX_LOCATED ? locationOfText(file, `"${name}"`, name) : file.locationAt(0)),
        ),
    )
    .map((item) =>
      usedKinds.has(item.kind) || item.kind === "replit-vite-plugins"
        ? item
        : lockIn("replit-packages", item.subject, item),
    );
  return [...imported.filter(({ kind, file }) => kind !== "replit-packages" || !specific.has(file)), ...listed];
}

function ofConfig({ project }: ScanContext): LockIn[] {
  const { file, data, env, nixPackages, artifacts } = project.config;
  const others = [
    ...nixPackages.map(({ name, ...location }) => lockIn("nix-packages", name, location)),
    ...artifacts.map(({ file: one }) =>
      lockIn("replit-artifacts", one.path.replace(/\/?\.replit-artifact.*/, "") || ".", one.locationAt(0)),
    ),
  ];
  if (!file) return others;
  const isSecret = ({ name, value }: (typeof env)[number]) =>
    (isSecretName(name) && value.length >= 6 && !/^(\$|true$|false$|\d{1,6}$|https?:\/\/[^@?]{0,60}$)/.test(value)) ||
    /:\/\/[^/\s:]*:[^/\s]+@/.test(value);
  const module =
    stringList(data.modules).find((name) => name.startsWith("postgresql-")) ??
    stringList(valueAt(data, "agent", "integrations")).find((name) => name.includes("_database"));
  return [
    ...others,
    lockIn("replit-config", ".replit", file.locationAt(0)),
    ...(module && hasReplitPostgres(project)
      ? [lockIn("replit-postgres", module.replace(/[=:].*/, ""), locationOfText(file, module))]
      : []),
    ...env.filter(isSecret).map(({ name }) => lockIn("replit-secrets", name, locationOfText(file, `${name} `, name))),
  ];
}

function ofInstall({ project: { files } }: ScanContext): LockIn[] {
  const proxied = files.named(LOCKFILE).flatMap(({ text, locationAt }) => {
    const match = /package-firewall\.replit\.(local|internal)/.exec(blanked(text, HASH_COMMENT));
    return match ? [lockIn("lockfile-proxy", match[0], locationAt(match.index))] : [];
  });
  const overrides = files.named(/(^|\/)(pnpm-workspace\.yaml|package\.json)$/).flatMap(({ text, locationAt }) => {
    const match = /^[ \t]*["']?[^#\s]{1,200}(darwin|win32)[\w-]*["']?:[ \t]*["']-["']/m.exec(text);
    return match ? [lockIn("pnpm-platform-overrides", "overrides", locationAt(match.index))] : [];
  });
  return [...proxied, ...overrides];
}
