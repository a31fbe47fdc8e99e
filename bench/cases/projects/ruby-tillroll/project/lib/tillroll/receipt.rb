# frozen_string_literal: true

module Tillroll
  class Receipt
    WIDTH = 34

    def initialize(basket)
      @basket = basket
    end

    def to_s
      body = @basket.flat_map do |line|
        savings = line.discounts.map { |d| row("  #{d.label}", -d.cents) }
        [row("#{line.quantity} x #{line.product.title}", line.gross), *savings]
      end
      [*body, "-" * WIDTH, row("TOTAL", @basket.total)].join("\n")
    end

    private

    def row(label, cents)
      label.ljust(WIDTH - 8) + format("%8.2f", cents / 100.0)
    end
  end
end
