"""Citus could distribute the tables by club: it needs that column in every key."""

from tests.postgres import query

# These belong to no club. Citus would keep them on its coordinator.
EXEMPT = {"admin_token", "schema_migrations"}

_TABLES = """SELECT oid FROM pg_class
             WHERE relkind IN ('r', 'p') AND relnamespace = current_schema()::regnamespace"""
_CLUB = "(SELECT attnum FROM pg_attribute WHERE attrelid = {} AND attname = 'club')"
_UNFIT = f"""
    SELECT oid::regclass::text, 'no primary key' FROM ({_TABLES}) t
    WHERE NOT EXISTS (SELECT FROM pg_index WHERE indrelid = t.oid AND indisprimary)
    UNION
    SELECT indrelid::regclass::text, indexrelid::regclass::text FROM pg_index
    WHERE indrelid IN ({_TABLES}) AND (indisunique OR indisexclusion)
      AND indkey[0] IS DISTINCT FROM {_CLUB.format("indrelid")}
    UNION
    SELECT conrelid::regclass::text, conname::text FROM pg_constraint
    WHERE contype = 'f' AND (conkey[1] IS DISTINCT FROM {_CLUB.format("conrelid")}
                             OR confkey[1] IS DISTINCT FROM {_CLUB.format("confrelid")})"""


def test_the_club_leads_every_key(database_url):
    assert {table for table, _ in query(database_url, _UNFIT)} == EXEMPT


def test_each_kind_of_unfit_key_is_found(database_url):
    query(
        database_url,
        """CREATE TABLE keyless (club uuid);
           CREATE TABLE odd (club uuid, other uuid REFERENCES clubs, PRIMARY KEY (other, club));
           CREATE UNIQUE INDEX across_clubs ON players (player)""",
    )
    assert {row for row in query(database_url, _UNFIT) if row[0] not in EXEMPT} == {
        ("keyless", "no primary key"),
        ("odd", "odd_pkey"),
        ("odd", "odd_other_fkey"),
        ("players", "across_clubs"),
    }
