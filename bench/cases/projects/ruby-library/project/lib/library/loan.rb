# frozen_string_literal: true

module Library
  class Loan
    PERIOD_DAYS = 21
    CENTS_PER_DAY = 15
    MAX_FINE = 500

    attr_reader :book, :member, :due

    def initialize(book, member, day)
      @book = book
      @member = member
      @due = day + PERIOD_DAYS
    end

    def fine_on(day)
      ((day - due) * CENTS_PER_DAY).clamp(0, MAX_FINE)
    end
  end
end
