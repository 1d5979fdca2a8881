-- Applies a `RoomWrite` to a room's hash, if its conditions hold. An empty argument is an absent one.
local write_id, old_head, head, stage, member, expected, record, token, bars, others_playing,
  was_playing, is_playing, present, changed_at, expires_at, ttl_ms, channel, message = unpack(ARGV)
local found = redis.call('HMGET', KEYS[1], 'head', 'stage', 'playing', 'version', member)

local verdict, envelope
if member ~= '' then
  verdict, envelope = check(found[5], write_id, expected)
  if verdict then
    return { verdict, tonumber(found[4]) or 0 }
  end
end
local others = math.max(0, (tonumber(found[3]) or 0) - was_playing)
local head_holds = head == '' and found[2] == stage or head ~= '' and (found[1] or '') == old_head
if not head_holds or (others > 0) ~= (others_playing == '1') then
  return { 'conflict', 0 }
end

local version = (tonumber(found[4]) or 0) + 1
local fields = { 'version', version, 'playing', others + is_playing, 'changed_at', changed_at, 'expires_at', expires_at }
local function set(field, value)
  fields[#fields + 1], fields[#fields + 2] = field, value
end
if head ~= '' then
  set('head', head)
  set('stage', stage)
  set('present', present)
end
if record ~= '' then
  set(member, envelope .. record)
  if expected == '' and token ~= '' then
    set(token, member)
  end
elseif member ~= '' then
  redis.call('HDEL', KEYS[1], member, bars == '1' and '' or token)
end
redis.call('HSET', KEYS[1], unpack(fields))
if ttl_ms == '' then
  redis.call('PERSIST', KEYS[1])
else
  redis.call('PEXPIRE', KEYS[1], ttl_ms)
end
redis.call('PUBLISH', channel, message)
return { 'written', version }
