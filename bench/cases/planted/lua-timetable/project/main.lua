local board = require("board")
local timetable = require("timetable")

local trains = timetable.read(arg[1] or error("usage: main.lua FILE"))
print(board.departures(trains))
for _, text in ipairs(board.announcements(trains)) do
  print(text)
end
print(board.punctuality(trains))
