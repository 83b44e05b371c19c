/** A feature is found by its name, and `notCompared` is what that leaves unchecked. */
const feature = (label: (name: string) => string, notCompared?: string) => ({ label, notCompared });

/** What a Gen1 resource may have that its Gen2 code must have too, and how a message names it. */
export const FEATURES = {
  "auth-trigger": feature((name) => `the ${name} trigger, with its function`),
  provider: feature((name) => `sign-in with ${name.replace(/^\w+With/, "")}`, "providers' settings"),
  mfa: feature((name) => `${name === "ON" ? "required" : "optional"} MFA`),
  "auth-mode": feature((name) => `the ${name} authorization mode`, "authorization modes' settings"),
  path: feature((name) => `the path ${name}`),
  access: feature((name) => `an access rule for ${name}`),
  "bucket-trigger": feature((name) => `${name} as the bucket's trigger`),
  "table-trigger": feature((name) => `${name} as the table's trigger`),
  index: feature((name) => `the index ${name}`),
  stream: feature((name) => `the stream of the ${name} table as an event source`),
  "event-source": feature(() => "an event source"),
  schedule: feature(() => "a schedule"),
  variable: feature((name) => `the environment variable ${name}`, "variables' values that are not on disk"),
  policy: feature((name) => `a custom policy for ${name}`),
  layers: feature(() => "layers", "which layers are used, and whether a handler loads with them"),
};

export type FeatureKind = keyof typeof FEATURES;

/** A feature is `kind` or `kind:name`. An unknown kind is never found. */
export function parseFeature(feature: string): { kind: FeatureKind | undefined; name: string } {
  const [kind = "", ...rest] = feature.split(":");
  return { kind: Object.hasOwn(FEATURES, kind) ? (kind as FeatureKind) : undefined, name: rest.join(":") };
}
