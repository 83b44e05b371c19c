import { limitFunction } from "p-limit";
import { runProgram } from "../../../exec/program.ts";
import { withProgress } from "../../../exec/progress.ts";
import { InputError } from "../../../project/input-error.ts";
import { argvOf, LISTINGS, type Listing, projected } from "./commands.ts";

const TIMEOUT_SECONDS = 120;
const AT_ONCE = 4;

/** gcloud's own words are never kept: they may hold an address, an account or a token. */
const CAUSES: [RegExp, string][] = [
  [/auth login|reauthentication|invalid_grant|active account|UNAUTHENTICATED/i, "gcloud is not signed in"],
  [/SERVICE_DISABLED|has not been used in project|not enabled/i, "its API is not enabled"],
  [/PERMISSION_DENIED|permission|forbidden|\b403\b/i, "the account may not list it"],
  [/NOT_FOUND|not found|\b404\b/i, "the project was not found"],
];
/** Some commands warn of places that they could not reach, and exit 0 with the rest. */
const INCOMPLETE = /did not respond|did not succeed|unreachable|could not be reached|may be incomplete|unavailable/i;

export interface Captured {
  command: string;
  file: string;
  status: "ok" | "partial" | "failed";
  note: string | null;
  items?: unknown[];
}

export async function captureProject(project: string, cwd: string): Promise<Captured[]> {
  const limited = limitFunction(list, { concurrency: AT_ONCE });
  return withProgress("Listing the project with gcloud", () =>
    Promise.all(LISTINGS.map((listing) => limited(listing, project, cwd))),
  );
}

async function list(listing: Listing, project: string, cwd: string): Promise<Captured> {
  const argv = argvOf(listing, project);
  const { stdout, stderr, fault, notFound } = await runProgram(argv, cwd, TIMEOUT_SECONDS);
  if (notFound)
    throw new InputError("gcloud is not on the PATH. Install the Google Cloud CLI and sign in, then capture again.");
  const base = { command: argv.join(" "), file: listing.file };
  if (fault)
    return { ...base, status: "failed", note: CAUSES.find(([words]) => words.test(stderr))?.[1] ?? `gcloud ${fault}` };
  const items = listIn(stdout)?.map((item) => projected(item, listing.fields) ?? {});
  if (!items) return { ...base, status: "failed", note: "gcloud printed no JSON list" };
  return INCOMPLETE.test(stderr)
    ? { ...base, status: "partial", note: "some places did not answer", items }
    : { ...base, status: "ok", note: null, items };
}

function listIn(text: string): unknown[] | undefined {
  try {
    const parsed: unknown = JSON.parse(text);
    return Array.isArray(parsed) ? parsed : undefined;
  } catch {
    return undefined;
  }
}
