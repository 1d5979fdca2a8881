ALTER TABLE rooms DROP COLUMN playing;

-- When the sweep next looks at a row, which is never after its expiry. A move leaves it as it is.
-- Under this name it also stops the sweep of an older server that was left running.
ALTER TABLE records RENAME COLUMN expires_at TO sweep_at;
ALTER TABLE rooms ADD COLUMN sweep_at INTEGER NOT NULL DEFAULT 0;
DROP INDEX rooms_by_expiry;
CREATE INDEX rooms_by_expiry ON rooms (sweep_at);

-- The server itself notes its changes.
DROP TRIGGER note_update;
DROP TRIGGER note_delete;

-- Marks the rooms in which nobody has guessed or has points.
UPDATE rooms
SET head = json_set(head, iif(head ->> 'format' = 2, '$.played', '$.room.played'), json('false'))
WHERE json_valid(head) AND NOT EXISTS (
    SELECT 1 FROM members
    WHERE room = rooms.id AND iif(
        json_valid(record),
        record -> 'guesses' != '[]' OR record ->> 'earlier_points' > 0,
        record NOT NULL
    )
);
