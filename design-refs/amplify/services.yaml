# What `amplify gen2-migration` can do with each service. A service with no row is unsupported in both steps.
#
#   generate, refactor   whether the step supports it. A service with nothing to move supports refactor
#   rule                 the row of rules.yaml that explains a refusal to refactor
#   data                 what it stores. `none` if nothing. Left out, its templates are read to find out
#   moved                refactor moves its stack's stateful resources, if it has any, and leaves a record of that
#   inputs               projects since CLI v7 have a cli-inputs.json for it
#   overridable          it may have an override.ts
#   gen2                 the calls that define it in Gen2. Left out, any CDK construct that bears its name does
#   pin                  the property that must hold its Gen1 name after refactor
#   compared             what the generate gate compares with Gen1, for the report
#   not_compared         what the generate gate does not compare with Gen1
#
# Sources: the assessors in packages/amplify-cli/src/commands/gen2-migration/assess of aws-amplify/amplify-cli, and the
# docs' feature matrix at commit 6cf6e76e3 of aws-amplify/docs. The official code was read, not run.
cli: 14.5.1
as_of: "2026-12-25"
gen1_end_of_life: "2027-05-01" # https://github.com/aws-amplify/amplify-cli/issues/14881

services:
  auth:Cognito:
    {
      compared: "Sign-in, attributes, MFA, the password policy, refresh tokens, guests and users' grants",
      not_compared: "the user pool's messages and custom attributes, and its clients but for their refresh tokens",
      generate: true,
      refactor: true,
      data: user accounts,
      moved: true,
      inputs: true,
      overridable: true,
      gen2: [defineAuth, referenceAuth],
      source: assess/auth/auth-cognito.assessor.ts,
    }
  auth:Cognito-UserPool-Groups:
    {
      compared: "The order of the groups",
      generate: true,
      refactor: true,
      data: group memberships,
      overridable: true,
      gen2: [defineAuth, referenceAuth],
      source: assess/auth/auth-user-pool-groups.assessor.ts,
    }
  api:AppSync:
    {
      compared: "Fields, directives, authorization modes, owners, and that each table can be imported",
      not_compared: "what was changed on the models' tables outside Amplify",
      generate: true,
      refactor: true,
      data: the tables of its models,
      inputs: true,
      overridable: true,
      gen2: [defineData],
      source: assess/api/data.assessor.ts,
    }
  api:API Gateway:
    {
      compared: "Who may call each path with each method",
      generate: true,
      refactor: true,
      data: none,
      inputs: true,
      overridable: true,
      gen2: [RestApi, LambdaRestApi, HttpApi],
      source: assess/api/rest-api.assessor.ts,
    }
  storage:S3:
    {
      compared: "Who may read, write and delete in each folder",
      generate: true,
      refactor: true,
      data: files,
      moved: true,
      inputs: true,
      overridable: true,
      gen2: [defineStorage],
      pin: bucketName,
      source: assess/storage/s3.assessor.ts,
    }
  storage:DynamoDB:
    {
      compared: "Keys and indexes",
      generate: true,
      refactor: true,
      data: items,
      moved: true,
      inputs: true,
      overridable: true,
      pin: tableName,
      gen2: [Table, TableV2, CfnTable],
      source: assess/storage/dynamodb.assessor.ts,
    }
  function:Lambda:
    {
      compared: "Resolvers, variables, events, the schedule, policies and grants",
      not_compared: "functions' code, and the conditions of their grants",
      generate: true,
      refactor: true,
      data: none,
      gen2: [defineFunction, Function, NodejsFunction, PythonFunction, GoFunction, DockerImageFunction, CfnFunction],
      source: assess/function/function.assessor.ts,
    }
  analytics:Kinesis:
    {
      generate: true,
      refactor: true,
      data: stream records,
      moved: true,
      pin: name,
      source: assess/analytics/kinesis.assessor.ts,
    }
  geo:Map: { generate: true, refactor: true, data: none, source: assess/geo/geo-map.assessor.ts }
  geo:PlaceIndex: { generate: true, refactor: true, data: none, source: assess/geo/geo-place-index.assessor.ts }
  geo:GeofenceCollection:
    {
      generate: true,
      refactor: false,
      rule: geofence-collection,
      data: geofences,
      source: assess/geo/geo-geofence-collection.assessor.ts,
    }
  custom:customCDK: { generate: true, refactor: true, moved: true, source: assess/custom/custom-cdk.assessor.ts }

  # The tool has no assessor for these. They have rows so that the report can say what is at stake.
  function:LambdaLayer:
    { generate: false, refactor: false, rule: lambda-layer, data: none, source: feature-matrix/#functions }
  custom:customCloudformation:
    { generate: false, refactor: false, rule: custom-cloudformation, source: feature-matrix/#other-categories }
  analytics:Pinpoint:
    {
      generate: false,
      refactor: false,
      rule: unknown-service,
      data: endpoints and events,
      source: feature-matrix/#other-categories,
    }
  notifications:Pinpoint:
    {
      generate: false,
      refactor: false,
      rule: unknown-service,
      data: device endpoints and campaigns,
      source: feature-matrix/#other-categories,
    }
  interactions:Lex:
    { generate: false, refactor: false, rule: unknown-service, source: feature-matrix/#other-categories }
