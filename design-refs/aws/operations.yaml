# The IAM actions that a call of an AWS SDK needs. That is SERVICE:Operation unless a row here says otherwise.
# Each row was checked on 2026-12-31 against one of these:
# - the operations' own text in botocore 1.43.107 (https://pypi.org/project/botocore/1.43.107/, botocore/data);
# - https://github.com/iann0036/iam-dataset at e06c7e6 (2023-01-01), map.json, for operations and services' names;
# - https://github.com/awslabs/iam-policy-autopilot at 8f09822 (2026-08-20), resources/config, for the SDKs' helpers,
#   services' names and keys;
# - https://github.com/awsdocs/amazon-sqs-developer-guide at 9c5e1db (2023-02-08), for SQS's batches and keys.
# The Terraform suite holds every service and action here to cfn-lint's list of them.

# An SDK's name for a service, with no hyphens, where IAM has another.
services:
  apigatewaymanagementapi: execute-api
  appconfigdata: appconfig
  bedrockruntime: bedrock
  bedrockagentruntime: bedrock
  sagemakerruntime: sagemaker
  dynamodbstreams: dynamodb
  rdsdata: rds-data
  rdsdataservice: rds-data
  redshiftdata: redshift-data
  cloudwatchevents: events
  sfn: states
  stepfunctions: states
  eventbridge: events
  cloudwatchlogs: logs
  sesv2: ses
  storage: s3
  s3presignedpost: s3
  s3transfermanager: s3
  dynamodbenhanced: dynamodb
  cognitoidentityprovider: cognito-idp
  cognitoidentityserviceprovider: cognito-idp
  cognitoidp: cognito-idp
  cognitoidentity: cognito-identity

# By service and action, the operations and SDK helpers that need it. `none` needs no permission.
# An operation under several actions needs them all, and its first on the resource that it names.
actions:
  s3:
    PutObject:
      [
        PutObject,
        CopyObject,
        Copy,
        CopyFrom,
        CreateMultipartUpload,
        UploadPart,
        UploadPartCopy,
        CompleteMultipartUpload,
        Upload,
        UploadFile,
        UploadFileobj,
        Put,
        CreatePresignedPost,
        GeneratePresignedPost,
      ]
    GetObject:
      [
        GetObject,
        HeadObject,
        SelectObjectContent,
        GetObjectAttributes,
        DownloadFile,
        DownloadFileobj,
        Get,
        CopyObject,
        Copy,
        CopyFrom,
        UploadPartCopy,
      ]
    GetObjectAttributes: [GetObjectAttributes]
    DeleteObject: [DeleteObject, DeleteObjects, Delete]
    ListBucket: [ListObjects, ListObjectsV2, HeadBucket, All, Filter]
    ListBucketVersions: [ListObjectVersions]
    ListAllMyBuckets: [ListBuckets]
    ListMultipartUploadParts: [ListParts]
    ListBucketMultipartUploads: [ListMultipartUploads]
  sns:
    Publish: [Publish, PublishBatch]
  sqs:
    SendMessage: [SendMessage, SendMessageBatch, SendMessages]
    ReceiveMessage: [ReceiveMessage, ReceiveMessages]
    DeleteMessage: [DeleteMessage, DeleteMessageBatch, DeleteMessages]
    ChangeMessageVisibility: [ChangeMessageVisibility, ChangeMessageVisibilityBatch]
    GetQueueUrl: [GetQueueUrl, GetQueueByName]
  dynamodb:
    GetItem: [GetItem, Get, TransactGet, TransactGetItems]
    PutItem: [PutItem, Put, TransactWrite, TransactWriteItems]
    UpdateItem: [UpdateItem, Update, TransactWrite, TransactWriteItems]
    DeleteItem: [DeleteItem, Delete, TransactWrite, TransactWriteItems]
    ConditionCheckItem: [TransactWrite, TransactWriteItems]
    PartiQLSelect: &statements [ExecuteStatement, BatchExecuteStatement, ExecuteTransaction]
    PartiQLInsert: *statements
    PartiQLUpdate: *statements
    PartiQLDelete: *statements
    BatchGetItem: [BatchGetItem, BatchGet]
    BatchWriteItem: [BatchWriteItem, BatchWrite, BatchWriter]
    Query: [Query]
    Scan: [Scan]
  secretsmanager:
    GetSecretValue: [GetSecretValue, BatchGetSecretValue]
    BatchGetSecretValue: [BatchGetSecretValue]
  kms:
    ReEncryptFrom: [ReEncrypt]
    ReEncryptTo: [ReEncrypt]
  lambda:
    InvokeFunction: [Invoke, InvokeWithResponseStream]
  bedrock:
    InvokeModel: [InvokeModel, Converse]
    InvokeModelWithResponseStream: [InvokeModelWithResponseStream, ConverseStream]
  sts:
    none: [GetCallerIdentity, GetSessionToken]

# A transaction or a statement needs only the actions for what is in it, each of which is known by a word in its file.
words:
  PutItem: Put
  UpdateItem: Update
  DeleteItem: Delete
  ConditionCheckItem: ConditionCheck
  PartiQLSelect: SELECT
  PartiQLInsert: INSERT
  PartiQLUpdate: UPDATE
  PartiQLDelete: DELETE

# What else an action needs on the key, when its resource is encrypted with a key of the customer's.
keys:
  s3:GetObject: [kms:Decrypt]
  # An upload in parts also decrypts, and the SDKs' helpers choose one by the size.
  s3:PutObject: [kms:Decrypt, kms:GenerateDataKey]
  sns:Publish: [kms:Decrypt, kms:GenerateDataKey]
  sqs:SendMessage: [kms:Decrypt, kms:GenerateDataKey]
  sqs:ReceiveMessage: [kms:Decrypt]
  secretsmanager:GetSecretValue: [kms:Decrypt]
  dynamodb:GetItem: [kms:Decrypt]
  dynamodb:PutItem: [kms:Decrypt]
  dynamodb:UpdateItem: [kms:Decrypt]
  dynamodb:DeleteItem: [kms:Decrypt]
  dynamodb:BatchGetItem: [kms:Decrypt]
  dynamodb:BatchWriteItem: [kms:Decrypt]
  dynamodb:Query: [kms:Decrypt]
  dynamodb:Scan: [kms:Decrypt]

# Variables that the platform sets by itself.
# https://docs.aws.amazon.com/AmazonECS/latest/developerguide/ecs-environment-variables.html
# https://docs.aws.amazon.com/lambda/latest/dg/configuration-envvars.html
variables:
  container: PATH|HOME|HOSTNAME|AWS_(REGION|DEFAULT_REGION|EXECUTION_ENV|CONTAINER_\w+)|ECS_\w+
  function: PATH|LANG|TZ|_HANDLER|_X_AMZN_TRACE_ID|LAMBDA_\w+|AWS_(REGION|DEFAULT_REGION|EXECUTION_ENV|LAMBDA_\w+)
  machine: PATH|HOME|HOSTNAME
