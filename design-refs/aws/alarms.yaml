# The alarms that each service gets, by the signal that they watch. The thresholds are judgments, and an alert of the
# source on the same signal takes their place. `scale` turns the signal's unit into the metric's. `free_of_disk` marks a
# metric of bytes that are left, where the signal is the share that is used. A row with no threshold is only for alerts.
# A dimension's value is an attribute of the Terraform resource. With `per_node` that lists the nodes, and each has its own.
# Namespaces, metrics and dimensions are those of aws-cdk-lib 2.278.0's *-canned-metrics.generated files, which AWS makes
# from CloudWatch's own directory. Read on 2026-12-31.
# `period` is how often a metric is published, if not each minute, and `seconds` how long it must be over, if not 15 minutes.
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
# A queue that the Terraform makes for another's dead letters, which nothing reads.
deadLetters:
  namespace: AWS/SQS
  dimensions: { QueueName: name }
  signals:
    dead-letters: { metric: ApproximateNumberOfMessagesVisible, statistic: Maximum, threshold: 0, seconds: 60 }
# awsdocs/amazon-ec2-user-guide at e3707c4, viewing_metrics_with_cloudwatch.md, read on 2026-12-31: without detailed
# monitoring, which is billed, only status checks come each minute, and a group's dimension is still there.
ec2:
  namespace: AWS/EC2
  dimensions: { InstanceId: "[*].id" }
  per_node: true
  signals: &machine
    cpu-share: { metric: CPUUtilization, statistic: Average, threshold: 0.9, scale: 100, period: 300 }
    failed-checks: { metric: StatusCheckFailed, statistic: Maximum, threshold: 0, seconds: 300 }
ec2AutoScaling:
  namespace: AWS/EC2
  dimensions: { AutoScalingGroupName: name }
  signals: *machine
eksNodeGroup:
  namespace: AWS/EC2
  dimensions: { AutoScalingGroupName: "resources[0].autoscaling_groups[0].name" }
  signals: *machine
# https://docs.aws.amazon.com/eks/latest/userguide/cloudwatch.html, read on 2026-12-31: free from Kubernetes 1.28 on.
eks:
  namespace: AWS/EKS
  dimensions: { ClusterName: name }
  signals:
    unschedulable-pods: { metric: scheduler_pending_pods_UNSCHEDULABLE, statistic: Sum, threshold: 0, seconds: 900 }
    api-errors: { metric: apiserver_request_total_5XX, statistic: Sum, threshold: 0, seconds: 300 }
