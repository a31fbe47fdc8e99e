import type { Runtime } from "../runtime.ts";

const head = String.raw`MBR_OUT = ENV["MBR_PROBE"] ? File.open(ENV["MBR_PROBE"], "a") : STDERR
MBR_COUNTS = Hash.new(0)
def mbr_is_own(v) = v.class.name && Object.const_source_location(v.class.name)&.first == __FILE__
def mbr_text(v, room, depth)
  room[0] -= 1
  part = ->(x) { depth > 0 && mbr_text(x, room, depth - 1) || "0" }
  some = ->(xs, show) { xs.first(40).filter_map { |x| show[x] if room[0] > 0 }.join(",") }
  frozen = v.frozen? ? ".freeze" : ""
  case v
  when nil, true, false, Integer, Symbol then v.inspect
  when Float then v.finite? ? v.inspect : "(#{v.nan? ? 0 : v <=> 0}/0.0)"
  when Range then "(#{v.inspect})"
  when Rational then "Rational(#{v.numerator},#{v.denominator})"
  when String then (v.valid_encoding? ? v.inspect : v.dump) + frozen
  when Array then "[#{some[v, part]}]#{frozen}"
  when Hash then "{#{some[v, ->(pair) { pair.map(&part).join("=>") }]}}#{frozen}"
  else "#{v.class}.allocate#{frozen}" if mbr_is_own(v)
  end
end
def mbr_note(key, v)
  return v if (MBR_COUNTS[key] += 1) > $most
  text = ("#{"?" if mbr_is_own(v)}\t#{mbr_text(v, [60], 3)}" rescue "\t")
  MBR_OUT.syswrite("$mark#{key} #{text}\n")
  v
end
mbr_note(0, 0)
`;

const avoids = new RegExp(
  [
    /%[wiqr]?(?:\[[^\]]*|\([^)]*|\{[^}]*)/,
    /%[WIQ](?:\[[^\]]*|\([^)]*|\{[^}]*)/,
    /\bdef [^\s(;]+(?:\(.*?\)|[^;\n]*)/,
    /\b(?:rescue [A-Z=]|in [[{]).*/,
    /\$\W/,
    // The targets of a multiple assignment.
    /(?:^|\()[\w@* \t]+,[\w@*, ]*=/,
  ].map(({ source }) => source).join("|"),
);

export const rubyRuntime: Runtime = {
  bind: "$name=$value",
  evaluate: "($value)",
  show: "p($value)",
  placeTakers: "defined",
  invalidators: "close close_read close_write freeze resume",
  suffixes: "? !",
  hasBareCalls: true,
  recorder: { head, wrap: "mbr_note($key,($value))", peek: "mbr_note($key,$value);", avoids },
};
