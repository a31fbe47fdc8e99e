# frozen_string_literal: true

module Library
  Event = Struct.new(:day, :action, :member, :isbn) do
    def self.parse(line)
      day, action, member, isbn = line.split(",").map(&:strip)
      new(Integer(day), action.to_sym, member, isbn)
    end

    def self.load(path)
      File.readlines(path, chomp: true).drop(1).reject(&:empty?).map { |line| parse(line) }
    end
  end
end
