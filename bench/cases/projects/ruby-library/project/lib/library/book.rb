# frozen_string_literal: true

module Library
  # A title on the shelves, with the members who are waiting for it.
  class Book
    NO_HOLDS = [].freeze

    attr_reader :isbn, :title, :holds

    def initialize(isbn:, title:, copies: 1, holds: NO_HOLDS)
      @isbn = isbn
      @title = title
      @on_shelf = copies
      @holds = holds
    end

    def available?
      @on_shelf.positive?
    end

    def check_out
      @on_shelf -= 1
    end

    def check_in
      @on_shelf += 1
    end

    def place_hold(member)
      holds << member unless holds.include?(member)
    end
  end
end
