# What each finding means. The code in src/workflows/amplify/assess/signals says where one applies.
# It follows the version of the tool, and has the date, that services.yaml gives. `link` is the row's source.
#
#   step       the step that it breaks: lock, generate, deploy, refactor or retain
#   severity   blocker: refactor is unsupported. error: the step fails, or its result is wrong. warning: check by hand
#   when       when to deal with it. Gen1 cannot be changed once it is locked
#   inferred   the signal only suggests the fault. A signal may also say so of a single finding
#   versions   the releases that it holds for. Left out, the release of the CLI that services.yaml names
#   task       its line in the to-do list

# The tool's refusals to refactor. Each blocks the migration.

unknown-service:
  step: refactor
  severity: blocker
  when: before-lock
  task: Replace, or plan to move by hand, each service that the tool does not know
  problem: The tool neither generates nor moves this service.
  fix: Write it as a CDK construct in Gen2, plan how its data gets there, and waive this finding. If it holds nothing that you need, `amplify remove` for its category and a push clear it.
  link: https://docs.amplify.aws/react/start/migrate-to-gen2/feature-matrix/#other-categories

unidentified-resource:
  step: refactor
  severity: blocker
  when: before-lock
  task: Restore the service of each resource that names none
  problem: The entry names no service, and the official command stops at it.
  fix: Restore the entry's `service` with `amplify pull`, or delete the entry if nothing was deployed for it.
  link: https://docs.amplify.aws/react/start/migrate-to-gen2/migrate-existing-app/#step-1-assess

imported-storage:
  step: refactor
  severity: blocker
  when: before-lock
  task: Plan to reference imported storage from Gen2
  problem: The tool refuses imported buckets and tables. Their data lies outside the Gen1 stacks and stays where it is.
  fix: Reference the existing bucket or table from Gen2, and grant access to it again. Then waive this finding, or clear it with `amplify remove storage`, which only unlinks an imported resource, once no Gen1 client needs it.
  link: https://docs.amplify.aws/react/frontend/storage/use-with-custom-s3/

geofence-collection:
  step: refactor
  severity: blocker
  when: before-lock
  task: Plan to copy the geofences
  problem: Gen2 gets a new, empty collection, and the geofences are not moved into it.
  fix: Plan to export the geofences and load them into the Gen2 collection, then waive this finding.
  link: https://docs.amplify.aws/react/start/migrate-to-gen2/feature-matrix/#other-categories

conflict-resolution:
  step: refactor
  severity: blocker
  when: before-lock
  task: Move the clients off DataStore, then turn conflict detection off
  problem: The API is set up for DataStore, which Gen2 does not have.
  fix: Ship clients that call the API directly and let the old ones sync. Then disable conflict detection with `amplify update api`, leave no key under `conflictResolution` in cli-inputs.json, and push.
  link: https://docs.amplify.aws/gen1/react/build-a-backend/more-features/datastore/migrate-from-datastore/

lambda-layer:
  step: refactor
  severity: blocker
  when: before-lock
  task: Fold each layer into its functions, or plan to rebuild it
  problem: The tool refuses a layer as an unknown resource. A layer holds code only.
  fix: To clear it, make its code a dependency of the functions, take it off them with `amplify update function`, remove it with `amplify remove function`, and push. Or plan to publish it again from Gen2, and waive this finding.
  link: https://docs.amplify.aws/react/build-a-backend/functions/add-lambda-layers/

custom-cloudformation:
  step: refactor
  severity: blocker
  when: before-lock
  task: Plan to carry each custom template over
  problem: The tool neither generates nor moves a custom CloudFormation stack.
  fix: Plan to include the template in Gen2 with CfnInclude, and to retain and import whatever in it holds data, and waive this finding. One that holds no data is cleared by rewriting it as a CDK stack with `amplify add custom`, which the tool supports.
  link: https://docs.amplify.aws/react/build-a-backend/add-aws-services/custom-resources/

# The state of the project.

pre-v7-resource:
  step: generate
  severity: error
  when: before-lock
  task: Upgrade the resources that predate CLI v7
  problem: It has no cli-inputs.json, so the official assess, generate and refactor all stop at it. It must be upgraded first.
  fix: With CLI v14, run `amplify update` for its category, accept the migration that it offers, and push.
  link: https://docs.amplify.aws/gen1/react/tools/cli/migration/override/

unreadable-file:
  step: generate
  severity: error
  when: before-lock
  task: Restore the files that could not be read
  problem: The file is missing or cannot be parsed, so nothing that it would show is in this report.
  fix: Fix the file or restore it with `amplify pull`, and assess again.
  link: https://docs.amplify.aws/react/start/migrate-to-gen2/migrate-existing-app/#step-by-step-migration

missing-cli-json:
  step: generate
  severity: warning
  when: before-lock
  task: Restore amplify/cli.json
  problem: amplify/cli.json is missing, and the schema is for Transformer V2. Its feature flags were taken to be those of a new project.
  fix: Restore the file with `amplify pull`, and assess again. Without it, the tool takes the API for Transformer V1.
  link: https://docs.amplify.aws/gen1/react/reference/feature-flags/

undeployed-change:
  step: lock
  severity: error
  when: before-lock
  inferred: true
  task: Push or discard local changes to the backend
  problem: backend-config.json and amplify-meta.json list different resources, and lock refuses a project that has drifted.
  fix: Run `amplify status`, then push the change or discard it with `amplify pull`.
  link: https://docs.amplify.aws/react/start/migrate-to-gen2/migrate-existing-app/#step-2-lock

overrides:
  step: generate
  severity: error
  when: after-generate
  task: Port each override.ts to CDK
  problem: The tool does not translate overrides, and generate fails its validation while there is one.
  fix: Make the same changes in the Gen2 code, through the resource's `cfnResources`. The generate gate compares each that it can read.
  link: https://docs.amplify.aws/react/build-a-backend/data/override-resources/

unprotected-state:
  step: lock
  severity: warning
  when: before-lock
  task: List the extra stateful types for the tool
  problem: The stack stores data in a type that the tool does not retain or move by default.
  fix: Put the type in a JSON array, and pass that file as `--additional-stateful-resource-types` to lock, generate and refactor.
  link: https://docs.amplify.aws/react/start/migrate-to-gen2/migrate-existing-app/#step-2-lock

# Auth.

imported-auth:
  step: lock
  severity: error
  when: before-lock
  task: Find a way past lock for imported auth
  problem: The official assessment passes imported auth, but lock then fails while planning, even with `--skip-validations`.
  fix: Try lock on a clone with the newest CLI. If it still fails, write the Gen2 backend by hand around `referenceAuth`.
  link: https://github.com/aws-amplify/amplify-cli/issues/14984

social-login:
  step: refactor
  severity: warning
  when: before-refactor
  inferred: true
  task: Rehearse refactor and its rollback with social sign-in
  problem: For an app with social sign-in, refactor has been reported to fail half-way and then refuse to roll back.
  fix: Rehearse both on a clone. Set each provider's secrets in Gen2, and add the Gen2 Cognito domain at the provider.
  link: https://github.com/aws-amplify/amplify-cli/issues/14902

oauth-settings:
  step: deploy
  severity: warning
  when: after-generate
  task: Carry the OAuth settings over
  problem: The docs list OAuth grants, scopes, redirect URIs and the domain prefix as not migrated.
  fix: Compare them with amplify/auth/resource.ts, and add the Gen2 address to `callbackUrls` and `logoutUrls`.
  link: https://docs.amplify.aws/react/start/migrate-to-gen2/migrate-existing-app/#external-identity-providers

attribute-permissions:
  step: generate
  severity: warning
  when: after-generate
  task: Set the app client's attribute permissions again
  problem: The docs list the app client's read and write permissions on attributes as not migrated.
  fix: Set `readAttributes` and `writeAttributes` on `cfnUserPoolClient`.
  link: https://docs.amplify.aws/react/start/migrate-to-gen2/feature-matrix/#auth

verification-link:
  step: generate
  severity: warning
  when: after-generate
  task: Rebuild the email verification redirect
  problem: The page that verification emails link to, and its bucket, are not migrated.
  fix: Host the page yourself, and point the custom message trigger at it. Keep the Gen1 bucket until the links already sent have expired.
  link: https://docs.amplify.aws/react/start/migrate-to-gen2/feature-matrix/#auth

admin-queries:
  step: generate
  severity: warning
  when: after-generate
  task: Restore the authorizer and the access of the admin API
  problem: The admin API comes out open to anyone, and its function without its Cognito permissions and with the id of Gen1's user pool.
  fix: Run `amplify apply`, which restores all three. Do not use `access` in `defineAuth`, whose sets of actions are wider. Test that only the admin group can call the API.
  link: https://github.com/aws-amplify/amplify-cli/issues/14757

phone-sign-in:
  step: generate
  severity: error
  when: after-generate
  versions: Amplify CLI up to 14.5.1
  task: Restore sign-in by phone
  problem: Users sign in by phone number, and generate writes sign-in by email.
  fix: Put `phone` in `loginWith` of amplify/auth/resource.ts, and keep `email` only if Gen1 has it. Do so before the first deployment, since a pool cannot change them.
  link: https://github.com/aws-amplify/amplify-cli/issues/14810

sign-in-aliases:
  step: generate
  severity: warning
  when: after-generate
  inferred: true
  versions: Amplify CLI at d56724b37e, with no fix known in 14.5.1
  task: Set the sign-in aliases again
  problem: generate copies the attributes that are usernames, and leaves out those that are aliases.
  fix: Set `aliasAttributes` on `cfnUserPool` before the first deployment.
  link: https://github.com/aws-amplify/amplify-cli/blob/d56724b37e/packages/amplify-cli/src/commands/gen2-migration/generate/amplify/auth/auth.renderer.ts

mfa-methods:
  step: generate
  severity: warning
  when: after-generate
  inferred: true
  versions: Amplify CLI at d56724b37e, with no fix known in 14.5.1
  task: Take SMS out of the MFA methods
  problem: The pool has no MFA by SMS, and generate turns that on for any pool with MFA.
  fix: Set `sms` to false in `multifactor` of amplify/auth/resource.ts.
  link: https://github.com/aws-amplify/amplify-cli/blob/d56724b37e/packages/amplify-cli/src/commands/gen2-migration/generate/amplify/auth/auth.renderer.ts

custom-attribute-mapping:
  step: generate
  severity: error
  when: before-lock
  versions: Amplify CLI 14.5.0 and 14.5.1
  task: Take custom attributes out of the providers' mappings until generate has run
  problem: generate stops with a syntax error on a provider that maps a custom attribute, and by then the environment is locked.
  fix: Take those keys out of `hostedUIProviderMeta` and push. Put them back in Gen2 under `attributeMapping.custom`, and on the live provider after generate.
  link: https://github.com/aws-amplify/amplify-cli/issues/14932

unmapped-sign-in-attribute:
  step: deploy
  severity: error
  when: after-generate
  versions: Amplify CLI up to 14.5.1
  task: Map each sign-in attribute for every provider
  problem: Cognito refuses to create a provider whose mapping lacks an attribute that users sign in with.
  fix: Add the attribute to the provider's `attributeMapping` in amplify/auth/resource.ts.
  link: https://github.com/aws-amplify/amplify-cli/pull/14983

user-pool-only:
  step: deploy
  severity: warning
  when: after-generate
  inferred: true
  task: Review the identity pool that Gen2 adds
  problem: Gen1 has a user pool alone, and Gen2 has an identity pool beside it.
  fix: Turn `allowUnauthenticatedIdentities` off, and review the roles that the new pool hands out. For imported auth, make the pool and its roles yourself.
  link: https://github.com/aws-amplify/amplify-cli/issues/14742

add-to-group-trigger:
  step: generate
  severity: warning
  when: after-generate
  inferred: true
  task: Grant the add-to-group trigger its Cognito actions
  problem: The add-to-group trigger has been reported to lose its permissions.
  fix: Grant it `addUserToGroup` and `manageGroups` with `access` in `defineAuth`, and test a sign-up.
  link: https://github.com/aws-amplify/amplify-cli/issues/14745

auth-triggers:
  step: refactor
  severity: warning
  when: before-retain
  inferred: true
  task: Test each auth trigger after refactor
  problem: The tool supports triggers, but refactor has been reported to drop them from the user pool.
  fix: After the deployment that follows refactor, check the pool's triggers and set each one off.
  link: https://github.com/aws-amplify/amplify-cli/issues/14750

# APIs.

transformer-v1:
  step: generate
  severity: error
  when: before-lock
  task: Move the schema to GraphQL Transformer V2
  problem: Gen2 cannot read a Transformer V1 schema.
  fix: Run `amplify migrate api`, review the new @auth rules, and push. That can change the API, so generate the client code again, and compare it with what released clients send.
  link: https://docs.amplify.aws/gen1/react/tools/cli/migration/transformer-migration/

datastore-leftovers:
  step: lock
  severity: error
  when: before-lock
  inferred: true
  task: Clear what DataStore left behind
  problem: While the DataStore table is in the API's stack, lock fails looking for a stack named AmplifyDataStore.
  fix: Once no client uses DataStore, remove `ResolverConfig` from transform.conf.json and `conflictResolution` from cli-inputs.json, and push.
  link: https://github.com/aws-amplify/amplify-cli/issues/14970

no-schema-file:
  step: generate
  severity: error
  when: before-lock
  inferred: true
  task: Put the whole schema in schema.graphql
  problem: Without a schema.graphql, generate has been reported to fail, and by then the environment is locked.
  fix: Join the schema into one schema.graphql in the API's folder, remove the schema folder, and push.
  link: https://github.com/aws-amplify/amplify-cli/issues/14861

oversized-model-stack:
  step: lock
  severity: error
  when: before-lock
  task: Try lock on a clone, for the oversized model stacks
  problem: lock sends each model's template inline, and fails on one that is over CloudFormation's limit for that.
  fix: The report is closed but names no release, so try lock on a clone with the newest CLI. If it fails, drop the indexes that nothing queries.
  link: https://github.com/aws-amplify/amplify-cli/issues/14941

oversized-api-stack:
  step: retain
  severity: error
  when: before-retain
  task: Plan to set the API's deletion policies by hand
  problem: retain sends the API's template inline, and stops part-way on one that is over CloudFormation's limit. The model stacks are then not processed.
  fix: "If retain fails, set `DeletionPolicy: Retain` on the stacks that it missed, uploading their templates through S3. Delete nothing before that."
  link: https://github.com/aws-amplify/amplify-cli/issues/14914

searchable:
  step: generate
  severity: error
  when: before-lock
  task: Replace @searchable
  problem: The OpenSearch domain is neither generated nor moved, though the official assessment passes.
  fix: Build search another way, such as DynamoDB's zero-ETL link to OpenSearch, and fill it from the tables. Take the directive out of the Gen2 schema. The API then loses its search queries, so first release clients that do without them.
  link: https://github.com/aws-amplify/amplify-cli/issues/14566

many-to-many:
  step: generate
  severity: error
  when: after-generate
  task: Write each @manyToMany as a join model
  problem: Gen2 does not have @manyToMany.
  fix: Write the join model out under its Gen1 name, with the `@index` fields shown, and map it to its Gen1 table. Relate it with `indexName` and `fields`, since `references` makes other indexes and Gen2 then refuses the table.
  link: https://docs.amplify.aws/react/start/migrate-to-gen2/feature-matrix/#data

table-key:
  step: deploy
  severity: error
  when: after-generate
  versions: "@aws-amplify/backend 1.25.1" # with data-construct 1.17.7
  task: Give each imported table with a @primaryKey its Gen1 key
  problem: Gen2 ignores @primaryKey when it imports a table, and then refuses the table for its key or its attributes.
  fix: Keep the directive, and override `keySchema` and `attributeDefinitions` on the imported table, as `amplify apply` does. Deleting it changes the API, even on `id`, and breaks released clients, since the list query loses its key and `sortDirection` arguments and the get query takes an `ID!`.
  link: https://github.com/aws-amplify/amplify-category-api/issues/3489

table-index:
  step: deploy
  severity: error
  when: before-lock
  versions: "@aws-amplify/backend 1.25.1"
  task: Give each table the indexes that Gen2 expects
  problem: A feature flag gave the Gen1 table another index than Gen2 makes of the same schema, so Gen2 refuses to import it.
  fix: "Write the relation's Gen1 field and `@index` out in the schema, and name them in `@hasMany`. A local index cannot be changed: leave that model out of the table mapping, and copy its items."
  link: https://docs.amplify.aws/gen1/react/reference/feature-flags/

table-billing:
  step: deploy
  severity: error
  when: before-lock
  versions: "@aws-amplify/backend 1.25.1"
  task: Switch the model tables to on-demand billing
  problem: The tables have provisioned capacity. Gen2 expects on-demand billing, and refuses to import them.
  fix: Set `DynamoDBBillingMode` to `PAY_PER_REQUEST` and push, after checking what that costs. Or override the billing mode and capacity of each table and index in Gen2.
  link: https://docs.amplify.aws/react/build-a-backend/data/override-resources/

table-encryption:
  step: deploy
  severity: error
  when: before-lock
  versions: "@aws-amplify/backend 1.25.1"
  task: Switch the model tables to DynamoDB's own key
  problem: The tables are encrypted with a KMS key. Gen2 expects DynamoDB's own, and refuses to import them.
  fix: Set `DynamoDBEnableServerSideEncryption` to false and push. The tables stay encrypted, and the KMS key can be set again after the import.
  link: https://docs.amplify.aws/react/build-a-backend/data/override-resources/

table-name:
  step: deploy
  severity: error
  when: after-generate
  versions: Amplify CLI at d56724b37e, with no fix known in 14.5.1
  task: Map each renamed model to its real table
  problem: A model with @mapsTo keeps the table of its old name, and generate maps it to a table of its new name, which does not exist.
  fix: Put the old name in that model's value in `modelNameToTableNameMapping`.
  link: https://github.com/aws-amplify/amplify-cli/blob/d56724b37e/packages/amplify-cli/src/commands/gen2-migration/generate/amplify/data/data.generator.ts

table-settings:
  step: deploy
  severity: warning
  when: before-lock
  inferred: true
  versions: "@aws-amplify/backend 1.25.1"
  task: Compare the deployed tables with what Gen2 expects
  problem: The files do not show all the settings of the tables, and Gen2 refuses to import one that differs from what it expects.
  fix: Run `aws dynamodb describe-table` on each. Gen2 expects on-demand billing, no `SSEDescription`, a stream of new and old images, and the schema's indexes alone.
  link: https://docs.amplify.aws/react/build-a-backend/data/override-resources/

relation-field:
  step: deploy
  severity: error
  when: before-lock
  versions: "@aws-amplify/backend 1.25.1"
  task: Name the fields of relations to models with a primary key
  problem: Gen1 stores this relation in a field that ends in Id. Gen2 names the field after the primary key, and so finds no related item.
  fix: Declare the Gen1 field in the model, name it in the directive's `fields`, and push.
  link: https://docs.amplify.aws/gen1/react/reference/feature-flags/

owner-claim:
  step: deploy
  severity: error
  when: before-lock
  versions: "@aws-amplify/backend 1.25.1"
  task: Make Gen1 and Gen2 write the same owner
  problem: Gen1 stores and compares an owner as the bare username. Gen2 writes sub::username to the same tables, so Gen1 clients lose the items that Gen2 makes.
  fix: 'Set `useSubUsernameForDefaultIdentityClaim` to true and push, since Gen1 then reads both forms. Or add `identityClaim: "username"` to each owner rule in Gen2.'
  link: https://docs.amplify.aws/gen1/react/reference/feature-flags/

owner-for-groups:
  step: deploy
  severity: warning
  when: after-generate
  versions: "@aws-amplify/backend 1.25.1"
  task: Check who owns the items that a group's members create
  problem: In Gen1 an item that a member of a static group creates gets no owner. Gen2 makes that member its owner, who keeps access after leaving the group.
  fix: If that is not wanted, narrow the owner rule's `operations`.
  link: https://docs.amplify.aws/gen1/react/reference/feature-flags/

added-operations:
  step: deploy
  severity: error
  when: after-generate
  versions: "@aws-amplify/backend 1.25.1"
  task: Turn off the operations that Gen1 left out
  problem: A @model names only some of its queries or mutations. Gen1 leaves the others out, and Gen2 adds them.
  fix: 'Set each one that must not exist to null, as in `mutations: { create: "add", update: null, delete: null }`.'
  link: https://docs.amplify.aws/gen1/react/reference/feature-flags/

subscription-relations:
  step: deploy
  severity: warning
  when: after-generate
  versions: "@aws-amplify/backend 1.25.1"
  task: Check the related items that subscriptions return
  problem: Gen1 has `subscriptionsInheritPrimaryAuth` on and Gen2 has it off, so related items under other rules come back as null in mutations and subscriptions.
  fix: Query for those items in the client, or give both models the same rules.
  link: https://docs.amplify.aws/gen1/react/reference/feature-flags/

stale-model:
  step: deploy
  severity: error
  when: after-generate
  versions: Amplify CLI 14.5.0 and 14.5.1
  task: Remove the table mappings that have no model
  problem: generate maps a table for each Model…Connection type of the built schema. Gen2 stops on one that is no model.
  fix: Delete its entry from `modelNameToTableNameMapping`. If the model was removed, a push before lock rebuilds the schema without it.
  link: https://github.com/aws-amplify/amplify-cli/issues/14978

schema-text:
  step: generate
  severity: error
  when: before-lock
  inferred: true
  versions: Amplify CLI at d56724b37e, with no fix known in 14.5.1
  task: Take backticks, placeholders and backslashes out of the schema
  problem: generate pastes the schema into a template literal without escaping it, so this text breaks the code or changes the schema.
  fix: Reword it in Gen1 and push. A placeholder or backslash that must stay can be escaped in amplify/data/resource.ts afterwards.
  link: https://github.com/aws-amplify/amplify-cli/blob/d56724b37e/packages/amplify-cli/src/commands/gen2-migration/generate/amplify/data/data.renderer.ts

resolver-target:
  step: deploy
  severity: warning
  when: after-generate
  versions: Amplify CLI at d56724b37e, with no fix known in 14.5.1
  task: Check what each @function and @http calls
  problem: generate puts the Gen2 branch in place of the environment, and renames only the project's own functions. This resolver's target does not follow.
  fix: Write the name or URL that it must call in amplify/data/resource.ts.
  link: https://github.com/aws-amplify/amplify-cli/blob/d56724b37e/packages/amplify-cli/src/commands/gen2-migration/generate/amplify/data/data.renderer.ts

transformer-plugin:
  step: deploy
  severity: error
  when: after-generate
  versions: "@aws-amplify/backend 1.25.1"
  task: Replace the directives of transformer plugins
  problem: generate copies the schema without its transformer plugins, and Gen2 stops on a directive that it does not know.
  fix: Take those directives out of the Gen2 schema, and set what they did with the CDK, such as a table's time to live.
  link: https://docs.amplify.aws/react/build-a-backend/data/override-resources/

predictions-directive:
  step: generate
  severity: error
  when: after-generate
  task: Replace @predictions
  problem: Gen2 does not have @predictions.
  fix: Call the AI service from a function or an HTTP data source.
  link: https://docs.amplify.aws/react/start/migrate-to-gen2/feature-matrix/#data

model-without-auth:
  step: deploy
  severity: warning
  when: after-generate
  task: Give each model an @auth rule
  problem: A model with no @auth is public in Gen1, and closed to those clients in Gen2.
  fix: "Add @auth to it in amplify/data/resource.ts. `{ allow: public }` keeps it as open as it is now."
  link: https://docs.amplify.aws/react/start/migrate-to-gen2/migrate-existing-app/#data

model-without-queries:
  step: generate
  severity: warning
  when: after-generate
  inferred: true
  task: Check the table mapping of models that have no queries
  problem: generate finds models by their list queries, so it may leave this one's table out of the mapping.
  fix: Add its table to `modelNameToTableNameMapping` if it is missing, or Gen2 makes an empty one.
  link: https://github.com/aws-amplify/amplify-cli/issues/14487

custom-resolvers:
  step: generate
  severity: warning
  when: after-generate
  task: Check that each custom resolver came over
  problem: Overridden and extended resolvers are generated since 14.5.0. Other resolvers, and the API's own stacks, are not.
  fix: Look for each in the Gen2 code, and add the missing ones with CDK.
  link: https://docs.amplify.aws/react/start/migrate-to-gen2/feature-matrix/#api

# The generator writes the mode: data.renderer.ts, at commit d56724b37e of aws-amplify/amplify-cli.
oidc-auth:
  step: generate
  severity: warning
  when: after-generate
  task: Check the API's OpenID Connect mode
  problem: The docs list OpenID Connect on a GraphQL API as not migrated, though the generator has code for it.
  fix: See that `authorizationModes` has `oidcAuthorizationMode`, with the Gen1 issuer and client.
  link: https://docs.amplify.aws/react/start/migrate-to-gen2/feature-matrix/#api

lambda-authorizer:
  step: deploy
  severity: error
  when: after-generate
  task: Import the Lambda authorizer in the data resource
  problem: The generated code names the authorizer without importing it, so the build fails.
  fix: Import the function in amplify/data/resource.ts, and pass it in `lambdaAuthorizationMode`.
  link: https://github.com/aws-amplify/amplify-cli/issues/14813

iam-auth-roles:
  step: refactor
  severity: error
  when: before-lock
  task: Let Gen2's roles call the Gen1 API
  problem: After refactor, users hold Gen2's roles, and Gen1 clients lose IAM access to this API.
  fix: Put `amplify-` and your app id in `adminRoleNames` of a custom-roles.json in the API's folder, and push.
  link: https://docs.amplify.aws/react/start/migrate-to-gen2/migrate-existing-app/#graphql-types-protected-by-the-iam-auth-provider

cdk-v1:
  step: deploy
  severity: error
  when: before-lock
  task: Move each custom stack to CDK v2
  problem: The stack imports CDK v1, whose constructs cannot be added to a Gen2 backend.
  fix: Import from `aws-cdk-lib` and `constructs`, change the stack's package.json to match, and push.
  link: https://docs.aws.amazon.com/cdk/v2/guide/migrating-v2.html

rest-api-name:
  step: deploy
  severity: warning
  when: after-generate
  task: Point the frontend at the Gen2 REST APIs
  problem: A REST API has another name in Gen2.
  fix: Change `apiName` in the frontend, and pass the API from amplify_outputs.json to `Amplify.configure`.
  link: https://docs.amplify.aws/react/start/migrate-to-gen2/migrate-existing-app/#step-4-post-generate

# Storage and analytics.

s3-user-scoping:
  step: generate
  severity: error
  when: after-generate
  task: Scope private/ and protected/ to their owner
  problem: generate opens every user's private/ and protected/ files to every signed-in user.
  fix: In amplify/storage/resource.ts, use `allow.entity('identity')` on both paths. Only protected/ keeps `allow.authenticated`, and only to read.
  link: https://github.com/aws-amplify/amplify-cli/pull/14953

kinesis-stream-name:
  step: deploy
  severity: warning
  when: after-generate
  task: Switch the frontend's Kinesis stream, and back after refactor
  problem: Gen2 has a stream of its own until refactor, and the Gen1 stream after it.
  fix: Set `streamName` to the Gen2 stream while you test, and back to the Gen1 stream after refactor.
  link: https://docs.amplify.aws/react/start/migrate-to-gen2/migrate-existing-app/#step-8-post-refactor-critical

mobile-analytics:
  step: generate
  severity: warning
  when: after-generate
  task: Set analytics up by hand for the mobile app
  problem: The docs list analytics as not migrated for Android, Swift and Flutter.
  fix: Check the generated stream, and configure the client for it by hand.
  link: https://docs.amplify.aws/react/start/migrate-to-gen2/feature-matrix/#other-categories

# Functions.

non-node-runtime:
  step: generate
  severity: error
  when: after-generate
  task: Define the functions that are not Node by hand
  problem: The tool generates Node functions only.
  fix: Define it as a custom function with CDK, with the same environment, permissions and triggers.
  link: https://docs.amplify.aws/react/build-a-backend/functions/custom-functions/

custom-policies:
  step: generate
  severity: error
  when: after-generate
  task: Add each function's custom policies
  problem: The tool does not translate custom-policies.json, and generate fails its validation while one has a statement.
  fix: Add the statements to the function with `addToRolePolicy`.
  link: https://docs.amplify.aws/react/build-a-backend/functions/grant-access-to-other-resources/

function-secrets:
  step: generate
  severity: error
  when: after-generate
  task: Bind each function's secrets with secret()
  problem: A secret comes out as the path of its Gen1 parameter.
  fix: Set it again in Gen2, bind it with `secret()`, and have the function take the value from `process.env` and no longer from SSM.
  link: https://github.com/aws-amplify/amplify-cli/issues/14517

function-layers:
  step: generate
  severity: error
  when: after-generate
  task: Give the functions their layers back
  problem: The function is generated without its layers, though the official assessment passes it.
  fix: Attach each layer with `layers` in `defineFunction`, or bundle its code.
  link: https://github.com/aws-amplify/amplify-cli/issues/14527

function-access:
  step: generate
  severity: warning
  when: after-generate
  task: Grant functions their access to functions and geo
  problem: The docs list a function's access to another function, or to geo, as not migrated.
  fix: Grant the access in amplify/backend.ts, and pass the names in as environment variables.
  link: https://docs.amplify.aws/react/build-a-backend/functions/grant-access-to-other-resources/

depends-on-skipped:
  step: deploy
  severity: error
  when: after-generate
  task: Reconnect what depends on a skipped resource
  problem: It is generated, but something that it depends on is not.
  fix: Write the skipped resource in Gen2 first, and then connect this one to it.
  link: https://docs.amplify.aws/react/start/migrate-to-gen2/migrate-existing-app/#step-1-assess

circular-dependency:
  step: deploy
  severity: error
  when: after-generate
  versions: "@aws-amplify/backend 1.25.1"
  task: Break the cycles between Gen2's stacks
  problem: Gen2 puts all functions in one stack, and here that stack and another refer to each other, which CloudFormation refuses.
  fix: Set `resourceGroupName` in `defineFunction` as shown. Where that cannot clear it, replace the function's `allow.resource()` rules with `addToRolePolicy()` in backend.ts. If it is a trigger too, put the policy in a separate stack, and pass the name through an SSM parameter.
  link: https://github.com/aws-amplify/amplify-cli/issues/14727

old-runtime:
  step: deploy
  severity: error
  when: before-lock
  versions: Lambda, by the dates shown
  task: Move functions off the runtimes that Lambda has deprecated
  problem: Gen2 creates the function anew on the same runtime, which Lambda has deprecated.
  fix: Raise `Runtime` in the template and push. Code from Node 16 and earlier must also bundle the `aws-sdk` package or move to version 3.
  link: https://docs.aws.amazon.com/lambda/latest/dg/lambda-runtimes.html

commonjs-handler:
  step: deploy
  severity: error
  when: after-generate
  versions: "@aws-amplify/backend 1.25.1"
  task: Port the handlers to ES modules
  problem: Gen2 bundles a function as an ES module, and a CommonJS handler then fails to load.
  fix: Use `export` and `import` in place of `exports` and `require`.
  link: https://docs.amplify.aws/react/start/migrate-to-gen2/migrate-existing-app/#functions

compiled-source:
  step: generate
  severity: error
  when: after-generate
  versions: Amplify CLI up to 14.5.1
  task: Restore the source of each compiled function
  problem: The function is compiled into src/, and generate keeps only that folder. Its source is deleted.
  fix: Before generate, run the function's build, so that src/ is there. After it, `amplify apply` restores the source and makes it the entry.
  link: https://docs.amplify.aws/gen1/react/build-a-backend/functions/build-options/

unlisted-package:
  step: deploy
  severity: error
  when: before-lock
  versions: "@aws-amplify/backend 1.25.1"
  task: List each package that a function imports
  problem: No package.json lists this package. In Gen1 it comes from the Lambda runtime or a layer, and Gen2 fails to bundle it.
  fix: Add it to the function's src/package.json, or after generate to the root's.
  link: https://docs.amplify.aws/react/start/migrate-to-gen2/migrate-existing-app/#functions

dependency-clash:
  step: deploy
  severity: error
  when: before-lock
  task: Agree on one version of each package
  problem: generate merges all dependencies into the root's package.json, where the last version replaces the others.
  fix: Move the code to one version, or install the other under an npm alias and import that.
  link: https://github.com/aws-amplify/amplify-cli/blob/d56724b37e/packages/amplify-cli/src/commands/gen2-migration/generate/package.json.generator.ts

table-name-casing:
  step: deploy
  severity: error
  when: after-generate
  versions: Amplify CLI up to 14.5.1
  task: Correct the model names in the functions' table access
  problem: generate rebuilds a model's name from an upper-case variable, and synthesis stops on a table that does not exist.
  fix: Correct each `tables[…]` key in the generated code to the model's name.
  link: https://github.com/aws-amplify/amplify-cli/issues/14561

function-name-casing:
  step: deploy
  severity: error
  when: after-generate
  inferred: true
  versions: Amplify CLI at d56724b37e, with no fix known in 14.5.1
  task: Correct the names of the functions that others call
  problem: generate rebuilds a called function's name in lower case, and the backend has no function of that name.
  fix: Correct the name in the `addEnvironment` call.
  link: https://github.com/aws-amplify/amplify-cli/blob/d56724b37e/packages/amplify-cli/src/commands/gen2-migration/generate/amplify/function/function.generator.ts

function-name:
  step: generate
  severity: error
  when: before-lock
  inferred: true
  versions: Amplify CLI at d56724b37e, with no fix known in 14.5.1
  task: Rename the functions whose names cannot be constants
  problem: generate makes a constant of the function's name, and this one is reserved or already taken.
  fix: Try generate on a clone. If it stops, add the function under another name in Gen1. Otherwise rename the constant afterwards.
  link: https://github.com/aws-amplify/amplify-cli/blob/d56724b37e/packages/amplify-cli/src/commands/gen2-migration/generate/amplify/function/function.renderer.ts

function-files:
  step: deploy
  severity: warning
  when: after-generate
  inferred: true
  versions: "@aws-amplify/backend 1.25.1"
  task: Bundle the files that functions read
  problem: The function reads files from its own folder, and Gen2 deploys only the bundled code.
  fix: Import each file as a module, or put it in a layer or a bucket.
  link: https://docs.amplify.aws/react/build-a-backend/functions/configure-functions/

unwired-function:
  step: deploy
  severity: warning
  when: after-generate
  inferred: true
  task: Give each function the variables and grants that are not in its Gen1 files
  problem: The handler needs a variable or a grant that its files do not give it. Either that was set in the console, or the function fails in Gen1 too.
  fix: Look at the deployed function's variables and its role's policies, and add what is there to the Gen2 code. A grant that the gate then finds wider than Gen1's is listed with `amplify manual`.
  link: https://docs.amplify.aws/react/build-a-backend/functions/grant-access-to-other-resources/

schedule-expression:
  step: deploy
  severity: error
  when: after-generate
  inferred: true
  versions: Amplify CLI at d56724b37e, with no fix known in 14.5.1
  task: Rewrite the schedules that Gen2 refuses
  problem: generate writes a rate in days as `every 1d` and copies a cron expression with letters, and Gen2 takes neither.
  fix: Write `every day`, or a cron expression of numbers, as the function's `schedule`.
  link: https://github.com/aws-amplify/amplify-cli/blob/d56724b37e/packages/amplify-cli/src/commands/gen2-migration/generate/amplify/function/function.renderer.ts

scheduled-function:
  step: generate
  severity: warning
  when: before-lock
  inferred: true
  task: Try generate on a clone, for the scheduled functions
  problem: generate has been reported to crash on a function that EventBridge may invoke.
  fix: Try generate on a clone. Afterwards, mind that the schedule fires in both environments, on the same tables.
  link: https://github.com/aws-amplify/amplify-cli/issues/14883

hardcoded-arn:
  step: deploy
  severity: warning
  when: before-lock
  inferred: true
  task: Review the hard-coded ARNs before cloning
  problem: An ARN with a fixed account is the same in a clone and in Gen2, so a rehearsal can reach production.
  fix: Take it from a parameter, or make sure that sharing it is safe.
  link: https://docs.amplify.aws/react/start/migrate-to-gen2/migrate-existing-app/#step-0-clone

# The frontend and its hosting.

old-client-library:
  step: deploy
  severity: error
  when: before-lock
  task: Upgrade the Amplify client libraries
  problem: The migration guide asks for a newer version of this library.
  fix: Upgrade it, and release the frontend against Gen1 first. From v5, the API of every category changes.
  link: https://docs.amplify.aws/react/start/migrate-to-gen2/migrate-existing-app/#prerequisites

v5-call:
  step: deploy
  severity: error
  when: before-lock
  versions: aws-amplify 6
  task: Rewrite the frontend's v5 calls
  problem: Gen2's configuration needs Amplify JS v6, which does not have this v5 call.
  fix: Write each in its v6 form, and adapt the code that uses its result. v6 also works with Gen1, so release it first.
  link: https://docs.amplify.aws/gen1/react/build-a-backend/troubleshooting/migrate-from-javascript-v5-to-v6/

v5-leftover:
  step: deploy
  severity: error
  when: before-lock
  versions: aws-amplify 6
  task: Adapt the frontend to v6's events, arguments and results
  problem: This is written for Amplify JS v5. It may still build against v6, but no longer works.
  fix: Write each in its v6 form, in the same release as the v5 calls.
  link: https://docs.amplify.aws/gen1/react/build-a-backend/troubleshooting/migrate-from-javascript-v5-to-v6/

old-toolchain:
  step: deploy
  severity: error
  when: before-lock
  task: Upgrade Node and TypeScript
  problem: The generated code and the CDK need a newer version.
  fix: Upgrade it here and in the build pipeline.
  link: https://docs.amplify.aws/react/start/migrate-to-gen2/migrate-existing-app/#toolchain

gen1-config-import:
  step: deploy
  severity: warning
  when: after-generate
  task: Load amplify_outputs.json in the frontend
  problem: The frontend uses Gen1's configuration, which Gen2 does not write.
  fix: Make the change shown, on the Gen2 branch. The first deployment, or `npx ampx generate outputs`, writes the file to the project's root. For a frontend that cannot import from there, such as Create React App, pass `--out-dir src` to that command, and `--outputs-out-dir src` to `ampx pipeline-deploy` and `ampx sandbox`.
  link: https://docs.amplify.aws/react/start/migrate-to-gen2/migrate-existing-app/#step-4-post-generate

gen1-address:
  step: deploy
  severity: error
  when: after-generate
  inferred: true
  task: Take Gen1's names and addresses out of the code
  problem: The code has the name or address of a Gen1 resource written into it, and Gen2's has another.
  fix: Read it from amplify_outputs.json or Amplify.getConfig(). For a file in the bucket, call getUrl(). A function reads it from a variable.
  link: https://docs.amplify.aws/react/start/migrate-to-gen2/migrate-existing-app/#step-4-post-generate

unsupported-hosting:
  step: deploy
  severity: error
  when: after-generate
  task: Move the frontend's hosting
  problem: Gen2 has no counterpart of this kind of hosting, and the official assessment does not show it.
  fix: Connect the repository to Amplify Hosting, or host the frontend yourself and deploy the backend with `ampx pipeline-deploy`.
  link: https://docs.amplify.aws/react/start/migrate-to-gen2/feature-matrix/#hosting
