import table from "../../../../design-refs/gcp/generation.yaml";

export const GENERATION = table as {
  files: Record<string, string[]>;
  by_hand: Record<string, string>;
  roles: Record<string, [category: string, ...levels: string[]]>;
  roles_not_needed: string[];
  actions: Record<string, Record<string, string[]>>;
  lambda_runtimes: Record<string, string>;
  sql_server_versions: Record<string, string>;
  google_ranges: string[];
};
