local tables = {}

function tables.copy(source)
  local result = {}
  for key, value in pairs(source) do
    result[key] = value
  end
  return result
end

function tables.filter(list, keep)
  local result = {}
  for _, value in ipairs(list) do
    if keep(value) then
      result[#result + 1] = value
    end
  end
  return result
end

return tables
