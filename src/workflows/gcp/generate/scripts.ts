import { distinct } from "../../../data/lists.ts";
import { isKind, type Resource } from "../../../infra/model.ts";
import { shellWord } from "../../../report/text.ts";
import { bucketOutput } from "../../../targets/aws/terraform/builders/buckets.ts";
import {
  ADMIN,
  hostOutput,
  isAurora,
  isMysql,
  isPostgres,
  keepsPassword,
} from "../../../targets/aws/terraform/builders/databases.ts";
import { PACKAGE_SCRIPT, packagesOf } from "../../../targets/aws/terraform/builders/function-packages.ts";
import { keyFor } from "../../../targets/aws/terraform/builders/keys.ts";
import { imagesOf } from "../../../targets/aws/terraform/builders/registries.ts";
import { concernOf } from "../../../targets/aws/terraform/files.ts";
import { hclCall } from "../../../targets/aws/terraform/hcl/tree.ts";
import { textIn } from "../../../targets/aws/terraform/stack/config.ts";
import type { DesignItem } from "../../../targets/aws/terraform/stack/design-index.ts";
import type { Stack } from "../../../targets/aws/terraform/stack/stack.ts";
import { BUILD_SCRIPT } from "./builds.ts";
import type { Move } from "./records.ts";
import { copyTemplates } from "./templates.ts";

type Row = string[];

const LISTS = {
  secrets: { kind: "secret", script: "03-move-secrets.sh", programs: ["gcloud", "iconv"] },
  images: { kind: "image", script: "04-move-images.sh", programs: ["gcloud", "skopeo"] },
  postgres_servers: { kind: "postgres", script: "05-move-postgres.sh", programs: ["psql", "pg_dump", "pg_restore"] },
  mysql_servers: { kind: "mysql", script: "06-move-mysql.sh", programs: ["mysql", "mysqldump"] },
  buckets: { kind: "bucket", script: "07-move-buckets.sh", programs: ["gcloud", "curl", "rclone"] },
  document_stores: { kind: "firestore", script: "10-move-firestore.sh", programs: ["gcloud", "curl"] },
} as const;

/** What the scripts work on. A row starts with a name and the prefix of its environment variables. */
export type Moves = Record<keyof typeof LISTS, Row[]>;

export const MOVE_SCRIPTS = Object.values(LISTS).map(({ script }) => script);

/** 08-verify.sh reads every library, and each of those only the files of its own list. */
const LIBRARIES = ["databases", "postgres", "mysql", "buckets", "firestore", "secrets", "images"];
const COMPANIONS: Partial<Record<keyof Moves, string[]>> = {
  postgres_servers: [
    "09-replicate-postgres.sh",
    ...["scope", "contents", "roles", "grants"].map((name) => `sql/postgres-${name}.sql`),
  ],
  mysql_servers: ["11-replicate-mysql.sh", ...["rows", "schema", "floats"].map((name) => `sql/mysql-${name}.sql`)],
  buckets: ["objects.jq"],
  document_stores: ["documents.jq"],
};
const FIRST_CONCERNS = ["network", "keys", "secrets", "databases", "caches", "storage", "registries", "certificates"];
/** These wait for a certificate, or refer to what does. */
const LATER = ["aws_acm_certificate_validation", "aws_s3_bucket_policy"];
/** A name of another form is none that GCP would take, and is asked for when the script runs. */
const GCP_NAME = /^\w[\w.-]*$/;

/** Also declares the outputs that the scripts read. */
export function movesOf(stack: Stack): Moves {
  const { design } = stack;
  const servers = (hasEngine: (item: DesignItem) => boolean) =>
    design.items
      .filter((item) => hasEngine(item) && isKind(item.resource, "database") && item.config.role !== "replica")
      .map((item) => [...named(hostOutput(stack, item), "host"), hostOutput(stack, item), adminSecret(stack, item)]);
  return {
    secrets: design
      .of("secretsManager")
      .filter(({ resource }) => resource)
      .map((item) => {
        const output = stack.output(
          item,
          "secret",
          stack.at("aws_secretsmanager_secret", item).get("arn"),
          `The secret of ${item.key}.`,
        );
        const secret = isKind(item.resource, "secret") ? item.resource : undefined;
        return [
          ...named(output, "secret"),
          textIn(secret?.key.value, GCP_NAME) ?? "",
          output,
          textIn(secret?.isRegional && secret.region, GCP_NAME) ?? "",
        ];
      }),
    images: [...imagesOf(stack).values()].map(({ source, output = "", architecture }) => [
      source,
      named(output, "repository")[1],
      output,
      architecture,
    ]),
    postgres_servers: servers(isPostgres),
    mysql_servers: servers(isMysql),
    buckets: design
      .of("s3")
      .filter(({ resource }) => isKind(resource, "bucket"))
      .map((item) => {
        const [output, key] = [
          bucketOutput(stack, item),
          stack.output(item, "key", keyFor(stack, item), `The key of ${item.key}.`),
        ];
        return [...named(output, "bucket"), textIn(item.resource?.name, GCP_NAME) ?? "", output, key];
      }),
    document_stores: design
      .of("dynamoDb")
      .filter(({ resource }) => resource && isFirestore(resource))
      .map((item) => {
        const table = stack.at("aws_dynamodb_table", item).get("name");
        const output = stack.output(item, "table", table, `The table of ${item.key}.`);
        return [...named(output, "table"), textIn(item.resource?.name, /^(\(default\)|[\w-]+)$/) ?? "", output];
      }),
  };
}

export function isFirestore({ type }: Resource): boolean {
  return type.endsWith("firestore_database");
}

/** An image that is pulled from where it is does not move, and one that two processors run moves once. */
export function listMoves(moves: Moves): Move[] {
  return usedLists(moves).flatMap((list) =>
    distinct(moves[list].flatMap(([name = "", prefix]) => (prefix ? name : []))).map((name) => ({
      kind: LISTS[list].kind,
      name,
    })),
  );
}

function usedLists(moves: Moves): (keyof Moves)[] {
  return (Object.keys(LISTS) as (keyof Moves)[]).filter((list) => moves[list].length > 0);
}

export function scriptFiles(stack: Stack, moves: Moves, builds: Row[] = []): Record<string, string> {
  const used = usedLists(moves);
  const packages = packagesOf(stack);
  const packagers = packages.flatMap(({ runtime }) => [
    "zip",
    "unzip",
    runtime.startsWith("python") ? "python3" : "npm",
  ]);
  const programs = distinct(["aws", "jq", ...used.flatMap((list) => LISTS[list].programs), ...packagers]);
  const stores = stack
    .finish()
    .resources.filter(
      ({ type, label }) =>
        (FIRST_CONCERNS.includes(concernOf(type)) && !LATER.includes(type)) ||
        (type.endsWith("ingress_rule") && label.endsWith("_migration")),
    )
    .map(({ address }) => [address]);
  const lists = {
    programs: [["tofu", "terraform"], ...programs.map((name) => [name])],
    clouds: [["aws"], ...(programs.includes("gcloud") ? [["gcloud"]] : [])],
    ...moves,
    ...(builds.length > 0 && { builds }),
    stores,
    ...(packages.length > 0 && {
      functions: packages.map(({ name, runtime, architecture, folder = "", archive = "" }) => [
        name.replaceAll("_", "-"),
        name.toUpperCase(),
        name,
        runtime,
        architecture,
        folder,
        archive,
      ]),
    }),
  };
  const names = [
    "lib.sh",
    "lib-records.sh",
    "01-check-prerequisites.sh",
    ...(builds.length > 0 ? [BUILD_SCRIPT] : []),
    ...(stores.length > 0 ? ["02-create-stores.sh"] : []),
    ...(packages.length > 0 ? [PACKAGE_SCRIPT] : []),
    ...used.flatMap((list) => [LISTS[list].script, ...(COMPANIONS[list] ?? [])]),
    ...(used.length > 0 ? ["08-verify.sh", ...LIBRARIES.map((name) => `lib-${name}.sh`)] : []),
  ];
  const text = [
    "# shellcheck shell=bash disable=SC2034\n# What the scripts work on. A row of a move has its name for --only, then the prefix of its environment variables.",
    `TARGET_REGION=${shellWord(stack.region)}\nDATABASE_ADMIN=${ADMIN}`,
    ...Object.entries(lists).map(
      ([name, rows]) =>
        `${name}() {\n${rows.map((row) => `  "$1" ${row.map(shellWord).join(" ")}`).join("\n") || "  :"}\n}`,
    ),
  ];
  return {
    ...copyTemplates(...names.map((name) => `scripts/${name}`)),
    "scripts/resources.sh": `${text.join("\n\n")}\n`,
  };
}

/** An output's name is unique, so what is made from it is too. */
function named(output: string, what: string): [name: string, prefix: string] {
  const stem = output.replace(new RegExp(`_${what}(?=(_[\\da-f]{6})?$)`), "");
  return [stem.replaceAll("_", "-"), stem.toUpperCase()];
}

function adminSecret(stack: Stack, item: DesignItem): string {
  if (!keepsPassword(stack, item)) return "";
  const server = stack.at(isAurora(item) ? "aws_rds_cluster" : "aws_db_instance", item);
  const arn = hclCall("one", server.get("master_user_secret[*].secret_arn"));
  return stack.output(item, "admin-secret", arn, `The secret that holds the administrator's password of ${item.key}.`);
}
