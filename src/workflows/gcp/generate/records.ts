import { resolve } from "node:path";
import type { Generation } from "../../../generated/gcp/generation-infra.ts";
import { savedJson } from "../../../project/saved-json.ts";

/** In the run, once `gcp export` has put the files elsewhere. No phase owns it. */
export const EXPORT_POINTER = "export.json";
export const VERIFIED = "records/verified.json";

export type Move = NonNullable<Generation["moves"]>[number];

export interface VerifiedMove extends Move {
  /** `rebuilt`: the Terraform runs an image in ECR that is no copy of GCP's. */
  verdict: "same" | "different" | "rebuilt" | "unchecked";
  /** Checksums of each side. A secret has none. */
  source?: string;
  target?: string;
  checked_at?: string;
}

/** Where the person applies the Terraform and runs the scripts: the run, or the folder that it was exported to. */
export function workingFolder(runDir: string): string {
  const { folder } = (savedJson(runDir, EXPORT_POINTER) ?? {}) as { folder?: unknown };
  return typeof folder === "string" ? resolve(runDir, folder) : runDir;
}

/** What 08-verify.sh last found of each move. One that it has not recorded, or whose record contradicts itself, is unchecked. */
export function verifiedMoves(runDir: string, { moves = [] }: Generation): VerifiedMove[] {
  const { results } = (savedJson(workingFolder(runDir), VERIFIED) ?? {}) as { results?: VerifiedMove[] };
  const recorded = new Map(
    (Array.isArray(results) ? results : []).map((each) => [`${each?.kind} ${each?.name}`, each]),
  );
  return moves.map((move) => {
    const found = recorded.get(`${move.kind} ${move.name}`);
    const isBacked = move.kind === "secret" || (found?.source !== undefined && found.source === found.target);
    const isRebuilt = move.kind === "image" && Boolean(found?.target) && found?.source !== found?.target;
    const isSound =
      found?.verdict === "different" ||
      (found?.verdict === "same" && isBacked) ||
      (found?.verdict === "rebuilt" && isRebuilt);
    return isSound ? found : { ...move, verdict: "unchecked" };
  });
}
