import { join } from "node:path";
import { textAt } from "../../../data/values.ts";
import { savedJson } from "../../../project/saved-json.ts";
import { readText } from "../../../project/text.ts";
import { isFile } from "../../../project/walk.ts";
import { UsageError } from "../../../runner/failure.ts";
import type { Context } from "../../../runner/workflow.ts";
import { serves } from "../app.ts";
import { commandsOf } from "../app-commands.ts";
import { APPLE_FACTS } from "../apple.ts";
import { APPLE, keepsServer, plansOf, type ScanReport, type Verification, type WebPlan } from "../artifacts.ts";
import { oneOf } from "../clarify/choose.ts";
import { appName } from "../files/xcodegen.ts";
import { currentState } from "../progress/current-state.ts";
import { recipeOf } from "../rehearse/dockerfile.ts";
import { hasHostConfig, launchCommand, type RunnableHost, runsOnHostRuntime } from "../rehearse/hosts.ts";
import { schemaCommand } from "../rehearse/schema.ts";

type Commands = Verification["commands"];
/** The `commands` section of the choices. */
export type Settings = Record<string, string>;

const ENGINES = ["auto", "buildah", "podman", "docker", "none"];
const MIGRATIONS = { "deploy/migrate.mjs": "node", "deploy/migrate.py": "python" };

export async function verificationOf(context: Context): Promise<Verification> {
  const { before, project } = await currentState(context);
  const chosen = context.choice<Settings>("commands") ?? {};
  if (!keepsServer(context))
    return { commands: withChoices(nativeCommands(context, before), chosen), serves: false, skipped: [] };
  return serverVerification(context.project, { before, now: project.scan }, chosen, plansOf(context).web?.target);
}

/** The commands of both sides. The migrated app's are those of what will be deployed: its Dockerfile's, or its host's. */
export function serverVerification(
  folder: string,
  { before, now }: Record<"before" | "now", ScanReport>,
  chosen: Settings,
  target: WebPlan["target"] = "standalone",
): Verification {
  const dockerfile = join(folder, "Dockerfile");
  const recipe = target === "standalone" && isFile(dockerfile) ? recipeOf(readText(dockerfile)) : undefined;
  const isAsWritten = recipe && [chosen.install, chosen.build, chosen.start].every((command) => command === undefined);
  const engine = oneOf("engine", chosen.engine ?? (isAsWritten ? "auto" : "none"), ENGINES);
  if (engine !== "none" && !recipe)
    throw new UsageError(
      "The setting engine needs a Dockerfile that starts the app's own server. Give --set engine=none.",
    );
  const runsOnHost = target !== "standalone" && hasHostConfig(folder, target) && runsOnHostRuntime(now);
  const host = runsOnHost && chosen.start === undefined ? target : undefined;
  const [old, current] = [commandsOf(before), commandsOf(now)];
  // Replit's files may have been the only place that said how to start the app.
  const own = { install: current.install, build: current.build ?? old.build, start: current.start ?? old.start };
  const { install, build, old_install = install, old_build = build, old_start } = chosen;
  const original = withChoices(
    { ...old, build: withoutMobileApps(old.build, before) },
    { install: old_install, build: old_build, start: old_start },
  );
  const migration = Object.entries(MIGRATIONS).find(([file]) => isFile(join(folder, file)));
  return {
    commands: withChoices(recipe?.commands ?? { ...own, ...(host && hostCommands(folder, host)) }, chosen),
    image: recipe?.env,
    tools: recipe?.tools.length ? recipe.tools : undefined,
    engine: engine === "none" ? undefined : (engine as Verification["engine"]),
    host,
    build_network: oneOf("build_network", chosen.build_network ?? "no", ["yes", "no"]) === "yes" || undefined,
    original: original.start ? original : undefined,
    schema: choiceOr(chosen.schema, schemaCommand(before)) ?? undefined,
    migrate: choiceOr(chosen.migrate, migration ? `${migration[1]} ${migration[0]}` : null) ?? undefined,
    migrates_at_start: (recipe && migration && chosen.start === undefined && chosen.migrate === undefined) || undefined,
    flows: chosen.flows,
    serves: serves(before) || serves(now),
    skipped: (chosen.skip ?? "").split(/[\s,]+/).filter((path) => path.startsWith("/")),
  };
}

/** A workspace's Expo app is not started, and its build calls Expo's servers. */
function withoutMobileApps(build: string | null, { stack }: ScanReport): string | null {
  const mobile = stack.workspaces.filter(({ path, dependencies }) => path !== "." && dependencies.includes("expo"));
  const buildsOne = (step: string) => mobile.some(({ name }) => step.includes(` --filter ${name} `));
  return (
    build
      ?.split(" && ")
      .filter((step) => !buildsOne(step))
      .join(" && ") || null
  );
}

/** With no plan to say where the app goes, its files do. */
export function targetByFiles(folder: string): WebPlan["target"] {
  const host = (["vercel", "cloudflare"] as const).find((one) => hasHostConfig(folder, one));
  return host && !isFile(join(folder, "Dockerfile")) ? host : "standalone";
}

function hostCommands(folder: string, host: RunnableHost): Partial<Commands> {
  const start = launchCommand(host);
  if (host === "cloudflare") return { start };
  const config = savedJson(folder, "vercel.json");
  const install = textAt(config, "installCommand");
  return { ...(install && { install }), build: textAt(config, "buildCommand") || null, start };
}

const choiceOr = (chosen: string | undefined, found: string | null) => (chosen === "none" ? null : (chosen ?? found));

function withChoices({ install, build, start }: Commands, chosen: Partial<Settings>): Commands {
  return {
    install: choiceOr(chosen.install, install),
    build: choiceOr(chosen.build, build),
    start: choiceOr(chosen.start, start),
  };
}

function nativeCommands(context: Context, before: ScanReport): Commands {
  const builds = (plansOf(context).native?.platforms ?? []).map((key) => {
    const { name } = APPLE_FACTS.platforms[key];
    return `xcodebuild -scheme ${appName(before)}-${name} -destination generic/platform=${name} CODE_SIGNING_ALLOWED=NO build`;
  });
  return { install: null, build: [`cd ${APPLE}`, "xcodegen generate", ...builds].join(" && "), start: null };
}
