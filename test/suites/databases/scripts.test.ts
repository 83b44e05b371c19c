import { chmodSync, readdirSync } from "node:fs";
import { execaSync } from "execa";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { scene } from "../../cli.ts";
import { everything } from "../../gcp/generate/every-service.ts";
import { project, service } from "../../gcp/projects.ts";
import { scriptsOf, tool } from "./servers.ts";

const everyService = scene(() => everything("cpu_architecture=graviton"));

function standIn(run, name, body) {
  run.write(`bin/${name}`, `#!/bin/bash\nprintf '%s\\n' "${name} $*" >>"$CALLS"\n${body}\n`);
  chmodSync(run.at(`bin/${name}`), 0o755);
}

test("every script is clean under ShellCheck", () => {
  const cwd = everyService().at("@scripts");
  const scripts = readdirSync(cwd).filter((name) => name.endsWith(".sh"));
  expect(scripts.filter((name) => /^\d/.test(name))).toHaveLength(11);
  expect(execaSync(tool("shellcheck"), ["--external-sources", ...scripts], { cwd, reject: false })).toMatchObject({
    stdout: "",
    exitCode: 0,
  });
});

test("the deploy workflow is clean under actionlint, which does refuse a planted mistake", () => {
  const workflow = everyService().text("@scripts/deploy-workflow.yml");
  const lint = (input) =>
    execaSync(tool("actionlint"), ["-shellcheck", tool("shellcheck"), "-pyflakes=", "-"], { input, reject: false });
  expect(lint(workflow)).toMatchObject({ stdout: "", exitCode: 0 });
  expect(lint(workflow.replace("inputs.context", "inputs.folder")).stdout).toContain('"folder" is not defined');
});

test("the script and the workflow build with the service's Dockerfile, and pass it the task's declared variables", () => {
  const run = project({
    "main.tf": service("web", {}, { containers: [{ image: "gcr.io/acme/web" }] }, { name: "web" }),
    "web/Dockerfile": "FROM node",
    "web/Dockerfile.prod": "FROM node\r\narg NODE_ENV \\\r\n  VITE_API=none\r\n# ARG OTHER\r\n",
  }).must("run --defaults --until generate");
  const environment = ["NODE_ENV", "VITE_API", "OTHER"].map((name) => ({ name, value: "a b" }));
  const TASK = JSON.stringify({ containerDefinitions: [{ environment }] });
  const shell = scriptsOf(run, { WEB_TARGET_REPOSITORY: "ecr.invalid/web", TASK });
  standIn(
    run,
    "aws",
    `case "$*" in *describe-task*--query*) echo "$TASK" ;; *describe-task*) echo "{\\"taskDefinition\\": $TASK}" ;; *) echo same ;; esac`,
  );
  standIn(
    run,
    "docker",
    `printf '[%s]' "$@" >built; [ "$1" = login ] && cat >/dev/null || echo '{"containerimage.digest": "sha256:b"}' >"$7"`,
  );
  expect(shell("build-images.sh --execute")).toMatchObject({ exit: 0 });
  const built = /json\]\[--build-arg(\]\[|=)VITE_API=a b\]\[--tag\]\S+\[--file\]\[web\/Dockerfile.prod\]\[web\]$/;
  expect(run.text("built")).toMatch(built);
  expect(run.read("@terraform/images.auto.tfvars.json").image_digests).toEqual({
    "gcr.io/acme/web:latest": "sha256:b",
  });

  const terraform = readdirSync(run.at("@terraform")).filter((name) => name.endsWith(".tf"));
  const [, dockerfile, context] = /dockerfile += "(.*)"\s+context += "(.*)"/.exec(
    terraform.map((name) => run.text(`@terraform/${name}`)).join(""),
  );
  const SETTINGS = JSON.stringify({
    services: { web: { cluster: "a", repository: "b", image: "c", dockerfile, context } },
  });
  const env = {
    PATH: run.at("bin"),
    CALLS: run.at("calls"),
    RUNNER_TEMP: run.dir,
    GITHUB_STEP_SUMMARY: run.at("summary"),
  };
  const script = parse(run.write("built", "").text("@scripts/deploy-workflow.yml")).jobs.deploy.steps.at(-1).run;
  execaSync("bash", ["-eo", "pipefail", "-c", script], {
    cwd: run.dir,
    env: { ...env, SETTINGS, TASK, SERVICE: "web" },
  });
  expect(run.text("built")).toMatch(built);
});

test("a dry run of a move calls no cloud and no database", () => {
  const run = everyService();
  const shell = scriptsOf(run, {});
  for (const name of ["aws", "gcloud", "skopeo", "tofu"]) standIn(run, name, "exit 1");
  for (const script of readdirSync(run.at("@scripts")).filter((name) => /move|replicate/.test(name)))
    expect(shell(script)).toMatchObject({ exit: 0, stdout: expect.stringMatching(/: would .*That was a dry run/s) });
  expect(run.text("calls")).toBe("");
});

test("the prerequisites name each program that is missing, and then each sign-in", () => {
  const run = everyService();
  const shell = scriptsOf(run, {});
  for (const name of ["terraform", "aws", "curl", "rclone", "zip", "unzip", "python3"]) standIn(run, name, "echo 123");
  expect(shell("01-check-prerequisites.sh")).toMatchObject({
    exit: 1,
    stderr: "Error: Install gcloud.\nError: Install skopeo.\nError: 2 of 16 failed.",
  });
  for (const name of ["gcloud", "skopeo"]) standIn(run, name, "exit 1");
  expect(shell("01-check-prerequisites.sh")).toMatchObject({
    exit: 1,
    stdout: expect.stringMatching(/account 123\ngcloud: FAILED$/),
  });
});

test("an image goes by its digest, again when its tag has moved, and only if it is built for its processor", () => {
  const run = everyService();
  const shell = scriptsOf(run, { REPORT_TARGET_REPOSITORY: "ecr.invalid/report", STATE: run.at("pushed") });
  for (const name of ["aws", "gcloud"]) standIn(run, name, "echo planted-token");
  standIn(
    run,
    "skopeo",
    `case "$*" in
      login*) cat >/dev/null ;;
      copy*) echo "$4 $5" >>"$STATE" ;;
      *ecr.invalid*) wanted="\${!#}" && grep -so "\${wanted##*report[@:]}" "$STATE" ;;
      *Digest*) echo "$LATEST" ;;
      *) echo "$BUILT" ;;
    esac`,
  );
  const image = "gcr.io/acme/report:latest";
  const [first, second] = ["a", "b"].map((digit) => `sha256:${digit.repeat(64)}`);
  const on = (script, LATEST, BUILT = "arm64") => shell(`${script} --only ${image}`, { LATEST, BUILT });
  const move = (...given) => on("04-move-images.sh --execute", ...given);
  expect(move(first, "amd64").stderr).toContain("is built for amd64, and will run on arm64");
  expect(run.has("pushed")).toBe(false);
  expect([move(first).stdout, move(first).stdout]).toEqual([`${image}: copied.`, `${image}: is there already.`]);
  expect([on("08-verify.sh", first).exit, on("08-verify.sh", second).exit]).toEqual([0, 1]);
  const killed = (...point) =>
    shell(`04-move-images.sh --execute --only ${image}`, { LATEST: second, BUILT: "arm64" }, ["after", ...point]).exit;
  expect([killed("skopeo", "^copy"), killed("jq", "image_digests.*= "), on("08-verify.sh", second).exit]).toEqual([
    0, 0, 1,
  ]);
  expect([move(second).stdout, on("08-verify.sh", second).exit]).toEqual([`${image}: is there already.`, 0]);
  expect(run.read("@terraform/images.auto.tfvars.json")).toEqual({ image_digests: { [image]: second } });
  expect(run.text("calls")).toContain(`docker://gcr.io/acme/report@${second} docker://ecr.invalid/report:sha256-bbbb`);
  expect(run.text("calls")).not.toContain("planted-token");

  const own = { image_digests: { [image]: `sha256:${"c".repeat(64)}` } };
  run.write("pushed", JSON.stringify(own)).write("@terraform/images.auto.tfvars.json", JSON.stringify(own));
  expect(move(second).stdout).toContain("a build of your own, which is kept");
  expect(run.read("@terraform/images.auto.tfvars.json")).toEqual(own);
  expect([on("08-verify.sh", second).exit, run.read("@records/verified.json").results]).toMatchObject([
    0,
    [{ verdict: "rebuilt", source: second, target: own.image_digests[image] }],
  ]);
});
