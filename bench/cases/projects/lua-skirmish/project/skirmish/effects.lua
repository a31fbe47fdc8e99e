local tables = require("skirmish.util.tables")

local effects = {}

--- Gives the unit its own copy of an effect, replacing one of the same kind.
function effects.apply(unit, template)
  unit.effects = tables.filter(unit.effects, function(effect)
    return effect.kind ~= template.kind
  end)
  table.insert(unit.effects, tables.copy(template))
end

--- Deals one turn of damage from each effect and drops those that ran out.
function effects.tick(unit, say)
  for _, effect in ipairs(unit.effects) do
    unit:hurt(effect.damage)
    effect.turns = effect.turns - 1
    say("%s suffers from %s", unit, effect.kind)
  end
  unit.effects = tables.filter(unit.effects, function(effect)
    return effect.turns > 0
  end)
end

return effects
