-- Writes the fields of a room's hash, or the value of a game or duel, which has no `stage`.
local write_id, ttl_ms, channel, message, stage, log_entry, log_bytes = unpack(ARGV, 1, 7)
local key, is_room, kept_bytes = KEYS[1], stage ~= '', 15 * (#write_id + 1)
local function get(field)
  return (is_room and redis.call('HMGET', key, field) or { redis.call('GET', key) })[1] or ''
end

local verdict = is_room and (tonumber(get('stage')) or 0) ~= tonumber(stage) and 'conflict'
local values = {}
for at = 8, #ARGV, 3 do
  local field, expected, value = unpack(ARGV, at, at + 2)
  if expected ~= '*' then
    local current = get(field)
    local recent = string.match(current, '^([^\n]*)\n') or ''
    if string.find(recent, write_id, 1, true) then
      return 'written'
    elseif string.sub(current, 1, math.max(#expected, 1)) ~= expected then
      local overtaken = #recent > kept_bytes and not string.find(recent, expected, 1, true)
      verdict = overtaken and field ~= 'head' and 'overtaken' or verdict or 'conflict'
    elseif value ~= '' then
      value = write_id .. ' ' .. string.sub(recent, 1, kept_bytes) .. '\n' .. value
    end
  end
  values[field] = value
end
if verdict then
  return verdict
end

if is_room then
  values.log = string.sub(log_entry .. get('log'), 1, tonumber(log_bytes))
  redis.call('HINCRBY', key, 'version', 1)
  for field, value in pairs(values) do
    redis.call(unpack(value == '' and { 'HDEL', key, field } or { 'HSET', key, field, value }))
  end
  redis.call(unpack(ttl_ms == '' and { 'PERSIST', key } or { 'PEXPIRE', key, ttl_ms }))
else
  redis.call('SET', key, values[''], unpack(ttl_ms == '' and {} or { 'PX', ttl_ms }))
end
if message ~= '' then
  redis.call('PUBLISH', channel, message)
end
return 'written'
