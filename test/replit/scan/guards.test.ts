import { expect, test } from "vitest";
import { expectRoutes, scanned, server } from "./app.ts";

const NO = "return res.status(401).end()";
const guarded = (body, above = "") =>
  server(`${above}
    async function gate(req, res, next) { ${body}; next(); }
    app.get("/mine", gate, (req, res) => res.json({}));`);

test.each([
  [
    "an id taken from one of several places",
    `let id = null;
     if (req.headers.authorization?.startsWith("Bearer ")) id = req.headers.authorization.slice(7);
     else if (req.cookies?.userId) id = req.cookies.userId;
     if (!id) ${NO}`,
  ],
  ["a variable left unset", `let token; if (req.cookies.jwt) { token = req.cookies.jwt; } if (!token) ${NO}`],
  ["a flag left false", `let ok = false; if (req.session.userId) ok = true; if (!ok) ${NO}`],
  [
    "a token with an empty default",
    `const token = (req.headers.authorization ?? "").replace(/^Bearer /, ""); if (!token) ${NO}`,
  ],
  [
    "a token made a string",
    `const key = String(req.header("x-admin-key") || "").trim(); if (key !== process.env.KEY) ${NO}`,
  ],
  [
    "a header that may be a list",
    `const raw = req.headers["x-api-key"]; const key = Array.isArray(raw) ? raw[0] : raw; if (!key) ${NO}`,
  ],
  ["the type of a header", `const id = req.headers["x-user-id"]; if (typeof id !== "string") ${NO}`],
  [
    "a table of sessions",
    `const token = req.headers.authorization; if (!sessions.has(token)) ${NO}`,
    "const sessions = new Map();",
  ],
  ["a session of any name", `if (!req.session.teacher) ${NO}`],
  ["a cookie of any name", `if (!req.signedCookies[NAME]) ${NO}`, `const NAME = "club_pass";`],
  [
    "a cookie header that it parses",
    `const { sid } = parse(req.headers.cookie || ""); if (!sid) ${NO}`,
    `import { parse } from "cookie";`,
  ],
  ["an id that earlier middleware would have set", `if (!req.clerkUserId) ${NO}`],
  ["a user's role", `if (!["admin", "owner"].includes(req.user?.role)) return res.status(403).end()`],
  [
    "a helper that answers for itself",
    "if (!check(req, res)) return",
    "function check(req, res) { if (req.session?.admin !== true) { res.sendStatus(403); return false; } return true; }",
  ],
  [
    "a helper's word for it",
    `if (access(req) !== "ok") ${NO}`,
    `function access(req) { return req.session.userId ? "ok" : "anonymous"; }`,
  ],
  [
    "Passport's callback",
    `return passport.authenticate("jwt", { session: false }, (error, user) => { if (error || !user) ${NO}; next(); })(req, res, next)`,
    `import passport from "passport";`,
  ],
  [
    "Clerk's claims",
    `const auth = getAuth(req); const id = auth?.sessionClaims?.userId || auth?.userId; if (!id) ${NO}`,
    `import { getAuth } from "@clerk/express";`,
  ],
  [
    "a 401 once no other way in is left",
    `if (req.isAuthenticated()) return next(); if (await invited(req.ip)) return next(); ${NO}`,
  ],
  [
    "an answer that depends on what the caller accepts",
    `if (!req.session.userId) { if (req.xhr || req.get("Accept").includes("json")) return res.sendStatus(403); return res.redirect("/"); }`,
  ],
])("middleware refuses an anonymous request by %s", async (_, body, above) => {
  await expectRoutes(guarded(body, above), ["GET /mine!"]);
});

test.each([
  ["a default user", `let id = "demo"; if (req.session.userId) id = req.session.userId; if (!id) ${NO}`],
  [
    "an id that the body may give",
    `let id = null; if (req.session.userId) id = req.session.userId; else id = req.body.id; if (!id) ${NO}`,
  ],
  ["a missing cart", `if (!req.session.basket) return res.status(400).end()`],
  ["a missing language", `if (!req.cookies.lang) return res.redirect("/en")`],
  [
    "a quota for anonymous callers",
    "if (req.user) return next(); if (await hasQuota(req.ip)) return next(); return res.sendStatus(429)",
  ],
  ["a bad token only", `const token = req.headers.authorization; if (token && !valid(token)) ${NO}`],
])("middleware is no guard for %s", async (_, body) => {
  await expectRoutes(guarded(body), ["GET /mine"]);
});

test("a pattern decides which paths are open", async () => {
  await expectRoutes(
    server(`const OPEN = [/^\\/api\\/auth\\//, /^\\/api\\/health$/i];
      app.use((req, res, next) => {
        if (OPEN.some((pattern) => pattern.test(req.path)) || req.path.match(/^\\/api\\/news/)) return next();
        if (!req.session.userId) ${NO};
        next();
      });
      for (const path of ["auth/start", "health", "news", "mine"]) app.get("/api/" + path, (req, res) => res.json({}));`),
    ["GET /api/auth/start", "GET /api/health", "GET /api/news", "GET /api/mine!"],
  );
});

test("the login that the server runs outweighs a package that only the browser sets up", async () => {
  const { auth } = await scanned({
    ...server(`app.post("/api/login", async (req, res) => {
        const user = await find(req.body.name);
        if (user.password !== req.body.password) ${NO};
        res.cookie("userId", user.id).end();
      });
      app.get("/mine", (req, res) => { if (!req.cookies.userId) ${NO}; });`),
    "client/src/firebase.ts": `import { getAuth } from "firebase/auth";\nexport const auth = getAuth();`,
  });
  expect(auth.method).toBe("session-password");
});

test("a library's guard is off when its options say so, and may be imported below its use", async () => {
  await expectRoutes(
    server(`app.get("/open", auth({ authRequired: false }), (req, res) => res.json({}));
      app.get("/mine", auth(), (req, res) => res.json({}));
      import { auth } from "express-openid-connect";`),
    ["GET /open", "GET /mine!"],
  );
});

test.each([
  [`if (!allowed(meta, req.session.userId)) return res.sendStatus(403);`, true],
  ["", false],
])("a check after a call that may throw is seen: %j", async (check, auth_required) => {
  const { api_routes } = await scanned(
    server(`async function head(url) { const answer = await fetch(url); if (answer.ok) return answer; throw new Error("Gone"); }
    function allowed(meta, id) { if (meta.headers.get("public")) return true; if (!id) return false; return true; }
    app.get("/mine", async (req, res) => {
      try { const meta = await head("https://files.example.test"); ${check} res.json({}); } catch { res.sendStatus(500); }
    });`),
  );
  expect(api_routes).toMatchObject([{ path: "/mine", auth_required }]);
});
