# shellcheck shell=bash
# PostgreSQL, for lib-databases.sh. Each side's password is in a file that only this user can read.

postgres_connect() {
  local side="$1" mode=require
  connection "$2" "$side" "$3" "$4" 5432 postgres
  # The source is usually reached through Cloud SQL's proxy, which encrypts by itself.
  if [ "$side" = SOURCE ]; then mode=prefer; fi
  mode="$(setting "$2_${side}_SSLMODE" "$mode")"
  printf '%s\n' "$DB_HOST" "$DB_PORT" "$DB_USER" "$mode" >"$WORK/$side.place"
  printf '*:*:*:*:%s\n' "$(printf '%s' "$DB_PASSWORD" | sed 's/[\\:]/\\&/g')" >"$WORK/$side.password"
}

# postgres_on SIDE DATABASE PROGRAM...: the name goes by the environment, where it is never read as a connection string.
postgres_on() {
  local side="$1" database="$2" host port user mode
  shift 2
  { read -r host && read -r port && read -r user && read -r mode; } <"$WORK/$side.place"
  env -u PGPASSWORD -u PGSERVICE -u PGHOSTADDR PGHOST="$host" PGPORT="$port" PGUSER="$user" PGSSLMODE="$mode" \
    PGDATABASE="$database" PGPASSFILE="$WORK/$side.password" "$@"
}

# postgres_sql SIDE DATABASE [PSQL_OPTION...]: a terse error quotes no statement, and so no password or row.
postgres_sql() {
  local side="$1" database="$2"
  shift 2
  postgres_on "$side" "$database" env PGCLIENTENCODING=UTF8 psql --no-psqlrc --no-password --quiet --no-align --tuples-only \
    --field-separator=$'\t' --set=ON_ERROR_STOP=1 --set=VERBOSITY=terse "$@"
}

# postgres_scoped SIDE DATABASE [PSQL_OPTION...]: with the subqueries of sql/postgres-scope.sql.
postgres_scoped() { cat "$HERE/sql/postgres-scope.sql" - | postgres_sql "$@" --set=admin="$TARGET_ADMIN"; }

postgres_version() { postgres_sql "$1" template1 <<<"SELECT current_setting('server_version_num')::int / 10000"; }

postgres_identity() { postgres_sql "$1" template1 <<<"SELECT extract(epoch FROM pg_postmaster_start_time()), inet_server_port()"; }

postgres_is_cloud_sql() { [ -n "$(postgres_sql "$1" template1 <<<"SELECT 1 FROM pg_database WHERE datname IN ('cloudsqladmin', 'alloydbadmin')")" ]; }

postgres_databases() {
  postgres_sql "$1" template1 <<'SQL'
SELECT datname FROM pg_database
WHERE datallowconn AND NOT datistemplate AND datname NOT IN ('cloudsqladmin', 'alloydbadmin', 'alloydbmetadata', 'rdsadmin')
ORDER BY 1
SQL
}

postgres_contents() {
  local same=false digits=3
  if same_version; then same=true; fi
  # Version 12 changed how the last digits of a float are written.
  if [ "$SOURCE_VERSION" -lt 12 ] && [ "$TARGET_VERSION" -ge 12 ]; then digits=0; fi
  postgres_scoped "$1" "$2" --set=same_version="$same" --set=float_digits="$digits" <"$HERE/sql/postgres-contents.sql"
}

postgres_access() {
  local database
  postgres_scoped "$1" template1 <"$HERE/sql/postgres-roles.sql"
  postgres_databases "$1" >"$WORK/present"
  while IFS= read -r database <&4; do
    grep -qxF -- "$database" "$WORK/present" || continue
    postgres_scoped "$1" "$database" --set=scaffolding=false <"$HERE/sql/postgres-grants.sql" |
      DATABASE="$database" awk '{ print ENVIRON["DATABASE"] ": " $0 }'
  done 4<"$WORK/databases"
}

# Before any restore, since a policy names its roles. What the target refuses is reported once the data is there.
postgres_create_users() {
  postgres_scoped TARGET template1 <"$HERE/sql/postgres-roles.sql" >"$WORK/existing"
  postgres_scoped SOURCE template1 <"$HERE/sql/postgres-roles.sql" >"$WORK/roles"
  { grep -vxFf "$WORK/existing" "$WORK/roles" || true; } | postgres_sql TARGET template1 --set=ON_ERROR_STOP=0
  # Only a member of a role can hand objects to it. RDS has a group of its own for what Cloud SQL's group may do.
  postgres_scoped TARGET template1 --set=ON_ERROR_STOP=0 <<'SQL'
SELECT format('GRANT %I TO CURRENT_USER', rolname) FROM pg_roles WHERE oid IN (:users) AND NOT pg_has_role(oid, 'USAGE')
UNION ALL
SELECT format('GRANT rds_superuser TO %I', google.rolname) FROM pg_roles google, pg_roles rds
WHERE google.rolname ~ '^(cloudsql|alloydb)superuser$' AND rds.rolname = 'rds_superuser' AND NOT pg_has_role(google.oid, rds.oid, 'MEMBER')
\gexec
SQL
  postgres_scoped SOURCE template1 >"$WORK/logins" \
    <<<"SELECT rolname FROM pg_roles WHERE rolcanlogin AND oid IN (:users) AND rolname !~ '^(cloudsql|alloydb)' ORDER BY 1"
  local user variable
  while IFS= read -r user <&4; do
    variable="$(password_variable "$2" "$user")"
    # Cloud SQL shows no password's hash. One password is known: that with which this script signed in.
    if [ -z "${!variable:-}" ] && [ "$user" = "$(setting "$2_SOURCE_USER" postgres)" ]; then variable="$2_SOURCE_PASSWORD"; fi
    if [ -n "${!variable:-}" ]; then
      postgres_sql TARGET template1 --set=user="$user" <<<"ALTER ROLE :\"user\" PASSWORD $(postgres_literal "${!variable}")"
    else
      say "$1: $user cannot sign in on AWS until it has a password. To give it one, set $variable and run this again."
    fi
  done 4<"$WORK/logins"
}

postgres_literal() { printf "E'%s'" "$(printf '%s' "$1" | sed "s/[\\\\']/&&/g")"; }

postgres_grant() {
  local database
  while IFS= read -r database <&4; do
    postgres_scoped SOURCE "$database" --set=scaffolding=true <"$HERE/sql/postgres-grants.sql" >"$WORK/grants"
    postgres_sql TARGET "$database" --single-transaction --set=ON_ERROR_STOP=0 --set=ON_ERROR_ROLLBACK=on \
      --command='SET client_min_messages = error' --file="$WORK/grants"
  done 4<"$WORK/databases"
}

# postgres_copy DATABASE [PG_DUMP_OPTION...]: the dump is whole before the target is touched, and is restored in one transaction.
postgres_copy() {
  local database="$1" newer='1,/^SET row_security/{/^SET transaction_timeout /d;}'
  if [ "$TARGET_VERSION" -lt 12 ]; then newer="$newer;/^SET default_table_access_method = heap;\$/d"; fi
  shift
  postgres_on SOURCE "$database" pg_dump --no-password --format=custom --no-publications --no-subscriptions --file="$WORK/dump" "$@"
  pg_restore --list "$WORK/dump" | { grep -vE ' (COMMENT - (EXTENSION|SCHEMA public) |EXTENSION - google_)' || true; } >"$WORK/contents"
  postgres_sql SOURCE template1 --set=name="$database" >"$WORK/create" <<'SQL'
SELECT format('CREATE DATABASE %I TEMPLATE template0 ENCODING %L LC_COLLATE %L LC_CTYPE %L',
  datname, pg_encoding_to_char(encoding), replace(datcollate, '.UTF8', '.UTF-8'), replace(datctype, '.UTF8', '.UTF-8'))
FROM pg_database WHERE datname = :'name'
SQL
  postgres_sql TARGET template1 --set=name="$database" <<<'SET client_min_messages = warning; DROP DATABASE IF EXISTS :"name"'
  postgres_sql TARGET template1 <"$WORK/create"
  # A client sets what its own version has, which an older server refuses. A stream that is cut short lacks its COMMIT.
  pg_restore --single-transaction --no-owner --no-acl --no-tablespaces --use-list="$WORK/contents" --file=- "$WORK/dump" |
    LC_ALL=C sed "$newer" | postgres_sql TARGET "$database" >/dev/null
  postgres_sql TARGET "$database" <<<'SET client_min_messages = error; ANALYZE'
  rm "$WORK/dump"
}

postgres_subscription() {
  postgres_sql TARGET template1 --set=name="$1" \
    <<<"SELECT subname FROM pg_subscription JOIN pg_database ON pg_database.oid = subdbid WHERE datname = :'name' AND subname ~ '^phasegate_'"
}

postgres_refuse_replicated() {
  [ -z "$(postgres_subscription "$1")" ] || die "$1 is being replicated. End that with 09-replicate-postgres.sh --execute --finish."
}
