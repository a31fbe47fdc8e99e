# frozen_string_literal: true

module Tillroll
  Product = Struct.new(:sku, :title, :cents, :department)

  module Catalog
    PRODUCTS = [
      Product.new("tea", "Assam tea", 420, :grocery),
      Product.new("oats", "Rolled oats", 185, :grocery),
      Product.new("soap", "Olive soap", 250, :household),
      Product.new("candle", "Beeswax candle", 890, :gifts)
    ].to_h { |product| [product.sku, product.freeze] }.freeze

    def self.find(sku)
      PRODUCTS.fetch(sku) { raise Error, "unknown product #{sku.inspect}" }
    end
  end
end
