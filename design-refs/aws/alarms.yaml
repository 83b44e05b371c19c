# The alarms that each service gets, by the signal that they watch. The thresholds are judgments, and an alert of the
# source on the same signal takes their place. `scale` turns the signal's unit into the metric's. `free_of_disk` marks a
# metric of bytes that are left, where the signal is the share that is used. A row with no threshold is only for alerts.
# A dimension's value is an attribute of the Terraform resource. With `per_node` that lists the nodes, and each has its own.
# Namespaces, metrics and dimensions are those of aws-cdk-lib 2.278.0's *-canned-metrics.generated files, which AWS makes
# from CloudWatch's own directory. Read on 2026-12-31.
fargate:
  namespace: AWS/ECS
  dimensions: { ClusterName: cluster, ServiceName: name }
  signals:
    cpu-share: { metric: CPUUtilization, statistic: Average, threshold: 0.9, scale: 100 }
    memory-share: { metric: MemoryUtilization, statistic: Average, threshold: 0.9, scale: 100 }
lambda:
  namespace: AWS/Lambda
  dimensions: { FunctionName: function_name }
  signals:
    errors: { metric: Errors, statistic: Sum, threshold: 0 }
rdsPostgres: &instance
  namespace: AWS/RDS
  dimensions: { DBInstanceIdentifier: identifier }
  signals:
    cpu-share: { metric: CPUUtilization, statistic: Average, threshold: 0.9, scale: 100 }
    disk-share: { metric: FreeStorageSpace, statistic: Minimum, threshold: 0.9, free_of_disk: true }
    connections: &connections { metric: DatabaseConnections, statistic: Maximum }
rdsMysql: *instance
rdsSqlServer: *instance
auroraPostgres: &cluster
  namespace: AWS/RDS
  dimensions: { DBClusterIdentifier: "[0].cluster_identifier" }
  signals:
    cpu-share: { metric: CPUUtilization, statistic: Maximum, threshold: 0.9, scale: 100 }
    connections: *connections
auroraMysql: *cluster
elastiCacheRedis: &replicated
  namespace: AWS/ElastiCache
  dimensions: { CacheClusterId: member_clusters }
  per_node: true
  signals:
    cpu-share: { metric: EngineCPUUtilization, statistic: Average, threshold: 0.9, scale: 100 }
    memory-share: { metric: DatabaseMemoryUsagePercentage, statistic: Average, threshold: 0.9, scale: 100 }
elastiCacheValkey: *replicated
elastiCacheMemcached:
  namespace: AWS/ElastiCache
  dimensions: { CacheClusterId: cluster_id }
  signals:
    cpu-share: { metric: CPUUtilization, statistic: Maximum, threshold: 0.9, scale: 100 }
dynamoDb:
  namespace: AWS/DynamoDB
  dimensions: { TableName: name }
  signals:
    throttled-reads: { metric: ReadThrottleEvents, statistic: Sum, threshold: 0 }
    throttled-writes: { metric: WriteThrottleEvents, statistic: Sum, threshold: 0 }
sqs:
  namespace: AWS/SQS
  dimensions: { QueueName: name }
  signals:
    oldest-seconds: { metric: ApproximateAgeOfOldestMessage, statistic: Maximum, threshold: 900 }
    waiting: { metric: ApproximateNumberOfMessagesVisible, statistic: Maximum }
