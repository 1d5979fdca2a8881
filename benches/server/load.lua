-- For wrk: sends one request over and over, with each id of a file in turn in place of {id}.
local before, after, ids
local at = 1

function init(args)
  before, after = args[1]:match("^(.-){id}(.*)$")
  before, ids = before or args[1], io.open(args[2]):read("*a")
end

function request()
  if not after then return before end
  at = at + 36 > #ids and 1 or at + 36
  return before .. ids:sub(at, at + 35) .. after
end

function done(summary, latency)
  local errors = summary.errors
  local failed = errors.connect + errors.read + errors.write + errors.status + errors.timeout
  print(string.format("result %d %d %d %d", summary.requests, summary.duration, latency:percentile(99), failed))
end
