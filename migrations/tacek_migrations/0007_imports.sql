-- A read model: a row for each import of a score sheet.

CREATE TABLE imports (
    club        uuid NOT NULL,
    import      uuid NOT NULL,
    position    bigint NOT NULL,  -- of its first event, which follows all that it brought in
    undone      boolean NOT NULL,
    fingerprint text NOT NULL,
    PRIMARY KEY (club, import),
    UNIQUE (club, position)
);
CREATE INDEX imports_by_file ON imports (club, fingerprint);
