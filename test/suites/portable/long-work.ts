import { generatedRun } from "../../amplify/runs.ts";
import { ENV, folder } from "../../cli.ts";
import { modernizing, planned, WHY } from "../../heal/shop.ts";
import { cli, legacy } from "../../parity/legacy.ts";

// Approvals that are given in this process must hold for the command.
process.env.XDG_STATE_HOME = `${ENV.HOME}/.local/state`;

const PATHS = ["--boundaries", "boundaries.json", "--baseline", "baseline"];

function app() {
  return folder({
    ".replit": 'modules = ["nodejs-20", "postgresql-16"]\nrun = "node server.js"\n',
    "package.json": { name: "app", scripts: { start: "node server.js" }, dependencies: { pg: "8.16.3" } },
    "server.js": 'const { Pool } = require("pg");\nnew Pool({ connectionString: process.env.DATABASE_URL });\n',
  });
}

function rehearsal(...settings) {
  return {
    project: app(),
    args: ["replit", "rehearse", "--old", app().dir, ...settings.flatMap((one) => ["--set", one])],
  };
}

/** Each kind of long work, in a project whose program starts the hanging program when it gets there. */
export const LONG_WORK = {
  async "a capture"({ hang }) {
    const project = await (await planned()).put({ "app/price.sh": `${hang}\n` }).must(`approve commands ${WHY}`);
    return { project, args: ["heal", "capture"], label: "Capturing the old behaviour" };
  },
  "a comparison"({ hang }) {
    const project = legacy(cli("false; sh app.sh"), { "app.sh": "echo 1" });
    project.masters("capture");
    project.write("app.sh", hang);
    return { project, args: ["heal", "compare", ...PATHS], label: "Comparing with the baseline" };
  },
  async "fresh inputs"({ hang }) {
    const project = await (await modernizing())
      .put({ "new/price.sh": `price() { [ "$1" = 3 ] || ${hang}; echo $((7 * $1)); }\n` })
      .must("heal plan --search 60", `approve commands ${WHY}`);
    return { project, args: ["heal", "advance", "app"], label: "Trying fresh inputs" };
  },
  "an install": ({ hang }) => ({
    ...rehearsal(`install=${hang}`),
    label: "Installing the (old|new) app",
    usesPostgres: true,
  }),
  "a rehearsal": ({ hang }) => ({
    ...rehearsal("install=true", `start=${hang}`),
    label: "Rehearsing",
    usesPostgres: true,
  }),
  "an Amplify build"({ script }) {
    const project = generatedRun().write(".git/info/exclude", "node_modules\n");
    for (const name of ["@aws-amplify/backend", "aws-cdk-lib", "esbuild", "tsx", "typescript"])
      project.write(`node_modules/${name}/package.json`, { name, version: "99.0.0" });
    project
      .write(
        "node_modules/tsx/index.js",
        `require("node:child_process").execFileSync(process.execPath, [${JSON.stringify(script)}]);`,
      )
      .must("step generate", `approve commands ${WHY}`);
    return { project, args: ["done", "generate"], label: "Building the Gen2 backend: Synthesis and bundling" };
  },
};

/** A program that starts a process outside its own group, writes the file `sign`, and never ends. */
export function hangingProgram() {
  const place = folder();
  const [script, sign] = [place.at("hang.cjs"), place.at("sign")];
  place.write(
    "hang.cjs",
    `const { spawn } = require("node:child_process");
const stray = spawn(process.execPath, ["-e", "setTimeout(() => {}, 900000)", __filename], { detached: true, stdio: "ignore" });
stray.on("spawn", () => require("node:fs").writeFileSync(${JSON.stringify(sign)}, ""));`,
  );
  return { place, script, hang: `'${process.execPath}' '${script}'` };
}
