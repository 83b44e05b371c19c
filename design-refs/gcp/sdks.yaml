# Google's client libraries, and what replaces each.
#
# names     the service's word in google.cloud.X, @google-cloud/X, cloud.google.com/go/X and com.google.cloud.X,
#           with no version, hyphen or underscore; and in the host X.googleapis.com
# imports   other modules, as in ai-libraries.yaml
# urls      schemes, hosts and paths that name the service in any text. With a dot in front, every host under it
# public_projects  projects of a registry whose images anyone can pull
# aws       the service's name in the AWS SDKs: [JavaScript's client, Go's and Java's package]
- {
    product: Cloud Storage,
    names: [storage, firebasestorage],
    imports: [firebase/storage, firebase-admin/storage, firebase_admin.storage, gcsfs],
    urls: ["gs://", "gcs://", storage.cloud.google.com],
    replacement: S3,
    aws: [s3, s3],
    change: "Reads, writes and signed URLs have direct counterparts. Generations become version ids.",
  }
- {
    product: Pub/Sub,
    names: [pubsub, pubsublite],
    imports: [com.google.pubsub],
    replacement: SNS and SQS,
    aws: [sqs, sqs],
    change: "Publishers call SNS. Subscribers poll SQS and delete what they have handled, as there is no streaming pull.",
  }
- {
    product: Firestore,
    names: [firestore, datastore, ndb],
    imports: [firebase/firestore, firebase-admin/firestore, firebase_admin.firestore],
    replacement: DynamoDB,
    aws: [dynamodb, dynamodb],
    change: "Each query needs a key or an index designed for it. Listeners and security rules have no counterpart.",
  }
- {
    product: Realtime Database,
    imports: [firebase/database, firebase-admin/database, firebase_admin.db],
    urls: [.firebaseio.com, .firebasedatabase.app],
    change: "Clients subscribe to it directly, so it needs both a store and a way to push changes.",
  }
- {
    product: Bigtable,
    names: [bigtable, bigtableadmin],
    replacement: DynamoDB,
    aws: [dynamodb, dynamodb],
    change: Row keys and column families must be modelled again.,
  }
- {
    product: Spanner,
    names: [spanner],
    replacement: A PostgreSQL driver,
    change: "Mutations become SQL, and GoogleSQL becomes PostgreSQL.",
  }
- {
    product: Cloud SQL connector,
    names: [sql, sqladmin, cloudsqlconnector, cloudsqlconn],
    urls: [/cloudsql/],
    replacement: &driver The database's own driver,
    change: &direct "Connect to the RDS endpoint over TLS, with a password from Secrets Manager or an IAM token.",
  }
- {
    product: AlloyDB connector,
    names: [alloydb, alloydbconnector, alloydbconn],
    imports: [langchain_google_alloydb_pg],
    replacement: *driver,
    change: *direct,
  }
- {
    product: BigQuery,
    names: [bigquery, bigquerystorage, bigquerydatatransfer],
    imports: [pandas_gbq, bigframes],
    deferred: true,
    change: It follows the specialist's choice for BigQuery. Until then it keeps working from AWS.,
  }
- {
    product: Secret Manager,
    names: [secretmanager],
    replacement: Secrets Manager,
    aws: [secrets-manager, secretsmanager],
    change: "Read by name or ARN, or have the task inject the value and drop the client.",
  }
- {
    product: Cloud KMS,
    names: [kms, cloudkms],
    replacement: KMS,
    aws: [kms, kms],
    change: "Keys cannot be exported, so what is encrypted must be decrypted and encrypted again.",
  }
- {
    product: Cloud Tasks,
    names: [tasks, cloudtasks],
    replacement: SQS,
    aws: [sqs, sqs],
    change: "SQS calls no URL, so a worker must poll it. Long delays need EventBridge Scheduler.",
  }
- {
    product: Cloud Scheduler,
    names: [scheduler, cloudscheduler],
    replacement: EventBridge Scheduler,
    aws: [scheduler, scheduler],
    change: Cron expressions have another form.,
  }
- {
    product: Workflows,
    names: [workflows, workflowexecutions],
    replacement: Step Functions,
    aws: [sfn, sfn],
    change: Definitions are rewritten in the States Language.,
  }
- { product: Cloud Run Admin, names: [run], replacement: ECS, aws: [ecs, ecs], change: Jobs are started with RunTask. }
- {
    product: Compute Engine,
    names: [compute],
    replacement: EC2,
    aws: [ec2, ec2],
    change: Each call is rewritten against the EC2 API.,
  }
- {
    product: Kubernetes Engine,
    names: [container],
    replacement: EKS,
    aws: [eks, eks],
    change: Each call is rewritten against the EKS API.,
  }
- {
    product: Artifact Registry,
    names: [artifactregistry],
    replacement: ECR,
    aws: [ecr, ecr],
    change: Each call is rewritten against the ECR API.,
  }
- {
    product: Image registry,
    urls: [gcr.io, .pkg.dev],
    public_projects:
      [
        distroless,
        cloud-builders,
        cloudrun,
        cloud-sql-connectors,
        cloudsql-docker,
        google.com,
        google-containers,
        google_containers,
        google-samples,
        kaniko-project,
        k8s-skaffold,
        buildpacks,
      ],
    replacement: ECR,
    change: "Push the images and packages to AWS, and change the names by which they are pulled.",
  }
- {
    product: Service addresses,
    urls: [.run.app, .cloudfunctions.net, .appspot.com],
    replacement: The new address,
    change: "Google owns these host names, so they cannot be pointed at AWS. Each caller needs the new one.",
  }
- {
    product: Functions Framework,
    names: [functionsframework, functions],
    imports:
      [
        functions_framework,
        firebase-functions,
        firebase_functions,
        github.com/GoogleCloudPlatform/functions-framework-go,
      ],
    replacement: A Lambda handler,
    change: "A handler is given an event and returns its reply, and each trigger's event has another shape.",
  }
- {
    product: Cloud Logging,
    names: [logging, loggingwinston, loggingbunyan],
    replacement: CloudWatch Logs,
    change: Write JSON lines to standard output and drop the client.,
  }
- {
    product: Error Reporting,
    names: [errorreporting],
    replacement: CloudWatch Logs,
    change: Log errors and alarm on them.,
  }
- {
    product: Cloud Monitoring,
    names: [monitoring, opentelemetrycloudmonitoringexporter],
    imports: [io.micrometer.stackdriver, opentelemetry.exporter.cloud_monitoring],
    replacement: CloudWatch,
    aws: [cloudwatch, cloudwatch],
    change: Send the same metrics to CloudWatch.,
  }
- {
    product: Cloud Trace,
    names:
      [
        trace,
        cloudtrace,
        traceagent,
        opentelemetry,
        opentelemetrycloudtraceexporter,
        opentelemetrycloudtracepropagator,
      ],
    imports:
      [
        opentelemetry.exporter.cloud_trace,
        opentelemetry.propagators.cloud_trace_propagator,
        github.com/GoogleCloudPlatform/opentelemetry-operations-go,
        contrib.go.opencensus.io/exporter/stackdriver,
      ],
    replacement: X-Ray,
    change: Export OpenTelemetry's spans to a collector that sends them to X-Ray.,
  }
- {
    product: Cloud Profiler,
    names: [profiler, debugagent],
    imports: [googlecloudprofiler, googleclouddebugger],
    not_needed: true,
    change: Remove it. Nothing that the application does depends on it.,
  }
- {
    product: Metadata server,
    names: [compute.metadata, metadataconfig],
    imports: [gcp-metadata],
    urls: [metadata.google.internal, /computeMetadata/],
    replacement: Environment variables,
    change: "Google's metadata server does not answer on AWS. Pass the project, zone and name in, and send no token from it.",
  }
- {
    product: Vertex AI platform,
    names: [aiplatform],
    replacement: SageMaker or Bedrock,
    change: "Your own models, pipelines and endpoints go to SageMaker, and foundation models to Bedrock.",
  }
- {
    product: Vision,
    names: [vision],
    replacement: Rekognition or Textract,
    aws: [rekognition, rekognition],
    change: Labels and faces go to Rekognition and documents to Textract. Results differ.,
  }
- {
    product: Document AI,
    names: [documentai],
    replacement: Textract,
    aws: [textract, textract],
    change: Custom processors must be trained again.,
  }
- {
    product: Speech-to-Text,
    names: [speech],
    replacement: Transcribe,
    aws: [transcribe, transcribe],
    change: Recordings are transcribed as jobs from S3.,
  }
- {
    product: Text-to-Speech,
    names: [texttospeech],
    replacement: Polly,
    aws: [polly, polly],
    change: The voices differ.,
  }
- {
    product: Translation,
    names: [translate, translation],
    replacement: Translate,
    aws: [translate, translate],
    change: Glossaries become custom terminologies.,
  }
- {
    product: Natural Language,
    names: [language],
    replacement: Comprehend,
    aws: [comprehend, comprehend],
    change: Scores and entity types differ.,
  }
- {
    product: Firebase Authentication,
    names: [identitytoolkit, securetoken],
    imports: [firebase/auth, firebase-admin/auth, firebase_admin.auth, com.google.firebase.auth],
    not_needed: true,
    change: "This SDK works from any cloud. Keep it, and no user has to sign in again.",
  }
- {
    product: Firebase Cloud Messaging,
    names: [fcm],
    imports: [firebase/messaging, firebase-admin/messaging, firebase_admin.messaging, com.google.firebase.messaging],
    not_needed: true,
    change: "This SDK works from any cloud, and Android's notifications go through it in any case.",
  }
- {
    product: civil,
    names: [civil],
    not_needed: true,
    change: "The package has Go types for dates, and calls no service.",
  }
- {
    product: Firebase,
    imports: [firebase, firebase-admin, firebase_admin, firebase.google.com/go, com.google.firebase],
    change: See which of its services the code uses. Sign-in and messaging can stay.,
  }
- {
    product: App Engine APIs,
    imports: [google.appengine, google.golang.org/appengine, com.google.appengine],
    change: "These services exist only on App Engine, and each needs a service of its own.",
  }
- {
    product: Google API client,
    imports: [googleapis, googleapiclient, google.golang.org/api, com.google.api.services],
    change: "See which APIs it calls. Those of Workspace, Maps and YouTube work from any cloud.",
  }
- {
    product: Google credentials,
    names: [auth, exceptions, iamcredentials, sts],
    imports:
      [
        google.auth,
        google.oauth2,
        google.api_core,
        google-auth-library,
        golang.org/x/oauth2/google,
        google.golang.org/api/option,
        google.golang.org/api/iterator,
        google.golang.org/api/idtoken,
        com.google.auth,
      ],
    replacement: An IAM role,
    change: "The AWS SDKs take the task's role by themselves. Sign-in with Google stays, and calls that stay on GCP need workload identity federation.",
  }
