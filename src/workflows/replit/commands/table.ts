import type { BuiltIn, Command, NamedTool } from "../../../command-api/command.ts";
import { OLD, RUN } from "../../../command-api/options.ts";

const among = (...values: string[]) => ({ type: "string", enum: values });
/** The tools that agents already know for this job name the project `project_path`. */
const tool = (name: string, access: NamedTool["access"], more: Partial<NamedTool> = {}): NamedTool => ({
  name,
  access,
  project: "project_path",
  ...more,
});

const commands: Command[] = [
  {
    name: "replit scan",
    summary: "List a Replit app's stack, routes, tables, variables and lock-ins; needs no run and writes nothing",
    args: ["[project]"],
    options: [{ flag: "--deep", help: "also read what each route takes and gives" }],
    tools: [tool("migrate_scan", "reads", { arguments: { deep: { schema: { type: "boolean" } } } })],
    load: async () => (await import("./scan.ts")).scanAppCommand,
  },
  {
    name: "replit plan",
    summary: "Plan the move to the web or to Apple's platforms, scanning first if that has not been done",
    args: ["<kind>", "[project]"],
    options: [
      { flag: "--deploy <target>", help: "web: vercel, cloudflare or standalone" },
      { flag: "--auth-strategy <name>", help: "web: clerk, auth-js, neon-auth, oidc or none, in place of Replit Auth" },
      { flag: "--platform <names>", help: "native: ios, macos or watchos, with commas", repeatable: true },
      { flag: "--keep-api", help: "native: keep the server (the default when users share data)" },
      { flag: "--no-keep-api", help: "native: keep no server" },
      { flag: "--set <key=value>", help: "any other answer", repeatable: true },
      { flag: "--confirm", help: "scan again and plan afresh, moving later work to superseded/" },
      ...RUN,
    ],
    gate: true,
    tools: [
      tool("migrate_plan_web", "writes", {
        summary: "Plan a Replit app's move to another host, and write its files",
        input: { kind: "web" },
        arguments: {
          target: { as: "deploy", schema: among("vercel", "cloudflare", "standalone") },
          auth_strategy: { as: "authStrategy", schema: among("clerk", "auth-js", "neon-auth", "oidc", "none") },
        },
      }),
      tool("migrate_plan_native", "writes", {
        summary: "Plan an iOS, macOS or watchOS app from a Replit app, and write its files",
        input: { kind: "native" },
        arguments: {
          platforms: {
            as: "platform",
            schema: { type: "array", items: among("ios", "macos", "watchos"), minItems: 1 },
          },
          keep_api: {
            as: "keepApi",
            schema: { type: "boolean", description: "by default, true when users share data" },
          },
        },
      }),
    ],
    load: async () => (await import("./plan.ts")).planCommand,
  },
  {
    name: "replit apply",
    summary: "Make every mechanical change of the web plan, on a clean git tree",
    args: ["[project]"],
    options: [{ flag: "--dry-run", help: "print the diff, and change nothing" }, ...RUN],
    load: async () => (await import("./apply.ts")).applyCommand,
  },
  {
    name: "replit rehearse",
    summary: "Run the original and the migrated app on throwaway data, signed in, and compare all that they do",
    args: ["[project]"],
    options: [
      OLD,
      {
        flag: "--set <key=value>",
        help: "a command, the paths to skip or a file of flows, for this rehearsal alone",
        repeatable: true,
      },
      ...RUN,
    ],
    runsProject: true,
    load: async () => (await import("./rehearse.ts")).rehearseCommand,
  },
  {
    name: "replit map-apis",
    summary: "List each route with its parameters, its response and what it becomes",
    args: ["[project]"],
    options: [
      { flag: "--target <kind>", help: "web (the default) or native" },
      { flag: "--keep-api", help: "native: keep the server (the default when users share data)" },
      { flag: "--no-keep-api", help: "native: keep no server" },
      ...RUN,
    ],
    tools: [tool("migrate_map_apis", "reads", { arguments: { target: { schema: among("web", "native") } } })],
    load: async () => (await import("./maps.ts")).mapApisCommand,
  },
  {
    name: "replit map-models",
    summary: "Write the app's tables as SwiftData, Drizzle or Prisma",
    args: ["[project]"],
    options: [{ flag: "--target <kind>", help: "swiftdata (the default), drizzle or prisma" }, ...RUN],
    tools: [
      tool("migrate_map_models", "reads", {
        arguments: { target: { schema: among("swiftdata", "drizzle", "prisma") } },
      }),
    ],
    load: async () => (await import("./maps.ts")).mapModelsCommand,
  },
  {
    name: "replit progress",
    summary: "Judge every task of the web and native plans on today's files",
    args: ["[project]"],
    options: RUN,
    gate: true,
    tools: [tool("migrate_check_progress", "writes")],
    load: async () => (await import("./plan.ts")).progressCommand,
  },
];

export const replit: BuiltIn = {
  name: "replit",
  commands,
  looksFor: "a Replit app (.replit, replit.nix or replit.md)",
  fits: (files) => files.some((file) => /^(\.replit|replit\.(nix|md))$/.test(file)),
  load: async () => (await import("../../../generated/replit/workflow.ts")).workflow,
};
