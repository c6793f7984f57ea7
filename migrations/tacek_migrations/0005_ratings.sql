-- Ratings follow the log from behind. No foreign key to clubs: they never touch the head's lock.

-- Whoever holds a club's row here is the only writer of its ratings.
CREATE TABLE rating_checkpoints (
    club     uuid PRIMARY KEY,
    position bigint NOT NULL DEFAULT 0
) WITH (fillfactor = 50);

CREATE FUNCTION add_rating_checkpoint() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO rating_checkpoints (club) VALUES (NEW.club) ON CONFLICT DO NOTHING;
    RETURN NULL;
END $$;

CREATE TRIGGER rated AFTER INSERT ON clubs FOR EACH ROW EXECUTE FUNCTION add_rating_checkpoint();

-- A player's rating after each sitting. Ratings do not add up, so merges are resolved on writing.
CREATE TABLE ratings (
    club      uuid NOT NULL,
    game      text NOT NULL,
    player    uuid NOT NULL,
    number    integer NOT NULL,  -- 1, 2, 3 among the player's sittings of this game
    sitting   uuid NOT NULL,
    played_at timestamptz NOT NULL,
    opened    bigint NOT NULL,   -- the position of the sitting's first event
    day       date NOT NULL,
    place     integer NOT NULL,
    players   integer NOT NULL,
    winnings  bigint NOT NULL,
    mu        double precision NOT NULL,
    sigma     double precision NOT NULL,
    PRIMARY KEY (club, game, player, number)
);
CREATE INDEX ratings_by_day ON ratings (club, game, player, day, number);
CREATE INDEX ratings_as_played ON ratings (club, game, played_at, opened);
CREATE INDEX ratings_by_sitting ON ratings (club, sitting);
