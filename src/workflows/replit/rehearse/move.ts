import { delimiter } from "node:path";
import { startGroup } from "../../../exec/group.ts";
import { packagePath } from "../../../package-path.ts";
import { guardOutbound } from "../../../parity/outbound/guard.ts";
import { REPLIT_DB_URL } from "../../../parity/services/replit-db.ts";
import { storesOf } from "../app.ts";
import { BUILD_SECONDS, type BuiltApp } from "./build.ts";
import { RehearsalFault } from "./fault.ts";
import { databaseUrl, mocksFor, type Stores } from "./stores.ts";
import { machineVariables, PLACEHOLDER_SECRET, S3_ORIGIN } from "./variables.ts";

/** Moves the data with the scripts that the plan gives the user. */
export async function moveData(old: BuiltApp, from: Stores, to: Stores): Promise<void> {
  const [source, target] = [mocksFor("old", from), mocksFor("new", to)];
  const machine = machineVariables();
  const variables = {
    ...machine,
    PATH: [from.database?.server.bin, machine.PATH].filter(Boolean).join(delimiter),
    SOURCE_DATABASE_URL: databaseUrl(from),
    TARGET_DATABASE_URL: databaseUrl(to),
    REPLIT_DB_URL,
    S3_BUCKET: "bucket",
    S3_ENDPOINT: S3_ORIGIN,
    S3_REGION: "us-east-1",
    AWS_ACCESS_KEY_ID: PLACEHOLDER_SECRET,
    AWS_SECRET_ACCESS_KEY: PLACEHOLDER_SECRET,
  };
  const guard = await guardOutbound(variables, {
    ...source,
    answer: async (call) => (await source.answer(call)) ?? target.answer(call),
  });
  try {
    for (const store of storesOf(old.scan)) {
      const script = `copy-${store}.mjs`;
      const argv = [process.execPath, packagePath(`design-refs/replit/scripts/${script}`), "--apply"];
      const ended = await startGroup(argv, {
        cwd: old.copies.origin.tmp,
        env: guard.env,
        timeoutSeconds: BUILD_SECONDS,
      }).ended;
      if (ended.exit !== 0)
        throw new RehearsalFault(
          "copy",
          `${script} could not move the rehearsal's data.`,
          "The real copy would fail in the same way, so settle that first.",
          ended,
        );
    }
  } finally {
    guard.close();
  }
}
