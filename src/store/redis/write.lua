-- Writes a record if the last write to it was `expected`, or if there is none and `expected` is ''.
-- A value is the ids of its last writes, newest first, then a newline, then the record.
local write_id, expected, record, ttl_ms, channel, message = unpack(ARGV)
local KEPT_BYTES = 15 * (#write_id + 1)

local current = redis.call('GET', KEYS[1])
local recent = current and string.match(current, '^[^\n]*') or ''
if string.find(recent, write_id, 1, true) then
  return 'written' -- sent again after a cut connection
end
if string.sub(recent, 1, #write_id) ~= expected then
  -- With both ids gone from a full list, an earlier copy of this write may have landed unseen.
  local unknowable = #recent > KEPT_BYTES and not string.find(recent, expected, 1, true)
  return unknowable and 'unknown' or 'conflict'
end

local value = write_id .. ' ' .. string.sub(recent, 1, KEPT_BYTES) .. '\n' .. record
if ttl_ms == '' then
  redis.call('SET', KEYS[1], value)
else
  redis.call('SET', KEYS[1], value, 'PX', ttl_ms)
end
if current then
  redis.call('PUBLISH', channel, message)
end
return 'written'
