PRICES = { tea: 3, cake: 5 }
def total(names)
  names.map { |name| PRICES[name] }.inject(0) { |sum, cost| sum + cost }
end
puts total([:tea, "cake"])
