#!/usr/bin/env ruby
# frozen_string_literal: true

require_relative "../lib/library"

path = ARGV.fetch(0) { File.expand_path("../data/events.csv", __dir__) }
desk = Library::Desk.new(Library::Catalog.default)

Library::Event.load(path).each { |event| desk.handle(event) }

puts Library::Report.new(desk)
