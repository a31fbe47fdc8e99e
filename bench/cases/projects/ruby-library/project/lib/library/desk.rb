# frozen_string_literal: true

require_relative "loan"

module Library
  # Applies borrow and return events to the catalog.
  class Desk
    attr_reader :catalog, :loans, :fines

    def initialize(catalog)
      @catalog = catalog
      @loans = []
      @fines = Hash.new(0)
    end

    def handle(event)
      book = catalog.fetch(event.isbn)

      case event.action
      when :borrow then lend(book, event)
      when :return then take_back(book, event)
      else raise Error, "unknown action #{event.action}"
      end
    end

    private

    def lend(book, event)
      return book.place_hold(event.member) unless book.available?

      book.check_out
      loans << Loan.new(book, event.member, event.day)
    end

    def take_back(book, event)
      loan = loans.find { |l| l.book == book && l.member == event.member }
      return unless loan

      loans.delete(loan)
      book.check_in
      fines[event.member] += loan.fine_on(event.day)
    end
  end
end
