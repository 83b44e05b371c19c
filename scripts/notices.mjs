import { readdirSync, readFileSync, writeFileSync } from "node:fs";

/** Writes the licence of each package that has a file among `inputs`. */
export function writeNotices(inputs, outfile) {
  const folders = new Set(inputs.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
    const texts = readdirSync(folder).filter((file) => /^(licen[sc]e|notice|copying)/i.test(file));
    if (texts.length === 0 && !license) throw new Error(`${name} is bundled, and names no licence.`);
    return [
      `${name} ${version} (${license ?? "see below"})`,
      ...texts.map((file) => readFileSync(`${folder}/${file}`, "utf8").trim()),
    ].join("\n\n");
  });
  writeFileSync(
    outfile,
    `${["phasegate bundles the following packages.", ...notices].join(`\n\n${"-".repeat(80)}\n\n`)}\n`,
  );
}
