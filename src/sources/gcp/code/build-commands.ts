import { posix } from "node:path";

/** A command in a script or a pipeline that builds an image. */
export interface BuildCommand {
  dockerfile: string;
  context: string;
  /** The last part of each name that the image is given. */
  images: string[];
}

export const PIPELINE_FILE = /\.(ya?ml|sh|bash|ps1|mk)$|(^|\/)(Makefile|Jenkinsfile|justfile)$/;

/** Docker's and gcloud's commands, the arguments of a step of Cloud Build, and the inputs of Docker's GitHub action. */
const COMMAND =
  /\b(?:(?:docker|podman) (?:buildx |image )?build|gcloud builds submit)[ \t]([^\n;&|]*)|\bargs:\s*\[\s*["']?build\b([^\]]*)|\bargs:\s*- ["']?build["']?((?:\s*\n\s*- (?!\w+: ).*)*)|build-push-action.*((?:\n(?!\s*- ).*)*)/g;
const FOLDER = /\b(?:cd|working-directory:|dir:) +["']?([\w./-]+)/g;
const DEFINITION = /^[ \t]*(?:export |\$)?(\w+) *[:?]?[:=] *["']?(\S[^"'\n]*)/gm;
const SWITCH = /^--(push|load|pull|no-cache|rm|quiet|async)$|^-q$|=/;

/** Only those whose Dockerfile is one of these. */
export function buildCommandsIn(file: string, written: string, dockerfiles: Set<string>): BuildCommand[] {
  const joined = written
    .replace(/^[ \t]*#.*|\r/gm, "")
    .replace(/[\\`]\n/g, " ")
    .replace(/\$(?:\{\{ *(?:\w+\.)*|[{(])(\w+) *(?:\}\}?|\))/g, "$$$1");
  const values = new Map([...joined.matchAll(DEFINITION)].map(([, name, value]) => [name, value]));
  const folders = [...joined.matchAll(FOLDER)];
  return [...joined.matchAll(COMMAND)].flatMap(({ 1: shell, 2: flow, 3: block, 4: inputs, index }) => {
    const options = inputs && [...inputs.matchAll(/^\s*(file|context|tags):[\s|]*(\S+)/gm)];
    const line = options ? options.map(([, key, value]) => `--${key} ${value}`).join(" ") : (shell ?? flow ?? block);
    const filled = (line ?? "").replace(/\$(\w+)/g, (whole, name) => values.get(name) ?? whole);
    const { file: named, context, tags } = optionsOf(filled.match(/[^\s"',]+/g) ?? []);
    const bases = [folders.findLast((each) => each.index < index)?.[1] ?? ".", ".", posix.dirname(file)];
    const found = bases.map((base) => ({
      dockerfile: posix.join(base, named ?? `${context}/Dockerfile`),
      context: posix.join(base, context).replace(/\/$/, ""),
      images: tags.map(imageNameOf),
    }));
    return found.find(({ dockerfile }) => dockerfiles.has(dockerfile)) ?? [];
  });
}

export function imageNameOf(reference: string): string {
  return posix.basename(reference).replace(/[:@].*/, "");
}

function optionsOf(all: string[]): { file?: string; context: string; tags: string[] } {
  const words = all.flatMap((word) => (word === "-" ? [] : (/^(--(?:file|tag))=(.*)/.exec(word)?.slice(1) ?? word)));
  const after = (flag: RegExp) => words.filter((_, at) => flag.test(words[at - 1] ?? ""));
  const isValue = (at: number) => words[at - 1]?.startsWith("-") && !SWITCH.test(words[at - 1] as string);
  const plain = words.find((word, at) => !word.startsWith("-") && !isValue(at));
  return {
    file: after(/^(-f|--file)$/)[0],
    context: after(/^--context$/)[0] ?? plain ?? ".",
    tags: after(/^(-t|--tags?)$/),
  };
}
