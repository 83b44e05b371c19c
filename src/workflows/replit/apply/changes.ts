import { distinct } from "../../../data/lists.ts";
import { lockIns } from "../app.ts";
import type { WebTarget } from "../artifacts.ts";
import { mechanicalEdits, readExactly } from "../patch/patch.ts";
import { scanWithFiles } from "../scan/index.ts";
import { replaceCdnFiles } from "./cdn.ts";
import { replaceNeonDriver } from "./database.ts";
import { addEnvExample, addHostFiles, removeReplitConfig } from "./deploy.ts";
import { copyOf, type Draft, Drift, readDraft } from "./draft.ts";
import { replaceAiIntegrations, replaceConnectors, replaceDomains } from "./integrations.ts";
import { replaceReplitDb } from "./key-values.ts";
import { replaceLogin } from "./login.ts";
import { addMigrateScript } from "./migration.ts";
import { removeUnusedPackages } from "./packages.ts";
import { serveSites } from "./sites.ts";
import { replaceObjectStorage } from "./storage.ts";

interface Change {
  /** The task of the web plan that it works on. */
  task: string;
  /** It applies when the scan finds this, and gets the files where it did. */
  lockIn?: string;
  /** It is not tried when one of these tasks was left. */
  needs?: string[];
  make(draft: Draft, files: string[]): void | Promise<void>;
}

export interface Changes {
  files: { file: string; before: string | undefined; after: string | null }[];
  made: { task: string; files: string[] }[];
  left: { task: string; reason: string }[];
  notes: string[];
}

const inEach = (make: (draft: Draft, file: string) => Promise<void>) => async (draft: Draft, files: string[]) => {
  for (const file of files) await make(draft, file);
};

const changesFor = ({ target }: WebTarget, host = target === "standalone" ? "container" : target): Change[] => [
  { task: "fixes", make: makeMechanicalEdits },
  { task: "login", lockIn: "replit-auth", make: replaceLogin },
  { task: "object-storage", lockIn: "replit-object-storage", make: replaceObjectStorage },
  { task: "database-driver", lockIn: "neon-serverless-driver", make: inEach(replaceNeonDriver) },
  { task: "replit-db", lockIn: "replit-db", make: replaceReplitDb },
  { task: "ai", lockIn: "replit-ai-integrations", make: inEach(replaceAiIntegrations) },
  { task: "connectors", lockIn: "replit-connectors", make: replaceConnectors },
  { task: "addresses", lockIn: "replit-domains", needs: ["login"], make: inEach(replaceDomains) },
  { task: "addresses", lockIn: "replit-cdn", make: inEach(replaceCdnFiles) },
  { task: "postgres", make: addMigrateScript },
  { task: "services", lockIn: "replit-artifacts", make: serveSites },
  { task: host, make: addHostFiles },
  { task: "variables", make: addEnvExample },
  { task: "replit-files", needs: [host, "services"], make: removeReplitConfig },
];

/** Every change that can be made with certainty. Each is made whole or not at all, and nothing is written. */
export async function changesOf(project: string, wanted: WebTarget): Promise<Changes> {
  const { report: scan, files, imports } = await scanWithFiles(project, { deep: false });
  // The scan read nothing from it, so every change would rest on a guess.
  const broken = scan.warnings.find(({ code, file }) => code === "broken-manifest" && !file?.includes("/"));
  if (broken) {
    const reason = `${broken.file}${broken.line ? `:${broken.line}` : ""} does not parse, so nothing was changed. Fix it, commit, and apply again.`;
    return { files: [], made: [], left: [{ task: "web.fixes", reason }], notes: [] };
  }
  let draft: Draft = { project, scan, files, imports, wanted, written: new Map(), variables: new Map(), notes: [] };
  const made = new Map<string, string[]>();
  const left: Changes["left"] = [];
  for (const { task: name, lockIn, needs = [], make } of changesFor(wanted)) {
    const task = `web.${name}`;
    const found = lockIn ? distinct(lockIns(scan, lockIn).map(({ file }) => file)) : [];
    if (lockIn && found.length === 0) continue;
    if (left.some((one) => needs.includes(one.task.replace("web.", "")))) continue;
    const next = copyOf(draft);
    try {
      await make(next, found);
    } catch (error) {
      if (!(error instanceof Drift)) throw error;
      left.push({ task, reason: error.message });
      continue;
    }
    const changed = [...next.written.keys()].filter((file) => readDraft(next, file) !== readDraft(draft, file));
    if (changed.length > 0) made.set(task, distinct([...(made.get(task) ?? []), ...changed]).sort());
    draft = next;
  }
  const changed = [...draft.written.keys()].sort().map((file) => ({
    file,
    before: readExactly(project, file),
    after: draft.written.get(file) ?? null,
  }));
  return {
    files: changed.filter(({ before, after }) => before !== after),
    made: [...made].map(([task, files]) => ({ task, files })),
    left,
    notes: distinct(draft.notes),
  };
}

function makeMechanicalEdits(draft: Draft): Promise<void> {
  removeUnusedPackages(draft);
  return mechanicalEdits(draft.scan, {
    read: (file) => readDraft(draft, file),
    write: (file, text) => void draft.written.set(file, text),
  });
}
