import { posix } from "node:path";
import { InputError } from "../../../project/input-error.ts";
import { listed } from "../../../report/text.ts";
import { declaredEntries, type EntryPoint } from "./entries.ts";
import { type AppFiles, openFiles } from "./files.ts";
import { type Imports, indexImports } from "./imports.ts";
import { type PackageManifest, readPackageManifests } from "./manifests.ts";
import { type ReplitConfig, readReplitConfig } from "./replit-config.ts";

export interface AppProject {
  files: AppFiles;
  manifests: PackageManifest[];
  config: ReplitConfig;
  imports: Imports;
  entries: EntryPoint[];
}

export async function openProject(folder: string): Promise<AppProject> {
  const files = await openFiles(folder);
  const manifests = readPackageManifests(files);
  refuseSeveralApps(files, manifests);
  const config = readReplitConfig(files);
  const entries = declaredEntries(files, manifests, config);
  return { files, manifests, config, imports: indexImports(files, manifests), entries };
}

/** One plan and one Dockerfile cannot serve two apps. A root that is an app itself may hold copies of others. */
function refuseSeveralApps({ paths }: AppFiles, manifests: PackageManifest[]): void {
  const starts = ({ path, runtime, scripts }: PackageManifest) =>
    path === "." && (runtime === "python" || scripts.start);
  if (paths.has(".replit") || manifests.some(starts)) return;
  const folders = [...paths].filter((path) => path.endsWith("/.replit")).map((path) => posix.dirname(path));
  const apps = folders.filter((folder) => !folders.some((other) => folder.startsWith(`${other}/`)));
  if (apps.length > 1)
    throw new InputError(
      `The project holds ${apps.length} Replit apps, in ${listed(apps)}. Give the folder of one, and migrate each by itself.`,
    );
}
