require_relative 'parking/gate'
require_relative 'parking/occupancy'
require_relative 'parking/permits'
require_relative 'parking/tariff'

module Parking
  def self.report(path)
    gate = Gate.new
    File.foreach(path) { |line| gate.read(line) }

    occupancy = Occupancy.new(gate.stays)
    puts "Fullest at #{occupancy.peak_hour}:00"
    puts occupancy.chart

    takings = gate.stays.sum { |stay| Tariff.charge(stay) }
    puts format('Takings: %.2f', takings / 100.0)

    Permits.offers(gate.stays).each { |offer| puts offer }
    puts "Still inside: #{gate.inside.join(', ')}" unless gate.inside.empty?
  end
end
