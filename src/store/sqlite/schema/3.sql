-- Which members the latest writes were to.
ALTER TABLE rooms ADD COLUMN log TEXT NOT NULL DEFAULT '';

-- A round that keeps its players starts with the rows of those who were removed, which take no place.
DROP TRIGGER count_member;
CREATE TRIGGER count_member AFTER INSERT ON members WHEN new.record NOT NULL
BEGIN UPDATE meta SET held = held + 1; END;
