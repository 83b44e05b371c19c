#!/usr/bin/env bash
# Builds each workload's image from the project, pushes it to ECR, and puts its digest in terraform/images.auto.tfvars.json.
# It is a dry run without --execute. PREFIX_DOCKERFILE and PREFIX_CONTEXT name other paths in the project.
# Each variable of the task that the Dockerfile declares as an ARG is passed to the build, except NODE_ENV.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/lib.sh"
source "$HERE/lib-images.sh"

build() {
  local name="$1" family="$3" image="$4" processor="$6" dockerfile context repository declared arguments=() pair
  dockerfile="$(setting "$2_DOCKERFILE" "$7")"
  context="$(setting "$2_CONTEXT" "${8:-$(dirname "$dockerfile")}")"
  cd "${PROJECT_DIR:-$HERE}"
  until [ -f "$dockerfile" ]; do
    if [ -n "${PROJECT_DIR:-}" ] || [ "$PWD" = / ]; then die "$dockerfile is not in the project. Set PROJECT_DIR, or $2_DOCKERFILE."; fi
    cd ..
  done
  if dry_run; then say "$name: would build $dockerfile in $context, for $processor." && return; fi
  repository="$(created "$2_TARGET_REPOSITORY" "$5")"
  declared="$(jq -Rs '[gsub("\\\\\r?\n"; " ") | splits("\n") | select(test("^\\s*ARG\\s"; "i")) | scan("\\w+")] - ["NODE_ENV"]' "$dockerfile")"
  if [ "$declared" != "[]" ]; then
    aws ecs describe-task-definition --region "$TARGET_REGION" --task-definition "$family" --output json >"$WORK/task.json" ||
      die "The build takes its arguments from the task. Run: tofu -chdir=terraform apply -target=aws_ecs_task_definition.${9}"
    jq -j --argjson declared "$declared" '.taskDefinition.containerDefinitions[0].environment[]? |
      select(.name | IN($declared[])) | "\(.name)=\(.value)", ([0] | implode)' "$WORK/task.json" >"$WORK/arguments"
    while IFS= read -r -d '' pair; do arguments+=(--build-arg "$pair"); done <"$WORK/arguments"
  fi
  aws ecr get-login-password --region "$TARGET_REGION" | docker login --username AWS --password-stdin "${repository%%/*}" >/dev/null
  docker buildx build --push --platform "linux/$processor" --metadata-file "$WORK/image.json" ${arguments[@]+"${arguments[@]}"} \
    --tag "$repository:build-$(date -u +%Y%m%d%H%M%S)" --file "$dockerfile" "$context"
  DIGEST="$(jq -er '."containerimage.digest"' "$WORK/image.json")"
  # shellcheck disable=SC2016 # The variables are jq's.
  update_json "$PINS" --arg image "$image" --arg digest "$DIGEST" '.image_digests[$image] = $digest'
  say "$name: built. The next apply runs it."
}

each builds build
finish_move
