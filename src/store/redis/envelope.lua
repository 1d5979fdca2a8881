-- A record is kept after the ids of its last writes, newest first, and a newline.
local function check(current, write_id, expected)
  local recent = current and string.match(current, '^[^\n]*') or ''
  local kept_bytes = 15 * (#write_id + 1)
  if string.find(recent, write_id, 1, true) then
    return 'written' -- sent again after a cut connection
  end
  if string.sub(recent, 1, #write_id) ~= expected then
    -- With both ids gone from a full list, an earlier copy of this write may have landed unseen.
    local unknowable = #recent > kept_bytes and not string.find(recent, expected, 1, true)
    return unknowable and 'unknown' or 'conflict'
  end
  return nil, write_id .. ' ' .. string.sub(recent, 1, kept_bytes) .. '\n'
end
