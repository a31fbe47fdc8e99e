local class = require("agenda.util.class")
local Event = require("agenda.events.event")
local Heap = require("agenda.util.heap")

local Calendar = class()

function Calendar:init()
  self.events = {}
end

function Calendar:add(event)
  table.insert(self.events, event)
end

--- Iterates over every occurrence in the next `days` days, earliest first.
function Calendar:upcoming(days)
  local queue = Heap()
  for _, event in ipairs(self.events) do
    queue:push(event)
  end
  return function()
    local event = queue:pop()
    if not event or event.start >= days * Event.DAY then
      return nil
    end
    local following = event:following()
    if following then
      queue:push(following)
    end
    return event
  end
end

return Calendar
