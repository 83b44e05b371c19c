# shellcheck shell=bash
# Images go by digest, since a tag may have moved between the rehearsal and the cut-over.
export REGISTRY_AUTH_FILE="$WORK/registries.json"
PINS="$TERRAFORM_DIR/images.auto.tfvars.json"

# inspect IMAGE PROCESSOR FIELD
inspect() { skopeo --override-os linux --override-arch "$2" inspect --no-tags --format "{{.$3}}" "docker://$1"; }

# Sets REPOSITORY, and DIGEST to what the image is on GCP now, for a row of the list of images.
locate_image() {
  REPOSITORY="$(created "$2_TARGET_REPOSITORY" "$3")"
  aws ecr get-login-password --region "$TARGET_REGION" | skopeo login --username AWS --password-stdin "${REPOSITORY%%/*}" >/dev/null
  gcloud auth print-access-token | skopeo login --username oauth2accesstoken --password-stdin "${1%%/*}" >/dev/null
  DIGEST="$(inspect "$1" "$4" Digest)" || die "$1 cannot be read, or has no build for $4."
}

is_in_ecr() { [ "$(inspect "$REPOSITORY@$DIGEST" "$1" Digest 2>/dev/null)" = "$DIGEST" ]; }

pinned_digest() { if [ -s "$PINS" ]; then jq -r --arg image "$1" '.image_digests[$image] // ""' "$PINS"; fi; }

# runs_own_build IMAGE PROCESSOR: the Terraform runs something that is in ECR, and that lacks the tag which a copy gets.
runs_own_build() {
  local pinned
  pinned="$(pinned_digest "$1")"
  [ -n "$pinned" ] && [ "$pinned" != "$DIGEST" ] && ! inspect "$REPOSITORY:sha256-${pinned:7:16}" "$2" Digest >/dev/null 2>&1 &&
    inspect "$REPOSITORY@$pinned" "$2" Digest >/dev/null 2>&1
}

verify_image() {
  if [ -z "$3" ]; then say "$1: is pulled from where it is." && return; fi
  record image "$1" unchecked
  locate_image "$@"
  local pinned=""
  if is_in_ecr "$4"; then pinned="$(pinned_digest "$1")"; fi
  if [ "$pinned" = "$DIGEST" ]; then record image "$1" same "$DIGEST" "$pinned" && say "$1: matches ($DIGEST)." && return; fi
  if runs_own_build "$1" "$4"; then
    record image "$1" rebuilt "$DIGEST" "$(pinned_digest "$1")"
    say "$1: AWS runs a build of your own." | tee -a "$WORK/own" && return
  fi
  record image "$1" different "$DIGEST" "$pinned"
  die "$1 is $DIGEST on GCP, which AWS would not run. Run 04-move-images.sh --execute, and apply."
}
