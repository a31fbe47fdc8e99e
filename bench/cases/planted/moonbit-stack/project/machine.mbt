///| A small stack machine, with a listing and a profile of each run.
enum Op {
  Push(Int)
  Add
  Mul
  Neg
  Dup
  Swap
  Store(String)
  Load(String)
  Print
}

///|
struct Machine {
  stack : Array[Int]
  variables : Map[String, Int]
  output : Array[String]
  counts : Map[String, Int]
  mut deepest : Int
}

///|
fn Machine::new() -> Machine {
  { stack: [], variables: {}, output: [], counts: {}, deepest: 0 }
}

///|
fn Machine::push(self : Machine, value : Int) -> Unit {
  self.stack.push(value)
  if self.stack.length() > self.deepest {
    self.deepest = self.stack.length()
  }
}

///|
fn Machine::take(self : Machine) -> Int {
  self.stack.pop().unwrap()
}

///|
fn mnemonic(op : Op) -> String {
  match op {
    Push(value) => "push \{value}"
    Add => "add"
    Mul => "mul"
    Neg => "neg"
    Dup => "dup"
    Swap => "swap"
    Store(name) => "store \{name}"
    Load(name) => "load \{name}"
    Print => "print"
  }
}

///|
fn Machine::step(self : Machine, op : Op) -> Unit {
  let name = mnemonic(op)
  self.counts[name] = self.counts.get(name).unwrap_or(0) + 1
  match op {
    Push(value) => self.push(value)
    Add => self.push(self.take() + self.take())
    Mul => self.push(self.take() * self.take())
    Neg => self.push(-self.take())
    Dup => {
      let top = self.take()
      self.push(top)
      self.push(top)
    }
    Swap => {
      let top = self.take()
      let below = self.take()
      self.push(top)
      ignore(below)
    }
    Store(name) => self.variables[name] = self.take()
    Load(name) => self.push(self.variables.get(name).unwrap_or(0))
    Print => self.output.push(self.take().to_string())
  }
}

///| Numbers each instruction.
fn listing(program : Array[Op]) -> String {
  let out = StringBuilder::new()
  for index, op in program {
    out.write_string("\{index}: \{mnemonic(op)}\n")
  }
  out.to_string()
}

///| Finds pairs of instructions that undo each other.
fn wasted_pairs(program : Array[Op]) -> Int {
  let mut wasted = 0
  for i in 1..<program.length() {
    match (program[i - 1], program[i]) {
      (Neg, Neg) | (Swap, Swap) => wasted += 1
      _ => ()
    }
  }
  wasted
}

///|
fn Machine::profile(self : Machine) -> String {
  let mut busiest = ""
  let mut most = 0
  for name, count in self.counts {
    if count > most {
      busiest = name
      most = count
    }
  }
  "deepest stack \{self.deepest}, most run: \{busiest} (\{most})"
}

///|
fn main {
  let program = [
    Push(6),
    Dup,
    Mul,
    Store("area"),
    Load("area"),
    Print,
    Push(10),
    Load("area"),
    Swap,
    Neg,
    Add,
    Print,
  ]
  println(listing(program))
  println("wasted pairs: \{wasted_pairs(program)}")
  let machine = Machine::new()
  for op in program {
    machine.step(op)
  }
  for line in machine.output {
    println(line)
  }
  println(machine.profile())
}
