local function share(total, members)
  return { coins = total / #members }
end

local function describe(purse)
  return ("%d"):format(purse.coins)
end

print(describe(share(5, { "knight", "ranger" })))
