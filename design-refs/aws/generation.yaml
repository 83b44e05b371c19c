# What the generator needs to know beyond the design.

# The file for each type of resource, less `aws_`. The first prefix that fits decides.
files:
  account:
    [s3_account_, ebs_encryption_by_default, ec2_instance_metadata_defaults, iam_account_, accessanalyzer_, budgets_]
  security-groups: [security_group, vpc_security_group_]
  dns: [route53_, service_discovery_]
  network: [vpc, subnet, internet_gateway, nat_gateway, eip, route, default_, vpn_, customer_gateway]
  iam: [iam_]
  keys: [kms_]
  secrets: [secretsmanager_]
  databases: [db_, rds_, dsql_, dynamodb_]
  caches: [elasticache_]
  storage: [s3_, efs_, ebs_, volume_, dlm_]
  registries: [ecr_, codeartifact_]
  containers: [ecs_, appautoscaling_]
  kubernetes: [eks_]
  machines: [instance, launch_template, autoscaling_]
  functions: [lambda_]
  beanstalk: [elastic_beanstalk_]
  messaging: [sns_, sqs_]
  events: [scheduler_, cloudwatch_event_, sfn_]
  alarms: [cloudwatch_metric_]
  audit: [cloudtrail, guardduty_]
  logs: [cloudwatch_log_]
  certificates: [acm_]
  load-balancers: [lb, api_gateway_]
  cdn: [cloudfront_]
  waf: [wafv2_]

# The runtimes that a function may be put on, oldest first, each with the day on which AWS deprecates it. A function gets
# the first that is no older than its own. One is listed only if that day is over a year off in cfn-lint's
# LmbdRuntimeLifecycle.json, both in release 1.47.1 and at 217397c (2026-08-19). Read on 2026-12-31.
lambda_runtimes:
  nodejs: { nodejs24.x: "2028-04-30" }
  python: { python3.12: "2028-10-31", python3.13: "2029-06-30", python3.14: "2029-06-30" }
  java: { java21: "2029-06-30", java25: "2029-06-30" }
  ruby: { ruby3.4: "2028-03-31" }
  dotnet: { dotnet10: "2028-11-14" }
  go: { provided.al2023: "2029-06-30" }

# Read on 2026-12-25: https://github.com/aws/aws-cdk/pull/37016, and 2025 from the source of accepted.yaml.
sql_server_versions: { "2017": "14.00", "2019": "15.00", "2022": "16.00", "2025": "17.00" }

# Read on 2026-12-31 from ElastiCache's service model in botocore 1.43.11, under CacheParameterGroupFamily, and from
# https://docs.aws.amazon.com/AmazonElastiCache/latest/dg/ParameterGroups.Engine.html
cache_engines:
  redis: { family: redis7, version: "7.1" }
  valkey: { family: valkey8, version: "8.0" }
