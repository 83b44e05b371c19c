# The calls of Google's client libraries, by the product's name in sdks.yaml.
#
# playbook    a file in phases/gcp/port/
# methods     in any letter case, with or without underscores
# actions     IAM actions, one of which the ported code must use. Without any, the call may simply go
Cloud Storage:
  playbook: storage
  calls:
    - methods: [save, upload, createWriteStream, uploadFromString, uploadFromFile, uploadFromFilename]
      replacement: PutObject, or Upload for a stream
      actions: [s3:PutObject]
      difference: S3 does not guess the content type from the name, and a stream of unknown length needs a multipart upload.
    - methods:
        [
          download,
          createReadStream,
          downloadAsBytes,
          downloadAsText,
          downloadAsString,
          downloadToFile,
          downloadToFilename,
        ]
      replacement: GetObject
      actions: [s3:GetObject]
      difference: S3 never decompresses a gzip object for you, and a missing key is NoSuchKey, or AccessDenied without s3:ListBucket.
    - methods: [exists, getMetadata, getBlob, reload]
      replacement: HeadObject
      actions: [s3:GetObject, s3:ListBucket]
      difference: A missing object throws, and the keys of metadata come back in lower case.
    - methods: [getFiles, getFilesStream, listBlobs]
      replacement: ListObjectsV2 with its paginator
      actions: [s3:ListBucket]
      difference: One call gives one page, and an empty page has no Contents.
    - methods: [delete, deleteFiles, deleteBlob, deleteBlobs]
      replacement: DeleteObject
      actions: [s3:DeleteObject]
      difference: Deleting a missing key succeeds.
    - methods: [copy, move, rename, copyBlob, renameBlob, rewrite]
      replacement: CopyObject, then DeleteObject for a move
      actions: [s3:PutObject]
      difference: A move is two calls, and can stop between them.
    - methods: [getSignedUrl, generateSignedUrl, generateSignedPostPolicyV4]
      replacement: A presigned URL
      actions: [s3:GetObject, s3:PutObject]
      difference: The URL stops working when the role's session ends, whatever expiry it was given.
    - methods: [makePublic, publicUrl]
      replacement: CloudFront, or a presigned URL
      difference: The buckets block public access, so no object can be made public.
Pub/Sub:
  playbook: messaging
  calls:
    - methods: [publish, publishMessage, publishJSON]
      replacement: SNS Publish, or SQS SendMessage where the topic became a queue
      actions: [sns:Publish, sqs:SendMessage]
      difference: A body is text and cannot be empty, so bytes need base64. A FIFO target needs a MessageGroupId.
    - methods: [subscription, subscribe, pull, streamingPull]
      replacement: A loop of SQS ReceiveMessage, then DeleteMessage
      actions: [sqs:ReceiveMessage]
      difference: Nothing extends the deadline while you work, and a message that is not deleted comes again.
    - methods: [ack, acknowledge]
      replacement: SQS DeleteMessage
      actions: [sqs:DeleteMessage]
      difference: A message is deleted by the receipt handle of its latest delivery, and not by its id.
    - methods: [createTopic, createSubscription]
      replacement: A resource in the Terraform
      difference: The role may not create topics or queues.
Secret Manager:
  playbook: secrets
  calls:
    - methods: [accessSecretVersion]
      replacement: An injected variable, or GetSecretValue
      difference: There are no numbered versions, and an injected value is read once, when the task starts.
    - methods: [addSecretVersion]
      replacement: PutSecretValue
      actions: [secretsmanager:PutSecretValue]
      difference: The new value becomes current at once.
Cloud Tasks:
  playbook: tasks
  calls:
    - methods: [createTask]
      replacement: SQS SendMessage, or a one-time schedule
      actions: [sqs:SendMessage, scheduler:CreateSchedule]
      difference: A message has no URL, name or rate limit of its own, and only a short delay.
Firestore:
  playbook: firestore
  calls:
    - methods: [get, getAll, stream, getDoc, getDocs]
      replacement: GetItem for a document, Query for a collection
      actions: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:Query, dynamodb:Scan]
      difference: A read is eventually consistent unless it sets ConsistentRead, and a query gives one page.
    - methods: [where, orderBy]
      replacement: A key condition on the table or an index
      actions: [dynamodb:Query, dynamodb:Scan]
      difference: Only keys are indexed and sorted, and a limit applies before a filter.
    - methods: [set, add, create, update, setDoc, addDoc, updateDoc]
      replacement: PutItem or UpdateItem
      actions: [dynamodb:PutItem, dynamodb:UpdateItem, dynamodb:BatchWriteItem]
      difference: PutItem replaces the whole item, UpdateItem creates a missing one, and neither makes an id.
    - methods: [delete, deleteDoc]
      replacement: DeleteItem
      actions: [dynamodb:DeleteItem, dynamodb:BatchWriteItem]
      difference: The whole key must be given.
    - methods: [runTransaction, transaction, batch]
      replacement: TransactWriteItems with conditions
      difference: A transaction cannot read and then write, and nothing retries it. BatchWriteItem is not atomic.
    - methods: [onSnapshot]
      replacement: A table stream, and a channel to the client
      difference: DynamoDB has no listeners.
Functions Framework:
  playbook: functions
  calls:
    - methods: [http, onRequest, onCall]
      replacement: A handler that returns statusCode, headers and body
      difference: The body is a string that may be base64, and nothing runs after the handler returns.
    - methods: [cloudEvent, onMessagePublished, onObjectFinalized, onPublish, onFinalize]
      replacement: A handler that loops over event.Records
      difference: One event holds a batch, and a failure is retried by default.
Natural Language:
  playbook: language
  calls:
    - methods: [analyzeSentiment]
      replacement: DetectSentiment
      actions: [comprehend:DetectSentiment, comprehend:BatchDetectSentiment]
      difference: The answer is a label with four confidences, and has no signed score or magnitude. The language must be given.
    - methods: [analyzeEntities]
      replacement: DetectEntities
      actions: [comprehend:DetectEntities, comprehend:BatchDetectEntities]
      difference: The types of entity are others, and an entity's score is a confidence, not the salience of Google's v1.
