import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { offline } from "./offline.mjs";

/** The CloudFormation type of each Terraform type, and the values to carry over, as `from:To` where the names differ. */
const TYPES = {
  aws_db_instance: [
    "RDS::DBInstance",
    "engine engine_version instance_class:DBInstanceClass allocated_storage max_allocated_storage storage_type multi_az:MultiAZ license_model identifier:DBInstanceIdentifier backup_retention_period",
  ],
  aws_rds_cluster: [
    "RDS::DBCluster",
    "engine engine_version storage_type cluster_identifier:DBClusterIdentifier backup_retention_period",
  ],
  aws_rds_cluster_instance: ["RDS::DBInstance", "engine instance_class:DBInstanceClass"],
  aws_elasticache_cluster: [
    "ElastiCache::CacheCluster",
    "engine engine_version node_type:CacheNodeType num_cache_nodes",
  ],
  aws_elasticache_replication_group: [
    "ElastiCache::ReplicationGroup",
    "engine engine_version node_type:CacheNodeType transit_encryption_enabled num_cache_clusters automatic_failover_enabled",
  ],
  aws_instance: ["EC2::Instance", "instance_type"],
  aws_ebs_volume: ["EC2::Volume", "size type:VolumeType iops"],
  aws_ecs_task_definition: [
    "ECS::TaskDefinition",
    "family cpu memory network_mode requires_compatibilities container_definitions volume:Volumes",
  ],
  aws_scheduler_schedule: ["Scheduler::Schedule", "name schedule_expression schedule_expression_timezone state"],
  aws_lambda_function: ["Lambda::Function", "function_name runtime memory_size timeout architectures environment"],
  aws_lb: ["ElasticLoadBalancingV2::LoadBalancer", "name load_balancer_type:Type"],
  aws_lb_target_group: ["ElasticLoadBalancingV2::TargetGroup", "name port protocol protocol_version target_type"],
  aws_sqs_queue: [
    "SQS::Queue",
    "name:QueueName fifo_queue visibility_timeout_seconds:VisibilityTimeout message_retention_seconds:MessageRetentionPeriod",
  ],
  aws_sns_topic: ["SNS::Topic", "name:TopicName fifo_topic"],
  aws_ecr_repository: ["ECR::Repository", "name:RepositoryName image_tag_mutability"],
  aws_iam_role: ["IAM::Role", "name:RoleName"],
  aws_kms_key: ["KMS::Key", "customer_master_key_spec:KeySpec key_usage rotation_period_in_days"],
  aws_cloudwatch_log_group: ["Logs::LogGroup", "name:LogGroupName retention_in_days"],
  aws_cloudwatch_metric_alarm: [
    "CloudWatch::Alarm",
    "alarm_name namespace metric_name statistic period evaluation_periods threshold comparison_operator",
  ],
};
/** These ask for properties that are left out here, as they are references or are not known before an apply. */
const ABOUT_ABSENCE = /is a required property|is a dependency of|Only one of|At least one of/;

/** Terraform takes a major version, and RDS gives it the newest minor. CloudFormation wants that named. */
const MINORS = {
  5.7: "5.7.44",
  "8.0": "8.0.45",
  8.4: "8.4.8",
  11: "11.22-rds.20251114",
  12: "12.22",
  "15.00": "15.00.4455.2.v1",
};

const pascal = (name) => name.replace(/(?:^|[\W_]+)(\w)/g, (_, letter) => letter.toUpperCase());

/** JSON for ECS's API in CloudFormation's spelling, less what is not known before an apply. */
function nested(value) {
  if (Array.isArray(value)) return value.filter((each) => each !== null).map(nested);
  if (typeof value !== "object") return value;
  const known = Object.entries(value).filter(([, each]) => each !== null);
  return Object.fromEntries(known.map(([key, each]) => [pascal(key), key === "options" ? {} : nested(each)]));
}

/** The values of generated Terraform that are known before it is applied, as a CloudFormation template. */
export function templateOf({ resources }) {
  const entries = resources
    .filter(({ type }) => type in TYPES)
    .map(({ type, address, config }) => {
      const [name, attributes] = TYPES[type];
      const properties = attributes.split(" ").flatMap((each) => {
        const [from, to = pascal(from)] = each.split(":");
        const value = config[from] ?? undefined;
        if (type === "aws_db_instance" && from === "engine_version" && value in MINORS) return [[to, MINORS[value]]];
        if (from === "container_definitions") return [[to, nested(value)]];
        if (from === "volume") return value ? [[to, value.map(({ name }) => ({ Name: name }))]] : [];
        if (from !== "environment") return value === undefined ? [] : [[to, value]];
        return [
          [to, { Variables: Object.fromEntries(Object.keys(value?.[0].variables ?? {}).map((key) => [key, "x"])) }],
        ];
      });
      if (type === "aws_ebs_volume") properties.push(["AvailabilityZone", { "Fn::Select": [0, { "Fn::GetAZs": "" }] }]);
      return [pascal(address).replace(/\W/g, ""), { Type: `AWS::${name}`, Properties: Object.fromEntries(properties) }];
    });
  return { Resources: Object.fromEntries(entries) };
}

/** cfn-lint's errors. conda-forge's launcher names a module that 1.47 no longer has, so Python calls the library. */
export function cfnLint(tools, dir, templates, region) {
  for (const [name, template] of Object.entries(templates)) writeFileSync(join(dir, name), JSON.stringify(template));
  const python = `'${tools}/cfn-lint/bin/python' -W ignore -c 'from cfnlint.runner import main; main()'`;
  const files = Object.keys(templates).join(" ");
  const { output } = offline(
    tools,
    dir,
    `${python} --format json --regions ${region} --ignore-checks W --template ${files}`,
  );
  return JSON.parse(output)
    .filter(({ Message }) => !ABOUT_ABSENCE.test(Message))
    .map(
      ({ Filename, Location, Rule, Message }) => `${Filename} ${Location.Path[1]} ${Rule.Id} ${Message.slice(0, 150)}`,
    );
}
