# shellcheck shell=bash
# What the scripts remember, in records/. It holds checksums, and none of the data.
RECORDS="$HERE/../records"

checksum() {
  local program=(shasum -a 256)
  if command -v sha256sum >/dev/null; then program=(sha256sum); fi
  printf 'sha256:%s' "$("${program[@]}" | cut -d ' ' -f 1)"
}

# update_json FILE JQ_ARGUMENTS...: the file is whole at every moment.
update_json() {
  local file="$1"
  shift
  mkdir -p "$(dirname "$file")"
  if [ -s "$file" ]; then jq "$@" "$file"; else jq -n "$@"; fi >"$file.new" || die "$file cannot be updated."
  mv "$file.new" "$file"
}

# record KIND NAME VERDICT [SOURCE_CHECKSUM TARGET_CHECKSUM]: the cutover gate reads these.
record() {
  # shellcheck disable=SC2016 # The variables are jq's.
  update_json "$RECORDS/verified.json" --arg kind "$1" --arg name "$2" --arg verdict "$3" --arg source "${4:-}" --arg target "${5:-}" '
    .results = [(.results[]? | select(.kind != $kind or .name != $name)),
      ({$kind, $name, $verdict, $source, $target, checked_at: (now | todate)} | with_entries(select(.value != "")))]'
}

# record_comparison KIND NAME SOURCE_FILE TARGET_FILE: fails if they differ.
record_comparison() {
  local verdict=different
  if cmp -s "$3" "$4"; then verdict=same; fi
  record "$1" "$2" "$verdict" "$(checksum <"$3")" "$(checksum <"$4")"
  [ "$verdict" = same ]
}

show_differences() { { diff "$1" "$2" || true; } | awk '/^[<>]/ && ++n <= 40; END { if (n > 40) print "and " n - 40 " more" }'; }

# remember_copy NAME FILE: what the source held when it was last copied whole, or found the same. /dev/null forgets it.
remember_copy() {
  # shellcheck disable=SC2016
  update_json "$RECORDS/copied.json" --arg name "$1" --arg sum "$(checksum <"$2")" '.[$name] = $sum'
}

# After the cut-over GCP stands still and AWS takes the writes, so to replace once more could only lose them.
protect_writes() {
  if [ "$DISCARD" = true ] || [ ! -s "$2" ] || [ ! -s "$RECORDS/copied.json" ]; then return; fi
  [ "$(jq -r --arg name "$1" '.[$name]' "$RECORDS/copied.json")" != "$(checksum <"$2")" ] ||
    die "$1 has changed on AWS since it was copied, and not on GCP. To throw away what was written on AWS, add --discard-writes."
}

# begin_change NAME SOURCE_FILE TARGET_FILE: a change that is interrupted must not then be taken for a write on AWS.
begin_change() {
  if [ -s "$3" ]; then protect_writes "$1" "$2"; fi
  remember_copy "$1" /dev/null
}
