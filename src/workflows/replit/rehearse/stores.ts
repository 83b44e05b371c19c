import type { Mocks } from "../../../parity/outbound/guard.ts";
import type { Bucket } from "../../../parity/services/bucket.ts";
import type { ServiceCall } from "../../../parity/services/call.ts";
import { answerNeon, NEON_PORT, tunnelNeon } from "../../../parity/services/neon.ts";
import type { PostgresServer } from "../../../parity/services/postgres.ts";
import { answerReplitDb } from "../../../parity/services/replit-db.ts";
import { answerReplitStorage, SIDECAR_PORT } from "../../../parity/services/replit-storage.ts";
import { answerS3 } from "../../../parity/services/s3.ts";
import type { SignInProvider } from "../../../parity/services/sign-in.ts";
import { S3_ORIGIN, type Side } from "./variables.ts";

const S3_HOST = new URL(S3_ORIGIN).host;

/** All the data of one app. */
export interface Stores {
  database?: { server: PostgresServer; name: string };
  bucket: Bucket;
  keys: Map<string, string>;
}

export async function emptyStores(server: PostgresServer | undefined, name: string): Promise<Stores> {
  await server?.create(name);
  return { database: server && { server, name }, bucket: new Map(), keys: new Map() };
}

export async function cloneStores({ database, bucket, keys }: Stores, name: string): Promise<Stores> {
  await database?.server.create(name, database.name);
  return { database: database && { ...database, name }, bucket: new Map(bucket), keys: new Map(keys) };
}

export function databaseUrl({ database }: Stores): string | undefined {
  return database?.server.url(database.name);
}

/** What one side can reach: Replit's services for the original, and S3 for the migrated app. */
export function mocksFor(side: Side, { database, bucket, keys }: Stores, provider?: SignInProvider): Mocks {
  const storage = (call: ServiceCall) => {
    if (side === "old") return answerReplitStorage(bucket, call) ?? answerReplitDb(keys, call);
    const { host, pathname } = call.url;
    const name = pathname.replace(host === S3_HOST ? /^\/[^/]*\/?/ : /^\//, "");
    return host.endsWith(S3_HOST) ? answerS3(bucket, decodeURIComponent(name), call) : undefined;
  };
  return {
    localPorts: [SIDECAR_PORT, NEON_PORT],
    tunnelPort: database?.server.port,
    answer: async (call) => provider?.answer(call) ?? storage(call) ?? (database && answerNeon(database.server, call)),
    upgrade: (...given) => database !== undefined && tunnelNeon(database.server, ...given),
  };
}
