# shellcheck shell=bash
# What the scripts share. It is read by them, and not run.
set -euo pipefail
umask 077

HERE="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"
TERRAFORM_DIR="$HERE/../terraform"
EXECUTE=false
REPLACE=false
DISCARD=false
FINISH=false
ONLY=""
MATCHED=0
FAILURES=0

# shellcheck source-path=SCRIPTDIR source=resources.sh
source "$HERE/resources.sh"
# shellcheck source-path=SCRIPTDIR source=lib-records.sh
source "$HERE/lib-records.sh"

# By bytes, so that both sides sort alike.
# shellcheck disable=SC2120
sort() { LC_ALL=C command sort "$@"; }
comm() { LC_ALL=C command comm "$@"; }

say() { printf '%s\n' "$*"; }

die() {
  printf 'Error: %s\n' "$*" >&2
  exit 1
}

while [ $# -gt 0 ]; do
  case "$1" in
    --execute) EXECUTE=true ;;
    --replace) REPLACE=true ;;
    --discard-writes) REPLACE=true DISCARD=true ;;
    --finish) FINISH=true ;;
    --only) ONLY="${2:?--only needs a name}" && shift ;;
    -h | --help) sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0" | grep -v '^shellcheck' && exit 0 ;;
    *) die "Unknown option $1. The options are --execute, --only NAME, --replace, --discard-writes and --finish." ;;
  esac
  shift
done

# A run that was killed outright has left its folder, which may hold passwords and a dump.
for left in "${TMPDIR:-/tmp}"/phasegate-move.*.*; do
  owner="${left%.*}"
  if [ -O "$left" ] && ! kill -0 "${owner##*.}" 2>/dev/null; then rm -rf "$left"; fi
done
WORK="$(mktemp -d "${TMPDIR:-/tmp}/phasegate-move.$$.XXXXXX")"
trap 'rm -rf "$WORK"' EXIT

# each LIST ACTION: runs the action on every row of a list. One that fails stops there, and the others go on.
each() {
  ACTION="$2"
  "$1" visit
}

visit() {
  if [ -n "$ONLY" ] && [ "$ONLY" != "$1" ]; then return; fi
  MATCHED=$((MATCHED + 1))
  # Not in an `if`, where bash would stop obeying -e.
  set +e
  (
    set -e
    "$ACTION" "$@"
  )
  local status=$?
  set -e
  if [ "$status" -ne 0 ]; then
    say "$1: FAILED"
    FAILURES=$((FAILURES + 1))
  fi
}

finish() {
  if [ -n "$ONLY" ] && [ "$MATCHED" -eq 0 ]; then die "Nothing here is called $ONLY."; fi
  if [ "$FAILURES" -gt 0 ]; then die "$FAILURES of $MATCHED failed."; fi
}

dry_run() { [ "$EXECUTE" = false ]; }

replacing() { [ "$REPLACE" = true ]; }

finishing() { [ "$FINISH" = true ]; }

finish_move() {
  finish
  if dry_run; then say "That was a dry run. Add --execute to do it."; fi
}

# setting NAME [FALLBACK]: the value of an environment variable.
setting() {
  local name="$1"
  local value="${!name:-${2:-}}"
  [ -n "$value" ] || die "Set $name."
  printf '%s' "$value"
}

tf() {
  if command -v tofu >/dev/null; then tofu -chdir="$TERRAFORM_DIR" "$@"; else terraform -chdir="$TERRAFORM_DIR" "$@"; fi
}

# created NAME OUTPUT: the environment variable if it is set, and otherwise what Terraform made.
created() {
  local name="$1" value
  value="${!name:-}"
  # With no state, `output -raw` prints a warning and succeeds, and `output -json` fails.
  [ -n "$value" ] || value="$(tf output -json "$2" | jq -er .)" || die "Terraform has no output $2. Run 02-create-stores.sh, or set $name."
  printf '%s' "$value"
}

# google_api CURL_ARGUMENTS...: the token goes by a file, and is fetched again before its hour is over.
google_api() {
  if [ -z "$(find "$WORK" -name authorization -mmin -10)" ]; then
    local token
    token="$(gcloud auth application-default print-access-token)" || die "gcloud is not signed in. Run: gcloud auth application-default login"
    printf 'Authorization: Bearer %s\n' "$token" >"$WORK/authorization"
  fi
  curl --silent --show-error --fail --retry 5 --header "@$WORK/authorization" "$@"
}

# connection PREFIX SIDE HOST_OUTPUT SECRET_OUTPUT PORT USER: sets DB_HOST, DB_PORT, DB_USER and DB_PASSWORD.
# shellcheck disable=SC2034 # Its callers read them.
connection() {
  local given="$1_$2_PASSWORD" secret
  DB_PORT="$(setting "$1_$2_PORT" "$5")"
  DB_PASSWORD="${!given:-}"
  if [ "$2" = SOURCE ]; then
    DB_HOST="$(setting "$1_SOURCE_HOST")"
    DB_USER="$(setting "$1_SOURCE_USER" "$6")"
    return
  fi
  DB_HOST="$(created "$1_TARGET_HOST" "$3")"
  DB_USER="$(setting "$1_TARGET_USER" "$DATABASE_ADMIN")"
  if [ -z "$DB_PASSWORD" ]; then
    [ -n "$4" ] || die "Set $given."
    secret="$(created "$1_TARGET_ADMIN_SECRET" "$4")"
    DB_PASSWORD="$(aws secretsmanager get-secret-value --region "$TARGET_REGION" --secret-id "$secret" \
      --query SecretString --output text | jq -er .password)"
  fi
}
