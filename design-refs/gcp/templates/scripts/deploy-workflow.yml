# Builds one service's image and rolls it out, with no stored key. Copy this to .github/workflows/, and set the
# repository variable AWS_DEPLOY to what `tofu -chdir=terraform output -json deploy_settings` prints.
name: Deploy to AWS

on:
  workflow_dispatch:
    inputs:
      service:
        description: The ECS service
        required: true
      dockerfile:
        description: Its Dockerfile, if not the one in AWS_DEPLOY
      context:
        description: The folder to build in, if not the one in AWS_DEPLOY

permissions:
  contents: read
  id-token: write

concurrency: deploy-${{ inputs.service }}

defaults:
  run:
    shell: bash

jobs:
  deploy:
    runs-on: ubuntu-latest
    env:
      SETTINGS: ${{ vars.AWS_DEPLOY }}
      SERVICE: ${{ inputs.service }}
      DOCKERFILE: ${{ inputs.dockerfile }}
      CONTEXT: ${{ inputs.context }}
    steps:
      - uses: actions/checkout@v4
      - uses: docker/setup-qemu-action@v3
      - uses: docker/setup-buildx-action@v3
      - uses: aws-actions/configure-aws-credentials@v4
        with:
          role-to-assume: ${{ fromJSON(vars.AWS_DEPLOY).role }}
          aws-region: ${{ fromJSON(vars.AWS_DEPLOY).region }}
      - name: Build, push and roll out
        run: |
          setting() { jq -er --arg key "$1" '.services[env.SERVICE][$key]' <<<"$SETTINGS"; }
          cluster="$(setting cluster)"
          repository="$(setting repository)"
          dockerfile="${DOCKERFILE:-$(setting dockerfile)}" || { echo "No Dockerfile is known for $SERVICE. Give one." && exit 1; }
          context="${CONTEXT:-$(setting context)}" || context="$(dirname "$dockerfile")"
          running() {
            aws ecs describe-services --cluster "$cluster" --services "$SERVICE" --query 'services[0].taskDefinition' --output text
          }
          aws ecs describe-task-definition --task-definition "$(running)" --query taskDefinition >"$RUNNER_TEMP/task.json"
          platform="$(jq -r 'if .runtimePlatform.cpuArchitecture == "ARM64" then "linux/arm64" else "linux/amd64" end' "$RUNNER_TEMP/task.json")"

          # A bundler needs its variables as it builds, so each one of the task that the Dockerfile declares is passed.
          declared="$(jq -Rs '[gsub("\\\\\r?\n"; " ") | splits("\n") | select(test("^\\s*ARG\\s"; "i")) | scan("\\w+")] - ["NODE_ENV"]' "$dockerfile")"
          jq --argjson declared "$declared" -j '.containerDefinitions[0].environment[]? | select(.name | IN($declared[])) |
            "--build-arg=\(.name)=\(.value)", ([0] | implode)' "$RUNNER_TEMP/task.json" >"$RUNNER_TEMP/arguments"
          mapfile -d '' arguments <"$RUNNER_TEMP/arguments"

          aws ecr get-login-password | docker login --username AWS --password-stdin "${repository%%/*}"
          docker buildx build --push --platform "$platform" --metadata-file "$RUNNER_TEMP/image.json" "${arguments[@]}" \
            --tag "$repository:$GITHUB_SHA-$GITHUB_RUN_ID-$GITHUB_RUN_ATTEMPT" --file "$dockerfile" "$context"
          digest="$(jq -er '."containerimage.digest"' "$RUNNER_TEMP/image.json")"

          jq --arg image "$repository@$digest" '.containerDefinitions[0].image as $old |
            (.containerDefinitions[] | select(.image == $old) | .image) = $image |
            del(.taskDefinitionArn, .revision, .status, .requiresAttributes, .compatibilities, .registeredAt, .registeredBy, .deregisteredAt)' \
            "$RUNNER_TEMP/task.json" >"$RUNNER_TEMP/next.json"
          next="$(aws ecs register-task-definition --cli-input-json "file://$RUNNER_TEMP/next.json" --query taskDefinition.taskDefinitionArn --output text)"
          aws ecs update-service --cluster "$cluster" --service "$SERVICE" --task-definition "$next" >/dev/null
          aws ecs wait services-stable --cluster "$cluster" --services "$SERVICE"
          [ "$(running)" = "$next" ] || { echo "ECS rolled $SERVICE back." && exit 1; }
          echo "Before the next apply, which would undo this, set $(setting image) to $digest in terraform/images.auto.tfvars.json." >>"$GITHUB_STEP_SUMMARY"
