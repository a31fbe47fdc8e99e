def best(rows)
  rows.map { |row| row[:score] }.max
end
rows = [{ name: "a", score: "x" }, { name: "b", score: 7 }]
puts best(rows)
