class Pager
  def initialize(items, size)
    @items = items
    @size = size
  end

  def count
    return 1 if @items.empty?
    @items.length / @size
  end

  def page(number)
    @items[(number - 1) * @size, @size] || []
  end
end
