class Holds
  def initialize(members)
    @members = members
  end

  def join(member)
    @members << member unless @members.include?(member)
  end
end

DEFAULTS = { holds: [].freeze }
{ 'a' => { holds: [] }, 'b' => {} }.each do |name, options|
  Holds.new(DEFAULTS.merge(options)[:holds]).join(name)
end
