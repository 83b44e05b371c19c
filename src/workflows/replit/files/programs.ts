import table from "../../../../design-refs/replit/programs.yaml";
import { distinctBy } from "../../../data/lists.ts";
import { located } from "../app.ts";
import type { ScanReport } from "../artifacts.ts";
import { systemPackages } from "./system.ts";

export const PROGRAMS = table as Record<"words" | "everywhere" | "full_images" | "other_modules", string[]> &
  Record<"libraries" | "bundled" | "runtimes", Record<string, string[]>> & { packages: Record<string, string> };

export const PYTHON_INSTALL = /\b((pip3?|poetry) install|uv sync)\b/;

export interface Program {
  name: string;
  /** Its Debian package, if one is known. */
  apt?: string;
  /** Why the app may need it, as a clause. */
  reason: string;
}

/** One name for `python`, `python3.11`, Replit's module `python-3.11` and Nix's `python311Full`. */
export function programName(name: string): string {
  if (/^python(-base)?[-\d.]*(Full)?$/.test(name)) return "python3";
  return /^nodejs([-_]|$)/.test(name) ? "node" : name.replace(/-(graalvm|stable)?[\d.]*$/, "");
}

/** What the app starts or Replit gave it, beyond its runtime and the Nix packages that Debian has. */
export function programsOf(scan: ScanReport): Program[] {
  const { programs, replit, stack } = scan;
  if (stack.runtime === "static") return [];
  const nix = replit.nix_packages.map(({ name }) => name.replace(/^pkgs\./, ""));
  const { unmapped } = systemPackages(scan);
  const named = (name: string, reason: string): Program => {
    const program = programName(name);
    return {
      name: program,
      apt: Object.hasOwn(PROGRAMS.packages, program) ? PROGRAMS.packages[program] : undefined,
      reason,
    };
  };
  const all = [
    ...(programs?.started ?? []).map((place) => named(place.what, `the server starts ${located(place)}`)),
    ...replit.modules.map((module) =>
      named(module.replace(/:.*/, ""), `.replit has the module ${module.replace(/:.*/, "")}`),
    ),
    ...nix
      .filter((name) => unmapped.includes(name) || /^(python3|node)$/.test(programName(name)))
      .map((name) => named(name, `Replit installs the Nix package ${name}`)),
  ];
  const present = [...PROGRAMS.other_modules, ...(PROGRAMS.runtimes[stack.runtime] ?? []), stack.package_manager];
  return distinctBy(all, ({ name }) => name).filter(({ name }) => !present.includes(name));
}

export function startsPython({ programs }: ScanReport): boolean {
  return programs?.started.some(({ what }) => what === "python3") === true;
}

/** Whether the last stage's base image is known to have a program, or that stage names it or its package. */
export function imageHas(dockerfile: string): (program: string) => boolean {
  const code = dockerfile.replace(/^[ \t]*#.*$/gm, "").replace(/\\\r?\n/g, " ");
  const last = code.split(/^(?=[ \t]*FROM\s)/im).at(-1) ?? "";
  // A stage that starts from an earlier one has what that installed.
  const stage = /^\s*FROM\s.*[:/]/i.test(last) ? last : code;
  const setUp = stage.replace(/^[ \t]*(CMD|ENTRYPOINT|ENV|WORKDIR|USER)\b.*/gim, "");
  const words = new Set(setUp.split(/[^\w.+-]+/).flatMap((word) => [word, programName(word)]));
  const isFull = /^\s*FROM\s.*\b(node|python)(:|\s|$)(?!.*(slim|alpine))/im.test(stage);
  return (name) =>
    words.has(name) || words.has(PROGRAMS.packages[name] ?? name) || (isFull && PROGRAMS.full_images.includes(name));
}
