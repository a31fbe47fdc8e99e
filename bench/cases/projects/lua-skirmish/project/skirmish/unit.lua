local Unit = {}
Unit.__index = Unit

function Unit.new(name, side, stats)
  assert(stats, "unknown unit: " .. name)
  return setmetatable({
    name = name,
    side = side,
    stats = stats,
    health = stats.health,
    effects = {},
  }, Unit)
end

function Unit:alive()
  return self.health > 0
end

function Unit:hurt(amount)
  self.health = math.max(0, self.health - amount)
end

function Unit:__tostring()
  return ("%s (%d/%d)"):format(self.name, self.health, self.stats.health)
end

return Unit
