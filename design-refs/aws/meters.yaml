# What each AWS service bills for, by its id. A line's quantity is the product of its factors: a number, `hours` (730 a
# month), a key of aws_config, or a key of ../infra/assumptions.yaml.
# `{key}` in a rate is that key of aws_config, through `words`.
#
# when       the meter applies only with one of these values      band       only this part of the quantity
# region     `edge` or `pair` of regions.yaml                     discount   the assumption that the optimized tier takes off
# less       an assumption that every tier takes off                rate       `assumed` when a factor is an assumed price
# premium    the least that the premium tier gives these keys
# data       the items whose gigabytes must be copied to AWS. A replica's and a stateless group's need not be
# needs      keys that choose among the meters, and their values. With any other, the whole resource is unpriced
#
# These keys follow from the others: class_vcpu from the instance class; support, the period of extended-support.yaml
# that the estimate's day falls in; and use, which is always, spot, scheduled or on-demand.
words:
  multi_az: { "true": multi-az, "false": single-az }
  cpu_architecture: { arm64: arm, x86_64: x86 }

# No charge of their own: what runs in them is billed.
free:
  [
    acm,
    endpointService,
    iamIdentityProvider,
    iamPolicy,
    iamRole,
    launchTemplate,
    networkAcl,
    organizations,
    resourceAccessManager,
    securityGroup,
    systemsManager,
    targetGroup,
    vpc,
    vpcPeering,
    vpcSubnet,
    vpnGateway,
  ]

# They cost money, and the book has no rate for them.
unpriced:
  [
    ami,
    auroraDsql,
    awsBackup,
    cloudMap,
    codeBuild,
    codePipeline,
    dataSync,
    directConnect,
    msk,
    mskConnect,
    mwaa,
    openSearchServerless,
    privateCa,
    route53Resolver,
    sageMaker,
    signer,
    transitGateway,
    unlisted,
    vpcFlowLogs,
  ]

services:
  fargate:
    needs: { runs: [always, on-demand] }
    premium: { at_least: { count: 2 }, when: &running { runs: [always] } }
    meters:
      - item: vCPU
        rate: "fargate/{cpu_architecture}/vcpu"
        factors: [count, vcpu, hours]
        when: &always { use: [always] }
        discount: compute_discount
      - item: memory
        rate: "fargate/{cpu_architecture}/memory"
        factors: [count, memory_gb, hours]
        when: *always
        discount: compute_discount
      - item: Spot vCPU
        rate: "fargate/{cpu_architecture}/vcpu"
        factors: [count, vcpu, hours]
        when: &spot { use: [spot] }
        less: spot_discount
      - item: Spot memory
        rate: "fargate/{cpu_architecture}/memory"
        factors: [count, memory_gb, hours]
        when: *spot
        less: spot_discount
      - item: job vCPU
        rate: "fargate/{cpu_architecture}/vcpu"
        factors: [count, vcpu, job_hours]
        when: &job { use: [on-demand] }
      - {
          item: job memory,
          rate: "fargate/{cpu_architecture}/memory",
          factors: [count, memory_gb, job_hours],
          when: *job,
        }
      - item: scheduled vCPU
        rate: "fargate/{cpu_architecture}/vcpu"
        factors: [count, vcpu, runs_per_month, timeout_hours, timeout_share]
        when: &scheduled { use: [scheduled] }
      - item: scheduled memory
        rate: "fargate/{cpu_architecture}/memory"
        factors: [count, memory_gb, runs_per_month, timeout_hours, timeout_share]
        when: *scheduled
      - &ingest {
          item: log ingestion,
          rate: cloudwatch/logs/ingest,
          factors: [logs_gb],
          when: &working { use: [always, spot, on-demand] },
        }
      - &logs { item: log storage, rate: cloudwatch/logs/storage, factors: [logs_gb], when: *working }
      - &runLogs {
          item: logs of runs,
          rate: cloudwatch/logs/ingest,
          factors: [runs_per_month, run_logs_gb],
          when: *scheduled,
        }
  lambda:
    needs: { runs: [always, on-demand] }
    meters:
      - item: duration
        rate: "lambda/{cpu_architecture}/duration"
        factors: [requests, request_seconds, memory_gb]
        when: *working
      - { item: requests, rate: "lambda/{cpu_architecture}/requests", factors: [requests], when: *working }
      - item: scheduled duration
        rate: "lambda/{cpu_architecture}/duration"
        factors: [memory_gb, runs_per_month, timeout_seconds, timeout_share]
        when: *scheduled
      - *ingest
      - *logs
      - *runLogs
  ec2:
    data: [volumes]
    needs: { runs: [always, on-demand] }
    meters: &instances
      - item: instances
        rate: "ec2/{instance_class}"
        factors: [count, hours]
        when: *always
        discount: compute_discount
      - { item: instances, rate: "ec2/{instance_class}", factors: [count, hours], when: *spot, less: spot_discount }
      - { item: job instances, rate: "ec2/{instance_class}", factors: [count, job_hours], when: *job }
      - {
          item: Windows licence,
          rate: assumed,
          factors: [count, class_vcpu, hours, windows_usd],
          when: { os: [windows] },
        }
      - { item: volumes, rate: ebs/gp3, factors: [count, storage_gb], when: *running }
      - { item: snapshots, rate: ebs/snapshot, factors: [count, storage_gb, backup_ratio], when: { backups: [true] } }
      - { item: public IPv4, rate: vpc/public-ipv4, factors: [count, hours], when: { public_ip: [true] } }
      - *ingest
      - *logs
  ec2AutoScaling: &group
    needs: { runs: [always, on-demand] }
    premium: { at_least: { count: 2 }, when: *running }
    meters: *instances
  eksNodeGroup: *group
  beanstalk: *group
  eks:
    meters:
      - { item: control plane, rate: eks/cluster, factors: [hours] }

  rdsPostgres: &rds
    data: [storage]
    needs: { role: [primary, replica] }
    premium:
      { at_least: { multi_az: true }, when: { role: [primary], engine: [postgres, mysql, sqlserver-se, sqlserver-ee] } }
    meters:
      - {
          item: instance,
          rate: "rds/{engine}/{multi_az}/{instance_class}",
          factors: [hours],
          discount: database_discount,
        }
      - { item: storage, rate: "rds/storage/{storage_type}/{multi_az}", factors: [storage_gb] }
      - {
          item: read replicas,
          rate: "rds/{engine}/single-az/{instance_class}",
          factors: [read_replicas, hours],
          discount: database_discount,
        }
      - { item: replica storage, rate: "rds/storage/{storage_type}/single-az", factors: [read_replicas, storage_gb] }
      - { item: IOPS, rate: "rds/iops/{multi_az}", factors: [iops], when: { storage_type: [io2] } }
      - item: Extended Support
        rate: "rds/extended-support/{support}"
        factors: [class_vcpu, hours]
        when: &extended { support: [year-1, year-3] }
      - item: standby's Extended Support
        rate: "rds/extended-support/{support}"
        factors: [class_vcpu, hours]
        when: { support: [year-1, year-3], multi_az: [true] }
      - item: replicas' Extended Support
        rate: "rds/extended-support/{support}"
        factors: [read_replicas, class_vcpu, hours]
        when: *extended
      - { item: backups, rate: rds/backup, factors: [storage_gb, backup_ratio], when: { role: [primary] } }
  rdsMysql: *rds
  rdsSqlServer: *rds
  auroraPostgres: &aurora
    data: [storage]
    needs: { role: [primary, replica], storage_type: [standard, io-optimized] }
    premium: { at_least: { count: 2 }, when: &primary { role: [primary] } }
    meters:
      - {
          item: instances,
          rate: "aurora/{engine}/{storage_type}/{instance_class}",
          factors: [count, hours],
          discount: database_discount,
        }
      - { item: storage, rate: "aurora/storage/{storage_type}", factors: [storage_gb], when: *primary }
      - { item: I/O, rate: aurora/io, factors: [database_ios], when: { storage_type: [standard] } }
      - { item: backups, rate: aurora/backup, factors: [storage_gb, backup_ratio], when: *primary }
      - {
          item: second region's instance,
          rate: "aurora/{engine}/{storage_type}/{instance_class}",
          factors: [hours],
          when: &global { global: [true] },
          region: pair,
          discount: database_discount,
        }
      - {
          item: second region's storage,
          rate: "aurora/storage/{storage_type}",
          factors: [storage_gb],
          when: *global,
          region: pair,
        }
      - {
          item: Extended Support,
          rate: "rds/extended-support/{support}",
          factors: [count, class_vcpu, hours],
          when: *extended,
        }
      - item: second region's Extended Support
        rate: "rds/extended-support/{support}"
        factors: [class_vcpu, hours]
        when: { support: [year-1, year-3], global: [true] }
        region: pair
      - { item: replicated writes, rate: aurora/replicated-io, factors: [database_ios], when: *global }
  auroraMysql: *aurora
  elastiCacheRedis: &cache
    premium: { at_least: { count: 2 } }
    meters:
      - {
          item: nodes,
          rate: "elasticache/{engine}/{instance_class}",
          factors: [shards, count, hours],
          discount: database_discount,
        }
  elastiCacheValkey: *cache
  elastiCacheMemcached: *cache
  dynamoDb:
    data: [storage]
    meters:
      - { item: storage, rate: dynamodb/storage, factors: [table_gb] }
      - { item: reads, rate: dynamodb/on-demand/read, factors: [table_reads] }
      - { item: writes, rate: dynamodb/on-demand/write, factors: [table_writes] }
      - { item: backups, rate: dynamodb/pitr, factors: [table_gb] }

  s3:
    data:
      [
        storage,
        storage over 50 TB,
        storage over 500 TB,
        infrequent-access storage,
        archive storage,
        cool objects,
        cold objects,
      ]
    needs: { storage_class: [STANDARD, STANDARD_IA, GLACIER_IR] }
    meters:
      - {
          item: storage,
          rate: s3/standard/first-50tb,
          factors: [bucket_gb],
          when: &standard { storage_class: [STANDARD] },
          band: [0, 51200],
        }
      - {
          item: storage over 50 TB,
          rate: s3/standard/next-450tb,
          factors: [bucket_gb],
          when: *standard,
          band: [51200, 512000],
        }
      - {
          item: storage over 500 TB,
          rate: s3/standard/over-500tb,
          factors: [bucket_gb],
          when: *standard,
          band: [512000],
        }
      - {
          item: infrequent-access storage,
          rate: s3/standard-ia,
          factors: [bucket_gb],
          when: { storage_class: [STANDARD_IA] },
        }
      - { item: archive storage, rate: s3/glacier-ir, factors: [bucket_gb], when: { storage_class: [GLACIER_IR] } }
      - { item: cool objects, rate: s3/standard-ia, factors: [bucket_cool_gb] }
      - { item: cold objects, rate: s3/glacier-ir, factors: [bucket_cold_gb] }
      - { item: reads, rate: s3/standard/get, factors: [bucket_reads], when: *standard }
      - { item: writes, rate: s3/standard/put, factors: [bucket_writes], when: *standard }
  efs:
    data: [storage]
    needs: { throughput_mode: [bursting, elastic] }
    meters:
      - { item: storage, rate: efs/standard, factors: [storage_gb, file_used_share] }
      - {
          item: reads,
          rate: efs/elastic-throughput/read,
          factors: [file_read_gb],
          when: &elastic { throughput_mode: [elastic] },
        }
      - { item: writes, rate: efs/elastic-throughput/write, factors: [file_write_gb], when: *elastic }
  ebs:
    data: [volume]
    meters:
      - { item: volume, rate: ebs/gp3, factors: [storage_gb] }
      - { item: IOPS over the baseline, rate: ebs/gp3/iops, factors: [iops], band: [3000] }
      - { item: snapshots, rate: ebs/snapshot, factors: [storage_gb, backup_ratio] }
  # The first copy of an account's management events is free.
  cloudTrail:
    meters:
      - { item: logs, rate: s3/standard/first-50tb, factors: [audit_log_gb] }
      - { item: key, rate: kms/key, factors: [1] }
  guardDuty:
    meters:
      - { item: events, rate: guardduty/events, factors: [audit_events] }
      - { item: flow and DNS logs, rate: guardduty/logs/first-500gb, factors: [audit_log_gb] }
  codeArtifact:
    meters:
      - { item: storage, rate: codeartifact/storage, factors: [registry_gb] }
  ecr:
    data: [storage]
    meters:
      - { item: storage, rate: ecr/storage, factors: [registry_gb] }

  alb:
    needs: { scheme: [internet-facing, internal] }
    meters:
      - { item: hours, rate: elb/alb/hours, factors: [hours] }
      - { item: capacity, rate: elb/alb/lcu, factors: [capacity_units, hours] }
      - &addresses {
          item: public IPv4,
          rate: vpc/public-ipv4,
          factors: [zones, hours],
          when: { scheme: [internet-facing] },
        }
  nlb:
    needs: { scheme: [internet-facing, internal] }
    meters:
      - { item: hours, rate: elb/nlb/hours, factors: [hours] }
      - { item: capacity, rate: elb/nlb/lcu, factors: [capacity_units, hours] }
      - *addresses
  natGateway:
    premium: { at_least: { count: 2 } }
    meters:
      - { item: hours, rate: nat/hours, factors: [count, hours] }
      - { item: data, rate: nat/data, factors: [nat_gb] }
      - { item: public IPv4, rate: vpc/public-ipv4, factors: [count, hours] }
  dataTransfer:
    meters:
      - { item: egress, rate: datatransfer/internet-out/first-10tb, factors: [egress_gb], band: [0, 10240] }
      - {
          item: egress over 10 TB,
          rate: datatransfer/internet-out/next-40tb,
          factors: [egress_gb],
          band: [10240, 51200],
        }
      - {
          item: egress over 50 TB,
          rate: datatransfer/internet-out/next-100tb,
          factors: [egress_gb],
          band: [51200, 153600],
        }
      - { item: egress over 150 TB, rate: datatransfer/internet-out/over-150tb, factors: [egress_gb], band: [153600] }
      - { item: between zones, rate: datatransfer/inter-az, factors: [cross_az_gb] }
  cloudFront:
    meters:
      - { item: egress, rate: cloudfront/internet-out/first-10tb, factors: [cdn_gb], region: edge, band: [0, 10240] }
      - {
          item: egress over 10 TB,
          rate: cloudfront/internet-out/next-40tb,
          factors: [cdn_gb],
          region: edge,
          band: [10240, 51200],
        }
      - {
          item: egress over 50 TB,
          rate: cloudfront/internet-out/next-100tb,
          factors: [cdn_gb],
          region: edge,
          band: [51200],
        }
      - { item: requests, rate: cloudfront/https-requests, factors: [requests], region: edge }
  waf:
    meters:
      - { item: web ACL, rate: waf/web-acl, factors: [1] }
      - { item: rules, rate: waf/rule, factors: [rules] }
      - { item: requests, rate: waf/requests, factors: [requests] }
  route53:
    meters:
      - { item: zone, rate: route53/hosted-zone/first-25, factors: [1] }
      - { item: queries, rate: route53/queries/first-1b, factors: [dns_queries] }
  apiGateway:
    meters:
      - { item: requests, rate: apigateway/rest/first-333m, factors: [requests] }
  siteToSiteVpn:
    meters:
      - { item: connection, rate: vpc/vpn-connection, factors: [hours] }
      - { item: public IPv4, rate: vpc/public-ipv4, factors: [2, hours] }
  vpcEndpoint:
    meters:
      - { item: hours, rate: vpc/interface-endpoint/hours, factors: [zones, hours] }
      - { item: data, rate: vpc/interface-endpoint/data, factors: [balanced_gb] }

  sns:
    needs: { fifo: [true, false] }
    meters:
      - { item: publishes, rate: sns/requests, factors: [messages], when: { fifo: [false] } }
      - { item: FIFO publishes, rate: sns/fifo, factors: [messages], when: { fifo: [true] } }
      - { item: HTTPS deliveries, rate: sns/delivery/http, factors: [push_subscriptions, messages] }
  sqs:
    needs: { fifo: [true, false] }
    # A message is sent, received and deleted: three requests.
    meters:
      - { item: requests, rate: sqs/standard, factors: [3, messages], when: { fifo: [false] } }
      - { item: FIFO requests, rate: sqs/fifo, factors: [3, messages], when: { fifo: [true] } }
  eventBridge:
    meters:
      - { item: events, rate: eventbridge/custom-event, factors: [messages] }
  scheduler:
    meters:
      - { item: invocations, rate: eventbridge/scheduler/over-14m, factors: [schedule_runs] }
  stepFunctions:
    meters:
      - { item: transitions, rate: stepfunctions/standard, factors: [workflow_steps] }
  secretsManager:
    meters:
      - { item: secret, rate: secretsmanager/secret, factors: [1] }
      - { item: reads, rate: secretsmanager/api, factors: [secret_reads] }
  kms:
    meters:
      - { item: key, rate: kms/key, factors: [1] }
      - { item: requests, rate: kms/api, factors: [key_requests] }

# What the Terraform makes for a design without the design naming it (src/targets/aws/pricing/implied.ts).
implied:
  state:
    meters:
      - { item: bucket, rate: s3/standard/first-50tb, factors: [1] }
  keys:
    meters:
      - { item: keys for state and stores, rate: kms/key, factors: [count] }
  passwords:
    meters:
      - { item: databases' passwords, rate: secretsmanager/secret, factors: [count] }
  alarms:
    meters:
      - { item: alarms, rate: cloudwatch/alarm/standard, factors: [count] }
      - { item: key for their topic, rate: kms/key, factors: [1] }
  discovery:
    meters:
      - { item: private zone for service discovery, rate: route53/hosted-zone/first-25, factors: [1] }
  images:
    meters:
      - { item: storage, rate: ecr/storage, factors: [registry_gb] }
  forwarders:
    # Each task asks each of its queues for messages every 20 seconds.
    meters:
      - { item: polling by forwarders, rate: sqs/standard, factors: [count, 180, hours] }
  cron-jobs:
    meters:
      - { item: invocations of CronJobs, rate: eventbridge/scheduler/over-14m, factors: [count, schedule_runs] }
  bucket-events:
    meters:
      - { item: buckets' events, rate: eventbridge/custom-event, factors: [count, messages] }
  beanstalk-balancers:
    meters:
      - { item: hours, rate: elb/alb/hours, factors: [count, hours] }
      - { item: capacity, rate: elb/alb/lcu, factors: [count, capacity_units, hours] }
