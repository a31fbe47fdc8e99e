Gem::Specification.new do |spec|
  spec.name = "tillroll"
  spec.version = "1.2.0"
  spec.summary = "Basket pricing and receipts"
  spec.authors = ["Tillroll contributors"]
  spec.files = Dir["lib/**/*.rb"]
  spec.bindir = "exe"
  spec.executables = ["tillroll.rb"]
end
