#!/usr/bin/env bash
# Compares both sides: checksums of the rows of every table, sequences, schemas, users and grants; every object with its
# headers and metadata; every document; the value of every secret; and the digest of every image.
# It changes nothing in either cloud, fails if anything differs, and writes what it found to records/verified.json.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/lib.sh"
source "$HERE/lib-databases.sh"
source "$HERE/lib-postgres.sh"
source "$HERE/lib-mysql.sh"
source "$HERE/lib-buckets.sh"
source "$HERE/lib-firestore.sh"
source "$HERE/lib-secrets.sh"
source "$HERE/lib-images.sh"

# If this is interrupted, what it has not reached must not pass on an earlier verdict.
if [ -z "$ONLY" ]; then rm -f "$RECORDS/verified.json"; fi
ENGINE=postgres
each postgres_servers verify_server
ENGINE=mysql
each mysql_servers verify_server
each buckets verify_bucket
each document_stores verify_documents
each secrets verify_secret
each images verify_image
finish
if [ -s "$WORK/own" ]; then say "All agree but the secrets and images that you have set on AWS."; else say "All $MATCHED agree."; fi
