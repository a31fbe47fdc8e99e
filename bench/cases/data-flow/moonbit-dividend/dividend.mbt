// Splits a dividend between the classes of shares, in exact arithmetic.

struct Ratio {
  num : BigInt
  den : BigInt
}

fn ratio(num : Int, den : Int) -> Ratio {
  { num: BigInt::from_int(num), den: BigInt::from_int(den) }
}

impl Mul for Ratio with mul(a, b) {
  { num: a.num * b.num, den: a.den * b.den }
}

fn Ratio::floor(self : Ratio) -> BigInt {
  self.num / self.den
}

enum Event {
  Issue(String, Int)
  Transfer(from~ : String, to~ : String, Int)
  BuyBack(String, Int)
  Split(Int)
}

trait Register {
  outstanding(Self) -> Int
  holders(Self) -> Array[(String, Int)]
}

struct ShareClass {
  label : String
  percent : Int
  held : Map[String, Int]
}

fn ShareClass::adjust(self : ShareClass, who : String, delta : Int) -> Unit {
  self.held[who] = self.held.get(who).unwrap_or(0) + delta
}

fn replay(label : String, percent : Int, events : Array[Event]) -> ShareClass {
  let shares : ShareClass = { label, percent, held: {} }
  for event in events {
    match event {
      Issue(who, n) => shares.adjust(who, n)
      BuyBack(who, n) => shares.adjust(who, -n)
      Transfer(from~, to~, n) => {
        shares.adjust(from, -n)
        shares.adjust(to, n)
      }
      Split(factor) =>
        for entry in shares.holders() {
          shares.held[entry.0] = entry.1 * factor
        }
    }
  }
  shares
}

impl Register for ShareClass with outstanding(self) {
  let mut sum = 0
  for _, n in self.held {
    sum += n
  }
  sum
}

impl Register for ShareClass with holders(self) {
  self.held.to_array()
}

struct Payment {
  payee : String
  cents : Ratio
}

fn[R : Register] allocate(register : R, pot : Ratio) -> Array[Payment] {
  let total = register.outstanding()
  register
  .holders()
  .map(fn(entry) {
    let (payee, count) = entry
    { payee, cents: pot * ratio(count, total) }
  })
}

fn money(cents : BigInt) -> String {
  let rest = cents % 100N
  let pad = if rest < 10N { "0" } else { "" }
  "\{cents / 100N}.\{pad}\{rest}"
}

fn main {
  let ordinary = replay("ordinary", 70, [
    Issue("Imani", 600),
    Issue("Jonas", 400),
    Transfer(from="Imani", to="Keiko", 150),
    Split(3),
  ])
  let preferred = replay("preferred", 30, [
    Issue("Seed Fund", 125),
    Split(2),
    BuyBack("Seed Fund", 250),
  ])
  let profit = ratio(1_250_000, 1)
  let queue : Array[Payment] = []
  for shares in [ordinary, preferred] {
    println("\{shares.label}: \{shares.outstanding()} shares")
    queue.append(allocate(shares, profit * ratio(shares.percent, 100)))
  }
  for payment in queue {
    println("pay \{payment.payee} \{money(payment.cents.floor())}")
  }
}
