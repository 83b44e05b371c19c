import { entriesAt, entryIn, listAt, textAt, textsAt, valueAt } from "../../../data/values.ts";
import type { Gen1App } from "../gen1/app.ts";
import { isFlagOn } from "../gen1/flags.ts";
import type { Gen1Resource } from "../gen1/resource.ts";
import { directivesNamed } from "../gen1/schema.ts";
import { answersOf, isOverridden, signInAttributes } from "../gen1/settings.ts";
import { authorizerOf } from "./authorizers.ts";

/** `guest`, `authenticated`, or `group:NAME`. */
export type Caller = string;
export type FileAction = "read" | "write" | "delete";

/** Stands for the identity of whoever is calling, in an object's key. */
export const OWN_ID = "{own id}";

const FILE_ACTIONS: Record<string, FileAction> = {
  READ: "read",
  CREATE_AND_UPDATE: "write",
  DELETE: "delete",
  "s3:GetObject": "read",
  "s3:PutObject": "write",
  "s3:DeleteObject": "delete",
};
const METHODS: Record<string, string[]> = {
  create: ["POST"],
  read: ["GET"],
  update: ["PUT", "PATCH"],
  delete: ["DELETE"],
};
export const IAM_ACTION = /^([\w-]+:[\w*]+|\*)$/;
export const HTTP_METHODS = Object.values(METHODS).flat();

/** How Gen2 differs from Gen1 in one part of a resource. A person may list the part as changed on purpose. */
export interface Difference {
  part: string;
  message: string;
}

export interface RestPath {
  path: string;
  isOpen: boolean;
  methods: Map<Caller, string[]>;
}

export interface CustomPolicy {
  effect: string;
  actions: string[];
  resources: unknown[];
}

export function callerName(caller: Caller): string {
  return { guest: "guests", authenticated: "signed-in users" }[caller] ?? caller.replace("group:", "the group ");
}

/** What users sign in with. Empty for a username, and undefined where the files do not say. */
export function gen1SignIn(auth: Gen1Resource): string[] | undefined {
  const { data } = answersOf(auth, "cognitoConfig");
  if (isOverridden(auth, "userPool.usernameAttributes")) return undefined;
  if (auth.imported || !["usernameAttributes", "requiredAttributes"].some((key) => valueAt(data, key)))
    return undefined;
  return signInAttributes(auth, "usernameAttributes").sort();
}

export function signInText(attributes: string[]): string {
  return attributes.join(" or ") || "a username";
}

export function restPaths(api: Gen1Resource): RestPath[] {
  return entriesAt(answersOf(api).data, "paths").map(([path, settings]) => {
    const permissions = valueAt(settings, "permissions");
    const setting = textAt(permissions, "setting") ?? "open";
    const granted = byCaller(
      valueAt(permissions, "auth"),
      setting === "protected" && valueAt(permissions, "guest"),
      entriesAt(permissions, "groups"),
    );
    const methods = granted.map(([caller, operations]): [Caller, string[]] => [
      caller,
      operations.flatMap((operation) => entryIn(METHODS, operation) ?? []),
    ]);
    return {
      path: path.replace(/(?<=.)\/$/, ""),
      isOpen: setting === "open" && !authorizerOf(api, path),
      methods: new Map(methods),
    };
  });
}

/** Undefined for a bucket whose rules are not on disk. */
export function bucketActions(bucket: Gen1Resource): Map<Caller, FileAction[]> | undefined {
  const { data } = answersOf(bucket);
  if (bucket.imported || data === undefined) return undefined;
  const users = valueAt(data, "authAccess") ?? valueAt(data, "selectedAuthenticatedPermissions");
  const guests = valueAt(data, "guestAccess") ?? valueAt(data, "selectedGuestPermissions");
  const granted = byCaller(users, textAt(data, "storageAccess") !== "auth" && guests, entriesAt(data, "groupAccess"));
  return new Map(
    granted.map(([caller, names]) => [caller, names.flatMap((name) => entryIn(FILE_ACTIONS, name) ?? [])]),
  );
}

/** As the policies that the Gen1 CLI writes for a bucket have it. A group's actions hold for the whole bucket. */
export function gen1AllowsFile(
  actions: Map<Caller, FileAction[]>,
  caller: Caller,
  action: FileAction,
  key: string,
): boolean {
  if (!actions.get(caller)?.includes(action)) return false;
  const prefixes = [
    "public/",
    ...(action === "read" ? ["protected/"] : []),
    ...(action === "write" ? ["uploads/"] : []),
    ...(caller === "authenticated" ? [`protected/${OWN_ID}/`, `private/${OWN_ID}/`] : []),
  ];
  return caller.startsWith("group:") || prefixes.some((prefix) => key.startsWith(prefix));
}

export function customPolicies({ documents }: Gen1Resource): CustomPolicy[] {
  return listAt(documents.get("custom-policies.json")?.data)
    .map((statement) => ({
      effect: textAt(statement, "Effect") ?? "Allow",
      actions: textsAt([valueAt(statement, "Action")].flat()).filter((action) => IAM_ACTION.test(action)),
      resources: [valueAt(statement, "Resource") ?? []].flat(),
    }))
    .filter(({ actions, resources }) => actions.length > 0 && resources.length > 0);
}

function byCaller(users: unknown, guests: unknown, groups: [string, unknown][]): [Caller, string[]][] {
  return [
    ["authenticated", textsAt(users)],
    ["guest", textsAt(guests)],
    ...groups.map(([group, granted]): [Caller, string[]] => [`group:${group}`, textsAt(granted)]),
  ];
}

/** The models whose owner rules all take the default claim, in a project whose default is the bare username. */
export function modelsOwnedByUsername(api: Gen1Resource, app: Gen1App): string[] {
  if (isFlagOn(app.flags, "useSubUsernameForDefaultIdentityClaim")) return [];
  return directivesNamed(api.schema, "auth").flatMap(({ on, args }) => {
    const owners = [args.rules ?? []].flat().filter((rule) => textAt(rule, "allow") === "owner");
    return !on.includes(".") && owners.length > 0 && owners.every((rule) => !textAt(rule, "identityClaim")) ? on : [];
  });
}
