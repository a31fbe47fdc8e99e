///|
/// Short voucher codes for marketing campaigns.
enum Symbols {
  Digits
  Hex
  Lower
  Upper
} derive(Eq)

///|
fn Symbols::count(self : Symbols) -> Int {
  match self {
    Digits => 10
    Hex => 6
    Lower | Upper => 26
  }
}

///|
enum Setting {
  Allow(Symbols)
  Width(Int)
  Prefix(String)
}

///|
struct Format {
  allowed : Array[Symbols]
  mut width : Int
  mut prefix : String
}

///|
let house_style : Array[Setting] = [Allow(Digits), Width(5), Prefix("V")]

///|
/// Later layers win, but symbols add up.
fn resolve(layers : Array[Array[Setting]]) -> Format {
  let format = { allowed: [], width: 0, prefix: "" }
  for layer in layers {
    for setting in layer {
      match setting {
        Allow(s) => if !format.allowed.contains(s) { format.allowed.push(s) }
        Width(w) => format.width = w
        Prefix(p) => format.prefix = p
      }
    }
  }
  format
}

///|
fn Format::base(self : Format) -> Int {
  self.allowed.fold(init=0, (sum, s) => sum + s.count())
}

///|
fn pad(text : String, width : Int) -> String {
  let mut result = text
  while result.length() < width {
    result = "0" + result
  }
  result
}

///|
fn encoder(format : Format) -> (Int) -> String {
  let base = format.base()
  fn(serial) {
    let body = pad(serial.to_string(radix=base), format.width)
    "\{format.prefix}-\{body}"
  }
}

///|
/// Serial numbers that are hard to guess from one another.
struct Counter {
  mut state : Int
}

///|
fn Counter::next(self : Counter) -> Int {
  self.state = (self.state * 1103 + 12345) % 999983
  self.state
}

///|
struct Campaign {
  name : String
  copies : Int
  encode : (Int) -> String
}

///|
fn campaign(name : String, own : Array[Setting], copies? : Int = 2) -> Campaign {
  { name, copies, encode: encoder(resolve([house_style, own])) }
}

///|
fn issue(c : Campaign, counter : Counter) -> Array[String] {
  let codes = []
  for _ in 0..<c.copies {
    let code = (c.encode)(counter.next())
    if !codes.contains(code) {
      codes.push(code)
    }
  }
  codes
}

///|
fn main {
  let counter = { state: 2024 }
  let campaigns = [
    campaign("Phone orders", [Width(6)]),
    campaign("Newsletter", [Allow(Hex), Prefix("NL")], copies=3),
    campaign("Spring sale", [Allow(Lower), Prefix("SPR")]),
    campaign("Partners", [Allow(Lower), Allow(Upper), Width(4)]),
  ]
  for c in campaigns {
    let codes = issue(c, counter).join(", ")
    println("\{c.name}: \{codes}")
  }
}
