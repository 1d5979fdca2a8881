#!lua flags=allow-oom
-- Returns the store's format and daily key, and sets both in a new store. An older store is
-- raised to our format. It always writes, which makes it the readiness check, but a newer or foreign
-- store is left untouched.
local format, daily_key = unpack(ARGV)

if redis.call('EXISTS', KEYS[1]) == 0 then
  redis.call('HSET', KEYS[1], 'format', format, 'daily_key', daily_key)
end
local found = redis.pcall('HMGET', KEYS[1], 'format', 'daily_key')
if found.err or not (found[1] and found[2]) then
  return { found[1] or '', '' }
end
if (tonumber(found[1]) or math.huge) < tonumber(format) then
  redis.call('HSET', KEYS[1], 'format', format)
  found[1] = format
end
if found[1] == format then
  redis.call('HINCRBY', KEYS[1], 'probes', 1)
end
return found
