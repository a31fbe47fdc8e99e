local Calendar = require("agenda.calendar")
local parser = require("agenda.parser")

local M = { _VERSION = "0.1" }

local DAY_NAMES = { "Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun" }

function M.load(lines)
  local calendar = Calendar()
  for line in lines do
    if line:find("^%s*[^#%s]") then
      calendar:add(parser.parse(line))
    end
  end
  return calendar
end

function M.render(calendar, days)
  local out, current = {}, nil
  for event in calendar:upcoming(days) do
    if event:day() ~= current then
      current = event:day()
      out[#out + 1] = DAY_NAMES[(current - 1) % 7 + 1]
    end
    out[#out + 1] = "  " .. event:describe()
  end
  return out
end

return M
