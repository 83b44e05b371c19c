import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { distinct } from "../../../data/lists.ts";
import { entriesAt, listAt, textAt, valueAt } from "../../../data/values.ts";
import { scratchFolder } from "../../../exec/cleanup.ts";
import { startGroup } from "../../../exec/group.ts";
import { refuseOnWindows } from "../../../exec/platform.ts";
import { withProgress } from "../../../exec/progress.ts";
import { guardOutbound } from "../../../parity/outbound/guard.ts";
import { isFile } from "../../../project/walk.ts";
import { listed, shortened } from "../../../report/text.ts";
import { GEN2_BACKEND } from "../gen1/locate.ts";
import type { ModelTable } from "../gen1/model-tables.ts";
import { GEN1_LEFTOVERS, installedIn } from "../gen2/packages.ts";
import { type Assembly, readAssembly, resourcesOfType, type TemplateResource } from "./assembly.ts";
import { templateCycles, withoutHash } from "./cycles.ts";
import { rehearseImports } from "./imports.ts";

const WORK_FOLDER = ".amplify/phasegate";
export const BUILD_LOG = `${WORK_FOLDER}/build.log`;

const PACKAGES = ["@aws-amplify/backend", "aws-cdk-lib", "esbuild", "tsx", "typescript"];
const STEP_SECONDS = 600;
/** How tsc, esbuild, Node and the CDK begin an error. */
const ERROR_LINE = /^\S+ error TS\d+|^\S+ \[ERROR\]|^(\[?cause\]?: )?(\w*Error\b.*?: |«\w+» )/;
const SHOWN_CHARACTERS = 400;
/** For a variable whose value only a deployment gives. A URL, since a handler may parse it as one. */
const PLACEHOLDER = "http://localhost/placeholder";

/** `ampx` starts synthesis with this message. The backend's own timers must not keep the process alive. */
const SYNTHESISE = `await import("./${GEN2_BACKEND}"); process.emit("message", "amplifySynth"); process.exit(0);`;
const LOAD = `const { handler } = await import(process.argv[1]);
if (typeof handler !== "function") throw new Error("The bundle exports no function named handler.");
process.exit(0);`;
/** For a backend with no tsconfig.json: what `npm create amplify` sets. */
const USUAL_OPTIONS = {
  target: "es2022",
  module: "es2022",
  moduleResolution: "bundler",
  resolveJsonModule: true,
  esModuleInterop: true,
  strict: true,
  paths: { "$amplify/*": ["../generated/*"] },
};

export interface BuildFailure {
  step: "packages" | "synthesis" | "types" | "cycle" | "handler";
  message: string;
  lambda?: TemplateResource;
}

export interface Build {
  failures: BuildFailure[];
  /** Undefined when synthesis failed. Its assets are gone once `inspect` has returned. */
  assembly?: Assembly;
  /** By model, why Amplify's validator would not import its table. */
  refusedImports?: Map<string, string>;
}

export interface BuildRequest {
  folder: string;
  branch: string;
  /** Gen1's, whose import is rehearsed. */
  tables: ModelTable[];
}

/** Gives what went wrong, to follow the step's name. */
type RunNode = (title: string, args: string[], env?: NodeJS.ProcessEnv) => Promise<string | undefined>;

/** Builds the backend in `folder` with its own packages, an empty home, none of the user's variables and no network. */
export async function buildBackend<T>(
  { folder, branch, tables }: BuildRequest,
  inspect: (build: Build) => T,
  timeoutSeconds = STEP_SECONDS,
): Promise<T> {
  refuseOnWindows("Building the Gen2 backend");
  const missing = PACKAGES.filter((name) => !installedIn(folder, name));
  if (missing.length > 0) {
    const message = `The backend was not built, because these packages are not installed: ${missing.join(", ")}. Run \`npm install\`, or add them to package.json.`;
    return inspect({ failures: [{ step: "packages", message }] });
  }
  const [scratch, remove] = scratchFolder("build");
  const guard = await guardOutbound({
    // Without esbuild on the PATH, the CDK would bundle in Docker.
    PATH: [join(installedIn(folder, "esbuild") ?? "", "../.bin"), dirname(process.execPath), process.env.PATH].join(
      delimiter,
    ),
    HOME: scratch,
    TMPDIR: scratch,
    AWS_BRANCH: branch,
    AWS_REGION: "us-east-1",
    AWS_EC2_METADATA_DISABLED: "true",
  });
  mkdirSync(join(folder, WORK_FOLDER), { recursive: true });
  writeFileSync(join(folder, WORK_FOLDER, ".gitignore"), "*\n");
  writeFileSync(join(folder, BUILD_LOG), "");
  const runNode: RunNode = async (title, args, env) => {
    const options = { cwd: folder, env: { ...env, ...guard.env }, timeoutSeconds };
    const step = () => startGroup([process.execPath, ...args], options).ended;
    const { stdout, stderr, exit, fault } = await withProgress(`Building the Gen2 backend: ${title}`, step);
    const output = stripVTControlCharacters(`${stdout}${stderr}`);
    appendFileSync(join(folder, BUILD_LOG), `## ${title}: ${fault ?? `exited ${exit}`}\n${output}\n`);
    if (fault) return `${title} ${fault}.`;
    return exit === 0 ? undefined : `${title} failed: ${causeIn(output.replaceAll(`${folder}/`, ""))}`;
  };
  try {
    const build = await runSteps(folder, branch, join(scratch, "cdk.out"), runNode);
    if (!build.assembly) return inspect(build);
    const rehearse = (args: string[]) => runNode("The table manager", args);
    return inspect({ ...build, refusedImports: await rehearseImports(build.assembly, tables, scratch, rehearse) });
  } finally {
    guard.close();
    remove();
  }
}

async function runSteps(folder: string, branch: string, out: string, runNode: RunNode): Promise<Build> {
  const context = {
    "amplify-backend-namespace": "app",
    "amplify-backend-name": branch,
    "amplify-backend-type": "branch",
  };
  const failed = (step: BuildFailure["step"], message?: string) => (message ? [{ step, message }] : []);
  mkdirSync(out);
  const synthesis = await runNode(
    "Synthesis and bundling",
    ["--import", "tsx", "--input-type=module", "-e", SYNTHESISE],
    {
      CDK_OUTDIR: out,
      CDK_CONTEXT_JSON: JSON.stringify(context),
    },
  );
  // After synthesis, which writes the types of each function's environment.
  const tsc = join(installedIn(folder, "typescript") ?? "", "bin/tsc");
  const types = failed("types", await runNode("The type check", [tsc, "--project", writeTypeConfig(folder)]));
  if (synthesis) return { failures: [...failed("synthesis", synthesis), ...types] };
  const assembly = readAssembly(out);
  if (assembly.resources.length === 0)
    return { failures: failed("synthesis", "Synthesis wrote no template. Call defineBackend() in backend.ts.") };
  const cycles = templateCycles(assembly).flatMap((cycle) =>
    failed(
      "cycle",
      `CloudFormation would refuse the cycle ${cycle.join(" -> ")}. Give each function in it the resourceGroupName of the stack that needs it. If it also uses a later stack, replace its allow.resource() rules with addToRolePolicy() in backend.ts instead.`,
    ),
  );
  return { failures: [...types, ...cycles, ...(await loadHandlers(assembly, runNode))], assembly };
}

function writeTypeConfig(folder: string): string {
  const hasOwn = isFile(join(folder, "amplify/tsconfig.json"));
  const config = {
    ...(hasOwn && { extends: "../../amplify/tsconfig.json" }),
    compilerOptions: { ...(!hasOwn && USUAL_OPTIONS), noEmit: true, skipLibCheck: true },
    include: ["../../amplify"],
    exclude: ["**/node_modules", ...GEN1_LEFTOVERS].map((path) => `../../amplify/${path}`),
  };
  const file = `${WORK_FOLDER}/tsconfig.json`;
  writeFileSync(join(folder, file), JSON.stringify(config));
  return file;
}

/** Each function of defineFunction(), which gives it this variable. What a layer holds is not on this machine. */
async function loadHandlers(assembly: Assembly, runNode: RunNode): Promise<BuildFailure[]> {
  const failures: BuildFailure[] = [];
  for (const lambda of resourcesOfType(assembly, "AWS::Lambda::Function")) {
    const { properties, logicalId } = lambda;
    const { AMPLIFY_SSM_ENV_CONFIG: secrets, ...variables } = Object.fromEntries(
      entriesAt(properties, "Environment", "Variables").map(([name, value]) => [
        name,
        typeof value === "string" && !value.includes("<") ? value : PLACEHOLDER,
      ]),
    );
    if (secrets === undefined || listAt(properties, "Layers").length > 0) continue;
    const bundle = pathToFileURL(join(assembly.assetPath(valueAt(properties, "Code", "S3Key")) ?? "", "index.mjs"));
    const title = `Loading the handler of ${textAt(properties, "FunctionName") ?? withoutHash(logicalId)}`;
    const message = await runNode(title, ["--input-type=module", "-e", LOAD, bundle.href], variables);
    if (message) failures.push({ step: "handler", message, lambda });
  }
  return failures;
}

/** The lines that say what is wrong. A bundle is one long line, which Node prints too. */
function causeIn(output: string): string {
  const lines = output.split("\n").flatMap((line) => line.replace(/^Node\.js v.*/, "").trim() || []);
  const errors = lines.filter((line) => ERROR_LINE.test(line));
  const shown = distinct(errors.length > 0 ? errors : lines.slice(-1)).map((line) => shortened(line, SHOWN_CHARACTERS));
  return `${listed(shown, 3).replace(/\.$/, "") || "nothing was printed"}.`;
}
