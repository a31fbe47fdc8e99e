local Battle = require("skirmish.battle")
local Rng = require("skirmish.util.rng")
local Unit = require("skirmish.unit")
local roster = require("data.roster")

local function recruit(side, kinds)
  local units = {}
  for _, kind in ipairs(kinds) do
    units[#units + 1] = Unit.new(kind, side, roster[kind])
  end
  return units
end

local seed = tonumber(arg[1]) or 7
local battle = Battle.new(Rng.new(seed))
battle:enlist(recruit("heroes", { "knight", "ranger" }))
battle:enlist(recruit("raiders", { "goblin", "shaman", "goblin" }))

local winner = battle:run(20)
print(table.concat(battle.log, "\n"))
print(winner and ("The " .. winner .. " win.") or "A draw.")
