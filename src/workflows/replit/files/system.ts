import table from "../../../../design-refs/replit/system-packages.yaml";
import { distinct } from "../../../data/lists.ts";
import type { ScanReport } from "../artifacts.ts";

const DEBIAN = new Map(Object.entries(table as Record<string, string[]>));
/** What the base image and the package manager already bring. */
const TOOLING = /^(nodePackages|python\d*Packages|replitPackages)\.|^(yarn|pnpm|poetry|uv|pip)$/;

/** Debian's packages for the app's Nix packages, and the Nix names that have none known. */
export function systemPackages({ replit }: ScanReport): { apt: string[]; unmapped: string[] } {
  const names = distinct(replit.nix_packages.map(({ name }) => name.replace(/^pkgs\./, "")));
  const lookUp = (name: string) =>
    TOOLING.test(name) ? [] : (DEBIAN.get(name) ?? DEBIAN.get(name.replace(/[-_]?\d[\d_x]*(Full)?$/, "")));
  return {
    apt: distinct(names.flatMap((name) => lookUp(name) ?? [])).sort(),
    unmapped: names.filter((name) => !lookUp(name)),
  };
}

export function postgresVersion({ replit }: ScanReport): string {
  return replit.modules.map((module) => /^postgresql-(\d+)/.exec(module)?.[1]).find(Boolean) ?? "16";
}

export function runtimeVersion({ stack }: ScanReport, runtime: "node" | "python"): string {
  const stated = stack.runtimes.find(({ name }) => name === runtime)?.version ?? "";
  return runtime === "node" ? (/\d+/.exec(stated)?.[0] ?? "22") : (/3\.\d+/.exec(stated)?.[0] ?? "3.12");
}

export function portOf({ ports }: ScanReport): number {
  const listened = ports.find(({ file }) => !file.endsWith(".replit") && !/vite\.config/.test(file));
  return (listened ?? ports.find(({ external }) => external === 80) ?? ports[0])?.port || 8080;
}

/** A name that every host takes. */
export function slug({ name }: ScanReport): string {
  const words = name.toLowerCase().match(/[a-z\d]+/g) ?? ["app"];
  return words.join("-").slice(0, 50).replace(/-$/, "");
}
