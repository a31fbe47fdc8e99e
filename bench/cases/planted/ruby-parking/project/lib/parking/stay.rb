module Parking
  # One vehicle's time in the car park. Times are minutes since midnight.
  class Stay
    attr_reader :plate, :kind, :entered
    attr_accessor :left

    def initialize(plate, kind, entered)
      @plate = plate
      @kind = kind
      @entered = entered
    end

    def minutes
      left - entered
    end

    def covers?(hour)
      entered < (hour + 1) * 60 && left > hour * 60
    end

    def to_s
      "#{plate} (#{kind})"
    end
  end
end
