import { parse } from "graphql/language/parser.js";
import { describe, expect, test } from "vitest";
import { lockfileFaults } from "../../src/workflows/amplify/checks/lockfile.ts";
import { operationProblems } from "../../src/workflows/amplify/checks/operations.ts";
import { operationsInUse } from "../../src/workflows/amplify/client/operations.ts";
import { writtenSchemaDifferences } from "../../src/workflows/amplify/compare/schema.ts";
import { readApp } from "../../src/workflows/amplify/gen1/app.ts";
import { deployedName } from "../../src/workflows/amplify/gen1/deployed-names.ts";
import { findProjects } from "../../src/workflows/amplify/gen1/locate.ts";
import { API, add, onDisk, project } from "./projects.ts";

const SCHEMA = `input AMPLIFY { globalAuthRule: AuthRule = { allow: public } }
type Post @model(mutations: { create: "addPost" }) @searchable {
  id: String! @primaryKey
  kind: Kind! @index(queryField: "postsByKind", sortKeyFields: ["title"])
  title: String!
  views: Int @default(value: "0")
  tags: [String]
}
enum Kind { NEWS ESSAY }
type Query { quote(topic: String): String @function(name: "digest-\${env}") }
`;

const app = await readApp(
  findProjects(
    project((files) => {
      files[`${API}/schema.graphql`] = SCHEMA;
      add(files, "storage/media", "S3", { "cli-inputs.json": { bucketName: "media" } });
      add(files, "analytics/clicks", "Kinesis", { "parameters.json": { kinesisStreamName: "clicks" } });
    }).dir,
  ),
  ".",
);
const resource = (id) => app.resources.find((each) => each.id === id);

describe("the written schema", () => {
  const after = (before, now) => {
    expect(SCHEMA).toMatch(before);
    return writtenSchemaDifferences(resource("api/notes"), parse(SCHEMA.replace(before, now)).definitions, app);
  };

  test.each([
    ['queryField: "postsByKind", ', "", "schema:Post", "Post.kind @index differs in queryField"],
    ['"addPost"', '"createPost"', "schema:Post", "Post @model differs in mutations"],
    ["@primaryKey", '@primaryKey(sortKeyFields: "title")', "schema:Post", "@primaryKey differs in sortKeyFields"],
    [' @default(value: "0")', "", "schema:Post", "Post.views @default is gone"],
    ["tags: [String]", "", "schema:Post", "Post.tags is gone"],
    ["tags: [String]", "tags: String", "schema:Post", "Post.tags is [String] in Gen1 and String here"],
    ["tags: [String]", "tags: [String] slug: String!", "schema:Post", "Post.slug is new and required"],
    [" ESSAY", "", "schema", "Kind.ESSAY is gone"],
    ["topic: String", "topic: String!", "schema", "Query.quote(topic) is String in Gen1 and String! here"],
    ["): String", "): String @aws_api_key", "schema", "Query.quote @aws_api_key is new"],
  ])("with %s as %j is refused", (before, now, part, text) => {
    expect(after(before, now)).toEqual([{ part, message: expect.stringContaining(text) }]);
  });

  test.each([
    ['["title"]', '"title"'],
    ["tags: [String]", "tags: [String] slug: String createdAt: AWSDateTime!"],
    [" @searchable", ""],
    ['"addPost"', '"addPost", update: null, delete: null'],
    ["-${env}", "-gen2-main"],
    [/input AMPLIFY.*/, ""],
  ])("with %s as %j is the same API", (before, now) => {
    expect(after(before, now)).toEqual([]);
  });
});

describe("a client's operations", () => {
  // What the transformer makes of `id: String!` with no @primaryKey.
  const built = parse(`type Post @aws_iam { id: String! at: AWSDateTime }
    type Query { getPost(id: ID!): Post listPosts(limit: Int): [Post] }`);
  const checked = (files) =>
    operationProblems(built, operationsInUse(Object.entries(files).map(([file, text]) => ({ file, text }))));
  const GET = "query GetPost($id: String!) { getPost(id: $id) { id } }";
  const GENERATED = `export const getPost = /* GraphQL */ \`${GET}\`;`;
  const WRONG_TYPE = 'GetPost at line 1 (Variable "$id" of type "String!" used in position expecting type "ID!")';

  test.each([
    [{ "queries.ts": GENERATED, "page.vue": "client.graphql({ query: getPost })" }, WRONG_TYPE],
    [{ "queries.ts": GENERATED, "page.js": "send(queries[name])" }, WRONG_TYPE],
    [{ "posts.graphql": GET }, WRONG_TYPE],
    [{ "API.swift": `let text = "${GET.replace("{ id", "{\\n id")}"` }, WRONG_TYPE],
    [{ "api.dart": `const text = """${GET.replaceAll("$", "\\$")}""";` }, WRONG_TYPE],
    [{ "Api.kt": `val text = """${GET.split("$").join("${'$'}")}"""` }, WRONG_TYPE],
    [{ "a.js": "send(`query { listPosts(limit: ${n}) { title ${more} } } ${parts}`)" }, 'field "title"'],
    [{ "a.js": "send('subscription { onCreatePost { id } }')" }, "The schema has no subscription"],
  ])("in %j are refused", (files, text) => {
    const [file] = Object.keys(files);
    expect(checked(files).problems).toEqual([{ file, path: [file], message: expect.stringContaining(text) }]);
  });

  test.each([
    [{ "queries.ts": GENERATED, "API.ts": "type GetPostQuery = { getPost?: Post };" }, []],
    [{ "a.js": `// send(\`${GET}\`)\nlog("query (slow)")` }, []],
    [{ "a.js": 'send(`query { getPost(id: "${id}") { at ...${name} } listPosts(limit: ${n}) { ${fields} } }`)' }, []],
    [{ "github.js": "send(`query { viewer { login } }`)" }, ["github.js"]],
  ])("in %j pass", (files, foreign) => {
    expect(checked(files)).toEqual({ problems: [], foreign });
  });
});

test.each([
  ["storage/media", "media1a2b3-prod", true],
  ["storage/media", "media-prod", true],
  ["storage/media", "media9f9f9-prod", false],
  ["storage/media", "media1a2b3-gen2-prod", false],
  ["storage/visits", "visits-prod", true],
  ["analytics/clicks", "clicks-prod", true],
  ["analytics/clicks", "clicks-main", false],
])("%s may be named %s: %s", (id, name, expected) => {
  expect(deployedName(resource(id), app, undefined).pattern.test(name)).toBe(expected);
});

describe("the lockfile", () => {
  const locked = (version) => ({
    "package-lock.json": { lockfileVersion: 3, packages: version ? { "node_modules/tsx": { version } } : {} },
  });
  test.each([
    ["npm ci", locked(), ["package-lock.json"]],
    ["npm ci", locked("3.0.0"), ["package-lock.json"]],
    ["npm ci", locked("4.20.6"), []],
    ["npm ci", { "yarn.lock": "" }, ["amplify.yml"]],
    ["npm install # not npm ci", locked(), []],
  ])("for %s, as %j", async (command, files, expected) => {
    const manifest = { devDependencies: { tsx: "^4.0.0" } };
    const { dir } = onDisk({ "amplify.yml": `commands:\n  - ${command}\n`, "package.json": manifest, ...files });
    expect((await lockfileFaults(dir, ".")).map(({ file }) => file)).toEqual(expected);
  });
});
