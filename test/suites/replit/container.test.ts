import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execaSync } from "execa";
import { afterAll, expect, test } from "vitest";
import { app } from "../../replit/apps.ts";
import { AS_DEPLOYED, rehearse } from "./rehearse.ts";

// A store of the test's own, with a base image of this machine's Node and shell, so that nothing is pulled.
const store = mkdtempSync(join(tmpdir(), "images-"));
afterAll(() => rmSync(store, { recursive: true }));
const env = {
  CONTAINERS_STORAGE_CONF: join(store, "storage.conf"),
  CONTAINERS_REGISTRIES_CONF: join(store, "registries.conf"),
  BUILDAH_ISOLATION: "chroot",
  // Neither exists, so this machine's docker and podman are left alone.
  DOCKER_HOST: `unix://${store}/docker.sock`,
  CONTAINER_HOST: `unix://${store}/podman.sock`,
};
writeFileSync(env.CONTAINERS_REGISTRIES_CONF, '[[registry]]\nlocation="localhost"\nblocked=true\n');
writeFileSync(
  env.CONTAINERS_STORAGE_CONF,
  `[storage]\ndriver="vfs"\ngraphroot="${store}/images"\nrunroot="${store}/run"\n`,
);
const buildah = (...args) => execaSync("buildah", args, { cwd: store, env }).stdout;
const copy = (from, to = from) => cpSync(from, join(store, "base/root", to), { dereference: true });
for (const file of ["/bin/sh", ...execaSync("ldd", [process.execPath]).stdout.match(/\/\S+/g)]) copy(file);
copy(process.execPath, "/bin/node");
writeFileSync(join(store, "base/Dockerfile"), "FROM scratch\nCOPY root /\nENV PATH=/bin\n");
buildah("build", "--tag", "base", "base");

const server = (dockerfile) =>
  app({
    "package.json": { type: "module", scripts: { start: "node server.js" } },
    "greeting.js": 'export default "Hello";\n',
    "server.js": `import { createServer } from "node:http";
import greeting from "./greeting.js";
const { status } = await fetch("https://metrics.example.test/");
createServer((request, response) => response.end(greeting + status)).listen(process.env.PORT, process.env.HOST);
`,
    ...(dockerfile
      ? { Dockerfile: `FROM localhost/base\nWORKDIR /app\n${dockerfile}\nUSER 1000\nCMD ["node", "server.js"]\n` }
      : { ".replit": 'run = "node server.js"\n' }),
  });

function inImage(dockerfile, settings = ["engine=buildah"]) {
  const found = rehearse(server(dockerfile), server(), settings, env);
  expect([buildah("containers", "--quiet"), buildah("images", "--all", "--format", "{{.Name}}")]).toEqual([
    "",
    "localhost/base",
  ]);
  expect(execaSync("ps", ["axeww"]).stdout).not.toMatch(/^(?=.*PHASEGATE_OUTBOUND_PORT=)(?=.*PWD=\/app\b)/m);
  return found;
}

test("with no setting the image is built, runs as its own user, and its calls are refused and recorded", () => {
  const found = inImage("COPY server.js greeting.js package.json api/\nWORKDIR api", AS_DEPLOYED);
  expect(found, found.log).toMatchObject({
    exitCode: 0,
    outbound: ["metrics.example.test"],
    results: [{ verdict: "same" }],
    not_checked: expect.arrayContaining([expect.stringMatching(/^The image was built/)]),
  });
});

test.each([
  ["a file that the image lacks", "COPY server.js package.json ./", "start", "greeting.js"],
  ["a Dockerfile that does not build", "COPY dist .", "engine", "dist"],
])("catches %s", (_, dockerfile, field, named) => {
  expect(inImage(dockerfile)).toMatchObject({ exitCode: 1, caught: [field], log: expect.stringContaining(named) });
});

test("an engine that cannot get a base image leaves the Dockerfile's commands to run, and that is said", () => {
  const { exitCode, not_checked } = inImage("FROM localhost/absent\nCOPY . .", AS_DEPLOYED);
  expect([exitCode, not_checked]).toEqual([
    0,
    expect.arrayContaining([
      "buildah could not get the base image localhost/absent, so the Dockerfile was not built.",
      expect.stringMatching(/^The container image was not built/),
    ]),
  ]);
});
