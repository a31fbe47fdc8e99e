-- Reads the departures of one station.
local timetable = {}

local function minutes(text)
  local h, m = text:match("(%d+):(%d+)")
  return tonumber(h) * 60 + tonumber(m)
end

function timetable.clock(time)
  return ("%02d:%02d"):format(time // 60, time % 60)
end

function timetable.read(path)
  local trains = {}
  for line in io.lines(path) do
    local code, time, goal, platform, delay = line:match("(%S+) (%S+) (%S+) (%d+) (%d+)")
    if code then
      trains[#trains + 1] = {
        code = code,
        planned = minutes(time),
        goal = goal,
        platform = platform,
        delay = tonumber(delay),
      }
    end
  end
  table.sort(trains, function(a, b) return a.planned < b.planned end)
  return trains
end

return timetable
