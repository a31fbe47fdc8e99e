module Parking
  # Whoever stays for a working day would be better off with a permit.
  module Permits
    WORKING_DAY = 7 * 60

    def self.offers(stays)
      stays.select { |stay| stay.minutes >= WORKING_DAY }.map do |stay|
        "Offer a permit to #{stay}"
      end
    end
  end
end
