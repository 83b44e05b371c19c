# The actions on the app's own resources that the generate gate puts to each function's role, in both generations.
#
#   actions      each with the answers in function-parameters.json that give it. Those count only when the function's
#                template has no role. For a user pool, create and update then count as one.
#   before_name  what an ARN has just before the resource's name, which may end in a wildcard
#   needed       the official generator keeps these grants, so to lose one is a fault even if no call of it is seen
#   called       a pattern for a call of the action, where that is not just its name
#   private      Gen1 gives users' roles none of these actions
#
# Source: the permission walkthroughs of the auth, storage, function and analytics categories, at commit d56724b37e
# of aws-amplify/amplify-cli.

"auth:Cognito":
  before_name: ":userpool/"
  private: true
  actions:
    cognito-idp:AdminGetUser: [read]
    cognito-idp:AdminListGroupsForUser: [read]
    cognito-idp:ListGroups: [read]
    cognito-idp:ListUsers: [read]
    cognito-idp:ListUsersInGroup: [read]
    cognito-idp:AdminAddUserToGroup: &write [create, update]
    cognito-idp:AdminConfirmSignUp: *write
    cognito-idp:AdminCreateUser: *write
    cognito-idp:AdminDisableUser: *write
    cognito-idp:AdminEnableUser: *write
    cognito-idp:AdminInitiateAuth: *write
    cognito-idp:AdminLinkProviderForUser: *write
    cognito-idp:AdminRemoveUserFromGroup: *write
    cognito-idp:AdminResetUserPassword: *write
    cognito-idp:AdminSetUserMFAPreference: *write
    cognito-idp:AdminSetUserPassword: *write
    cognito-idp:AdminUpdateUserAttributes: *write
    cognito-idp:AdminUserGlobalSignOut: *write
    cognito-idp:CreateGroup: *write
    cognito-idp:UpdateUserPool: *write
    cognito-idp:AdminDeleteUser: [delete]
    cognito-idp:AdminDeleteUserAttributes: [delete]
    cognito-idp:DeleteGroup: [delete]
    cognito-idp:DeleteUserPool: [delete]

# Also each model's table.
"storage:DynamoDB":
  before_name: ":table/"
  needed: true
  private: true
  actions:
    dynamodb:GetItem: [read]
    dynamodb:Query: [read]
    dynamodb:Scan: [read]
    dynamodb:PutItem: [create]
    dynamodb:UpdateItem: [update]
    dynamodb:DeleteItem: [delete]

"storage:S3":
  before_name: ":::"
  called: { "s3:PutObject": "putObject|\\bupload\\(" }
  actions:
    s3:GetObject: [read]
    s3:PutObject: [create, update]
    s3:DeleteObject: [delete]

# The action is appsync:GraphQL, on the fields of one type.
"api:AppSync":
  before_name: ":apis/"
  needed: true
  actions:
    appsync:GraphQL Query: [Query, read]
    appsync:GraphQL Mutation: [Mutation, create, update, delete]

"api:API Gateway":
  before_name: "AccountId>>:"
  called: { "execute-api:Invoke": "execute-api" }
  actions:
    execute-api:Invoke: [create, read, update, delete]

"function:Lambda":
  before_name: ":function:"
  private: true
  called: { "lambda:InvokeFunction": "\\.invoke\\(|InvokeCommand" }
  actions:
    lambda:InvokeFunction: [read]

"analytics:Kinesis":
  before_name: ":stream/"
  actions:
    kinesis:GetRecords: [read]
    kinesis:PutRecord: [update]
    kinesis:PutRecords: [update]
