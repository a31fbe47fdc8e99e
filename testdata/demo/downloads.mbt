// A download queue that retries failed transfers on a simulated network.

///|
enum Status {
  Waiting
  Done(Int)
  GaveUp(String)
}

///|
struct Download {
  url : String
  size : Int
  mut attempts : Int
  mut status : Status
}

///|
suberror NetworkError {
  Dropped(String)
}

///|
struct Network {
  mut clock : Int
  pending : Array[() -> Unit]
}

///|
fn start(task : async () -> Unit noraise) -> Unit = "%async.run"

///|
async fn[T] suspend(register : ((T) -> Unit) -> Unit) -> T = "%async.suspend"

///|
/// Takes one tick for each kilobyte, and drops every third transfer.
async fn Network::transfer(self : Network, download : Download) -> Int {
  suspend(resume_with => self.pending.push(() => resume_with(())))
  self.clock += download.size / 1024 + 1
  if self.clock % 3 == 0 {
    raise Dropped(download.url)
  }
  download.size
}

///|
async fn Network::fetch(self : Network, download : Download) -> Unit noraise {
  while download.attempts < 3 && download.status is Waiting {
    download.attempts += 1
    download.status = Done(self.transfer(download)) catch { _ => Waiting }
  }
  if download.status is Waiting {
    download.status = GaveUp("\{download.attempts} attempts failed")
  }
}

///|
fn describe(download : Download) -> String {
  match download.status {
    Waiting => "\{download.url}: waiting"
    Done(bytes) => "\{download.url}: \{bytes} bytes"
    GaveUp(reason) => "\{download.url}: \{reason}"
  }
}

///|
fn main {
  let network : Network = { clock: 0, pending: [] }
  let downloads = [("index.html", 2048), ("logo.png", 9000), ("app.js", 512)].map(
    entry => Download::{ url: entry.0, size: entry.1, attempts: 0, status: Waiting },
  )
  for download in downloads {
    start(() => network.fetch(download))
  }
  while network.pending.pop() is Some(wake) {
    wake()
  }
  for download in downloads {
    println(describe(download))
  }
}
