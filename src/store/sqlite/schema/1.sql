CREATE TABLE records (
    id         BLOB    NOT NULL UNIQUE,
    expires_at INTEGER NOT NULL,
    record     TEXT    NOT NULL
);
CREATE INDEX records_by_expiry ON records (expires_at);

-- One row. `held` spares counting the records, and `probes` gives the readiness check a write.
CREATE TABLE meta (
    daily_key TEXT    NOT NULL,
    held      INTEGER NOT NULL DEFAULT 0,
    probes    INTEGER NOT NULL DEFAULT 0
);
CREATE TRIGGER count_insert AFTER INSERT ON records BEGIN UPDATE meta SET held = held + 1; END;
CREATE TRIGGER count_delete AFTER DELETE ON records BEGIN UPDATE meta SET held = held - 1; END;
