# frozen_string_literal: true

module Tillroll
  module Pricing
    module Offers
      Offer = Struct.new(:label, :saving)

      def self.all
        @all ||= []
      end

      def self.define(label, &saving)
        all << Offer.new(label, saving)
      end

      define "3 for 2" do |line|
        line.quantity / 3 * line.product.cents if line.product.department == :household
      end

      define "Bulk 10%" do |line|
        line.gross / 10 if line.quantity >= 10
      end
    end
  end
end
