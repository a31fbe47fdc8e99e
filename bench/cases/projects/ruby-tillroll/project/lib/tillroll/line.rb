# frozen_string_literal: true

module Tillroll
  Discount = Struct.new(:label, :cents)

  # One product in a basket, with the discounts it has earned.
  Line = Struct.new(:product, :quantity, :discounts, keyword_init: true) do
    def self.build(product, **options)
      new(product: product, **LINE_DEFAULTS.merge(options))
    end

    def gross
      product.cents * quantity
    end

    def net
      gross - discounts.sum(&:cents)
    end

    def discount(label, cents)
      discounts << Discount.new(label, cents.clamp(0, net))
    end
  end

  LINE_DEFAULTS = { quantity: 1, discounts: [] }.transform_values(&:freeze).freeze
end
