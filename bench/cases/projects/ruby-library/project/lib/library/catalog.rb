# frozen_string_literal: true

require_relative "book"

module Library
  class Catalog
    include Enumerable

    def self.default
      new([
        Book.new(isbn: "9780141439518", title: "Pride and Prejudice", copies: 2),
        Book.new(isbn: "9780553293357", title: "Foundation"),
        Book.new(isbn: "9780441172719", title: "Dune", copies: 3)
      ])
    end

    def initialize(books)
      @books = books.to_h { |book| [book.isbn, book] }
    end

    def fetch(isbn)
      @books.fetch(isbn) { raise UnknownBook, "no book with ISBN #{isbn}" }
    end

    def each(&block)
      @books.each_value(&block)
    end
  end
end
