import table from "../../../../design-refs/gcp/call-sites.yaml";
import { type CallNode, calleeName } from "../../../code/ast.ts";
import { clientCalls } from "../../../code/clients.ts";
import type { EnvRead } from "../../../code/source.ts";
import { compareText, distinctBy } from "../../../data/lists.ts";
import { entryIn } from "../../../data/values.ts";
import type { WorkItem } from "../../../generated/gcp/port-plan.ts";
import { PIPELINE_FILE } from "../../../sources/gcp/code/build-commands.ts";
import { LIBRARIES } from "../../../sources/gcp/code/libraries.ts";
import { scanCode } from "../../../sources/gcp/code/scan.ts";
import { SDKS } from "../../../sources/gcp/code/sdk-table.ts";
import { productOf, SDK_HINT } from "../../../sources/gcp/code/sdks.ts";
import type { CodeProfile } from "../artifacts.ts";
import { readByTerraform } from "./machines.ts";
import type { ProjectCode } from "./project.ts";

type CallRow = Pick<WorkItem, "replacement" | "difference" | "actions"> & { methods: string[] };

const CALL_SITES = table as Record<string, { playbook: string; calls: CallRow[] }>;
/** What Cloud Run, Cloud Functions and App Engine set, and what Google's libraries are told by. */
const GOOGLE_VARIABLE =
  /^(K_(SERVICE|REVISION|CONFIGURATION)|CLOUD_RUN_\w+|GAE_\w+|FUNCTION_(TARGET|SIGNATURE_TYPE|NAME|REGION)|GOOGLE_(CLOUD_PROJECT|APPLICATION_CREDENTIALS)|GCLOUD_PROJECT|GCP_PROJECT)$/;
/** Another maker's model, served by Google. */
const VERTEX_CLIENT = /\b(\w*AnthropicVertex)\(/g;
const BEDROCK_ACTIONS = ["bedrock:InvokeModel", "bedrock:InvokeModelWithResponseStream"];
const MODEL_CALL = {
  product: "Models",
  replacement: "Bedrock, as ai-migration/CHANGES.md has it for this call",
  difference: "Another model gives other answers, and vectors from two models cannot be compared.",
  playbook: "models",
};

const TOKEN_PATH = /service-accounts\/[^/\s]+\/(identity|token)\b/;
const TOKEN_CALL = {
  replacement: "No token",
  difference:
    "This gets a token from Google. A private service on AWS admits its callers by security group, so send none, and remove the receiver's check of it. AWS's SDKs sign as the role.",
};

export interface GcpUses {
  /** Imports, addresses, variables and calls to Google's models: what ties the code to GCP. */
  ties: WorkItem[];
  /** Products that work from any cloud. */
  kept: string[];
  unread: CodeProfile["warnings"];
  languagesNotParsed: string[];
}

export async function gcpUses(code: ProjectCode, reads: EnvRead[]): Promise<GcpUses> {
  const { profile, detected } = await scanCode(code.folder, code.isExcluded);
  const uses = (profile?.sdks ?? []).map((use) => ({
    ...use,
    row: SDKS.find(({ product }) => product === use.product),
  }));
  const askingForTokens = new Set(
    [...code.sources, ...code.compiled].filter(({ text }) => TOKEN_PATH.test(text)).map(({ file }) => file),
  );
  const sdks = uses
    .filter(({ row }) => !row?.not_needed)
    .flatMap(({ product, imports, row }) =>
      imports.map(({ file, line, package: call }) => ({
        ...{ file, line, product, call },
        replacement: row?.replacement ?? "None",
        difference: row?.change ?? "No rule covers this library. See what the code does with it.",
        playbook: PIPELINE_FILE.test(file) ? undefined : entryIn(CALL_SITES, product)?.playbook,
        ...(product === "Metadata server" && askingForTokens.has(file) && TOKEN_CALL),
      })),
    );
  const calls = detected.calls
    .filter(({ provider }) => provider === "google")
    .map(({ file, line, method, library }) => {
      // A framework calls Bedrock by itself, so the ported code need not.
      const actions = isGoogleSdk(library) ? BEDROCK_ACTIONS : undefined;
      return { file, line, call: method, ...MODEL_CALL, actions };
    });
  const throughVertex = code.sources.flatMap(({ text, locationAt }) =>
    [...text.matchAll(VERTEX_CLIENT)].map(({ 1: call = "", index }) => ({ ...locationAt(index), call, ...MODEL_CALL })),
  );
  const libraries = detected.libraries
    .filter(({ name }) => isGoogleSdk(name))
    .flatMap(({ name, imports }) => imports.map(({ file, line }) => ({ file, line, call: name, ...MODEL_CALL })));
  const variables = reads
    .filter(({ name }) => GOOGLE_VARIABLE.test(name))
    .map(({ file, line, name }) => ({
      ...{ file, line, product: "Platform variables", call: name },
      replacement: "A variable of your own, in the Terraform",
      difference: "AWS does not set it, so code that tests for it behaves as it does on a developer's machine.",
    }));
  const isInfrastructure = readByTerraform(code);
  return {
    ties: [...sdks, ...calls, ...throughVertex, ...libraries, ...variables].filter(
      ({ file }) => !isInfrastructure(file),
    ),
    kept: uses.filter(({ row }) => row?.not_needed).map(({ product }) => product),
    unread: profile?.warnings ?? [],
    languagesNotParsed: profile?.languages_not_parsed ?? [],
  };
}

/** The ties, and each call through them that the table knows, in the order of the code. */
export function workList({ sources }: ProjectCode, ties: WorkItem[]): WorkItem[] {
  const plain = (name: string) => name.replaceAll("_", "").toLowerCase();
  const rules = { hint: SDK_HINT, tagOfModule: productOf, tagOfResult };
  const calls = clientCalls(sources, rules).flatMap(({ source, node, tag: product, method }): WorkItem[] => {
    const known = entryIn(CALL_SITES, product);
    const row = known?.calls.find(({ methods }) => methods.some((each) => plain(each) === plain(method)));
    // With a name, `get` reads a field of what was fetched already.
    if (!known || !row || (method === "get" && node.args[0]?.kind === "string")) return [];
    const { methods: _, ...advice } = row;
    return [{ ...source.locationAt(node.at), product, call: `${method}()`, ...advice, playbook: known.playbook }];
  });
  return distinctBy([...ties, ...calls], ({ file, line, call }) => `${file}:${line} ${call}`).sort(
    (a, b) => compareText(a.file, b.file) || a.line - b.line,
  );
}

/** Google's clients are chains of references, which end where a call gives the user's own data. */
function tagOfResult(product: string, call: CallNode): string | undefined {
  return /^(data|to_?dict|toJSON|toString|decode)$/.test(calleeName(call)) ? undefined : product;
}

function isGoogleSdk(library: string): boolean {
  return LIBRARIES.some(({ name, role, provider }) => name === library && role === "sdk" && provider === "google");
}
