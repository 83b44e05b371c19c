import table from "../../../../design-refs/aws/generation.yaml";

export const GENERATION = table as {
  files: Record<string, string[]>;
  lambda_runtimes: Record<string, Record<string, string>>;
  cache_engines: Record<string, { family: string; version: string }>;
  sql_server_versions: Record<string, string>;
};
