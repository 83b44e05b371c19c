"""Brings the database at DATABASE_URL up to date. Run it after every copy of the data and before every deployment.

Each .sql file in migrations/ is run once, in the order of their names, and all in one transaction.
"""

import os
import sys
from pathlib import Path

import psycopg2

USERS = None


def migrate(db):
    # Two instances may start at once.
    db.execute("select pg_advisory_xact_lock(hashtext('deploy_migrations'))")
    db.execute("create table if not exists deploy_migrations (name text primary key)")
    for file in sorted(Path(__file__).parent.glob("migrations/*.sql")):
        name = f"migrations/{file.name}"
        db.execute("insert into deploy_migrations values (%s) on conflict do nothing", [name])
        if db.rowcount:
            print(f"Applying {name}")
            db.execute(file.read_text(encoding="utf-8"))


def report_users_without_email(db):
    """A user who has a password needs no address to sign in."""
    db.execute("select to_regclass(%s)", [USERS["table"]])
    if not db.fetchone()[0]:
        return
    db.execute(
        "select {id}::text from {table} where coalesce({email}, '') = '' "
        "and coalesce({password}::text, '') = '' "
        "and {id}::text not in (select user_id from user_identities) order by 1".format(**{"password": "null", **USERS})
    )
    ids = [row[0] for row in db]
    if ids:
        print("These users have no email, and cannot sign in until you set one: " + ",".join(ids))


if not os.environ.get("DATABASE_URL"):
    sys.exit("The migration failed: DATABASE_URL is not set.")
with psycopg2.connect(os.environ["DATABASE_URL"]) as connection, connection.cursor() as cursor:
    migrate(cursor)
    if USERS:
        report_users_without_email(cursor)
