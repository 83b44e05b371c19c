# shellcheck shell=bash
# Moving and checking a database server, whatever its engine. ENGINE names the functions that speak to it.

open_both() {
  "${ENGINE}_connect" SOURCE "$2" "$3" "$4"
  "${ENGINE}_connect" TARGET "$2" "$3" "$4"
  # shellcheck disable=SC2034 # The engines read it.
  TARGET_ADMIN="$DB_USER"
  "${ENGINE}_identity" SOURCE >"$WORK/source.id"
  "${ENGINE}_identity" TARGET >"$WORK/target.id"
  if cmp -s "$WORK/source.id" "$WORK/target.id"; then die "The source and the target of $1 are the same server."; fi
  if "${ENGINE}_is_cloud_sql" TARGET; then die "The target of $1 is a Cloud SQL server. Are the two swapped?"; fi
  SOURCE_VERSION="$("${ENGINE}_version" SOURCE)"
  TARGET_VERSION="$("${ENGINE}_version" TARGET)"
  "${ENGINE}_databases" SOURCE >"$WORK/databases"
  [ -s "$WORK/databases" ] || die "The source of $1 shows no database to this user."
}

same_version() { [ "$SOURCE_VERSION" = "$TARGET_VERSION" ]; }

# describe SIDE DATABASE: leaves a line for each table's rows, sequence and part of the schema in $WORK/SIDE.contents.
describe() {
  "${ENGINE}_databases" "$1" >"$WORK/present"
  : >"$WORK/$1.contents"
  if grep -qxF -- "$2" "$WORK/present"; then "${ENGINE}_contents" "$1" "$2" | sort >"$WORK/$1.contents"; fi
}

describe_both() {
  describe SOURCE "$1"
  describe TARGET "$1"
}

same_contents() { cmp -s "$WORK/SOURCE.contents" "$WORK/TARGET.contents"; }

summary() { awk -F '\t' '$1 == "rows" { n++; rows += $3 } END { printf "%d tables, %.0f rows", n, rows }' "$WORK/SOURCE.contents"; }

# Leaves the source's users and grants in $WORK/SOURCE.access, and those of them that the target has in $WORK/TARGET.access.
describe_access() {
  "${ENGINE}_access" SOURCE | sort -u >"$WORK/SOURCE.access"
  "${ENGINE}_access" TARGET | sort -u | comm -12 - "$WORK/SOURCE.access" >"$WORK/TARGET.access"
}

# password_variable PREFIX USER: the name of the variable that may hold a user's password.
password_variable() { printf '%s_PASSWORD_%s' "$1" "$(printf '%s' "$2" | tr '[:lower:]' '[:upper:]' | tr -c '[:alnum:]' _)"; }

move_server() {
  if dry_run; then
    say "$1: would copy the users and every database from \$$2_SOURCE_HOST to the host in the output $3."
    return
  fi
  open_both "$@"
  record "$ENGINE" "$1" unchecked
  "${ENGINE}_create_users" "$1" "$2"
  local database
  while IFS= read -r database <&3; do move_database "$1" "$database"; done 3<"$WORK/databases"
  grant_access "$1"
}

move_database() {
  "${ENGINE}_refuse_replicated" "$2"
  describe_both "$2"
  if same_contents && grep -qxF -- "$2" "$WORK/present"; then
    remember_copy "$1/$2" "$WORK/SOURCE.contents"
    say "$1: $2 is there already ($(summary))." && return
  fi
  [ ! -s "$WORK/TARGET.contents" ] || replacing ||
    die "$2 already has other data on the target, or part of a copy that was interrupted. Add --replace to drop it there and copy again."
  begin_change "$1/$2" "$WORK/SOURCE.contents" "$WORK/TARGET.contents"
  cp "$WORK/SOURCE.contents" "$WORK/before"
  "${ENGINE}_copy" "$2"
  remember_copy "$1/$2" "$WORK/before"
  describe TARGET "$2"
  if same_contents; then say "$1: copied $2 ($(summary))." && return; fi
  describe SOURCE "$2"
  if cmp -s "$WORK/before" "$WORK/SOURCE.contents"; then
    show_differences "$WORK/SOURCE.contents" "$WORK/TARGET.contents"
    die "$2 was copied, and differs (< source, > target)."
  fi
  say "$1: copied $2, which was written to meanwhile. That will do for a rehearsal, and will not pass 08-verify.sh."
}

grant_access() {
  "${ENGINE}_grant"
  describe_access
  cmp -s "$WORK/SOURCE.access" "$WORK/TARGET.access" && return
  show_differences "$WORK/SOURCE.access" "$WORK/TARGET.access"
  die "The target of $1 refused these users or grants. Give them by hand, or take them away on GCP."
}

verify_server() {
  record "$ENGINE" "$1" unchecked
  open_both "$@"
  same_version || say "$1: the versions differ, so the parts of the schema are compared by name, and not by definition."
  local database side
  describe_access
  for side in SOURCE TARGET; do cp "$WORK/$side.access" "$WORK/$side.all"; done
  if ! cmp -s "$WORK/SOURCE.access" "$WORK/TARGET.access"; then
    say "$1: the target lacks these users and grants:"
    show_differences "$WORK/SOURCE.access" "$WORK/TARGET.access"
  fi
  while IFS= read -r database <&3; do
    "${ENGINE}_refuse_replicated" "$database"
    describe_both "$database"
    { say "$database" && cat "$WORK/SOURCE.contents"; } >>"$WORK/SOURCE.all"
    { grep -xF -- "$database" "$WORK/present" || true; } | cat - "$WORK/TARGET.contents" >>"$WORK/TARGET.all"
    if ! grep -qxF -- "$database" "$WORK/present"; then
      say "$1: $database differs: the target has no such database."
    elif same_contents; then
      remember_copy "$1/$database" "$WORK/SOURCE.contents"
      say "$1: $database matches ($(summary))."
    else
      say "$1: $database differs (< source, > target):"
      show_differences "$WORK/SOURCE.contents" "$WORK/TARGET.contents"
    fi
  done 3<"$WORK/databases"
  record_comparison "$ENGINE" "$1" "$WORK/SOURCE.all" "$WORK/TARGET.all"
}
