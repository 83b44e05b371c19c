# shellcheck shell=bash
# MySQL, for lib-databases.sh. Each side's password is in a file that only this user can read.

mysql_connect() {
  local side="$1" mode=REQUIRED
  connection "$2" "$side" "$3" "$4" 3306 root
  # The source is usually reached through Cloud SQL's proxy, which encrypts by itself.
  if [ "$side" = SOURCE ]; then mode=PREFERRED; fi
  mode="$(setting "$2_${side}_SSLMODE" "$mode")"
  {
    printf '[client]\nprotocol=TCP\ndefault-character-set=utf8mb4\nhost=%s\nport=%s\n' "$DB_HOST" "$DB_PORT"
    printf 'user="%s"\npassword="%s"\n' "$(mysql_escaped "$DB_USER")" "$(mysql_escaped "$DB_PASSWORD")"
    if ! mysql --version | grep -qi mariadb; then printf 'ssl-mode=%s\n' "$mode"; fi
  } >"$WORK/$side.cnf"
  # MariaDB's client has no mode that insists on TLS, so the server is asked.
  if [ "$mode" = REQUIRED ]; then
    mysql_sql "$side" <<<"SHOW SESSION STATUS LIKE 'Ssl_cipher'" >"$WORK/cipher"
    [ -n "$(cut -f 2 "$WORK/cipher")" ] || die "The connection to $DB_HOST is not encrypted. To allow that, set $2_${side}_SSLMODE=PREFERRED."
  fi
}

mysql_escaped() { printf '%s' "$1" | sed 's/[\\"]/\\&/g'; }

mysql_sql() {
  local side="$1"
  shift
  mysql --defaults-file="$WORK/$side.cnf" --batch --raw --skip-column-names --binary-mode --comments --quick --max-allowed-packet=1G "$@"
}

mysql_identity() { mysql_sql "$1" <<<"SELECT @@hostname, @@port, @@datadir, @@server_id"; }

mysql_is_cloud_sql() { mysql_sql "$1" <<<"SELECT @@version" | grep -q -- -google; }

mysql_databases() {
  mysql_sql "$1" <<'SQL'
SELECT schema_name FROM information_schema.schemata
WHERE schema_name NOT IN ('mysql', 'sys', 'information_schema', 'performance_schema') ORDER BY 1
SQL
}

mysql_version() { mysql_sql "$1" <<<"SELECT SUBSTRING_INDEX(@@version, '.', 2)"; }

mysql_contents() {
  local same=0
  if same_version; then same=1; fi
  mysql_sql "$1" --database="$2" <"$HERE/sql/mysql-rows.sql" >"$WORK/queries"
  say "SET @same_version = $same;" | cat - "$WORK/queries" "$HERE/sql/mysql-schema.sql" | mysql_sql "$1" --database="$2"
}

# Each account that moves, as its name and then as SQL names it. Roles are accounts too.
mysql_accounts() {
  mysql_sql "$1" <<SQL
SELECT user, CONCAT(QUOTE(user), '@', QUOTE(host)) FROM mysql.user
WHERE user NOT IN ('', '$(mysql_escaped "$TARGET_ADMIN")') AND (user NOT REGEXP '^(mysql[.]|cloudsql|rds(admin|repladmin|_))' OR user = 'cloudsqlsuperuser')
  AND host NOT IN ('localhost', '127.0.0.1', '::1') AND plugin NOT LIKE 'cloudsql%'
ORDER BY account_locked DESC, 2
SQL
}

# An account that only Cloud SQL's proxy could use is reached through the VPC on AWS.
mysql_without_proxy() { LC_ALL=C sed -E "s/@([\`'])cloudsqlproxy~[^\`']*/@\\1%/g"; }

# Of the rights on a whole server, those over its data move. The rest are the operator's, and RDS keeps them.
mysql_access() {
  mysql_accounts "$1" | awk -F '\t' '{ print "SHOW GRANTS FOR " $2 ";" }' | mysql_sql "$1" | mysql_without_proxy |
    awk -v rights='SELECT,INSERT,UPDATE,DELETE,CREATE,DROP,REFERENCES,INDEX,ALTER,CREATE TEMPORARY TABLES,LOCK TABLES,EXECUTE,CREATE VIEW,SHOW VIEW,CREATE ROUTINE,ALTER ROUTINE,EVENT,TRIGGER' '
      /^GRANT PROXY | ON `(mysql|sys|performance_schema)`\./ || /^GRANT `cloudsql(iam|replica)/ { next }
      { gsub(/\047/, "`") }
      match($0, / ON \*\.\* TO /) {
        held = ", " substr($0, 7, RSTART - 7) ","
        account = substr($0, RSTART + RLENGTH)
        sub(/ WITH GRANT OPTION$/, "", account)
        print "GRANT USAGE ON *.* TO " account ";"
        for (i = split(rights, right, ","); i > 0; i--)
          if (index(held, ", " right[i] ",") || held == ", ALL PRIVILEGES,") print "GRANT " right[i] " ON *.* TO " account ";"
        next
      }
      { print $0 ";" }'
}

# An account keeps its password's hash, unless a variable gives it a new password.
mysql_create_users() {
  local user account variable
  mysql_accounts SOURCE >"$WORK/accounts"
  while IFS=$'\t' read -r user account <&4; do
    variable="$(password_variable "$2" "$user")"
    mysql_sql SOURCE <<<"/*!80017 SET print_identified_with_as_hex = ON */; SHOW CREATE USER $account" |
      LC_ALL=C sed 's/^CREATE USER /&IF NOT EXISTS /' | mysql_without_proxy >"$WORK/account"
    if [ -n "${!variable:-}" ]; then
      account="$(mysql_without_proxy <<<"$account")"
      LC_ALL=C sed -E "s/ IDENTIFIED WITH [^ ]+( AS [^ ]+)?//" "$WORK/account" >"$WORK/plain"
      printf '; ALTER USER %s IDENTIFIED BY "%s"' "$account" "$(mysql_escaped "${!variable}")" | cat "$WORK/plain" - >"$WORK/account"
    fi
    # An error would quote the statement, and so the password.
    mysql_sql TARGET <"$WORK/account" 2>/dev/null || say "$1: the target refused the account $account. If it lacks that kind of password, set $variable."
  done 4<"$WORK/accounts"
}

# After the load, since a grant on a table needs the table.
mysql_grant() {
  mysql_access SOURCE >"$WORK/grants"
  mysql_sql TARGET --force <"$WORK/grants" || true
}

# With the binary log on, as RDS has it, a trigger or a function needs SUPER or this parameter.
mysql_check_trust() {
  grep -qE $'^schema\t(trigger|function) ' "$WORK/SOURCE.contents" || return 0
  [ "$(mysql_sql TARGET <<<"SELECT @@log_bin AND NOT @@log_bin_trust_function_creators")" = 0 ] ||
    die "$1 has triggers or functions, which the target refuses. Set log_bin_trust_function_creators to 1 in its parameter group."
}

# MySQL cannot undo a CREATE TABLE, so the dump is whole before the target is touched, and a failed load is dropped.
mysql_copy() {
  local tick='`'
  local drop="DROP DATABASE IF EXISTS $tick${1//$tick/$tick$tick}$tick"
  mysql_check_trust "$1"
  mysql_sql SOURCE --database="$1" <"$HERE/sql/mysql-floats.sql" >"$WORK/queries"
  {
    mysql_dump --routines --events --skip-triggers --databases -- "$1"
    say "SET time_zone = '+00:00', foreign_key_checks = 0, sql_mode = 'NO_AUTO_VALUE_ON_ZERO'; BEGIN;"
    mysql_sql SOURCE --database="$1" <"$WORK/queries"
    say "COMMIT;"
    mysql_dump --triggers --no-data --no-create-info -- "$1"
  } >"$WORK/dump"
  mysql_sql TARGET <<<"$drop"
  if ! mysql_sql TARGET <"$WORK/dump"; then
    mysql_sql TARGET <<<"$drop"
    die "$1 could not be loaded, and what was loaded of it has been dropped."
  fi
  rm "$WORK/dump"
}

mysql_dump() {
  local tick='`' options=(--single-transaction --hex-blob --no-tablespaces --max-allowed-packet=1G)
  mysqldump --help >"$WORK/help"
  if grep -q set-gtid-purged "$WORK/help"; then options+=(--set-gtid-purged=OFF); fi
  if grep -q column-statistics "$WORK/help"; then options+=(--column-statistics=0); fi
  # RDS lets nobody create an object in another's name, and MySQL 8 has lost a mode. Rows, which may hold the same words, are left alone.
  mysqldump --defaults-file="$WORK/SOURCE.cnf" "${options[@]}" "$@" |
    LC_ALL=C sed -E -e "/^(\/\*!|CREATE DEFINER)/s/DEFINER=${tick}[^$tick]*$tick@${tick}[^$tick]*$tick//" \
      -e '/^\/\*!50003 SET sql_mode/s/NO_AUTO_CREATE_USER,?//'
}

# In the words of version 8. It is empty unless the target replicates.
mysql_replica_status() {
  local word=REPLICA
  case "$TARGET_VERSION" in 5.*) word=SLAVE ;; esac
  mysql_sql TARGET --column-names --vertical <<<"SHOW $word STATUS" | sed -E 's/^( *[A-Za-z_]*)Master_/\1Source_/; s/^( *)Slave_/\1Replica_/'
}

mysql_refuse_replicated() {
  mysql_replica_status >"$WORK/status"
  [ ! -s "$WORK/status" ] || die "$1 is being replicated. End that with 11-replicate-mysql.sh --execute --finish."
}
