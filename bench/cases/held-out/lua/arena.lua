--[[ A turn-based arena: fighters, timed effects, an event bus and a league table.
     Everything is driven by a seeded generator, so each run is the same. ]]

local function class(parent)
  local cls = setmetatable({}, { __index = parent })
  cls.__index = cls
  function cls.new(...)
    local self = setmetatable({}, cls)
    self:init(...)
    return self
  end
  return cls
end

local Random = class()
function Random:init(seed) self.state = seed end
function Random:below(limit)
  self.state = (self.state * 1103515245 + 12345) & 0x7fffffff
  return (self.state >> 8) % limit
end

local Bus = class()
function Bus:init() self.handlers = {} end
function Bus:on(topic, handler)
  self.handlers[topic] = self.handlers[topic] or {}
  table.insert(self.handlers[topic], handler)
end
function Bus:emit(topic, ...)
  for _, handler in ipairs(self.handlers[topic] or {}) do
    handler(...)
  end
end

local EFFECTS = {
  poison = { turns = 3, tick = function(target) target:hurt(2) end },
  mend = { turns = 2, tick = function(target) target.health = math.min(target.limit, target.health + 3) end },
  daze = { turns = 1, tick = function(target) target.skips = true end },
}

local Fighter = class()
function Fighter:init(name, health, power)
  self.name, self.health, self.limit, self.power = name, health, health, power
  self.effects = {}
end
function Fighter:hurt(amount) self.health = math.max(0, self.health - amount) end
function Fighter:alive() return self.health > 0 end
function Fighter:rest()
  self.health, self.effects, self.skips = self.limit, {}, false
end
function Fighter:tick()
  for index = #self.effects, 1, -1 do
    local effect = self.effects[index]
    EFFECTS[effect.kind].tick(self)
    effect.left = effect.left - 1
    if effect.left == 0 then table.remove(self.effects, index) end
  end
end
function Fighter:act(rival, random)
  rival:hurt(self.power + random:below(4))
end

local Witch = class(Fighter)
function Witch:act(rival, random)
  local roll = random:below(10)
  local kind, target
  if roll < 3 then
    kind, target = "poison", rival
  elseif roll < 5 and self.health < self.limit // 2 then
    kind, target = "mend", self
  elseif roll == 9 then
    kind, target = "daze", rival
  else
    return Fighter.act(self, rival, random)
  end
  target.effects[#target.effects + 1] = { kind = kind, left = EFFECTS[kind].turns }
end

local function pairings(fighters)
  return coroutine.wrap(function()
    for i = 1, #fighters - 1 do
      for j = i + 1, #fighters do coroutine.yield(fighters[i], fighters[j]) end
    end
  end)
end

local function duel(a, b, random, bus)
  local turn = 0
  repeat
    turn = turn + 1
    a:tick()
    if a.skips then
      a.skips = false
      goto next_turn
    end
    if a:alive() then a:act(b, random) end
    ::next_turn::
    a, b = b, a
  until not (a:alive() and b:alive()) or turn == 40
  if a:alive() and b:alive() then
    bus:emit("draw", a, b)
  else
    bus:emit("win", a:alive() and a or b, turn)
  end
  a:rest(); b:rest()
end

local League = class()
function League:init(fighters, bus)
  self.rows, self.by_name = {}, {}
  for index, fighter in ipairs(fighters) do
    local row = { name = fighter.name, points = 0 }
    self.rows[index], self.by_name[fighter.name] = row, row
  end
  bus:on("win", function(winner, turns)
    local row = self.by_name[winner.name]
    row.points = row.points + 3
    row.fastest = math.min(row.fastest or math.huge, turns)
  end)
  bus:on("draw", function(...)
    for _, fighter in ipairs { ... } do
      self.by_name[fighter.name].points = self.by_name[fighter.name].points + 1
    end
  end)
end
function League:standings()
  table.sort(self.rows, function(a, b) return a.points >= b.points end)
  local lines = { [==[name        points  fastest]==] }
  for _, row in ipairs(self.rows) do
    lines[#lines + 1] = ("%-12s%6d%9s"):format(row.name, row.points, row.fastest or "-")
  end
  return table.concat(lines, "\n")
end

local fighters = {
  Fighter.new("Brann", 30, 4), Witch.new("Isolde", 26, 4), Fighter.new("Oduya", 34, 3),
  Witch.new("Mirren", 24, 5), Fighter.new("Tove", 28, 4), Fighter.new("Kesh", 22, 6),
}
local bus, random = Bus.new(), Random.new(2)
local league = League.new(fighters, bus)
bus:on("win", function(winner, turns) print(winner.name .. " wins in " .. turns) end)
for a, b in pairings(fighters) do duel(a, b, random, bus) end
print(league:standings())
