///|
struct Shelf {
  sizes : Array[Int]
  mut step : Int
}

///|
fn Shelf::at(self : Shelf, n : Int, label~ : String) -> Int {
  let mut place = n * self.step
  for i in 0..<2 {
    place += i
  }
  for i = 0; i < 2; i = i + 1 {
    self.step += 0
  }
  match label {
    "none" if place > 0 => return 0
    _ => println("\{label} \{place}")
  }
  self.sizes[place]
}

///|
fn main {
  let shelf = { sizes: [1, 2, 3], step: 2 }
  [0, 3].each(n => println(shelf.at(n, label="x")))
}
