import type { Generate } from "../../../generated/amplify/generate.ts";
import type { Lock } from "../../../generated/amplify/lock.ts";
import type { Refactor } from "../../../generated/amplify/refactor.ts";
import type { Context } from "../../../runner/workflow.ts";
import { chosen, read } from "../artifacts.ts";

// The work of these phases is the official tool's. Their steps record what it leaves on disk, since the next checkout
// takes that away.

export async function lockEvidence(context: Context): Promise<Lock> {
  const { checkoutOf } = await import("../git.ts");
  const { appIdOf } = await import("../gen1/app.ts");
  const { env, folder } = read(context, "assessment.json");
  const id = env === null ? undefined : await appIdOf(context.project, folder, env);
  return { env, ...(id && { app_id: id }), ...(await checkoutOf(context.project)) };
}

export async function generateEvidence(context: Context): Promise<Generate> {
  const { readGen2 } = await import("../gen2/read.ts");
  const evidence = await readGen2(context.project, read(context, "assessment.json"), chosen(context, "branch"));
  return evidence ?? { code: null, files: {} };
}

export async function refactorEvidence(context: Context): Promise<Refactor> {
  const { readMoves } = await import("../gen2/moves.ts");
  const moves = await readMoves(context.project, read(context, "assessment.json"));
  return { moves, ...(await generateEvidence(context)) };
}
