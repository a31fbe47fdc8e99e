# frozen_string_literal: true

require_relative "line"

module Tillroll
  class Basket
    include Enumerable

    def self.parse(text)
      text.each_line(chomp: true).with_object(new) do |row, basket|
        next if row.empty? || row.start_with?("#")

        sku, quantity = row.split
        basket.add(Catalog.find(sku), Integer(quantity || 1))
      end
    end

    def initialize
      @lines = {}
    end

    def add(product, quantity)
      line = @lines[product.sku] ||= Line.build(product, quantity: 0)
      line.quantity += quantity
      self
    end

    def each(&block)
      @lines.each_value(&block)
    end

    def total
      sum(&:net)
    end
  end
end
