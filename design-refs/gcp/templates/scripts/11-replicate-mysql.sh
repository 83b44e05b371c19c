#!/usr/bin/env bash
# In place of 06-move-mysql.sh, for a large database or little downtime: a snapshot, and then the binary log, while GCP takes writes.
# --execute starts it, and after that shows the lag. With the writes stopped, --execute --finish waits for the last of
# them, copies the events and counters, compares checksums, and only then ends it. The snapshot briefly locks the source.
# It takes the variables of 06-move-mysql.sh. PREFIX_REPLICATION_HOST and _PORT say where RDS itself reaches the source.
# LAG_TIMEOUT is how many seconds --finish waits (600).
# RDS's procedures are those of "Configuring, starting, and stopping binary log replication" in its user guide, read on 2026-12-31.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/lib.sh"
source "$HERE/lib-databases.sh"
source "$HERE/lib-mysql.sh"

check_source() {
  [ "$(mysql_sql SOURCE <<<"SELECT @@log_bin AND @@GLOBAL.binlog_format = 'ROW'")" = 1 ] ||
    die "The source of $1 keeps no binary log of rows. Turn on its point-in-time recovery."
  mysql_sql SOURCE >"$WORK/unfit" <<'SQL'
SELECT DISTINCT CONCAT(table_schema, '.', table_name, IF(engine = 'InnoDB', ' has a FLOAT, which a snapshot rounds', ' is not InnoDB'))
FROM information_schema.tables JOIN information_schema.columns USING (table_schema, table_name)
WHERE table_schema NOT IN ('mysql', 'sys', 'information_schema', 'performance_schema')
  AND table_type = 'BASE TABLE' AND (engine <> 'InnoDB' OR data_type = 'float')
SQL
  [ ! -s "$WORK/unfit" ] || die "$1 cannot be replicated: $(paste -s -d ';' "$WORK/unfit"). Use 06-move-mysql.sh, or AWS DMS."
}

# procedure PREFIX: its name ends in master or in source, by the engine and its version.
procedure() {
  mysql_sql TARGET <<<"SELECT CONCAT('mysql.', MAX(routine_name)) FROM information_schema.routines
    WHERE routine_schema = 'mysql' AND routine_name IN ('$1_master', '$1_source')" | grep -v '^NULL$' || die "The target has no procedure $1_source. Is it RDS?"
}

# start NAME PREFIX. Events stay off on the target until the finish, since they would write on both sides.
start() {
  local host port configure database databases=() option=--master-data position tls=0
  host="$(setting "$2_REPLICATION_HOST")"
  port="$(setting "$2_REPLICATION_PORT" 3306)"
  configure="$(procedure rds_set_external)"
  check_source "$1"
  while IFS= read -r database <&3; do
    databases+=("$database")
    describe SOURCE "$database"
    describe TARGET "$database"
    mysql_check_trust "$database"
    [ -s "$WORK/TARGET.contents" ] || continue
    replacing || die "$database already has tables on the target. Add --replace to drop it there and start again."
    same_contents || protect_writes "$1/$database" "$WORK/SOURCE.contents"
  done 3<"$WORK/databases"
  for database in "${databases[@]}"; do remember_copy "$1/$database" /dev/null; done
  mysql_create_users "$1" "$2"
  if mysqldump --help | grep -c -- --source-data >/dev/null; then option=--source-data; fi
  mysql_dump "$option=2" --routines --triggers --events --add-drop-database --databases -- "${databases[@]}" |
    LC_ALL=C sed -E '/^\/\*!50106 CREATE/s/ PRESERVE ENABLE / PRESERVE DISABLE /' >"$WORK/dump"
  position="$(sed -nE "/^-- CHANGE (MASTER|REPLICATION SOURCE) TO/{s/.*_LOG_FILE=('[^']*'), [A-Z]*_LOG_POS=([0-9]+);/\\1, \\2/p;q;}" "$WORK/dump")"
  [ -n "$position" ] || die "The snapshot of $1 does not say where in the binary log it was taken."
  mysql_sql TARGET <"$WORK/dump"
  rm "$WORK/dump"
  connection "$2" SOURCE "" "" 3306 root
  if [ "$(setting "$2_SOURCE_SSLMODE" PREFERRED)" = REQUIRED ]; then tls=1; fi
  # An error could quote the password.
  printf 'CALL %s("%s", %d, "%s", "%s", %s, %d)' "$configure" "$(mysql_escaped "$host")" "$port" "$(mysql_escaped "$DB_USER")" \
    "$(mysql_escaped "$DB_PASSWORD")" "$position" "$tls" | mysql_sql TARGET >/dev/null 2>&1 ||
    die "The target of $1 refused $configure. MySQL replicates only with a password of at most 32 characters."
}

status_of() { sed -n "s/^ *$1: //p" "$WORK/status"; }

# Sets LAG to the bytes of the logs in $WORK/logs that the target has not applied.
measure() {
  mysql_replica_status >"$WORK/status"
  [ -z "$(status_of Last_SQL_Error)" ] ||
    die "The replication of $1 has stopped: $(status_of Last_SQL_Error) If it is Cloud SQL's mysql.heartbeat that is missing, set replicate-ignore-db to mysql in the parameter group. Then run this again."
  [ -z "$(status_of Last_IO_Error)" ] || die "The target of $1 cannot read the source's log: $(status_of Last_IO_Error)"
  LAG="$(awk -v file="$(status_of Relay_Source_Log_File)" -v at="$(status_of Exec_Source_Log_Pos)" '
    $1 > file { lag += $2 } $1 == file && $2 > at { lag += $2 - at } END { printf "%.0f", lag }' "$WORK/logs")"
}

# catch_up NAME DATABASE: a counter also counts inserts that were rolled back, which the log leaves out.
catch_up() {
  mysql_sql SOURCE --database="$2" >"$WORK/catch-up" <<'SQL'
/*!80003 SET information_schema_stats_expiry = 0 */;
SELECT CONCAT('ALTER TABLE `', REPLACE(table_name, '`', '``'), '` AUTO_INCREMENT = ', auto_increment, ';')
FROM information_schema.tables WHERE table_schema = DATABASE() AND auto_increment > 1
SQL
  mysql_sql TARGET --database="$2" <"$WORK/catch-up"
  describe_both "$2"
  if ! same_contents; then
    show_differences "$WORK/SOURCE.contents" "$WORK/TARGET.contents"
    die "$2 differs (< source, > target), so the replication goes on. Stop what writes to it, and run this again."
  fi
  remember_copy "$1/$2" "$WORK/SOURCE.contents"
  say "$1: $2 has caught up ($(summary))."
}

end_replication() {
  local database reset deadline=$((SECONDS + ${LAG_TIMEOUT:-600}))
  reset="$(procedure rds_reset_external)"
  while [ "$LAG" != 0 ]; do
    [ "$SECONDS" -lt "$deadline" ] || die "$1 is still $LAG bytes behind. The replication goes on."
    sleep 1
    measure "$1"
  done
  while IFS= read -r database <&3; do catch_up "$1" "$database"; done 3<"$WORK/databases"
  while IFS= read -r database <&3; do
    mysql_dump --events --skip-triggers --no-data --no-create-info -- "$database" | mysql_sql TARGET --database="$database"
  done 3<"$WORK/databases"
  mysql_sql TARGET >/dev/null <<<"CALL mysql.rds_stop_replication; CALL $reset"
}

replicate_server() {
  if dry_run; then say "$1: would replicate every database from \$$2_SOURCE_HOST to the host in the output $3." && return; fi
  open_both "$@"
  record mysql "$1" unchecked
  mysql_replica_status >"$WORK/status"
  local database
  if [ ! -s "$WORK/status" ] && finishing; then
    while IFS= read -r database <&3; do
      describe_both "$database"
      same_contents || die "$database is not being replicated, and differs."
    done 3<"$WORK/databases"
  else
    [ -s "$WORK/status" ] || start "$1" "$2"
    if [ "$(status_of Replica_IO_Running) $(status_of Replica_SQL_Running)" != "Yes Yes" ]; then
      [ -z "$(status_of Last_SQL_Error)" ] || say "$1: had stopped, and is started again: $(status_of Last_SQL_Error)"
      mysql_sql TARGET >/dev/null <<<"CALL mysql.rds_start_replication"
      # Long enough to meet a fault that is waiting for it.
      sleep 1
    fi
    mysql_sql SOURCE <<<"SHOW BINARY LOGS" >"$WORK/logs"
    measure "$1"
    if ! finishing; then say "$1: is $LAG bytes behind." && return; fi
    end_replication "$1"
  fi
  mysql_create_users "$1" "$2"
  grant_access "$1"
  say "$1: is no longer replicated."
}

ENGINE=mysql
each mysql_servers replicate_server
finish_move
