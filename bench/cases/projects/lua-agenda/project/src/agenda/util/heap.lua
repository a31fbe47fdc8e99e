local class = require("agenda.util.class")

--- A binary min-heap of anything that supports `<`.
local Heap = class()

function Heap:init()
  self.items = {}
end

function Heap:push(value)
  local items = self.items
  local i = #items + 1
  while i > 1 and value < items[i // 2] do
    items[i] = items[i // 2]
    i = i // 2
  end
  items[i] = value
end

function Heap:pop()
  local items = self.items
  local top, last = items[1], table.remove(items)
  if #items == 0 then
    return top
  end
  local i = 1
  while i * 2 <= #items do
    local child = i * 2
    if child < #items and items[child + 1] < items[child] then
      child = child + 1
    end
    if not (items[child] < last) then
      break
    end
    items[i], i = items[child], child
  end
  items[i] = last
  return top
end

return Heap
