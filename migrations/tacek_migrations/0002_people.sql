-- What must be erasable or secret stays out of the log, in these ordinary tables.

CREATE TABLE players (
    club     uuid NOT NULL REFERENCES clubs,
    player   uuid NOT NULL,
    name     text NOT NULL,
    name_key text NOT NULL,  -- the name as it is compared
    account  text,           -- an IBAN
    -- Kept only so that erasure can find them in free text.
    former_names    text[] NOT NULL DEFAULT '{}',
    former_accounts text[] NOT NULL DEFAULT '{}',
    PRIMARY KEY (club, player),
    UNIQUE (club, name_key)
);

-- Free text. Version 0 is the subject's own name, title or note; any other is the reason given
-- for the action that began at that version.
CREATE TABLE texts (
    club    uuid NOT NULL REFERENCES clubs,
    subject uuid NOT NULL,
    version integer NOT NULL,
    text    text NOT NULL,
    PRIMARY KEY (club, subject, version)
);

-- A revoked token loses its hash but keeps its row, since events name it as their actor.
-- Its name is in texts.
CREATE TABLE tokens (
    club         uuid NOT NULL REFERENCES clubs,
    token        uuid NOT NULL,
    number       integer NOT NULL,  -- 1, 2, 3 in the order of issue
    hash         bytea,
    role         text NOT NULL CHECK (role IN ('viewer', 'scorer', 'owner')),
    sitting      uuid,
    created_at   timestamptz NOT NULL DEFAULT now(),
    expires_at   timestamptz,
    revoked_at   timestamptz,
    last_used_at timestamptz,
    PRIMARY KEY (club, token),
    UNIQUE (club, number),
    UNIQUE (club, hash)
);

-- It belongs to no club.
CREATE TABLE admin_token (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    hash     bytea NOT NULL
);
