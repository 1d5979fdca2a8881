-- Writes a record if the last write to it was `expected`, or if there is none and `expected` is ''.
local write_id, expected, record, ttl_ms, channel, message = unpack(ARGV)

local current = redis.call('GET', KEYS[1])
local verdict, envelope = check(current, write_id, expected)
if verdict then
  return verdict
end

local value = envelope .. record
if ttl_ms == '' then
  redis.call('SET', KEYS[1], value)
else
  redis.call('SET', KEYS[1], value, 'PX', ttl_ms)
end
if current then
  redis.call('PUBLISH', channel, message)
end
return 'written'
