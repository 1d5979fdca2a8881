-- The latest changes, so that each process wakes only the streams of what another has changed.
CREATE TABLE changes (
    number INTEGER PRIMARY KEY,
    id     BLOB NOT NULL,
    member INTEGER
);
CREATE TRIGGER note_update AFTER UPDATE ON records BEGIN INSERT INTO changes (id) VALUES (new.id); END;
-- A stream knows when its record expires, so a sweep need not say.
CREATE TRIGGER note_delete AFTER DELETE ON records WHEN old.expires_at > 1000 * unixepoch() + 1000
BEGIN INSERT INTO changes (id) VALUES (old.id); END;

-- Empty, but for a moment while the readiness check tries whether there is room.
CREATE TABLE ballast (bytes BLOB);

CREATE TABLE rooms (
    id         BLOB    NOT NULL UNIQUE,
    expires_at INTEGER NOT NULL,
    changed_at INTEGER NOT NULL,
    version    INTEGER NOT NULL,
    playing    INTEGER NOT NULL,
    stage      INTEGER NOT NULL,
    head       TEXT    NOT NULL
);
CREATE INDEX rooms_by_expiry ON rooms (expires_at);

-- A member who was removed has no record, and stays so that their token is refused.
CREATE TABLE members (
    room   BLOB    NOT NULL,
    number INTEGER NOT NULL,
    token  BLOB,
    record TEXT,
    UNIQUE (room, number),
    UNIQUE (room, token)
);

CREATE TRIGGER count_room AFTER INSERT ON rooms BEGIN UPDATE meta SET held = held + 1; END;
CREATE TRIGGER count_member AFTER INSERT ON members BEGIN UPDATE meta SET held = held + 1; END;
CREATE TRIGGER drop_room AFTER DELETE ON rooms BEGIN
    UPDATE meta SET held = held - 1;
    DELETE FROM members WHERE room = old.id;
END;
CREATE TRIGGER drop_member AFTER DELETE ON members WHEN old.record NOT NULL
BEGIN UPDATE meta SET held = held - 1; END;
CREATE TRIGGER bar_member AFTER UPDATE ON members WHEN new.record ISNULL
BEGIN UPDATE meta SET held = held - 1; END;
