import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { compile } from "json-schema-to-typescript";
import { BUNDLE } from "./bundle-options.mjs";

/** Lints a workflow, and writes its front matter, validators and artifact types as code. A mistake fails the build. */
export async function compileWorkflow(name) {
  const { loadWorkflow, schemaCompiler, standaloneCode, code } = await importSource(name);
  const codeDigest = hashFolders([`src/workflows/${name}`, `design-refs/${name}`]);
  const { workflow, mistakes } = loadWorkflow({
    name,
    playbooks: `phases/${name}`,
    gates: `gates/${name}`,
    code,
    codeDigest,
  });
  if (mistakes.length > 0) {
    for (const { file, line, message } of mistakes) console.error(`${file}:${line}: ${message}`);
    process.exit(1);
  }

  const out = `src/generated/${name}`;
  rmSync(out, { recursive: true, force: true });
  mkdirSync(out, { recursive: true });
  const ajv = schemaCompiler();
  const artifacts = [...workflow.validators.keys()];
  for (const artifact of artifacts) {
    const stem = artifact.replace(/\.json$/, "");
    const schema = JSON.parse(readFileSync(`gates/${name}/${stem}.schema.json`, "utf8"));
    ajv.addSchema(schema, artifact);
    const options = { additionalProperties: false, ignoreMinAndMaxItems: true, format: false, bannerComment: "" };
    writeFileSync(`${out}/${stem}.ts`, await compile(structuredClone(schema), stem, options));
  }
  const exported = Object.fromEntries(artifacts.map((artifact, index) => [`schema${index}_`, artifact]));
  const names = Object.keys(exported).join(", ");
  writeFileSync(`${out}/validators.js`, standaloneCode(ajv, exported));
  writeFileSync(
    `${out}/validators.d.ts`,
    `import type { Validator } from "../../runner/workflow.ts";\nexport const ${names.replaceAll("_", "_: Validator")};\n`,
  );
  writeFileSync(
    `${out}/workflow.ts`,
    `import { packagePath } from "../../package-path.ts";
import type { Workflow } from "../../runner/workflow.ts";
import { code } from "../../workflows/${name}/index.ts";
import { ${names} } from "./validators.js";

export const workflow: Workflow = {
  name: "${name}",
  phases: ${JSON.stringify(workflow.phases)},
  digest: "${workflow.digest}",
  playbooks: packagePath("phases/${name}"),
  references: packagePath("design-refs/${name}"),
  validators: new Map([${Object.entries(exported).map(([id, artifact]) => `["${artifact}", ${id}]`)}]),
  code,
};
`,
  );
}

/** Node 20 cannot import TypeScript, so the loader and the workflow's code are bundled first. */
async function importSource(name) {
  const outfile = resolve(`dist/compile-${name}.js`);
  const contents = `export { loadWorkflow } from "./src/runner/definition/load.ts";
    export { schemaCompiler } from "./src/runner/definition/schemas.ts";
    export { default as standaloneCode } from "ajv/dist/standalone/index.js";
    export { code } from "./src/workflows/${name}/index.ts";`;
  await build({ ...BUNDLE, stdin: { contents, resolveDir: "." }, outfile });
  return import(pathToFileURL(outfile).href).finally(() => rmSync(outfile));
}

function hashFolders(folders) {
  const hash = createHash("sha256");
  for (const folder of folders) {
    for (const file of readdirSync(folder, { recursive: true }).sort()) {
      if (!file.endsWith(".md") && statSync(`${folder}/${file}`).isFile())
        hash.update(readFileSync(`${folder}/${file}`));
    }
  }
  return hash.digest("hex");
}
