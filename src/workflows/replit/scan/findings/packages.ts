import { escapeRegExp } from "../../../../data/strings.ts";
import type { FileLine } from "../../../../project/location.ts";
import { PACKAGES, type PackageGroup } from "../../../../sources/app/catalogue.ts";
import type { AppProject } from "../../../../sources/app/project/project.ts";

export interface PackageUse extends FileLine {
  /** The row's name. */
  name: string;
  package: string;
}

export function packagePattern(packages: string[]): RegExp {
  const each = packages.map((name) => escapeRegExp(name).replace("\\*", "[\\w-]*"));
  // A dot leads into a Python package, but `discord.js` and `socket.io` are names of their own.
  return new RegExp(`^(${each.join("|")})(?=$|/|\\.(?!js$|io\\b))`);
}

/** One import for each row that the project uses. One in `preferred` files is taken where there is any. */
export function packagesOf({ imports }: AppProject, group: PackageGroup, preferred?: Set<string>): PackageUse[] {
  return Object.entries(PACKAGES[group]).flatMap(([name, packages]) => {
    const pattern = packagePattern(packages);
    let found: PackageUse | undefined;
    for (const { specifier, file, line } of imports.of(pattern)) {
      const use = { name, package: pattern.exec(specifier)?.[0] ?? specifier, file, line };
      if (!preferred || preferred.has(file)) return [use];
      found ??= use;
    }
    return found ? [found] : [];
  });
}
