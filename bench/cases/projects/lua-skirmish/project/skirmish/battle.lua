local effects = require("skirmish.effects")
local tables = require("skirmish.util.tables")

local Battle = {}
Battle.__index = Battle

function Battle.new(rng)
  return setmetatable({ rng = rng, units = {}, log = {} }, Battle)
end

function Battle:enlist(units)
  table.move(units, 1, #units, #self.units + 1, self.units)
  table.sort(self.units, function(a, b)
    return a.stats.speed > b.stats.speed
  end)
end

function Battle:enemies_of(unit)
  return tables.filter(self.units, function(other)
    return other.side ~= unit.side and other:alive()
  end)
end

function Battle:take_turn(unit)
  local function say(format, ...)
    self.log[#self.log + 1] = format:format(...)
  end

  effects.tick(unit, say)
  if not unit:alive() then
    return
  end

  local target = self.rng:pick(self:enemies_of(unit))
  local damage = math.max(1, unit.stats.attack + self.rng:range(-1, 2) - target.stats.armour)
  target:hurt(damage)
  say("%s hits %s for %d", unit, target, damage)

  if unit.stats.inflicts then
    effects.apply(target, unit.stats.inflicts)
  end
end

--- Returns the winning side, or nil if nobody wins in time.
function Battle:run(max_rounds)
  for _ = 1, max_rounds do
    for _, unit in ipairs(self.units) do
      if unit:alive() then
        if #self:enemies_of(unit) == 0 then
          return unit.side
        end
        self:take_turn(unit)
      end
    end
  end
end

return Battle
