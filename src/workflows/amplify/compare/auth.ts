import { listAt, textAt, textsAt, valueAt } from "../../../data/values.ts";
import { type Assembly, resourcesOfType } from "../build/assembly.ts";
import { withoutHash } from "../build/cycles.ts";
import type { Gen1Resource } from "../gen1/resource.ts";
import { answersOf, isOverridden, signInAttributes } from "../gen1/settings.ts";
import { type Difference, gen1SignIn, signInText } from "./gen1.ts";
import type { Comparing } from "./names.ts";

const MFA_TYPES: Record<string, string> = { "SMS Text Message": "SMS_MFA", TOTP: "SOFTWARE_TOKEN_MFA" };
const CHARACTERS = ["Lowercase", "Uppercase", "Numbers", "Symbols"];
/** The properties of an override that decide a setting, where they are not the user pool's of the same name. */
const PROPERTIES: Record<string, string[]> = {
  "list of required attributes": ["userPool.schema"],
  MinimumLength: ["userPool.policies.passwordPolicy.minimumLength"],
  "list of characters that a password needs": CHARACTERS.map(
    (name) => `userPool.policies.passwordPolicy.require${name}`,
  ),
  AllowUnauthenticatedIdentities: ["identityPool.allowUnauthenticatedIdentities"],
};

/** Cognito's own, where a client sets none. */
export const DEFAULT_REFRESH_DAYS = 30;
const PER_DAY: Record<string, number> = { seconds: 86_400, minutes: 1440, hours: 24, days: 1 };

/** A user in several groups is given the role of the one that comes first. */
export function groupDifferences(groups: Gen1Resource, { assembly }: Comparing): Difference[] {
  const gen2 = new Map(
    resourcesOfType(assembly, "AWS::Cognito::UserPoolGroup").map(({ properties }) => [
      textAt(properties, "GroupName"),
      Number(valueAt(properties, "Precedence") ?? Number.MAX_SAFE_INTEGER),
    ]),
  );
  const ranked = listAt(groups.documents.get("user-pool-group-precedence.json")?.data)
    .map((group) => ({ name: textAt(group, "groupName") ?? "", gen1: Number(valueAt(group, "precedence")) }))
    .filter(({ name }) => gen2.has(name) && !isOverridden(groups, `userPoolGroup.${name}.precedence`))
    .map((group) => ({ ...group, gen2: gen2.get(group.name) ?? 0 }))
    .sort((a, b) => a.gen1 - b.gen1 || a.gen2 - b.gen2);
  const at = ranked.findIndex((group, index) => {
    const next = ranked[index + 1];
    return next && group.gen1 < next.gen1 && group.gen2 >= next.gen2;
  });
  if (at < 0) return [];
  const message = `The group ${ranked[at]?.name} comes before ${ranked[at + 1]?.name} in Gen1, and not in the templates, so a user in both would get another role. List the groups as ${ranked.map(({ name }) => name).join(", ")}.`;
  return [{ part: "precedence", message }];
}

/** For how many days a user stays signed in. Undefined where the answers do not tell. */
export function refreshTokenDays(auth: Gen1Resource): number | undefined {
  const days = Number(valueAt(answersOf(auth, "cognitoConfig").data, "userpoolClientRefreshTokenValidity"));
  const isChanged = ["userPoolClient", "userPoolClientWeb"].some((client) =>
    ["refreshTokenValidity", "tokenValidityUnits"].some((key) => isOverridden(auth, `${client}.${key}`)),
  );
  return days > 0 && !isChanged && !auth.imported ? days : undefined;
}

/** Of the two clients that stand for Gen1's: that of defineAuth(), and the generator's NativeAppClient. */
export function refreshTokenDifferences(auth: Gen1Resource, assembly: Assembly): Difference[] {
  const gen1 = refreshTokenDays(auth);
  return resourcesOfType(assembly, "AWS::Cognito::UserPoolClient").flatMap(({ logicalId, properties }) => {
    const validity = Number(valueAt(properties, "RefreshTokenValidity"));
    const perDay = PER_DAY[textAt(properties, "TokenValidityUnits", "RefreshToken") ?? "days"] ?? 1;
    const gen2 = validity ? validity / perDay : DEFAULT_REFRESH_DAYS;
    if (gen1 === undefined || gen1 === gen2 || !logicalId.includes("AppClient")) return [];
    const message = `A refresh token of ${auth.id} lasts ${gen1} days in Gen1, and ${gen2} for ${withoutHash(logicalId)} in the templates. Set that client's refreshTokenValidity as Gen1 has it.`;
    return { part: "refresh-token", message };
  });
}

export function authDifferences(auth: Gen1Resource, assembly: Assembly): Difference[] {
  const { data } = answersOf(auth, "cognitoConfig");
  if (auth.imported || textAt(data, "authSelections") === "identityPoolOnly") return [];
  const pool = resourcesOfType(assembly, "AWS::Cognito::UserPool")[0]?.properties;
  if (!pool) return [{ part: "sign-in", message: "The templates have no user pool. Define one with defineAuth()." }];
  const identities = resourcesOfType(assembly, "AWS::Cognito::IdentityPool")[0]?.properties;
  const policy = valueAt(pool, "Policies", "PasswordPolicy");
  const signIn = gen1SignIn(auth);
  const mfa = textAt(data, "mfaConfiguration");
  const set = (names: string[]) => names.toSorted().join(", ") || "none";
  const ifSet = (key: string, read = (names: string[]) => names) =>
    valueAt(data, key) === undefined ? undefined : set(read(textsAt(data, key)));
  const required = listAt(pool, "Schema").flatMap(
    (item) => (valueAt(item, "Required") === true && textAt(item, "Name")) || [],
  );
  // Gen2 makes what users sign in with required, which they have in any case.
  const beyondSignIn = (names: string[]) => names.filter((name) => signIn?.length !== 1 || name !== signIn[0]);
  const guests =
    textAt(data, "authSelections") === "userPoolOnly" ? false : valueAt(data, "allowUnauthenticatedIdentities");
  const settings: [part: string, setting: string, gen1: unknown, gen2: unknown][] = [
    [
      "sign-in",
      "UsernameAttributes",
      signIn && signInText(signIn),
      signInText(textsAt(pool, "UsernameAttributes").sort()),
    ],
    [
      "sign-in",
      "AliasAttributes",
      signIn && set(signInAttributes(auth, "aliasAttributes")),
      set(textsAt(pool, "AliasAttributes")),
    ],
    [
      "attributes",
      "list of required attributes",
      ifSet("requiredAttributes", beyondSignIn),
      set(beyondSignIn(required)),
    ],
    ["mfa", "MfaConfiguration", mfa, textAt(pool, "MfaConfiguration") ?? "OFF"],
    [
      "mfa",
      "EnabledMfas",
      mfa === "OFF" ? undefined : ifSet("mfaTypes", (types) => types.map((type) => MFA_TYPES[type] ?? type)),
      set(textsAt(pool, "EnabledMfas")),
    ],
    ["password-policy", "MinimumLength", valueAt(data, "passwordPolicyMinLength"), valueAt(policy, "MinimumLength")],
    [
      "password-policy",
      "list of characters that a password needs",
      ifSet("passwordPolicyCharacters", (names) => names.map((name) => name.replace("Requires ", ""))),
      set(CHARACTERS.filter((name) => valueAt(policy, `Require${name}`))),
    ],
    [
      "guests",
      "AllowUnauthenticatedIdentities",
      guests,
      valueAt(identities, "AllowUnauthenticatedIdentities") ?? false,
    ],
  ];
  return settings
    .filter(([, setting]) => !(PROPERTIES[setting] ?? [`userPool.${setting}`]).some((path) => isOverridden(auth, path)))
    .filter(([, , gen1, gen2]) => gen1 !== undefined && String(gen1) !== String(gen2))
    .map(([part, setting, gen1, gen2]) => ({
      part,
      message: `The ${setting} of ${auth.id} is ${gen1} in Gen1, and ${gen2} in the templates. Set it as Gen1 has it.`,
    }));
}
