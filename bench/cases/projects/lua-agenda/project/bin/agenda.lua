#!/usr/bin/env lua
local root = arg[0]:match("^(.*)bin/[^/]+$") or "./"
package.path = root .. "src/?.lua;" .. root .. "src/?/init.lua;" .. package.path

local agenda = require("agenda")

local days = tonumber(arg[1]) or 7
local calendar = agenda.load(io.lines(root .. "data/week.txt"))

for _, line in ipairs(agenda.render(calendar, days)) do
  print(line)
end
