# frozen_string_literal: true

require_relative "tillroll/catalog"
require_relative "tillroll/basket"
require_relative "tillroll/pricing/engine"
require_relative "tillroll/pricing/offers"
require_relative "tillroll/receipt"

module Tillroll
  VERSION = "1.2.0"

  class Error < StandardError; end

  def self.receipt_for(text)
    basket = Basket.parse(text)
    Pricing::Engine.new(Pricing::Offers.all).apply(basket)
    Receipt.new(basket).to_s
  end
end
