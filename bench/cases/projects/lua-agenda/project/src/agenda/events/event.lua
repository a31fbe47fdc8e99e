local class = require("agenda.util.class")

local Event = class()
Event.DAY = 24 * 60

function Event:init(title, start, length)
  self.title, self.start, self.length = title, start, length
end

function Event:day()
  return self.start // Event.DAY + 1
end

function Event:following()
  return nil
end

function Event:describe()
  local minutes = self.start % Event.DAY
  return ("%02d:%02d %s (%d min)"):format(minutes // 60, minutes % 60, self.title, self.length)
end

function Event.__lt(a, b)
  return a.start < b.start
end

return Event
