-- Statistics: each settled hand's facts, and two levels of their sums for each player.
-- `counts` is JSON with sorted keys; `units` and `squares` are of billionths of a unit.

CREATE TABLE hand_facts (
    club         uuid NOT NULL,
    sitting      uuid NOT NULL,
    hand         uuid NOT NULL,
    stake        bigint NOT NULL,
    number       integer NOT NULL,
    declarer_won boolean,
    seats        uuid[] NOT NULL,
    amounts      bigint[] NOT NULL,
    roles        text[] NOT NULL,
    counts       text NOT NULL,
    PRIMARY KEY (club, sitting, number)
);

-- A player's hands within 64 consecutive numbers of one sitting: most evenings are one stretch.
CREATE TABLE player_stretches (
    club      uuid NOT NULL,
    sitting   uuid NOT NULL,
    player    uuid NOT NULL,
    played_at timestamptz NOT NULL,
    opened    bigint NOT NULL,  -- the position of the sitting's first event
    winnings  bigint NOT NULL,
    best      bigint NOT NULL,
    worst     bigint NOT NULL,
    first     integer NOT NULL, -- the lowest number that the stretch can hold
    day       date NOT NULL,
    hands     integer NOT NULL,
    game      text NOT NULL,
    marks     text NOT NULL,    -- by number from `first`: + won, - lost, a space for neither
    units     numeric NOT NULL,
    squares   numeric NOT NULL,
    amounts   bigint[] NOT NULL, -- likewise; null where he had no settled hand
    counts    text NOT NULL,
    PRIMARY KEY (club, sitting, first, player)
) WITH (fillfactor = 85);
CREATE INDEX player_stretches_by_day ON player_stretches (club, player, day);

CREATE TABLE player_periods (
    club     uuid NOT NULL,
    player   uuid NOT NULL,
    winnings bigint NOT NULL,
    day      date NOT NULL,  -- the first of the month or year
    hands    integer NOT NULL,
    span     text NOT NULL,  -- month or year
    game     text NOT NULL,
    units    numeric NOT NULL,
    squares  numeric NOT NULL,
    counts   text NOT NULL,
    PRIMARY KEY (club, player, span, day, game)
) WITH (fillfactor = 70);
