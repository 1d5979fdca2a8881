-- Which members the latest writes were to. `playing` is no longer kept up. It stays for a server of
-- format 2 that is still running, to which too high a count does no harm.
ALTER TABLE rooms ADD COLUMN log TEXT NOT NULL DEFAULT '';
