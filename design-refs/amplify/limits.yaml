# Read 2026-12-25.

# CloudFormation's limit for a template sent inline, which is how lock and retain send them.
# https://github.com/aws-amplify/amplify-cli/issues/14941
inline_template_bytes: 51200

# For a model with no built template. That issue's model has 7 indexes and 57.8 KB, and the smallest in amplify-cli's
# sample apps has 26.4 KB, so an index adds about 4.5 KB and the sixth passes the limit. The second row is the model of
# https://github.com/aws-amplify/amplify-cli/issues/14855
large_models:
  - { indexes: 6, relations: 0 }
  - { indexes: 5, relations: 8 }

# For an API with IAM auth and no built template. https://github.com/aws-amplify/amplify-cli/issues/14914
large_api_models: 20

# https://docs.amplify.aws/react/start/migrate-to-gen2/migrate-existing-app/#prerequisites
packages:
  aws-amplify: { least: 6.16.2, rule: old-client-library }
  "@aws-amplify/ui-react": { least: 6.0.0, rule: old-client-library }
  # The first major version of each whose peer dependency is aws-amplify 6, from npm on 2026-12-31.
  "@aws-amplify/ui-react-storage": { least: 3.0.0, rule: old-client-library }
  "@aws-amplify/ui-react-native": { least: 2.0.0, rule: old-client-library }
  "@aws-amplify/ui-vue": { least: 4.0.0, rule: old-client-library }
  "@aws-amplify/ui-angular": { least: 5.0.0, rule: old-client-library }
  # The major versions that aws-amplify 6.22.2 depends on. An older copy is never configured.
  "@aws-amplify/core": { least: 6.0.0, rule: old-client-library }
  "@aws-amplify/auth": { least: 6.0.0, rule: old-client-library }
  "@aws-amplify/api": { least: 6.0.0, rule: old-client-library }
  "@aws-amplify/storage": { least: 6.0.0, rule: old-client-library }
  typescript: { least: 5.0.0, rule: old-toolchain }
node: 20.0.0
