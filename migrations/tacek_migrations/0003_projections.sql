-- Read models. All of them can be refilled from the log, and none holds a name or free text.

CREATE TABLE sittings (
    club      uuid NOT NULL,
    sitting   uuid NOT NULL,
    position  bigint NOT NULL,  -- of its first event
    game      text NOT NULL,
    played_at timestamptz NOT NULL,
    day       date NOT NULL,
    closed    boolean NOT NULL,
    seats     uuid[] NOT NULL,
    players   uuid[] NOT NULL,  -- all whom its seats, hands, payments or adjustments ever named
    PRIMARY KEY (club, sitting),
    UNIQUE (club, position)
);
CREATE INDEX sittings_as_played ON sittings (club, played_at, position);

CREATE TABLE hands (
    club     uuid NOT NULL,
    hand     uuid NOT NULL,
    position bigint NOT NULL,  -- of its first event
    sitting  uuid NOT NULL,
    number   integer NOT NULL,
    dealer   smallint NOT NULL,
    stake    bigint NOT NULL,
    status   text NOT NULL,
    seats    uuid[] NOT NULL,
    amounts  bigint[],
    lines    text,
    PRIMARY KEY (club, hand),
    UNIQUE (club, position)
);
CREATE INDEX hands_on_tab ON hands (club, sitting, number);

-- Each row carries the player's totals so far, so a balance is one look-up however long the past.
CREATE TABLE ledger (
    club     uuid NOT NULL,
    player   uuid NOT NULL,
    position bigint NOT NULL,
    amount   bigint NOT NULL,
    balance  bigint NOT NULL,
    winnings bigint NOT NULL,
    day      date NOT NULL,
    source   uuid NOT NULL,
    sitting  uuid,
    reversal boolean NOT NULL,
    kind     text NOT NULL,
    PRIMARY KEY (club, player, position)
);
CREATE INDEX ledger_by_day ON ledger (club, player, day, position);
CREATE INDEX ledger_by_sitting ON ledger (club, sitting) WHERE sitting IS NOT NULL;

CREATE TABLE transfers (
    club     uuid NOT NULL,
    transfer uuid NOT NULL,
    position bigint NOT NULL,  -- of its first event
    kind     text NOT NULL,
    day      date NOT NULL,
    void     boolean NOT NULL,
    sitting  uuid,
    players  uuid[] NOT NULL,
    PRIMARY KEY (club, transfer),
    UNIQUE (club, kind, position)
);

CREATE TABLE seasons (
    club     uuid NOT NULL,
    season   uuid NOT NULL,
    position bigint NOT NULL,  -- of its first event
    PRIMARY KEY (club, season)
);
