import type { PostgresServer } from "../../../parity/services/postgres.ts";
import { ownRoutes } from "../app.ts";
import type { ApiRoute, ScanReport } from "../artifacts.ts";
import type { BuiltApp } from "./build.ts";
import { type Noise, noiseOf } from "./compare.ts";
import { migrateCopy } from "./first-deployment.ts";
import { type Conditions, type Instance, withInstance } from "./instance.ts";
import { moveData } from "./move.ts";
import { gather, type Observation } from "./observe.ts";
import { type Casting, type Recording, recordApp } from "./original.ts";
import type { RehearsalPlan } from "./rehearse.ts";
import { refreshStatistics } from "./schema.ts";
import { replay } from "./script.ts";
import { membersOf } from "./seed.ts";
import { cloneStores, emptyStores, type Stores } from "./stores.ts";
import { readUsage } from "./usage.ts";
import {
  EXPIRING,
  IDENTITY_NAMES,
  type Identity,
  isPartOfLogin,
  type Login,
  loginOf,
  STRANGERS,
  successorOf,
} from "./visitors.ts";

export type BuiltPlan = RehearsalPlan & { now: BuiltApp; old?: BuiltApp };

/** All that the migrated app is held against. */
export interface Baseline {
  casting: Casting;
  recording: Recording;
  /** The original's data, moved and migrated. */
  stores: Stores;
  /** The migrated app's. Undefined when it cannot be completed here. */
  login: Login | undefined;
  /** Those who visit the migrated app. */
  identities: Identity[];
  /** What the original does in a second run, which is made when it is first asked for. */
  again(): Promise<Noise[] | undefined>;
}

export async function baselineOf(
  plan: BuiltPlan,
  old: BuiltApp,
  server: PostgresServer | undefined,
): Promise<Baseline> {
  const login = successorOf(loginOf(old.scan), plan.now.scan);
  const casting = await castingFor(old, plan);
  const recording = await recordApp(old, casting, server, plan.schema, {});
  const stores = await emptyStores(server, "moved");
  await moveData(old, recording.seeded, stores);
  if (plan.migrate && server) await migrateCopy(plan, plan.migrate, stores);
  await refreshStatistics(stores);
  const identities = login && recording.faults.size === 0 ? casting.identities : STRANGERS;
  const runAgain = async () => {
    const twin = { stores: await cloneStores(recording.seeded, "twin") };
    const seen = await replayParts(old, twin, recording, identities, casting.login);
    return typeof seen === "string" ? undefined : noiseOf(recording.parts.flat(), seen, recording);
  };
  let second: ReturnType<Baseline["again"]> | undefined;
  return { casting, recording, stores, login, identities, again: () => (second ??= runAgain()) };
}

export async function castingFor({ scan, folder }: BuiltApp, plan: BuiltPlan): Promise<Casting> {
  const login = loginOf(scan);
  const signsIn = successorOf(login, plan.now.scan) !== undefined;
  const members = membersOf(scan, login);
  const routes = routesOf(scan, plan, login);
  const strangers = routes.some(({ auth_required }) => auth_required) ? STRANGERS : STRANGERS.slice(0, 1);
  const ownerLast = (["other", "owner", "admin"] as const).filter((who) => signsIn && members.includes(who));
  const pages = plan.servesPages || routes.length === 0 ? ["/", ...scan.pages.map(({ path }) => path)] : [];
  const isRoute = (page: string) => scan.api_routes.some(({ method, path }) => method === "GET" && path === page);
  return {
    login,
    members,
    routes,
    pages: pages.filter((page) => !isRoute(page)),
    flows: plan.flows,
    usage: await readUsage(folder, scan),
    identities: [...strangers, ...(signsIn && login === "provider" ? EXPIRING : []), ...ownerLast],
  };
}

export function routesOf(scan: ScanReport, { skip }: BuiltPlan, login: Login): ApiRoute[] {
  return ownRoutes(scan)
    .filter((route) => !skip.includes(route.path) && !isPartOfLogin(route, login))
    .flatMap((route) =>
      route.method === "ALL" ? (["GET", "POST"] as const).map((method) => ({ ...route, method })) : route,
    );
}

/** Each part on a fresh start. Gives a sentence instead if someone could not sign in. */
export async function replayParts(
  app: BuiltApp,
  conditions: Conditions,
  { parts, moved, columns, cookieFlags = [] }: Recording,
  identities: Identity[],
  login: Login,
  atEnd?: (instance: Instance) => Promise<void>,
): Promise<Observation[] | string> {
  const drawn = new Map<string, string>();
  const observations: Observation[] = [];
  for (const part of parts) {
    const failure = await withInstance(app, conditions, async (instance) => {
      const audience = await gather(instance, identities, login);
      for (const [who, fault] of audience.faults)
        return `An existing user (${IDENTITY_NAMES[who]}) could not sign in: ${fault}.`;
      const lost = cookieFlags.filter((flag) => audience.cookieFlags?.includes(flag) === false);
      if (lost.length > 0)
        return `Signing in to the original sets a cookie that is ${lost.join(" and ")}, and no cookie of the new login is. Set that on the session cookie.`;
      observations.push(...(await replay(audience, part, moved, columns, drawn, app.side)));
      if (part === parts.at(-1)) await atEnd?.(instance);
      return undefined;
    });
    if (failure) return failure;
  }
  return observations;
}
