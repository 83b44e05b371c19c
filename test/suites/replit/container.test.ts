import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execaSync } from "execa";
import { afterAll, expect, test } from "vitest";
import { app } from "../../replit/apps.ts";
import { rehearse } from "./rehearse.ts";

// A store of the test's own, with a base image of this machine's Node and shell, so that nothing is pulled.
const store = mkdtempSync(join(tmpdir(), "images-"));
afterAll(() => rmSync(store, { recursive: true }));
const env = { CONTAINERS_STORAGE_CONF: join(store, "storage.conf"), BUILDAH_ISOLATION: "chroot" };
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

function inImage(dockerfile) {
  const found = rehearse(server(dockerfile), server(), ["engine=buildah"], env);
  expect([buildah("containers", "--quiet"), buildah("images", "--all", "--format", "{{.Name}}")]).toEqual([
    "",
    "localhost/base",
  ]);
  expect(execaSync("ps", ["axeww"]).stdout).not.toMatch(/^(?=.*PHASEGATE_OUTBOUND_PORT=)(?=.*PWD=\/app\b)/m);
  return found;
}

test("the image runs as its own user, and its calls are refused and recorded", () => {
  const found = inImage("COPY . .");
  expect(found, found.log).toMatchObject({
    exitCode: 0,
    outbound: ["metrics.example.test"],
    results: [{ verdict: "same" }],
  });
});

test.each([
  ["a file that the image lacks", "COPY server.js package.json ./", "start", "greeting.js"],
  ["a Dockerfile that does not build", "COPY dist .", "engine", "dist"],
])("catches %s", (_, dockerfile, field, named) => {
  expect(inImage(dockerfile)).toMatchObject({ exitCode: 1, caught: [field], log: expect.stringContaining(named) });
});
