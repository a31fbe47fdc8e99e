require "json"
require "pager"

class Catalog
  PER_PAGE = 3

  def self.load(path)
    new(JSON.parse(File.read(path)))
  end

  def initialize(books)
    @books = books
  end

  def in_stock
    @books.select { |book| book["stock"] > 0 }
  end

  def titles
    @books.map { |book| book["title"] }.sort
  end

  def pages
    Pager.new(in_stock, PER_PAGE).count
  end
end
