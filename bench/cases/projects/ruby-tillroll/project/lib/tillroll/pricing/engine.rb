# frozen_string_literal: true

module Tillroll
  module Pricing
    # Gives each line the single offer that saves the customer most.
    class Engine
      def initialize(offers)
        @offers = offers
      end

      def apply(basket)
        basket.each do |line|
          label, cents = best_for(line)
          line.discount(label, cents) if cents&.positive?
        end
      end

      private

      def best_for(line)
        @offers.map { |offer| [offer.label, offer.saving.call(line) || 0] }.max_by(&:last)
      end
    end
  end
end
