# Weekly sales report.  Run with: jq -n -r -f orders.jq

def catalogue: {
  "mug":    {price: 950,  group: "kitchen"},
  "kettle": {price: 3900, group: "kitchen"},
  "lamp":   {price: 2750, group: "living"},
  "rug":    {price: 8900, group: "living"}
};

def orders: [
  {id: 101, country: "DE", state: "paid", lines: [["mug", 4], ["kettle", 1]]},
  {id: 102, country: "FR", state: "refunded", lines: [["rug", 1]]},
  {id: 103, country: "NO", state: "paid", coupon: "TEN", lines: [["lamp", 2]]},
  {id: 104, country: "DE", state: "paid", lines: [["rug", 1], ["mug", 2]]}
];

def money:
  (. / 100 | floor) as $whole
  | (. % 100 | tostring) as $cents
  | "\($whole).\(if ($cents | length) < 2 then "0" + $cents else $cents end)";

def pad($width): tostring | . + (" " * ($width - length) // "");

def vat_rate:
  if .country == "DE" then 19
  elif .country == "FR" then 20
  else 0   # exports don't pay
  end;

def discount:
  try ({TEN: 10, HALF: 50}[.coupon] // 0) catch 0;

# One object for each line of an order, with its net price.
def expand:
  . as $order
  | .lines[] as [$sku, $count]
  | catalogue[$sku] as {price: $price, group: $group}
  | {
      order: $order.id,
      sku: $sku,
      group: $group,
      count: $count,
      net: ($price * $count * (100 - ($order | discount)) / 100 | floor),
      vat: ($order | vat_rate)
    };

def gross: .net * (100 + .vat) / 100 | floor;

def tally(key; amount):
  reduce .[] as $row ({}; .[$row | key] += ($row | amount));

def running(amount):
  [foreach .[] as $row (0; . + ($row | amount); .)];

def table($title; format):
  "== \($title) ==",
  (to_entries[] | "\(.key | pad(12))\(.value | format)"),
  "";

def best_sellers($n):
  tally(.sku; .count)
  | sort
  | reverse
  | .[:$n]
  | from_entries;

def summary:
  {
    lines: length,
    orders: (map(.order) | unique | length),
    largest: (max_by(.net) | .sku),
    progress: (running(gross) | map(money) | join(" > "))
  };

[orders[] | select(.state == "paid") | expand]
| (summary | table("Summary"; tostring)),
  (tally(.group; gross) | table("By group"; money)),
  (best_sellers(3) | table("Best sellers"; "\(.) sold"))
