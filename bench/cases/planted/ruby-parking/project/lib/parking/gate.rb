require_relative 'stay'

module Parking
  # Pairs each entry in the log with its exit.
  class Gate
    attr_reader :stays

    def initialize
      @open = {}
      @stays = []
    end

    def read(line)
      time, direction, plate, kind = line.split
      hours, minutes = time.split(':').map(&:to_i)
      now = hours * 60 + minutes
      if direction == 'in'
        warn "#{plate} came in twice" if @open.key?(plate)
        @open[plate] = Stay.new(plate, kind.to_sym, now)
      else
        stay = @open.delete(plate)
        return warn("#{plate} never came in") unless stay

        stay.left = now
        @stays << stay
      end
    end

    def inside
      @open.keys
    end
  end
end
