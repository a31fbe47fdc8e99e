-- Standings for a pub quiz league.

local Rules = {
  win = 4,
  draw = 2,
  close_loss_margin = 3,
  joker_bonus = 6,
}

local Team = {}
Team.__index = Team

function Team.new(name)
  return setmetatable({ name = name, played = 0, scored = 0, awards = {} }, Team)
end

function Team:award(reason, points)
  self.awards[#self.awards + 1] = { reason = reason, points = points }
end

function Team:points()
  local total = 0
  for _, award in ipairs(self.awards) do
    total = total + award.points
  end
  return total
end

local League = {}
League.__index = League

function League.new()
  return setmetatable({ by_name = {}, teams = {} }, League)
end

function League:team(name)
  if not self.by_name[name] then
    local team = Team.new(name)
    self.by_name[name] = team
    table.insert(self.teams, team)
  end
  return self.by_name[name]
end

local function share(pot, winners)
  if #winners == 1 then return pot end
  return pot / #winners
end

local function settle(team, own, other)
  team.played = team.played + 1
  team.scored = team.scored + own
  if own > other then
    team:award("win", Rules.win)
  elseif own == other then
    team:award("draw", Rules.draw)
  elseif other - own <= Rules.close_loss_margin then
    team:award("close", 1)
  end
end

function League:play(match)
  settle(self:team(match.home), match.score[1], match.score[2])
  settle(self:team(match.away), match.score[2], match.score[1])
  for _, name in ipairs(match.jokers or {}) do
    self:team(name):award("joker", share(Rules.joker_bonus, match.jokers))
  end
end

function League:standings()
  local rows = {}
  for i, team in ipairs(self.teams) do
    rows[i] = { team.name, team.played, team.scored, team:points() }
  end
  table.sort(rows, function(a, b)
    if a[4] ~= b[4] then return a[4] > b[4] end
    return a[1] < b[1]
  end)
  return rows
end

local function format_row(cells, widths)
  local parts = {}
  for i, cell in ipairs(cells) do
    local text = tostring(cell)
    parts[i] = text .. string.rep(" ", widths[i] - #text)
  end
  return table.concat(parts, "| ")
end

local season = {
  { home = "Quizzards", away = "Know Nothings", score = { 41, 39 }, jokers = { "Quizzards" } },
  { home = "Red Herrings", away = "Table Six", score = { 28, 28 } },
  { home = "Table Six", away = "Quizzards", score = { 35, 22 } },
  { home = "Know Nothings", away = "Red Herrings", score = { 30, 44 },
    jokers = { "Know Nothings", "Red Herrings" } },
}

local league = League.new()
for _, match in ipairs(season) do
  league:play(match)
end

local widths = { 16, 4, 6, 5 }
print(format_row({ "Team", "P", "For", "Pts" }, widths))
for _, row in ipairs(league:standings()) do
  print(format_row(row, widths))
end
