# shellcheck shell=bash disable=SC2016 # The variables in single quotes are jq's.
# rclone moves the bytes. It reads no headers or metadata from Cloud Storage, so those come from the JSON API's listing.

# Sets BUCKET, FROM, TO and ENCRYPTION for a row of the list of buckets. SOURCE_REMOTE and TARGET_REMOTE may name rclone remotes of your own.
locate_buckets() {
  local key
  BUCKET="$(setting "$2_SOURCE_BUCKET" "$3")"
  FROM="${SOURCE_REMOTE:-:gcs,env_auth=true:}$BUCKET"
  TO="${TARGET_REMOTE:-:s3,provider=AWS,env_auth=true,no_check_bucket=true,region=$TARGET_REGION:}$(created "$2_TARGET_BUCKET" "$4")"
  key="$(created "$2_TARGET_KEY" "$5")"
  # Under a KMS key an object's ETag is not its MD5, which rclone must be told.
  ENCRYPTION=(--s3-server-side-encryption aws:kms --s3-sse-kms-key-id "$key")
}

# Each side's listing is a line of JSON for each object: its name, size, MD5, headers and time.
list_source() {
  local page=""
  while :; do
    google_api --get --data-urlencode "pageToken=$page" "${STORAGE_EMULATOR_HOST:-https://storage.googleapis.com}/storage/v1/b/$BUCKET/o" >"$WORK/page"
    jq -c -L "$HERE" 'include "objects"; .items[]? | select(is_folder | not) | from_gcs' "$WORK/page"
    page="$(jq -r '.nextPageToken // ""' "$WORK/page")"
    [ -n "$page" ] || break
  done
}

list_target() {
  TZ=UTC rclone lsjson --recursive --files-only --metadata --hash-type md5 "${ENCRYPTION[@]}" "$TO" |
    sed -e '/^[][]$/d' -e 's/,$//' | jq -c -L "$HERE" 'include "objects"; from_s3'
}

# describe_objects SIDE REMOTE: $WORK/SIDE.objects, from $WORK/SIDE.listing. An object with no MD5 on record is read to get one.
describe_objects() {
  jq -r 'select(.md5 == "") | .name' "$WORK/$1.listing" >"$WORK/unhashed"
  : >"$WORK/hashes"
  if [ -s "$WORK/unhashed" ]; then rclone md5sum --download --files-from-raw "$WORK/unhashed" "$2" >"$WORK/hashes"; fi
  jq -cSn --rawfile hashes "$WORK/hashes" '($hashes | split("\n") | map({key: .[34:], value: .[:32]}) | from_entries) as $read |
    inputs | del(.time) | if .md5 == "" then .md5 = ($read[.name] // error("\(.name) cannot be read")) else . end' "$WORK/$1.listing" |
    sort >"$WORK/$1.objects"
}

describe_target() {
  list_target >"$WORK/TARGET.listing"
  describe_objects TARGET "$TO"
}

describe_buckets() {
  list_source >"$WORK/SOURCE.listing"
  describe_objects SOURCE "$FROM"
  describe_target
}

verify_bucket() {
  record bucket "$1" unchecked
  locate_buckets "$@"
  describe_buckets
  if record_comparison bucket "$1" "$WORK/SOURCE.objects" "$WORK/TARGET.objects"; then
    remember_copy "$1" "$WORK/SOURCE.objects"
    say "$1: matches ($(jq -rn 'reduce inputs as $each ([0, 0]; [.[0] + 1, .[1] + $each.size]) | "\(.[0]) objects, \(.[1]) bytes"' "$WORK/SOURCE.objects"))."
    return
  fi
  comm -23 "$WORK/SOURCE.objects" "$WORK/TARGET.objects" | show_objects GCP
  comm -13 "$WORK/SOURCE.objects" "$WORK/TARGET.objects" | show_objects AWS
  die "$1 differs in its objects, or in their bytes, headers or metadata."
}

# Metadata may hold tokens, so only its keys are shown.
show_objects() { jq -r --arg side "$1" '"Only on \($side): \(.name), \(.size) bytes, MD5 \(.md5), with \(.headers | keys | join(" "))"' | awk 'NR <= 20'; }
