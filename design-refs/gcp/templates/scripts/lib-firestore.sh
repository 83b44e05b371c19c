# shellcheck shell=bash disable=SC2016 # The variables in single quotes are jq's.
# Firestore is read through its REST API, and DynamoDB through the AWS command line tool.

# Sets DOCUMENTS and TABLE for a row of the list of document stores.
locate_documents() {
  local project database origin="https://firestore.googleapis.com"
  project="$(setting GCP_PROJECT)"
  database="$(setting "$2_SOURCE_DATABASE" "$3")"
  if [ -n "${FIRESTORE_EMULATOR_HOST:-}" ]; then origin="http://$FIRESTORE_EMULATOR_HOST"; fi
  DOCUMENTS="$origin/v1/projects/$project/databases/$database/documents"
  TABLE="$(created "$2_TARGET_TABLE" "$4")"
}

# A query with no collection finds the documents of all, at every depth, those under a missing parent too. It is the query
# with which Google's own client deletes recursively (googleapis/nodejs-firestore at 1068f5c, read on 2026-12-31).
list_documents() {
  local last=""
  while :; do
    jq -n --arg last "$last" '{structuredQuery: ({from: [{allDescendants: true}], orderBy: [{field: {fieldPath: "__name__"}}], limit: 500}
      + if $last == "" then {} else {startAt: {values: [{referenceValue: $last}], before: false}} end)}' >"$WORK/query"
    google_api --header 'Content-Type: application/json' --data-binary "@$WORK/query" "$DOCUMENTS:runQuery" >"$WORK/page"
    jq -c -L "$HERE" 'include "documents"; .[] | if .error then error(.error.message) else .document // empty | item end' "$WORK/page"
    last="$(jq -r '[.[].document.name // empty] | last // ""' "$WORK/page")"
    [ -n "$last" ] || break
  done
}

list_items() {
  local next=()
  while :; do
    aws dynamodb scan --region "$TARGET_REGION" --table-name "$TABLE" --consistent-read --max-items 10000 --output json ${next[@]+"${next[@]}"} >"$WORK/page"
    jq -c '.Items[]' "$WORK/page"
    next=(--starting-token "$(jq -r '.NextToken // ""' "$WORK/page")")
    [ -n "${next[1]}" ] || break
  done
}

canonical_items() { jq -cS -L "$HERE" 'include "documents"; map_values(canonical)' | sort; }

describe_documents() {
  list_documents | canonical_items >"$WORK/SOURCE.items"
  list_items | canonical_items >"$WORK/TARGET.items"
}

verify_documents() {
  record firestore "$1" unchecked
  locate_documents "$@"
  describe_documents
  if record_comparison firestore "$1" "$WORK/SOURCE.items" "$WORK/TARGET.items"; then
    remember_copy "$1" "$WORK/SOURCE.items"
    say "$1: matches ($(awk 'END { print NR }' "$WORK/SOURCE.items") documents)." && return
  fi
  comm -3 "$WORK/SOURCE.items" "$WORK/TARGET.items" | jq -r '"\(.pk.S)/\(.sk.S)"' | sort -u | awk 'NR <= 20'
  die "$1 differs in these documents."
}
