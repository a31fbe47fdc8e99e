-- A linear congruential generator, so that battles replay the same everywhere.
local Rng = {}
Rng.__index = Rng

function Rng.new(seed)
  return setmetatable({ state = seed }, Rng)
end

function Rng:range(low, high)
  self.state = (self.state * 1103515245 + 12345) % 2147483648
  return low + (self.state // 65536) % (high - low + 1)
end

function Rng:pick(list)
  return list[self:range(1, #list)]
end

return Rng
