-- A deleted webhook loses its URL and secrets but keeps its row, since receipts name it.
CREATE TABLE webhooks (
    club             uuid NOT NULL REFERENCES clubs,
    webhook          uuid NOT NULL,
    number           integer NOT NULL,  -- 1, 2, 3 in the order of creation
    url              text NOT NULL,
    event_types      text[],            -- null for all
    status           text NOT NULL DEFAULT 'active'
                     CHECK (status IN ('active', 'disabled', 'gone', 'abandoned', 'deleted')),
    created_at       timestamptz NOT NULL DEFAULT now(),
    secret           text,              -- not a hash: signing needs the secret itself
    old_secret       text,
    old_secret_until timestamptz,
    position         bigint NOT NULL,   -- the checkpoint: all up to here is delivered or unwanted
    revision         integer NOT NULL DEFAULT 0,  -- rises when an attempt under way is outdated
    failures         integer NOT NULL DEFAULT 0,  -- in a row
    retry_at         timestamptz,
    ping             uuid,              -- one that waits to be sent
    attempts         bigint NOT NULL DEFAULT 0,
    lease            uuid,
    leased_until     timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (club, webhook),
    UNIQUE (club, number)
) WITH (fillfactor = 50);

-- The latest attempts of each webhook. Nothing of an answer is kept but its status.
CREATE TABLE webhook_deliveries (
    club        uuid NOT NULL,
    webhook     uuid NOT NULL,
    number      bigint NOT NULL,
    message     text NOT NULL,
    type        text NOT NULL,
    position    bigint,                 -- null for a ping
    sent_at     timestamptz NOT NULL,
    duration_ms integer NOT NULL,
    outcome     text NOT NULL,
    status      smallint,
    PRIMARY KEY (club, webhook, number),
    FOREIGN KEY (club, webhook) REFERENCES webhooks
);
