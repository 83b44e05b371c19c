import { expect, test } from "vitest";
import { expectRoutes } from "./app.ts";

test("a bare Node server's routes are its branches on the path and the method", async () => {
  const { stack, warnings } = await expectRoutes(
    {
      ".replit": 'run = "node server.js"',
      "server.js": `const http = require("node:http");
const send = (res, status, body) => { res.writeHead(status); res.end(JSON.stringify(body)); };
function api(req, res, pathname) {
  if (pathname === "/api/notes") {
    if (req.method === "GET") return send(res, 200, []);
    else if (req.method === "POST") {
      if (!req.headers.authorization) return send(res, 401, {});
      return send(res, 201, {});
    }
  }
  if (req.headers["x-admin-key"] !== process.env.ADMIN_KEY) return send(res, 403, {});
  const match = pathname.match(/^\\/api\\/notes\\/(\\d+)\\/tags\\/([^/]+)$/);
  if (match && req.method === "PUT") return send(res, 200, {});
  if (req.method === "DELETE" && pathname.startsWith("/api/notes/")) return send(res, 200, {});
}
http.createServer((req, res) => {
  const { pathname } = new URL(req.url, "http://localhost");
  if (req.method === "OPTIONS") return res.end();
  if (pathname.startsWith("/api/")) return api(req, res, pathname);
  if (!pathname.startsWith("/private") && req.method === "HEAD") return res.end();
  switch (req.url) {
    case "/health":
    case "/ping":
      return send(res, 200, "ok");
  }
  let filePath = req.url;
  if (filePath === "/") filePath = "/index.html";
}).listen(process.env.PORT);`,
    },
    [
      "GET /api/notes",
      "POST /api/notes!",
      "PUT /api/notes/:id/tags/:id2!",
      "DELETE /api/notes/:id!",
      "ALL /health",
      "ALL /ping",
      "ALL /",
    ],
  );
  expect([stack.framework, warnings]).toEqual(["http", []]);
});

test("Python's http.server is read the same way", () =>
  expectRoutes(
    {
      ".replit": 'run = "python server.py"',
      "server.py": `import http.server, socketserver
from urllib.parse import urlparse
class Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        path = urlparse(self.path).path
        if path in ("/api/notes", "/api/tags"):
            self.send_response(200)
        else:
            super().do_GET()
    def do_POST(self):
        if self.path == "/api/notes":
            if not self.headers.get("Authorization"):
                self.send_error(401)
                return
        elif self.path == "/api/contact":
            self.send_response(200)
socketserver.TCPServer(("0.0.0.0", 5000), Handler).serve_forever()
`,
    },
    ["GET /api/notes", "GET /api/tags", "POST /api/notes!", "POST /api/contact"],
  ));

test("a server that branches on nothing is still a warning", async () => {
  const { warnings } = await expectRoutes(
    { ".replit": 'run = "node a.js"', "a.js": 'require("http").createServer((req, res) => res.end("up")).listen(1);' },
    [],
  );
  expect(warnings.map(({ code }) => code)).toEqual(["no-routes"]);
});
