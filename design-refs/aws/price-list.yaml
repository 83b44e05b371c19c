# Where each rate of prices/aws.json is in AWS's Price List, by offer code. Only on-demand rows in US dollars count.
#
# usage      a pattern for the row's usage type, without its region's prefix
# where      patterns for other columns; an empty cell matches an empty pattern
# tier       which of the row's paid tiers, from 0
# {Column}   in a rate is that column of the row, through `words`
#
# Usage types are those of a dump of the list (https://github.com/cycloidio/terracost, mysql/testdata, 2023-02-23) and
# of the filters in https://github.com/infracost/infracost, internal/resources/aws (2026-08-21).
words:
  PostgreSQL: postgres
  MySQL: mysql
  Aurora PostgreSQL: postgres
  Aurora MySQL: mysql
  Single-AZ: single-az
  Multi-AZ: multi-az
  Multi-AZ (SQL Server Mirror): multi-az
  Express: sqlserver-ex
  Web: sqlserver-web
  Standard: sqlserver-se
  Enterprise: sqlserver-ee
  Redis: redis
  Valkey: valkey
  Memcached: memcached

# These offers have one file for the world. CloudFront's usage types start with a geography.
worldwide: [AmazonCloudFront, AmazonRoute53]
edges:
  { united-states: US, canada: CA, eu: EU, south-america: SA, india: IN, japan: JP, australia: AU, asia-pacific: AP }

offers:
  AmazonEC2:
    - rate: "ec2/{Instance Type}"
      usage: "BoxUsage:.+"
      where: { Operating System: Linux, Tenancy: Shared, Pre Installed S/W: NA, CapacityStatus: Used }
    - { rate: ebs/gp3, usage: "EBS:VolumeUsage\\.gp3" }
    - { rate: ebs/gp3/iops, usage: "EBS:VolumeP-IOPS\\.gp3" }
    - { rate: ebs/snapshot, usage: "EBS:SnapshotUsage" }
    - { rate: nat/hours, usage: NatGateway-Hours }
    - { rate: nat/data, usage: NatGateway-Bytes }
  AmazonRDS:
    - rate: "rds/{Database Engine}/{Deployment Option}/{Instance Type}"
      usage: "(InstanceUsage|Multi-AZUsage):.+"
      where: { Database Engine: PostgreSQL|MySQL }
    - rate: "rds/{Database Edition}/{Deployment Option}/{Instance Type}"
      usage: "(InstanceUsage|MirrorUsage):.+"
      where: { Database Engine: SQL Server, License Model: License included, Deployment Model: "" }
    - {
        rate: "aurora/{Database Engine}/standard/{Instance Type}",
        usage: "InstanceUsage:.+",
        where: &aurora { Database Engine: Aurora .+ },
      }
    - {
        rate: "aurora/{Database Engine}/io-optimized/{Instance Type}",
        usage: "InstanceUsageIOOptimized:.+",
        where: *aurora,
      }
    - { rate: rds/storage/gp3/single-az, usage: "RDS:GP3-Storage" }
    - { rate: rds/storage/gp3/multi-az, usage: "RDS:Multi-AZ-GP3-Storage" }
    - { rate: rds/storage/gp3/multi-az-mirror, usage: "RDS:Mirror-GP3-Storage" }
    - { rate: rds/backup, usage: "RDS:ChargedBackupUsage" }
    - { rate: rds/extended-support/year-1, usage: "ExtendedSupport:Yr1-Yr2:.+" }
    - { rate: rds/extended-support/year-3, usage: "ExtendedSupport:Yr3:.+" }
    - { rate: aurora/storage/standard, usage: "Aurora:StorageUsage" }
    - { rate: aurora/storage/io-optimized, usage: "Aurora:IO-OptimizedStorageUsage" }
    - { rate: aurora/io, usage: "Aurora:StorageIOUsage" }
    - { rate: aurora/backup, usage: "Aurora:BackupUsage" }
  AmazonElastiCache:
    - { rate: "elasticache/{Cache Engine}/{Instance Type}", usage: "NodeUsage:.+" }
  AmazonECS:
    - { rate: fargate/x86/vcpu, usage: "Fargate-vCPU-Hours:perCPU" }
    - { rate: fargate/x86/memory, usage: Fargate-GB-Hours }
    - { rate: fargate/arm/vcpu, usage: "Fargate-ARM-vCPU-Hours:perCPU" }
    - { rate: fargate/arm/memory, usage: Fargate-ARM-GB-Hours }
  AmazonEKS:
    - { rate: eks/cluster, usage: "AmazonEKS-Hours:perCluster" }
  AWSLambda:
    - { rate: lambda/x86/duration, usage: Lambda-GB-Second }
    - { rate: lambda/x86/requests, usage: Request }
    - { rate: lambda/arm/duration, usage: Lambda-GB-Second-ARM }
    - { rate: lambda/arm/requests, usage: Request-ARM }
  AmazonS3:
    - { rate: s3/standard/first-50tb, usage: TimedStorage-ByteHrs }
    - { rate: s3/standard/next-450tb, usage: TimedStorage-ByteHrs, tier: 1 }
    - { rate: s3/standard/over-500tb, usage: TimedStorage-ByteHrs, tier: 2 }
    - { rate: s3/standard-ia, usage: TimedStorage-SIA-ByteHrs }
    - { rate: s3/glacier-ir, usage: TimedStorage-GIR-ByteHrs }
    - { rate: s3/standard/put, usage: Requests-Tier1 }
    - { rate: s3/standard/get, usage: Requests-Tier2 }
  AmazonEFS:
    - { rate: efs/standard, usage: TimedStorage-ByteHrs }
    - { rate: efs/elastic-throughput/read, usage: ETDataAccess-Bytes, where: { operation: Read } }
    - { rate: efs/elastic-throughput/write, usage: ETDataAccess-Bytes, where: { operation: Write } }
  AmazonECR:
    - { rate: ecr/storage, usage: TimedStorage-ByteHrs }
  AmazonDynamoDB:
    - { rate: dynamodb/storage, usage: TimedStorage-ByteHrs }
    - { rate: dynamodb/pitr, usage: TimedPITRStorage-ByteHrs }
    - { rate: dynamodb/on-demand/read, usage: ReadRequestUnits }
    - { rate: dynamodb/on-demand/write, usage: WriteRequestUnits }
  AWSELB:
    - { rate: elb/alb/hours, usage: LoadBalancerUsage, where: &alb { Product Family: Load Balancer-Application } }
    - { rate: elb/alb/lcu, usage: LCUUsage, where: *alb }
    - { rate: elb/nlb/hours, usage: LoadBalancerUsage, where: &nlb { Product Family: Load Balancer-Network } }
    - { rate: elb/nlb/lcu, usage: LCUUsage, where: *nlb }
  AmazonVPC:
    - { rate: vpc/public-ipv4, usage: "PublicIPv4:InUseAddress" }
    - { rate: vpc/vpn-connection, usage: "VPN-Usage-Hours:ipsec\\.1" }
    - { rate: vpc/interface-endpoint/hours, usage: VpcEndpoint-Hours, where: &link { Endpoint Type: PrivateLink } }
    - { rate: vpc/interface-endpoint/data, usage: VpcEndpoint-Bytes, where: *link }
  AWSDataTransfer:
    - { rate: datatransfer/internet-out/first-10tb, usage: DataTransfer-Out-Bytes }
    - { rate: datatransfer/internet-out/next-40tb, usage: DataTransfer-Out-Bytes, tier: 1 }
    - { rate: datatransfer/internet-out/next-100tb, usage: DataTransfer-Out-Bytes, tier: 2 }
    - { rate: datatransfer/internet-out/over-150tb, usage: DataTransfer-Out-Bytes, tier: 3 }
    - { rate: datatransfer/inter-az, usage: DataTransfer-Regional-Bytes }
  AmazonCloudFront:
    - { rate: cloudfront/internet-out/first-10tb, usage: DataTransfer-Out-Bytes }
    - { rate: cloudfront/internet-out/next-40tb, usage: DataTransfer-Out-Bytes, tier: 1 }
    - { rate: cloudfront/internet-out/next-100tb, usage: DataTransfer-Out-Bytes, tier: 2 }
    - { rate: cloudfront/https-requests, usage: Requests-Tier2-HTTPS }
  AmazonRoute53:
    - { rate: route53/hosted-zone/first-25, usage: HostedZone }
    - { rate: route53/queries/first-1b, usage: DNS-Queries }
  AmazonApiGateway:
    - { rate: apigateway/rest/first-333m, usage: ApiGatewayRequest }
  AmazonCloudWatch:
    # infracost's cloudwatch_metric_alarm.go, read on 2026-12-31. The high-resolution and composite alarms have other names.
    - { rate: cloudwatch/alarm/standard, usage: "CW:AlarmMonitorUsage" }
    - { rate: cloudwatch/logs/ingest, usage: DataProcessing-Bytes }
    - { rate: cloudwatch/logs/storage, usage: TimedStorage-ByteHrs }
  AmazonGuardDuty:
    - { rate: guardduty/events, usage: PaidEventsAnalyzed }
    - { rate: guardduty/logs/first-500gb, usage: PaidEventsAnalyzed-Bytes }
  awswaf:
    - { rate: waf/web-acl, usage: WebACLV2 }
    - { rate: waf/rule, usage: RuleV2 }
    - { rate: waf/requests, usage: RequestV2-Tier1 }
  AmazonSNS:
    - { rate: sns/requests, usage: Requests-Tier1 }
    - { rate: sns/delivery/http, usage: DeliveryAttempts-HTTP }
  AWSQueueService:
    - { rate: sqs/standard, usage: Requests-(Tier1|RBP) }
    - { rate: sqs/fifo, usage: Requests-FIFO-(Tier1|RBP) }
  AWSEvents:
    - { rate: eventbridge/custom-event, usage: Event-64K-Chunks, where: { operation: PutEvents } }
    - { rate: eventbridge/scheduler/over-14m, usage: ScheduledInvocation }
  AmazonStates:
    - { rate: stepfunctions/standard, usage: StateTransition }
  AWSSecretsManager:
    - { rate: secretsmanager/secret, usage: AWSSecretsManager-Secrets }
    - { rate: secretsmanager/api, usage: "AWSSecretsManager-?APIRequests?" }
  awskms:
    - { rate: kms/key, usage: KMS-Keys }
    - { rate: kms/api, usage: KMS-Requests }
