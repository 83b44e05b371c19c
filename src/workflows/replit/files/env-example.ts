import { distinct } from "../../../data/lists.ts";
import { lockIns, needsPostgres, ownVariables } from "../app.ts";
import type { ScanReport, WebTarget } from "../artifacts.ts";

const LOGIN: Record<string, string[]> = {
  clerk: ["CLERK_PUBLISHABLE_KEY", "CLERK_SECRET_KEY"],
  "auth-js": ["AUTH_SECRET"],
  oidc: ["OIDC_ISSUER", "OIDC_CLIENT_ID", "OIDC_CLIENT_SECRET"],
};

/** Names only. One with a fallback is commented out, since an empty value would override that. */
export function envExample(
  scan: ScanReport,
  { target, auth_strategy = "none" }: WebTarget,
  added = new Map<string, "required" | "optional">(),
): string {
  const addedAs = (kind: string) => [...added.keys()].filter((name) => added.get(name) === kind);
  const own = ownVariables(scan);
  const isNeeded = ({ has_default, secret }: (typeof own)[number]) => secret || !has_default;
  const names = (list: typeof own) => list.map(({ name }) => name);
  const replacements = [
    ...(LOGIN[auth_strategy] ?? []),
    ...addedAs("required"),
    ...(lockIns(scan, "replit-domains").length > 0 ? ["APP_URL"] : []),
    ...scan.env_vars.flatMap(({ name }) => /(?<=^AI_INTEGRATIONS_)\w+_API_KEY$/.exec(name) ?? []),
    ...(lockIns(scan, "replit-db").length > 0 ? ["DATABASE_URL"] : []),
  ];
  const groups: [heading: string, names: string[], prefix?: string][] = [
    ["The app reads these.", names(own.filter((variable) => isNeeded(variable) && !variable.client))],
    ["These are built into the pages, where anyone can read them.", names(own.filter(({ client }) => client))],
    [
      "These take the place of what Replit supplied.",
      distinct(replacements).filter((name) => !names(own).includes(name)),
    ],
    [
      "For the database in compose.yaml, which sets DATABASE_URL from it. Use letters and digits only.",
      target === "standalone" && needsPostgres(scan) ? ["POSTGRES_PASSWORD"] : [],
    ],
    [
      "The code has a fallback for these.",
      distinct([...names(own.filter((variable) => !isNeeded(variable) && !variable.client)), ...addedAs("optional")]),
      "# ",
    ],
  ];
  const sections = groups
    .filter(([, listed]) => listed.length > 0)
    .map(([heading, listed, prefix = ""]) => [`# ${heading}`, ...listed.map((name) => `${prefix}${name}=`)].join("\n"));
  return `${["# Copy this to .env and fill it in. Never commit .env.", ...sections].join("\n\n")}\n`;
}
