# Sizes and limits of AWS services. Each group names the pages that it was read from, and when.
fargate:
  # vCPUs, then the least memory, the most and the step between, in GB.
  sizes:
    - [0.25, 0.5, 0.5, 1]
    - [0.25, 1, 2, 1]
    - [0.5, 1, 4, 1]
    - [1, 2, 8, 1]
    - [2, 4, 16, 1]
    - [4, 8, 30, 1]
    - [8, 16, 60, 4]
    - [16, 32, 120, 8]
  # In one task definition. From public copies of Amazon ECS's quota table, read on 2026-12-31.
  max_containers: 10
  sources:
    - https://github.com/boto/botocore/blob/0e6e2404b85dc336dd2889814e089bde7d1a4c55/botocore/data/ecs/2014-11-13/service-2.json
    - https://docs.aws.amazon.com/id_id/AWSCloudFormation/latest/UserGuide/aws-properties-ecs-taskdefinition-ephemeralstorage.html
  read_on: 2026-12-25
lambda:
  max_timeout_seconds: 900
  min_memory_mb: 128
  max_memory_mb: 10240
  memory_mb_per_vcpu: 1769
  # Go runs on the OS-only runtime.
  runtimes: [nodejs, python, java, dotnet, ruby, go]
  sources:
    - https://github.com/boto/botocore/blob/0e6e2404b85dc336dd2889814e089bde7d1a4c55/botocore/data/lambda/2015-03-31/service-2.json
    - https://github.com/awsdocs/aws-lambda-developer-guide/blob/682401cbe5222517ce2789c69a2248cf0362ff41/doc_source/configuration-memory.md
  read_on: 2026-12-25
rds:
  min_storage_gb: 20
  min_io2_storage_gb: 100
  max_storage_gb: 65536
  max_backup_days: 35
  max_sql_server_storage_gb: 16384
  sources:
    - https://github.com/boto/botocore/blob/0e6e2404b85dc336dd2889814e089bde7d1a4c55/botocore/data/rds/2014-10-31/service-2.json
  read_on: 2026-12-25
alb:
  default_idle_seconds: 60
  max_idle_seconds: 4000
  # The least and the most of each setting of a target group.
  ranges: { interval: [5, 300], timeout: [2, 120], threshold: [2, 10], drain: [0, 3600], cookie: [1, 604800] }
  sources:
    - https://pypi.org/project/botocore/1.43.107/ (botocore/data/elbv2/2015-12-01/service-2.json)
  read_on: 2026-12-25
elasticache:
  # The share of a node's memory that is held back by default, and so holds no data.
  reserved_memory_share: 0.25
  sources:
    - https://docs.aws.amazon.com/AmazonElastiCache/latest/red-ug/redis-memory-management.html
  read_on: 2026-12-25
kms:
  rotation_days: [90, 2560]
  key_specs:
    aes-256: SYMMETRIC_DEFAULT
    rsa-2048: RSA_2048
    rsa-3072: RSA_3072
    rsa-4096: RSA_4096
    ec-p256: ECC_NIST_P256
    ec-p384: ECC_NIST_P384
    ec-secp256k1: ECC_SECG_P256K1
    ec-ed25519: ECC_NIST_EDWARDS25519
    hmac-224: HMAC_224
    hmac-256: HMAC_256
    hmac-384: HMAC_384
    hmac-512: HMAC_512
  sources:
    - https://pypi.org/project/botocore/1.43.11/ (botocore/data/kms/2014-11-01/service-2.json)
  read_on: 2026-12-31
sqs:
  max_retention_seconds: 1209600
  max_delay_seconds: 900
  # SNS's limit. SQS's own is 1 MiB.
  max_message_kb: 256
  # Of a message that SNS delivers raw to a queue.
  max_attributes: 10
  sources:
    - https://pypi.org/project/botocore/1.43.107/ (botocore/data/sqs/2012-11-05/service-2.json)
    - https://github.com/awsdocs/amazon-sns-developer-guide/tree/f704d8cbc8f1024f0e199e1a3993af565f6ca0d2/doc_source (2023-03-28)
  read_on: 2026-12-31
acm:
  default_names_per_certificate: 10
  sources:
    - https://docs.aws.amazon.com/acm/latest/userguide/acm-limits.html
  read_on: 2026-12-31
gp3:
  baseline_iops: 3000
  max_iops: 16000
  sources:
    - https://docs.aws.amazon.com/sdk-for-kotlin/api/latest/ec2/aws.sdk.kotlin.services.ec2.model/-volume/iops.html
  read_on: 2026-12-31
