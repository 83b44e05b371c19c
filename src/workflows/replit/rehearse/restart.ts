import type { HttpRequest } from "../../../parity/requests.ts";
import type { Problem } from "../../../runner/failure.ts";
import type { Baseline, BuiltPlan } from "./baseline.ts";
import type { BuiltApp } from "./build.ts";
import { type Conditions, type Instance, withInstance } from "./instance.ts";
import { outcomeOf } from "./observe.ts";
import { cloneStores } from "./stores.ts";
import { type Login, newVisitor, signIn } from "./visitors.ts";

/** If the original's users stay signed in through a restart, so must the migrated app's. `name` is for its database. */
export async function sessionsLost(
  { casting, recording, login }: Baseline,
  { old, now }: BuiltPlan,
  conditions: Conditions,
  name: string,
): Promise<Problem[]> {
  if (!old || !login || (old.scan.auth.session_store ?? "memory") === "memory") return [];
  const reads = recording.parts.flat().filter(({ step }) => step.request.method === "GET");
  const answered = (who: string, outcome: string) =>
    reads.filter(({ step, observation }) => step.as === who && outcomeOf(observation.response) === outcome);
  const guarded = new Set(answered("anonymous", "refused").map(({ step }) => step.route));
  const step = answered("owner", "succeeded").find(({ step }) => guarded.has(step.route))?.step;
  if (!step || !(await isSignedOut(now, conditions, login, step.request))) return [];
  const stores = await cloneStores(recording.seeded, name);
  if (await isSignedOut(old, { stores }, casting.login, step.request)) return [];
  const message = `After a restart, ${step.route} refuses a user who had signed in, and the original does not. Keep the sessions in a store, and their secret in a variable.`;
  return [{ file: "sessions", message, fix: "run" }];
}

/** Signs the owner in, starts a fresh copy of the app, and sends the request with the same cookies. */
async function isSignedOut(
  app: BuiltApp,
  conditions: Conditions,
  login: Login,
  request: HttpRequest,
): Promise<boolean> {
  let running: Instance;
  const visitor = await withInstance(app, conditions, async (first) => {
    running = first;
    const owner = newVisitor({ ...first, send: (each) => running.send(each) });
    await signIn(first, owner, "owner", login);
    return owner;
  });
  return withInstance(app, conditions, async (second) => {
    running = second;
    return outcomeOf(await visitor.send(request)) === "refused";
  });
}
