local function load(items)
  local sum = 0
  for _, item in ipairs(items) do sum = sum + item.weight * item.count end
  return sum
end
print(load({ { weight = 2, count = 3 }, { count = 1 } }))
