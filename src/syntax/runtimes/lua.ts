import type { Runtime } from "../runtime.ts";

const head = String.raw`do
  local path = os and io and os.getenv("MBR_PROBE")
  local out = path and io.open(path, "a") or io and io.stderr
  local counts, room, has_methods = {}
  local function text(v, depth)
    room = room - 1
    local kind = type(v)
    if kind == "string" then return (("%q"):format(v):gsub("\n", "n")) end
    if v ~= v then return "(0/0)" end
    if v == 1/0 or v == -1/0 then return v > 0 and "(1/0)" or "(-1/0)" end
    if kind == "number" and tonumber(tostring(v)) ~= v then return ("%.17g"):format(v) end
    if kind == "number" or kind == "boolean" or kind == "nil" then return tostring(v) end
    if kind ~= "table" then has_methods = has_methods or depth == 2 return end
    has_methods = has_methods or depth == 3 and getmetatable(v) ~= nil
    local function part(x) return depth > 0 and text(x, depth - 1) or "0" end
    local parts, keys, length = {}, {}, 0
    while rawget(v, length + 1) ~= nil do length = length + 1 end
    for at = 1, length do if room > 0 then parts[at] = part(v[at]) end end
    for key in next, v do
      local is_other = type(key) == "number" and (key < 1 or key > length)
      if type(key) == "string" or is_other then keys[#keys + 1] = key end
    end
    table.sort(keys, function(a, b) return tostring(a) < tostring(b) end)
    for _, key in ipairs(keys) do
      local name = tostring(key):match("^[%a_][%w_]*$") or "[" .. text(key, 0) .. "]"
      if room > 0 then parts[#parts + 1] = name .. "=" .. part(v[key]) end
    end
    return "{" .. table.concat(parts, ",") .. "}"
  end
  function mbr_note(key, ...)
    counts[key] = (counts[key] or 0) + 1
    if counts[key] > $most then return ... end
    room, has_methods = 60, false
    local literal = select("#", ...) == 1 and text((...), 3) or ""
    local line = "$mark" .. key .. (has_methods and " ?\t" or " \t") .. literal
    if out then out:write(line, "\n") out:flush() else print(line) end
    return ...
  end
  mbr_note(0, 0)
end
`;

export const luaRuntime: Runtime = {
  bind: "local $name=$value;",
  evaluate: "_=$value",
  show: "print($value)",
  invalidators: "close resume",
  recorder: { head, opening: /^#!/, wrap: "mbr_note($key,$value)", peek: "mbr_note($key,$value);" },
};
