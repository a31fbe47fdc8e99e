local Event = require("agenda.events.event")
local Recurring = require("agenda.events.recurring")

local parser = {}

local PATTERN = "^(%d+) (%d%d):(%d%d) (%d+) (%w+) (.+)$"
local PERIODS = { daily = 1, weekly = 7 }

function parser.parse(line)
  local day, hour, minute, length, rule, title = line:match(PATTERN)
  if not day then
    error(("cannot read %q"):format(line), 2)
  end
  local start = (tonumber(day) - 1) * Event.DAY + tonumber(hour) * 60 + tonumber(minute)
  local period = PERIODS[rule] or tonumber(rule:match("^([1-9]%d*)d$") or "")
  if period then
    return Recurring(title, start, tonumber(length), period)
  end
  return Event(title, start, tonumber(length))
end

return parser
