#!lua flags=allow-oom
-- Notes how many players a room has, and when to look whether it has expired.
local room, size, due = unpack(ARGV)
if redis.call('EXISTS', KEYS[1]) == 0 then
  return
end
local before = tonumber(redis.call('HMGET', KEYS[1], room)[1]) or 0
redis.call('HINCRBY', KEYS[1], 'players', size - before)
if size == '0' then
  redis.call('HDEL', KEYS[1], room)
  redis.call('ZREM', KEYS[2], room)
else
  redis.call('HSET', KEYS[1], room, size)
  redis.call('ZADD', KEYS[2], due, room)
end
