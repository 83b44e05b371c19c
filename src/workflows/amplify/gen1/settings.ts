import { entriesAt, entryIn, listAt, textAt, textsAt, valueAt } from "../../../data/values.ts";
import type { CodePlace, Document } from "./document.ts";
import type { Gen1Resource } from "./resource.ts";

const PROVIDERS = { FACEBOOK: "Facebook", GOOGLE: "Google", AMAZON: "LoginWithAmazon", APPLE: "SignInWithApple" };

interface Settings {
  data: unknown;
  place(...keys: string[]): CodePlace;
}

/** What was answered when the resource was added. Before CLI v7 the answers were template parameters. */
export function answersOf(resource: Gen1Resource, section?: string): Settings {
  const inputs = resource.documents.get("cli-inputs.json");
  if (!inputs) return resource.documents.get("parameters.json") ?? { data: undefined, place: () => resource.place() };
  if (!section) return inputs;
  return { data: valueAt(inputs.data, section), place: (...keys) => inputs.place(section, ...keys) };
}

/** A Cognito resource's triggers, each with its modules. */
export function authTriggers(resource: Gen1Resource): [string, string[]][] {
  return entriesAt(authAnswer(resource, "triggers")).map(([name, modules]) => [name, textsAt(modules)]);
}

/** What the user pool's template allows its triggers to do. */
export function triggerPermissions(auth: Gen1Resource): unknown[] {
  return listAt(authAnswer(auth, "permissions")).map(parsedAnswer);
}

/** Each social provider's scopes and attribute mapping. */
export function providerSettings(auth: Gen1Resource): unknown {
  return socialProviders(auth).names.length > 0 ? authAnswer(auth, "hostedUIProviderMeta") : undefined;
}

/** The CLI saves a choice of two as one string, with a comma. */
export function signInAttributes(auth: Gen1Resource, key: "usernameAttributes" | "aliasAttributes"): string[] {
  const saved = textsAt([valueAt(answersOf(auth, "cognitoConfig").data, key)].flat());
  return saved.flatMap((text) => text.match(/\w+/g) ?? []).filter((name) => name !== "username");
}

function authAnswer(auth: Gen1Resource, key: string): unknown {
  return parsedAnswer(valueAt(answersOf(auth, "cognitoConfig").data, key));
}

/** Some answers are JSON in a string. */
function parsedAnswer(answer: unknown): unknown {
  try {
    return typeof answer === "string" ? JSON.parse(answer) : answer;
  } catch {
    return undefined;
  }
}

/** The answers name them. Failing that, the list of resources does, in its own spelling. */
export function socialProviders(auth: Gen1Resource): { names: string[]; place: CodePlace } {
  const { data, place } = answersOf(auth, "cognitoConfig");
  // Turning the hosted UI off leaves its providers in the answers.
  if (valueAt(data, "hostedUI") === false) return { names: [], place: place("hostedUI") };
  const answered = textsAt(data, "authProvidersUserPool");
  if (answered.length > 0) return { names: answered, place: place("authProvidersUserPool") };
  const listed = textsAt(auth.entry, "frontendAuthConfig", "socialProviders");
  return { names: listed.map((name) => entryIn(PROVIDERS, name) ?? name), place: auth.place("frontendAuthConfig") };
}

/** The functions that a bucket or a table sets off. */
export function storageTriggers(resource: Gen1Resource): string[] {
  const { data } = answersOf(resource);
  const names = [...textsAt(data, "triggerFunctions"), textAt(data, "triggerFunction") ?? "NONE"];
  return names.filter((name) => name !== "NONE");
}

export function scheduleOf(lambda: Gen1Resource): CodePlace | undefined {
  const parameters = lambda.documents.get("parameters.json");
  return (textAt(parameters?.data, "CloudWatchRule") ?? "NONE") === "NONE"
    ? undefined
    : parameters?.place("CloudWatchRule");
}

export function groupsOf(resource: Gen1Resource): string[] {
  const groups = listAt(resource.documents.get("user-pool-group-precedence.json")?.data);
  return groups.flatMap((group) => textAt(group, "groupName") ?? []);
}

/** Where signed-in users are given access to a bucket, which in Gen1 is to their own private/ and protected/ files. */
export function perUserAccess(resource: Gen1Resource): CodePlace | undefined {
  if (resource.kind !== "storage:S3" || resource.imported) return undefined;
  const { data, place } = answersOf(resource);
  const key = ["authAccess", "selectedAuthenticatedPermissions"].find((name) => listAt(data, name).length > 0);
  return key === undefined ? undefined : place(key);
}

export function functionSettings(resource: Gen1Resource): Document | undefined {
  return resource.documents.get("function-parameters.json");
}

/** The template has the version. amplify.state has only the language, and serves when there is no template. */
export function runtimeOf(resource: Gen1Resource): (CodePlace & { name: string }) | undefined {
  for (const template of resource.templates) {
    const functions = entriesAt(template.data, "Resources").filter(
      ([id, body]) => id === "LambdaFunction" || textAt(body, "Type") === "AWS::Lambda::Function",
    );
    const [id = "", body] = functions.find(([id]) => id === "LambdaFunction") ?? functions[0] ?? [];
    const name = textAt(body, "Properties", "Runtime");
    if (name) return { name, ...template.place("Resources", id, "Properties", "Runtime") };
  }
  const state = resource.documents.get("amplify.state");
  const name = textAt(state?.data, "functionRuntime");
  return state && name ? { name, ...state.place("functionRuntime") } : undefined;
}

/** Where the API is set up for DataStore, by the tool's own test: any key at all under `conflictResolution`. */
export function conflictResolution(resource: Gen1Resource): CodePlace | undefined {
  if (resource.kind !== "api:AppSync") return undefined;
  const { data, place } = answersOf(resource, "serviceConfiguration");
  return entriesAt(data, "conflictResolution").length > 0 ? place("conflictResolution") : undefined;
}

/** Each authorization mode of a GraphQL API, and where it is set. */
export function authModes(resource: Gen1Resource): Map<string, CodePlace> {
  const modes = new Map<string, CodePlace>();
  const collect = ({ data, place }: Settings, keys: string[], field: string) => {
    for (const key of keys) {
      const found = [valueAt(data, key), ...listAt(data, key)].flatMap((mode) => textAt(mode, field) ?? []);
      for (const mode of found) modes.set(mode, place(key));
    }
  };
  const listed: Settings = {
    data: valueAt(resource.entry, "output", "authConfig"),
    place: (...keys) => resource.place("output", "authConfig", ...keys),
  };
  const oldest = textAt(resource.entry, "output", "securityType");
  if (oldest) modes.set(oldest, resource.place("output", "securityType"));
  collect(listed, ["defaultAuthentication", "additionalAuthenticationProviders"], "authenticationType");
  collect(answersOf(resource, "serviceConfiguration"), ["defaultAuthType", "additionalAuthTypes"], "mode");
  return modes;
}

/** Whether override.ts sets this property, one that holds it or one within it, so that the answers no longer tell. */
export function isOverridden({ override }: Gen1Resource, property: string): boolean {
  const wanted = `${property}.`.toLowerCase();
  return override.some(({ path, isLiteral }) => {
    const changed = `${path.join(".")}.`.toLowerCase();
    // A call on a whole resource, such as addDependency(), says nothing of its properties.
    return changed.startsWith(wanted) || ((isLiteral || path.length > 1) && wanted.startsWith(changed));
  });
}
