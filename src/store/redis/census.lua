#!lua flags=allow-oom
-- Notes how many players a room has, and when to recount them. `now` is given for a recount, which
-- gives way to any note that was made while it read the room.
local room, size, due, now = unpack(ARGV)
if redis.call('EXISTS', KEYS[1]) == 0 then
  return
end
if now and (tonumber(redis.call('ZADD', KEYS[2], 'XX', 'INCR', 0, room)) or 0) > tonumber(now) then
  return
end
local before = tonumber(redis.call('HMGET', KEYS[1], room)[1]) or 0
redis.call('HINCRBY', KEYS[1], 'players', size - before)
if now and size == '0' then
  redis.call('HDEL', KEYS[1], room)
  redis.call('ZREM', KEYS[2], room)
else
  redis.call('HSET', KEYS[1], room, size)
  redis.call('ZADD', KEYS[2], due, room)
end
