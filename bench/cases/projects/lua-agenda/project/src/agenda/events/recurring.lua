local class = require("agenda.util.class")
local Event = require("agenda.events.event")

local Recurring = class(Event)

function Recurring:init(title, start, length, period)
  Event.init(self, title, start, length)
  self.period = period
end

function Recurring:following()
  return Recurring(self.title, self.start + self.period * Event.DAY, self.length, self.period)
end

function Recurring:describe()
  return Event.describe(self) .. " [repeats]"
end

return Recurring
