///| Rainfall charts for the growing season of each weather station.
enum Hemisphere {
  North
  South
}

///|
struct Station {
  name : String
  hemisphere : Hemisphere
  altitude : Int
  readings : Array[(Int, Int)] // month, millimetres
}

///|
struct Season {
  first : Int
  last : Int
}

///|
fn Station::season(self : Station) -> Season {
  let frost = if self.altitude > 1500 { 1 } else { 0 }
  match self.hemisphere {
    North => { first: 4 + frost, last: 9 - frost }
    South => { first: 10 + frost, last: 3 - frost }
  }
}

///|
fn Season::months(self : Season) -> Int {
  self.last - self.first + 1
}

///|
struct Plan {
  title : String
  origin : Int
  columns : Int
  step : Int
}

///|
fn plan_for(station : Station, step : Int) -> Plan {
  let season = station.season()
  {
    title: "Rain at \{station.name}",
    origin: season.first,
    columns: season.months() / step,
    step,
  }
}

///|
struct Chart {
  plan : Plan
  bins : Array[Int]
  mut dropped : Int
}

///|
fn Chart::blank(plan : Plan) -> Chart {
  { plan, bins: Array::make(plan.columns, 0), dropped: 0 }
}

///|
fn Chart::record(self : Chart, month : Int, amount : Int) -> Unit {
  let slot = (month - self.plan.origin) / self.plan.step
  if month < self.plan.origin || slot >= self.bins.length() {
    self.dropped += 1
  } else {
    self.bins[slot] += amount
  }
}

///|
fn Chart::render(self : Chart) -> String {
  let out = StringBuilder::new()
  out.write_string(self.plan.title + "\n")
  for i, total in self.bins {
    let month = self.plan.origin + i * self.plan.step
    let bar = "#".repeat(total / 10)
    out.write_string("  month \{month}: \{bar} \{total} mm\n")
  }
  if self.dropped > 0 {
    out.write_string("  (\{self.dropped} out of season)\n")
  }
  out.to_string()
}

///|
fn network() -> Array[Station] {
  [
    {
      name: "Bergen",
      hemisphere: North,
      altitude: 12,
      readings: [(1, 250), (4, 140), (6, 132), (9, 248)],
    },
    {
      name: "Davos",
      hemisphere: North,
      altitude: 1594,
      readings: [(5, 89), (7, 135), (8, 150)],
    },
    {
      name: "Hobart",
      hemisphere: South,
      altitude: 51,
      readings: [(10, 61), (12, 56), (2, 40)],
    },
  ]
}

///|
fn main {
  let plans : Map[String, Plan] = {}
  let stations = network()
  for station in stations {
    plans[station.name] = plan_for(station, 2)
  }
  for station in stations {
    guard plans.get(station.name) is Some(plan) else { continue }
    let chart = Chart::blank(plan)
    station.readings.each(fn(r) { chart.record(r.0, r.1) })
    println(chart.render())
  }
}
