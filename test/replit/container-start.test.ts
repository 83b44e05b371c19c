import { expect, test } from "vitest";
import { startFaults } from "../../src/workflows/replit/progress/container-start.ts";

const scripts = {
  dev: "NODE_ENV=development tsx index.ts",
  serve: "npm run dev",
  start: "node index.js",
  site: "vite preview",
};
const scan = (start = "npm start", host = "0.0.0.0") => ({
  commands: { install: null, build: null, start },
  stack: { workspaces: [{ path: ".", scripts, dependencies: [] }] },
  ports: [{ host, file: "index.js", line: 3 }],
});

function faults(lines, { before = scan(), now = scan(), ignored = ".env" } = {}) {
  const files = {
    Dockerfile: `FROM node:20\nCOPY . .\n${lines}\n`,
    ".dockerignore": ignored,
    "deploy/migrate.mjs": "",
  };
  return startFaults(before, { scan: now, text: (file) => files[file] });
}

test.each([
  ["CMD npm run dev", {}, "development mode (NODE_ENV=development)"],
  ['CMD ["pnpm", "serve"]', {}, "development mode"],
  ["ENV NODE_ENV=development\nCMD npm start", {}, "development mode"],
  ["CMD npx vite --host", {}, "development mode (vite)"],
  ["CMD python manage.py runserver 0.0.0.0:5000", {}, "development mode (runserver)"],
  ["CMD npm start", { now: scan(undefined, "127.0.0.1") }, "listens only on 127.0.0.1"],
  ["CMD node deploy/migrate.mjs && npm start", { ignored: "deploy" }, "starts deploy/migrate.mjs, and .dockerignore"],
])("%j with %j is refused", (lines, given, fault) => {
  expect(faults(lines, given)).toEqual([expect.stringContaining(fault)]);
});

test.each([
  ["CMD node deploy/migrate.mjs && npm start", {}],
  ["CMD npm run site", {}],
  ["CMD npm run dev", { before: scan("npm run dev") }],
  ["CMD node deploy/migrate.mjs", { ignored: "deploy/*\n!deploy/migrate.mjs" }],
])("%j with %j is accepted", (lines, given) => {
  expect(faults(lines, given)).toEqual([]);
});
