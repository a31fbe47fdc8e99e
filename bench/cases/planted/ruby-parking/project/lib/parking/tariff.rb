module Parking
  module Tariff
    # Minutes, and the price in pence.
    BANDS = { 0..30 => 0, 31..120 => 250, 121..360 => 600, 361..1440 => 1100 }.freeze
    FACTORS = { car: 1.0, van: 1.5, bike: 0.4 }.freeze

    def self.charge(stay)
      _, pence = BANDS.find { |range, _| range.cover?(stay.minutes) }
      (pence * FACTORS.fetch(stay.kind)).round
    end

    def self.notice
      BANDS.map { |range, pence| "up to #{range.end} min: #{pence}p" }.join("\n")
    end
  end
end
