-- Luacheck behind the protocol of server.ts.
local luacheck = require "luacheck"

-- Codes from 600 on are about whitespace, which sizes leave out.
local options = { std = "max", ignore = { "6.." } }
local kinds = { ["011"] = "syntax", ["113"] = "error" }

for length in io.lines() do
  -- Reading no bytes would wait for the next one.
  local text = length == "0" and "" or io.read(tonumber(length))
  for _, issue in ipairs(luacheck.check_strings({ text }, options)[1]) do
    local message = luacheck.get_message(issue):gsub("%c", " ")
    local kind = kinds[issue.code] or (issue.code < "100" and "error" or "finding")
    print(kind, "W" .. issue.code, issue.line, issue.column, message)
  end
  print()
  io.flush()
end
