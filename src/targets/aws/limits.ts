import table from "../../../design-refs/aws/limits.yaml";

export const AWS_LIMITS = table as {
  fargate: { sizes: [vcpu: number, least: number, most: number, step: number][]; max_containers: number };
  lambda: {
    max_timeout_seconds: number;
    min_memory_mb: number;
    max_memory_mb: number;
    memory_mb_per_vcpu: number;
    runtimes: string[];
  };
  rds: {
    min_storage_gb: number;
    min_io2_storage_gb: number;
    max_storage_gb: number;
    max_backup_days: number;
    max_sql_server_storage_gb: number;
  };
  alb: {
    default_idle_seconds: number;
    max_idle_seconds: number;
    ranges: Record<"interval" | "timeout" | "threshold" | "drain" | "cookie", [least: number, most: number]>;
  };
  kms: { rotation_days: [least: number, most: number]; key_specs: Record<string, string> };
  gp3: { baseline_iops: number; max_iops: number };
  elasticache: { reserved_memory_share: number };
  sqs: Record<"max_retention_seconds" | "max_delay_seconds" | "max_message_kb" | "max_attributes", number>;
  acm: { default_names_per_certificate: number };
};
