#!/usr/bin/env bash
# Copies every document of each Firestore database in GCP_PROJECT to its DynamoDB table. documents.jq has the mapping.
# It is a dry run without --execute. It only adds what is missing, unless --replace makes the table a mirror.
# shellcheck source-path=SCRIPTDIR disable=SC2016 # The variables in single quotes are jq's.
source "$(dirname "$0")/lib.sh"
source "$HERE/lib-firestore.sh"

# Takes a request on each line. DynamoDB takes 25 at once, and hands back those that it had no capacity for.
write_items() {
  local batch tries
  awk '{ printf "%s%s", (NR % 25 == 1 ? (NR > 1 ? "]\n[" : "[") : ","), $0 } END { if (NR) print "]" }' >"$WORK/batches"
  while IFS= read -r batch <&3; do
    printf '{"%s": %s}' "$TABLE" "$batch" >"$WORK/request"
    for tries in 1 2 4 8 16 32 0; do
      [ "$tries" != 0 ] || die "DynamoDB keeps putting off writes to $TABLE. Run this again later."
      aws dynamodb batch-write-item --region "$TARGET_REGION" --request-items "file://$WORK/request" --output json >"$WORK/answer"
      jq -a '.UnprocessedItems // {}' "$WORK/answer" >"$WORK/request"
      if [ "$(jq length "$WORK/request")" = 0 ]; then break; fi
      sleep "$tries"
    done
  done 3<"$WORK/batches"
}

move() {
  if dry_run; then say "$1: would copy the documents of ${3:-\$$2_SOURCE_DATABASE} to the table in the output $4." && return; fi
  record firestore "$1" unchecked
  locate_documents "$@"
  describe_documents
  comm -13 "$WORK/SOURCE.items" "$WORK/TARGET.items" >"$WORK/others"
  [ ! -s "$WORK/others" ] || replacing || die "$TABLE has items that differ from Firestore's. Add --replace to overwrite or delete them."
  cmp -s "$WORK/SOURCE.items" "$WORK/TARGET.items" || begin_change "$1" "$WORK/SOURCE.items" "$WORK/TARGET.items"
  jq -ca '{DeleteRequest: {Key: {pk, sk}}}' "$WORK/others" | write_items
  comm -23 "$WORK/SOURCE.items" "$WORK/TARGET.items" | jq -ca '{PutRequest: {Item: .}}' >"$WORK/missing"
  write_items <"$WORK/missing"
  remember_copy "$1" "$WORK/SOURCE.items"
  say "$1: copied $(awk 'END { print NR }' "$WORK/missing") documents."
}

each document_stores move
finish_move
