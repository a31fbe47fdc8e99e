def self.for first, second
  first + second
end
def show(value) = value
words = %w[first second error]
first, *others = words
begin
  Integer(first)
rescue ArgumentError => error
  count = show case others.size when 2 then 40 else 0 end
end
total = self.for count, others.size
warn "end: " + total.itself.inspect.then { |text| total; text } if total
total.abs
