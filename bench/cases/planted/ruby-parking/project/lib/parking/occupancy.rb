module Parking
  class Occupancy
    HOURS = (6..23).freeze

    def initialize(stays)
      @counts = HOURS.to_h { |hour| [hour, stays.count { |stay| stay.covers?(hour) }] }
    end

    def peak_hour
      @counts.max_by { |_, count| count }.first
    end

    def chart
      @counts.map { |hour, count| format('%02d %s', hour, '*' * count) }.join("\n")
    end
  end
end
