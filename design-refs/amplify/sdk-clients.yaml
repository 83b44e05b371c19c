# The clients of the AWS SDK for JavaScript whose calls need a grant, by the prefix of their IAM actions.
#
#   v2  the class of aws-sdk
#   v3  the package, after @aws-sdk/client-
#
# Cognito is left out, since many of its calls need no grant.

dynamodb: { v2: DynamoDB, v3: dynamodb }
events: { v2: EventBridge, v3: eventbridge }
kinesis: { v2: Kinesis, v3: kinesis }
lambda: { v2: Lambda, v3: lambda }
s3: { v2: S3, v3: s3 }
secretsmanager: { v2: SecretsManager, v3: secrets-manager }
ses: { v2: SES, v3: ses }
sns: { v2: SNS, v3: sns }
sqs: { v2: SQS, v3: sqs }
ssm: { v2: SSM, v3: ssm }
states: { v2: StepFunctions, v3: sfn }
