import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import type { AnySchemaObject } from "ajv";
import { digestOf } from "../../data/digest.ts";
import { relativePath } from "../../project/relative-path.ts";
import { readText } from "../../project/text.ts";
import { messageOf } from "../failure.ts";
import type { Phase, Route, Validator, Workflow, WorkflowCode } from "../workflow.ts";
import { lineOfError, lineOfWords } from "./lines.ts";
import { type Playbook, parsePlaybook } from "./playbook.ts";
import { inOrder, phaseMistakes } from "./rules.ts";
import { FRONT_MATTER, NAME, schemaCompiler } from "./schemas.ts";

export interface WorkflowFiles {
  name: string;
  /** Absolute folders. */
  playbooks: string;
  gates: string;
  /** Definitions that several schemas refer to. By default, `shared` within `gates`. */
  shared?: string;
  code: WorkflowCode;
  /** A hash of the code and tables behind the checks. */
  codeDigest: string;
}

export interface Mistake {
  file: string;
  line: number;
  message: string;
}

type FrontMatter = Partial<Omit<Phase, "name" | "routes">> & {
  routes?: Record<string, Omit<Route, "name" | "unless"> & { unless?: string[] }>;
};

/** Reads and lints a workflow. The build does this for ours, so that no command pays for it. */
export function loadWorkflow(files: WorkflowFiles): { workflow: Workflow; mistakes: Mistake[] } {
  const { name, playbooks, gates, shared = join(gates, "shared"), code, codeDigest } = files;
  const mistakes: Mistake[] = [];
  const ajv = schemaCompiler();
  const each = (folder: string, ending: string, read: (stem: string, text: string, file: string) => void) => {
    const names = existsSync(folder) ? readdirSync(folder).sort() : [];
    for (const entry of names.filter((name) => name.endsWith(ending))) {
      const file = join(folder, entry);
      let text = "";
      try {
        text = readText(file);
        read(entry.slice(0, -ending.length), text, file);
      } catch (error) {
        mistakes.push({
          file,
          line: lineOfError(text, error as Error),
          message: messageOf(error).split("\n")[0] ?? "",
        });
      }
    }
  };

  const schemas = new Map<string, AnySchemaObject>();
  const validators = new Map<string, Validator>();
  // Shared files refer to each other, so all are added before any is compiled.
  const refOf = (file: string) => relativePath(gates, file);
  each(shared, ".schema.json", (_, text, file) => {
    const schema: AnySchemaObject = JSON.parse(text);
    ajv.addSchema(schema, refOf(file));
    schemas.set(refOf(file), schema);
  });
  each(shared, ".schema.json", (_, __, file) => {
    for (const definition of Object.keys(schemas.get(refOf(file))?.definitions ?? {}))
      ajv.compile({ $ref: `${refOf(file)}#/definitions/${definition}` });
  });
  each(gates, ".schema.json", (stem, text) => {
    const schema: AnySchemaObject = JSON.parse(text);
    schemas.set(`${stem}.json`, schema);
    const validate = ajv.compile(schema);
    const empty = stem === "choices" ? [] : [null, [], {}].filter((value) => validate(value));
    if (empty.length > 0)
      throw new Error(`The schema accepts ${JSON.stringify(empty[0])}. Give it a type, and required or minItems.`);
    validators.set(`${stem}.json`, validate);
  });

  const read = new Map<Phase, Playbook>();
  const wellFormed = ajv.compile<FrontMatter>(FRONT_MATTER);
  each(playbooks, ".md", (stem, text, file) => {
    if (!new RegExp(NAME).test(stem) || stem === "complete")
      throw new Error('A phase is named in lower case, with digits and hyphens, and not "complete".');
    const playbook = parsePlaybook(text);
    const { data } = playbook;
    if (wellFormed(data)) return void read.set(toPhase(stem, data as FrontMatter), playbook);
    for (const { instancePath, params, message } of wellFormed.errors ?? []) {
      const path = [
        ...instancePath.split("/").slice(1),
        ...(params.additionalProperty ? [params.additionalProperty] : []),
      ];
      const fault = params.additionalProperty ? "is no key of the gate language" : message;
      mistakes.push({
        file,
        line: lineOfWords(playbook.frontMatter, path),
        message: `${path.join(".") || "The front matter"} ${fault}.`,
      });
    }
  });

  // A playbook that could not be read would make every mention of its phase look like a mistake too.
  const allRead = !mistakes.some(({ file }) => file.endsWith(".md"));
  const phases = (allRead ? inOrder([...read.keys()]) : undefined) ?? [];
  if (mistakes.length === 0 && phases.length === 0) {
    mistakes.push({
      file: playbooks,
      line: 1,
      message: read.size > 0 ? "The phases need each other in a cycle." : "There are no playbooks here.",
    });
  }
  const hasRoutePlaybook = (phase: string, route: string) => existsSync(join(playbooks, phase, `${route}.md`));
  const surroundings = {
    phases,
    code,
    hasSchema: (artifact: string) => schemas.has(basename(artifact)),
    hasRoutePlaybook,
  };
  for (const phase of phases) {
    for (const { words, message } of phaseMistakes(phase, surroundings)) {
      mistakes.push({
        file: join(playbooks, `${phase.name}.md`),
        line: lineOfWords(read.get(phase)?.frontMatter ?? "", words),
        message,
      });
    }
  }
  const digest = digestOf([phases, [...schemas], codeDigest]);
  return { workflow: { name, phases, digest, playbooks, validators, code }, mistakes };
}

function toPhase(name: string, { routes = {}, ...rest }: FrontMatter): Phase {
  const none = {
    needs: [],
    writes: [],
    sources: [],
    updates: [],
    ignores: [],
    checks: [],
    revises: [],
    optional: false,
  };
  return {
    name,
    ...none,
    ...rest,
    routes: Object.entries(routes).map(([route, keys]) => ({ name: route, unless: [], ...keys })),
  };
}
