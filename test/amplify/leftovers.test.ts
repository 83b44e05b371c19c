import { expect, test } from "vitest";
import { v5CodeIn } from "../../src/workflows/amplify/client/calls.ts";
import { assessed } from "./projects.ts";

const IMPORTS = `import { Amplify } from "aws-amplify";
import { Hub, parseAmplifyConfig } from "aws-amplify/utils";
import { fetchAuthSession, fetchUserAttributes, getCurrentUser, resetPassword, signIn, signUp } from "aws-amplify/auth";
import { generateClient, get, post } from "aws-amplify/api";
import { getUrl, list, uploadData } from "aws-amplify/storage";
import { Authenticator, useAuthenticator, withAuthenticator } from "@aws-amplify/ui-react";
import outputs from "../amplify_outputs.json";
`;
const leftovers = async (code) => (await v5CodeIn({ file: "src/app.tsx", text: IMPORTS + code })).leftovers;

// Each row has code with a gap, what v5 put in the gap, what v6 does, and a word of the advice.
test.each([
  [
    'Hub.listen("auth", ({ payload: { event } }) => { switch (event) { case "#": go(); } });',
    "signIn",
    "signedIn",
    "signedIn",
  ],
  [
    'function on(c) { if (c.payload.event === "#") go(); } Hub.listen("auth", on);',
    "signOut",
    "signedOut",
    "signedOut",
  ],
  ['Hub.listen("auth", (c) => [#].includes(c.payload.event));', '"signIn"', '"signIn", "signedIn"', "signedIn"],
  ['Hub.listen("#", (c) => c.payload.event === "signIn");', "auth", "mine", "signedIn"],
  ['Hub.listen("#", go);', "storage", "api", "no such event"],
  ['const stop = Hub.listen("auth", go); #', 'Hub.remove("auth", go);', "stop();", "returns"],
  ["const me = await getCurrentUser(); show(me.#);", "attributes.email", "username", "fetchUserAttributes"],
  ["const { # } = await getCurrentUser();", "signInUserSession", "userId", "tokens"],
  [
    "const me = await getCurrentUser(); # me.attributes;",
    "",
    "me.attributes = await fetchUserAttributes();",
    "fetchUser",
  ],
  ["const me = await getCurrentUser(); rows.map((#) => me.attributes);", "row", "me", "fetchUserAttributes"],
  [
    "function A() { const [me, set] = useState(null); getCurrentUser().then(set); set(null); return me?.#; }",
    "attributes",
    "userId",
    "fetchUser",
  ],
  ["const { user } = useAuthenticator(); user.#;", "attributes", "username", "fetchUserAttributes"],
  [
    "const a = <Authenticator>{({ user }) => <p>{user.#}</p>}</Authenticator>;",
    "attributes.email",
    "username",
    "fetchUser",
  ],
  [
    "function App({ user }) { return user.#; } export default withAuthenticator(App);",
    "attributes",
    "username",
    "fetchUser",
  ],
  [
    "const load = async () => await fetchAuthSession(); (await load()).#;",
    "getIdToken()",
    "tokens.idToken",
    "tokens.idToken",
  ],
  ["const [s] = await Promise.all([fetchAuthSession()]); s.tokens.idToken.#;", "jwtToken", "toString()", "toString"],
  ["const a = await fetchUserAttributes(); if (a.email_verified#) go();", "", ' === "true"', '"true"'],
  ["signIn(#);", "name, password", "{ username, password }", "signIn({ username, password })"],
  ["resetPassword(#);", "form.email", "input", "{ username }"],
  ["(await signIn(input)).#;", "challengeName", "nextStep", "nextStep.signInStep"],
  ["signUp({ username, # });", "attributes: a", "options: { userAttributes: a }", "options.userAttributes"],
  ['signIn(input).catch((e) => e.# === "UserNotFoundException");', "code", "name", "name"],
  ['client.graphql({ query, authMode: "#" });', "AMAZON_COGNITO_USER_POOLS", "userPool", '"userPool"'],
  ["generateClient().graphql({ query }).subscribe({ next: ({ # }) => go() });", "value", "data", "has data"],
  ["get(#);", '"desk", "/items"', 'contextSpec, { apiName, path: "/items" }', "apiName"],
  ["post({ apiName, path, # });", "body", "options: { body }", "options.body"],
  ["get({ apiName, path, options: { #: q } });", "queryStringParameters", "queryParams", "queryParams"],
  ["const r = await get(input).response; r.#;", "items", "body.json()", "body.json()"],
  ["get(input)#.then(go);", "", ".response", "response"],
  ["async function save() { await post(input)#; }", "", ".response", "response"],
  ["const link = await getUrl(input); const a = <img src={link#} />;", "", ".url.toString()", "url.toString()"],
  ["let link = await getUrl(input); # window.open(link);", "", "link = link.url.href;", "url.toString()"],
  ['uploadData({ key, data, options: { #: "private" } });', "level", "accessLevel", "private/"],
  ["uploadData({ path: #, data });", "file.name", '"public/" + file.name', "public/"],
  ['getUrl({ path: () => "#a.png" });', "", "public/", "public/"],
  ["const { key } = await uploadData(input)#;", "", ".result", "result"],
  ["(await list(input)).#;", "results", "items", "items"],
  ["const c = { Auth: # }; Amplify.configure(c);", "{ userPoolId }", "{ Cognito: { userPoolId } }", "Auth.Cognito"],
  ["Amplify.configure({ API: { # } });", "endpoints", "REST", "API.REST"],
  ["Amplify.configure({ ...#, API: { REST } });", "outputs", "parseAmplifyConfig(outputs)", "parseAmplifyConfig"],
  ['import { # } from "@aws-amplify/ui-react";', "AmplifySignOut", "Button", "useAuthenticator"],
])("%s is reported with %j, and not with %j", async (code, v5, v6, advice) => {
  expect(await leftovers(code.replace("#", v5))).toMatchObject([{ line: 8, v6: expect.stringContaining(advice) }]);
  expect(await leftovers(code.replace("#", v6))).toEqual([]);
});

const details = async (sources) =>
  (await assessed((files) => Object.assign(files, sources))).findings.map(
    ({ rule, file, line, detail }) => `${rule} ${file}:${line} ${detail}`,
  );

test("the inventory of a v5 app names the renamed event", async () => {
  const text =
    'import { Hub } from "aws-amplify";\nHub.listen("auth", ({ payload }) =>\n  payload.event === "signIn");';
  expect(await details({ "src/a.js": text })).toEqual([
    expect.stringMatching(/^v5-call src\/a.js:2 .*signedIn and signedOut/),
    'v5-leftover src/a.js:3 payload.event "signIn" becomes "signedIn"',
  ]);
});

test("a user that another file hands over is reported, unless the app gives it attributes", async () => {
  const card = { "src/Card.jsx": "// user.attributes\nexport default ({ user }) => user.attributes.email;" };
  expect(await details(card)).toEqual([
    "v5-leftover src/Card.jsx:2 user.attributes becomes await fetchUserAttributes()",
  ]);
  expect(await details({ ...card, "src/user.js": "export default { ...user, attributes: mine };" })).toEqual([]);
});

test("a UI library that needs v5 is too old", async () => {
  const dependencies = { "@aws-amplify/ui-vue": "^3.1.0", "@aws-amplify/ui-angular": "^5.0.0" };
  expect(await details({ "package.json": { dependencies } })).toEqual([expect.stringContaining("ui-vue ^3.1.0")]);
});
