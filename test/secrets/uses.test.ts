import { expect, test } from "vitest";
import { variablesUsedAsSecrets } from "../../src/secrets/uses.ts";

const used = (files) => [
  ...variablesUsedAsSecrets(
    ["DB_LOGIN", "B"],
    Object.entries(files).map(([file, text]) => ({ file, text })),
  ).keys(),
];
/** Code in which `@{` opens a template's expression. */
const code = (text) => text.replaceAll("@{", "$".concat("{"));

test.each([
  "new Pool({ host, password: process.env.B })",
  "new Pool({ password: process.env['B'] ?? '' })",
  "const password = args.password || process.env.B;",
  "const { B: login } = process.env;\nconnect({ password: login });",
  "const { B } = process.env;\nnew Client({ apiKey: B });",
  "function open() { return connect({ password: login }); }\nconst login: string = process.env.B!;",
  "jwt.sign({ id, roles: [a, b] }, process.env.B, { expiresIn })",
  'createHmac("sha256", Buffer.from(process.env.B))',
  "fetch(url, { headers: { Authorization: `Bearer @{process.env.B}` } })",
  'headers.set("X-Api-Key", process.env.B)',
  "const url = `postgres://@{user}:@{encodeURIComponent(process.env.B)}@db/app`;",
  'const url = "amqp://" + user + ":" + process.env.B + "@" + host;',
  'if (req.headers["x-hook"] !== process.env.B) return;',
  'const given = req.get("x-hook");\nif (process.env.B === given) next();',
  'psycopg.connect(host=h, password=os.environ.get("B", ""))',
  'app.config["SECRET_KEY"] = os.getenv("B")',
  'login = os.environ["B"]\nrequests.get(url, auth=("app", login))',
  'hmac.new(os.environ["B"].encode(), body)',
  "url = f\"mysql://app:{os.environ['B']}@db/app\"",
  'url = "mysql://%s:%s@db" % (user, os.environ["B"])',
  'if request.headers.get("X-Hook") != os.environ["B"]:\n  abort(403)',
  'dsn := fmt.Sprintf("%s:%s@tcp(%s)/app", user, os.Getenv("B"), host)',
  'login := os.Getenv("B")\nreq.SetBasicAuth("app", login)',
  'token.SignedString([]byte(os.Getenv("B")))',
  'DriverManager.getConnection(url, "app", System.getenv("B"));',
  '@Value("@{B}") private String login;\nconfig.setPassword(login);',
  'def open_db(host, login):\n  return connect(host, password=login)\nopen_db("db", os.environ["B"])',
  'login, ok := os.LookupEnv("B")\nreturn Config{Password: login}',
  "const basic = btoa(`app:@{process.env.B}`);",
  'googlemaps.Client(key=os.environ["B"])',
  "spring.datasource.password=@{B}",
  'PG.connect(password: ENV["B"])',
  'curl -H "Authorization: Bearer $B" "$URL"',
])("%s uses a secret", (text) => {
  expect(used({ "app.js": code(text) })).toEqual(["B"]);
});

test.each([
  "new Pool({ user: process.env.B, password })",
  "const token = await fetchToken(process.env.B);",
  'const token = process.env.B === "on" ? a : b;',
  "if name is None:\n  B\nconnect(password=None)",
  "jwt.sign(process.env.B, key)",
  "jwt.sign(claims, key, { issuer: process.env.B })",
  "s3.getObject({ Key: process.env.B })",
  "const url = `postgres://@{process.env.B}:@{password}@db/app`;",
  "const url = `http://@{host}:@{process.env.B}/app`;",
  "if (req.headers.origin === process.env.B) allow();",
  'dsn := fmt.Sprintf("%s:%s@tcp(%s)/app", os.Getenv("B"), password, host)',
])("%s uses none", (text) => {
  expect(used({ "app.js": code(text) })).toEqual([]);
});

test("a value is followed into the files that import it, and no others", () => {
  const settings = { "app/config.py": 'login = os.environ["B"]' };
  const use = "connect(password=config.login)";
  expect(used({ ...settings, "app/db.py": `from . import config\n${use}` })).toEqual(["B"]);
  expect(used({ ...settings, "other/db.py": use })).toEqual([]);
  expect(used({ "db.py": "connect(password=settings.db_login)" })).toEqual(["DB_LOGIN"]);
});
