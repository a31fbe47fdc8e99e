local timetable = require("timetable")
local board = {}

-- The far platforms are a long walk from the hall.
local FAR_PLATFORM = 8

function board.departures(trains)
  local lines = {}
  for _, train in ipairs(trains) do
    local note = train.delay > 0 and (" +" .. train.delay) or ""
    lines[#lines + 1] = ("%s%-4s %-10s %s"):format(
      timetable.clock(train.planned), note, train.goal, train.platform)
  end
  return table.concat(lines, "\n")
end

function board.announcements(trains)
  local said = {}
  for _, train in ipairs(trains) do
    if train.delay >= 10 then
      local text = ("The train to %s is %d minutes late."):format(train.goal, train.delay)
      if train.platform >= FAR_PLATFORM then
        text = text .. " Please allow time to reach the platform."
      end
      table.insert(said, text)
    end
  end
  return said
end

function board.punctuality(trains)
  local on_time, worst = 0, trains[1]
  for _, train in ipairs(trains) do
    if train.delay < 5 then on_time = on_time + 1 end
    if train.delay > worst.delay then worst = train end
  end
  return ("%d of %d on time; worst is %s"):format(on_time, #trains, worst.code)
end

return board
