require "minitest/autorun"
require "catalog"

class CatalogTest < Minitest::Test
  def setup
    @catalog = Catalog.load("test/books.json")
  end

  def test_titles_are_sorted
    assert_equal "Atlas", @catalog.titles.first
  end

  def test_a_page_past_the_end_is_empty
    assert_equal [], Pager.new([1, 2], 2).page(5)
  end

  def test_every_book_in_stock_is_on_a_page
    assert_equal 3, @catalog.pages
  end
end
