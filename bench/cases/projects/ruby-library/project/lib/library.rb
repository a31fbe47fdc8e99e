# frozen_string_literal: true

module Library
  VERSION = "0.4.1"

  class Error < StandardError; end
  class UnknownBook < Error; end
end

require_relative "library/catalog"
require_relative "library/desk"
require_relative "library/event"
require_relative "library/report"
