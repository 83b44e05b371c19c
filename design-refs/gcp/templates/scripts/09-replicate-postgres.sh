#!/usr/bin/env bash
# In place of 05-move-postgres.sh, for a large database or little downtime: logical replication while GCP takes writes.
# --execute starts it, and after that shows the lag. With the writes stopped, --execute --finish waits for the last of
# them, copies the sequences, compares checksums, and only then ends it. It leaves a publication and a slot on GCP until then.
# It takes the variables of 05-move-postgres.sh. PREFIX_REPLICATION_HOST and _PORT say where RDS itself reaches the source.
# LAG_TIMEOUT is how many seconds --finish waits (600). Do not change the schema meanwhile: that is not replicated.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/lib.sh"
source "$HERE/lib-databases.sh"
source "$HERE/lib-postgres.sh"

check_source() {
  [ "$(postgres_sql SOURCE "$1" <<<'SHOW wal_level')" = logical ] || die "The source's wal_level is not logical. Turn on its flag cloudsql.logical_decoding."
  # Once such a table is published, the source itself refuses to update it.
  postgres_scoped SOURCE "$1" >"$WORK/unfit" <<'SQL'
SELECT oid::regclass || CASE WHEN relpersistence = 'u' THEN ' is unlogged' ELSE ' needs a primary key or REPLICA IDENTITY FULL' END
FROM pg_class c WHERE relkind = 'r' AND oid IN (:relations) AND (relpersistence = 'u' OR relreplident <> 'f' AND NOT EXISTS (
  SELECT FROM pg_index WHERE indrelid = c.oid AND CASE relreplident WHEN 'd' THEN indisprimary AND indimmediate WHEN 'i' THEN indisreplident END))
UNION ALL (SELECT 'it has large objects' FROM pg_largeobject_metadata LIMIT 1)
SQL
  [ ! -s "$WORK/unfit" ] || die "$1 cannot be replicated: $(paste -s -d ';' "$WORK/unfit")."
}

conninfo_value() { printf "'%s'" "$(printf '%s' "$1" | sed "s/[\\\\']/\\\\&/g")"; }

# start NAME PREFIX DATABASE SLOT
start() {
  local host port
  host="$(setting "$2_REPLICATION_HOST")"
  check_source "$3"
  describe TARGET "$3"
  if awk -F '\t' '$1 == "rows" && $3 > 0 { found = 1 } END { exit !found }' "$WORK/TARGET.contents"; then
    replacing || die "$3 already has rows on the target. Add --replace to drop it there and start again."
    describe SOURCE "$3"
    same_contents || protect_writes "$1/$3" "$WORK/SOURCE.contents"
  fi
  postgres_copy "$3" --schema-only
  # A start that was interrupted may have left either behind.
  release_source "$3" "$4"
  postgres_scoped SOURCE "$3" --set=slot="$4" <<'SQL'
SELECT concat('CREATE PUBLICATION ', :'slot', ' FOR TABLE ' || string_agg('ONLY ' || oid::regclass, ', '))
FROM pg_class WHERE relkind = 'r' AND oid IN (:relations)
\gexec
SQL
  connection "$2" SOURCE "" "" 5432 postgres
  port="$(setting "$2_REPLICATION_PORT" 5432)"
  local place
  place="host=$(conninfo_value "$host") port=$(conninfo_value "$port") dbname=$(conninfo_value "$3") user=$(conninfo_value "$DB_USER")"
  place="$place password=$(conninfo_value "$DB_PASSWORD") sslmode=$(conninfo_value "$(setting "$2_SOURCE_SSLMODE" prefer)")"
  postgres_sql TARGET "$3" <<<"SET client_min_messages = warning; CREATE SUBSCRIPTION $4 CONNECTION $(postgres_literal "$place") PUBLICATION $4"
}

release_source() {
  postgres_sql SOURCE "$1" --set=slot="$2" >/dev/null <<'SQL'
SET client_min_messages = warning;
SET default_transaction_read_only = off;
SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots WHERE slot_name = :'slot';
DROP PUBLICATION IF EXISTS :"slot";
SQL
}

# Sets LOADING to the tables that are still in their first copy, and LAG to the bytes of log before POSITION that the target lacks.
measure() {
  LOADING="$(postgres_sql TARGET "$1" <<<"SELECT count(*) FROM pg_subscription_rel WHERE srsubstate NOT IN ('r', 's')")"
  LAG="$(postgres_sql SOURCE "$1" --set=slot="$2" --set=position="$POSITION" \
    <<<"SELECT greatest(:'position'::pg_lsn - confirmed_flush_lsn, 0) FROM pg_replication_slots WHERE slot_name = :'slot'")"
  [ -n "$LAG" ] || die "The source has lost the slot $2, so $1 is not being replicated. Drop the subscription on the target, and start again."
}

# end_replication NAME DATABASE SLOT
end_replication() {
  local deadline=$((SECONDS + ${LAG_TIMEOUT:-600}))
  while [ "$LOADING" != 0 ] || [ "$LAG" != 0 ]; do
    [ "$SECONDS" -lt "$deadline" ] || die "$2 is still $LAG bytes behind, with $LOADING tables in their first copy. The replication goes on."
    sleep 1
    measure "$2" "$3"
  done
  postgres_scoped SOURCE "$2" >"$WORK/catch-up" <<'SQL'
SET search_path = pg_catalog;
-- A sequence is never set back, since the target may have given out ids since a --finish that was interrupted.
SELECT format(
  $$SELECT format('SELECT setval(%%1$L, %%2$s, %%3$L) FROM %%1$s WHERE %2$s OR NOT is_called OR sign(%%2$s::numeric - last_value) <> %3$s;',
    %1$L, last_value, is_called) FROM %1$s$$, seqrelid::regclass, seqcycle::text, -sign(seqincrement))
FROM pg_sequence WHERE seqrelid IN (:relations)
\gexec
SELECT format('REFRESH MATERIALIZED VIEW %s;', oid::regclass) FROM pg_class WHERE relkind = 'm' AND relispopulated AND oid IN (:relations) ORDER BY oid;
SQL
  postgres_sql TARGET "$2" <"$WORK/catch-up" >/dev/null
  describe_both "$2"
  if ! same_contents; then
    show_differences "$WORK/SOURCE.contents" "$WORK/TARGET.contents"
    die "$2 differs (< source, > target), so the replication goes on. Stop what writes to it, and run this again."
  fi
  remember_copy "$1/$2" "$WORK/SOURCE.contents"
  postgres_sql TARGET "$2" <<<"SET client_min_messages = error; DROP SUBSCRIPTION $3; ANALYZE"
}

# replicate_database NAME PREFIX DATABASE
replicate_database() {
  local slot subscription
  slot="phasegate_$(checksum <<<"$3" | cut -c 8-23)"
  subscription="$(postgres_subscription "$3")"
  if [ -z "$subscription" ] && finishing; then
    describe_both "$3"
    same_contents || die "$3 is not being replicated, and differs."
  else
    [ -n "$subscription" ] || start "$1" "$2" "$3" "$slot"
    POSITION="$(postgres_sql SOURCE "$3" <<<'SELECT pg_current_wal_lsn()')"
    measure "$3" "$slot"
    if ! finishing; then say "$1: $3 is $LAG bytes behind, with $LOADING tables in their first copy." && return; fi
    end_replication "$1" "$3" "$slot"
  fi
  release_source "$3" "$slot"
  say "$1: $3 has caught up ($(summary)), and is no longer replicated."
}

replicate_server() {
  if dry_run; then say "$1: would replicate every database from \$$2_SOURCE_HOST to the host in the output $3." && return; fi
  open_both "$@"
  record postgres "$1" unchecked
  postgres_create_users "$1" "$2"
  local database
  while IFS= read -r database <&3; do replicate_database "$1" "$2" "$database"; done 3<"$WORK/databases"
  if finishing; then grant_access "$1"; fi
}

ENGINE=postgres
each postgres_servers replicate_server
finish_move
