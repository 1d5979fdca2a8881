-- The latest changes, so that each process wakes only the streams of what another has changed.
CREATE TABLE changes (
    number INTEGER PRIMARY KEY,
    id     BLOB NOT NULL
);
CREATE TRIGGER note_update AFTER UPDATE ON records BEGIN INSERT INTO changes (id) VALUES (new.id); END;
-- A stream knows when its record expires, so a sweep need not say.
CREATE TRIGGER note_delete AFTER DELETE ON records WHEN old.expires_at > 1000 * unixepoch() + 1000
BEGIN INSERT INTO changes (id) VALUES (old.id); END;

-- Empty, but for a moment while the readiness check tries whether there is room.
CREATE TABLE ballast (bytes BLOB);
