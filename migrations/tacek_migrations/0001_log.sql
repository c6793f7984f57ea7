-- The event log. The club leads every key, so that a club's rows can live on one node.

-- The head of each club's log. Whoever holds this row's lock is the club's only writer.
CREATE TABLE clubs (
    club     uuid PRIMARY KEY,
    position bigint NOT NULL DEFAULT 0,
    hash     bytea NOT NULL DEFAULT decode(repeat('00', 32), 'hex')
) WITH (fillfactor = 20);

-- No foreign key to clubs: only a holder of the head row inserts, and a check would cost each card.
CREATE TABLE events (
    club        uuid NOT NULL,
    position    bigint NOT NULL,
    recorded_at timestamptz NOT NULL,
    stream      uuid NOT NULL,
    version     integer NOT NULL,
    action      integer NOT NULL,  -- the version of the first event of the same action
    schema      smallint NOT NULL,
    sitting     uuid,
    actor       uuid,              -- the token; null for the admin and the command line
    type        text NOT NULL,
    data        text NOT NULL,     -- not jsonb, which would not keep the hashed bytes
    hash        bytea NOT NULL,
    PRIMARY KEY (club, position),
    UNIQUE (club, stream, version)
);

-- Receipts for founding a club stand under the nil UUID.
CREATE TABLE receipts (
    club     uuid NOT NULL,
    position bigint NOT NULL,      -- the head when the first answer was given
    resource uuid NOT NULL,
    key      bytea NOT NULL,
    request  bytea NOT NULL,
    PRIMARY KEY (club, key)
);

CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION '% is append-only: % is refused', TG_TABLE_NAME, TG_OP
        USING ERRCODE = 'integrity_constraint_violation';
END $$;

CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON events
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON receipts
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();

-- Waits for the club's lock, but not for ever. Gives the head's position, and whether the key has
-- a receipt by then.
CREATE FUNCTION lock_club(id uuid, attempt bytea DEFAULT NULL, OUT head bigint, OUT repeat boolean)
LANGUAGE plpgsql SET lock_timeout = '5s' AS $$
BEGIN
    SELECT position INTO head FROM clubs WHERE club = id FOR NO KEY UPDATE;
    repeat := EXISTS (SELECT FROM receipts WHERE club = id AND key = attempt);
END $$;

-- Takes several appends (a_*), sorted by club, and their events (e_*) in the same order.
-- Gives one outcome for each: the position of its last event, or else
--    0  the stream has moved, or the key has a receipt
--   -1  somebody else holds the club's lock
-- Each statement sees what committed before the lock was taken, which one big query would not.
CREATE FUNCTION append_events(
    a_club uuid[], a_stream uuid[], a_expected integer[], a_count integer[], a_sitting uuid[],
    a_actor uuid[], a_key bytea[], a_request bytea[],
    e_action integer[], e_type text[], e_schema smallint[], e_data text[]
) RETURNS bigint[] LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    outcomes  bigint[] := '{}';
    taken     integer := 0;
    head      bigint;
    head_hash bytea;
    moment    timestamptz;
    moved     boolean;
    e         integer;
BEGIN
    FOR a IN 1 .. cardinality(a_club) LOOP
        IF a = 1 OR a_club[a] <> a_club[a - 1] THEN
            SELECT position, hash, clock_timestamp(), false INTO head, head_hash, moment, moved
            FROM clubs WHERE club = a_club[a] FOR NO KEY UPDATE SKIP LOCKED;
        END IF;

        IF head IS NULL THEN
            outcomes[a] := -1;
        ELSIF EXISTS (SELECT FROM receipts WHERE club = a_club[a] AND key = a_key[a])
            OR a_expected[a] <> coalesce(
                (SELECT version FROM events WHERE club = a_club[a] AND stream = a_stream[a]
                 ORDER BY version DESC LIMIT 1), 0)
        THEN
            outcomes[a] := 0;
        ELSE
            FOR n IN 1 .. a_count[a] LOOP
                e := taken + n;
                head := head + 1;
                head_hash := sha256(head_hash || convert_to(concat_ws(E'\n',
                    a_club[a], head, (extract(epoch FROM moment) * 1000000)::bigint,
                    a_stream[a], a_expected[a] + n, e_action[e], e_schema[e],
                    coalesce(a_sitting[a]::text, ''), coalesce(a_actor[a]::text, ''),
                    e_type[e], e_data[e]), 'UTF8'));
                INSERT INTO events VALUES (
                    a_club[a], head, moment, a_stream[a], a_expected[a] + n, e_action[e],
                    e_schema[e], a_sitting[a], a_actor[a], e_type[e], e_data[e], head_hash);
            END LOOP;
            IF a_key[a] IS NOT NULL THEN
                INSERT INTO receipts VALUES (a_club[a], head, a_stream[a], a_key[a], a_request[a]);
            END IF;
            outcomes[a] := head;
            moved := true;
        END IF;
        taken := taken + a_count[a];

        IF moved AND a_club[a + 1] IS DISTINCT FROM a_club[a] THEN
            UPDATE clubs SET position = head, hash = head_hash WHERE club = a_club[a];
        END IF;
    END LOOP;
    RETURN outcomes;
END $$;
