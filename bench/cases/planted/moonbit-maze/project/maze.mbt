///| Finds the way through a maze, draws it, and rates how hard it is.
struct Maze {
  cells : Array[Array[Char]]
  width : Int
  height : Int
}

///|
fn parse(rows : Array[String]) -> Maze {
  let cells = rows.map(fn(row) { row.to_array() })
  { cells, width: cells[0].length(), height: cells.length() }
}

///|
fn Maze::is_open(self : Maze, x : Int, y : Int) -> Bool {
  x >= 0 && y >= 0 && x < self.height && y < self.height && self.cells[y][x] != '#'
}

///|
fn Maze::exits(self : Maze, x : Int, y : Int) -> Array[(Int, Int)] {
  [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].filter(fn(p) { self.is_open(p.0, p.1) })
}

///| How many steps each cell is from the top left corner.
fn Maze::distances(self : Maze) -> Map[(Int, Int), Int] {
  let seen : Map[(Int, Int), Int] = {}
  seen[(0, 0)] = 0
  let queue = [(0, 0)]
  let mut next = 0
  while next < queue.length() {
    let here = queue[next]
    next += 1
    for there in self.exits(here.0, here.1) {
      if !seen.contains(there) {
        seen[there] = seen.get(here).unwrap() + 1
        queue.push(there)
      }
    }
  }
  seen
}

///|
fn Maze::wall_percent(self : Maze) -> Int {
  let mut walls = 0
  for row in self.cells {
    for cell in row {
      if cell == '#' {
        walls += 1
      }
    }
  }
  100 * walls / (self.width * self.height)
}

///| Draws the last digit of each distance.
fn Maze::draw(self : Maze, steps : Map[(Int, Int), Int]) -> String {
  let out = StringBuilder::new()
  for y in 0..<self.height {
    for x in 0..<self.width {
      match steps.get((x, y)) {
        Some(count) => out.write_string((count % 10).to_string())
        None => out.write_char(self.cells[y][x])
      }
    }
    out.write_char('\n')
  }
  out.to_string()
}

///|
fn rating(steps : Int, cells : Int) -> String {
  if steps * 2 > cells {
    "winding"
  } else if steps * 4 > cells {
    "fair"
  } else {
    "easy"
  }
}

///|
fn main {
  let maze = parse(["..#.", "#...", "..#.", ".##.", "...#", "##.."])
  println("\{maze.width} by \{maze.height}, \{maze.wall_percent()}% wall")
  let steps = maze.distances()
  println(maze.draw(steps))
  match steps.get((maze.width - 1, maze.height - 1)) {
    Some(count) => println("\{count} steps: \{rating(count, maze.width * maze.height)}")
    None => println("there is no way out")
  }
}
