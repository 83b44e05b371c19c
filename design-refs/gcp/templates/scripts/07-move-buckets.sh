#!/usr/bin/env bash
# Copies what is new or changed in each bucket, with its headers and metadata. Old versions are left out.
# It is a dry run without --execute. It deletes nothing, and spares what is newer on AWS, unless --replace makes AWS a mirror.
# shellcheck source-path=SCRIPTDIR disable=SC2016 # The variables in single quotes are jq's.
source "$(dirname "$0")/lib.sh"
source "$HERE/lib-buckets.sh"

# The objects to copy, as a line for each set of headers, since rclone gives all that it copies at once the same.
batches() {
  comm -23 "$WORK/SOURCE.objects" "$WORK/TARGET.objects" |
    jq -cs --argjson replacing "$REPLACE" --slurpfile source "$WORK/SOURCE.listing" --slurpfile target "$WORK/TARGET.listing" '
      INDEX($source[]; .name) as $from | INDEX($target[]; .name) as $to |
      map(select($replacing or ($to[.name].time // "") <= $from[.name].time)) |
      group_by(.headers)[] | {headers: .[0].headers, names: map(.name)}'
}

copy_batch() {
  local header options=()
  jq -r '.names[]' <<<"$1" >"$WORK/names"
  jq -r '.headers | to_entries[] | "\(.key): \(.value)"' <<<"$1" >"$WORK/headers"
  while IFS= read -r header; do options+=(--header-upload "$header"); done <"$WORK/headers"
  rclone copy --ignore-times --no-traverse --files-from-raw "$WORK/names" ${options[@]+"${options[@]}"} "${ENCRYPTION[@]}" "$FROM" "$TO"
}

delete_extras() {
  jq -r .name "$WORK/SOURCE.objects" | sort >"$WORK/names"
  jq -r .name "$WORK/TARGET.objects" | sort | comm -23 - "$WORK/names" >"$WORK/extras"
  if [ -s "$WORK/extras" ]; then rclone delete --files-from-raw "$WORK/extras" "$TO"; fi
}

move() {
  if dry_run; then say "$1: would copy ${3:-\$$2_SOURCE_BUCKET} to the bucket in the output $4." && return; fi
  local batch
  record bucket "$1" unchecked
  locate_buckets "$@"
  describe_buckets
  if replacing && ! cmp -s "$WORK/SOURCE.objects" "$WORK/TARGET.objects"; then
    # An empty source is as likely to be the wrong bucket.
    [ -s "$WORK/SOURCE.objects" ] || [ "$DISCARD" = true ] || die "$1 is empty on GCP. To empty it on AWS too, add --discard-writes."
    begin_change "$1" "$WORK/SOURCE.objects" "$WORK/TARGET.objects"
  fi
  batches >"$WORK/batches"
  # What AWS lacks of a whole copy was deleted there, and must not come back.
  if [ -s "$WORK/batches" ]; then begin_change "$1" "$WORK/SOURCE.objects" "$WORK/TARGET.objects"; fi
  while IFS= read -r batch <&3; do copy_batch "$batch"; done 3<"$WORK/batches"
  if replacing; then delete_extras; fi
  remember_copy "$1" "$WORK/SOURCE.objects"
  say "$1: copied $(jq -s 'map(.names | length) | add // 0' "$WORK/batches") objects."
}

each buckets move
finish_move
