#!/usr/bin/env ruby
# frozen_string_literal: true

require_relative "../lib/tillroll"

path = ARGV.fetch(0) { File.expand_path("../data/basket.txt", __dir__) }

begin
  puts Tillroll.receipt_for(File.read(path))
rescue Tillroll::Error => e
  warn "tillroll: #{e.message}"
  exit 2
end
