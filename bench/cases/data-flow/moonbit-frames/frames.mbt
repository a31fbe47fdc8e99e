// Decoder for a sensor radio's packets: tag, length, then the payload.

suberror DecodeError {
  UnknownTag(Int)
  Truncated
}

enum Kind {
  Battery
  Samples
  Label
}

struct Span {
  start : Int
  size : Int
}

struct Frame {
  kind : Kind
  span : Span
}

struct Cursor {
  data : Array[Int]
  mut pos : Int
}

fn Cursor::take(self : Cursor) -> Int raise DecodeError {
  if self.pos >= self.data.length() {
    raise Truncated
  }
  self.pos += 1
  self.data[self.pos - 1]
}

fn kind_of(tag : Int) -> Kind raise DecodeError {
  match tag & 0x0f {
    1 => Battery
    2 => Samples
    3 => Label
    other => raise UnknownTag(other)
  }
}

fn scan(data : Array[Int]) -> Array[Frame] raise DecodeError {
  let cursor = { data, pos: 0 }
  let frames = []
  while cursor.pos < data.length() {
    let kind = kind_of(cursor.take())
    let size = cursor.take()
    frames.push({ kind, span: { start: cursor.pos, size } })
    cursor.pos += size
  }
  frames
}

fn[T] Span::of(self : Span, items : Array[T]) -> ArrayView[T] {
  items[self.start:self.start + self.size]
}

fn describe(frame : Frame, packet : Array[Int]) -> String {
  let payload = frame.span.of(packet)
  match (frame.kind, payload) {
    (Battery, [hi, lo]) => "battery \{hi * 256 + lo} mV"
    (Battery, _) => "battery unreadable"
    (Samples, []) => "no samples"
    (Samples, _) => {
      let sum = payload.fold(init=0, fn(a, b) { a + b })
      "mean of \{payload.length()} samples: \{sum / payload.length()}"
    }
    (Label, _) => "label of \{payload.length()} letters"
  }
}

// The sending side, as two versions of the firmware do it.
struct Sender {
  version : Int
  out : Array[Int]
}

fn Sender::put(self : Sender, tag : Int, payload : Array[Int]) -> Sender {
  let header = if self.version >= 2 { 2 } else { 0 }
  self.out.push(tag | (self.version << 4))
  self.out.push(payload.length() + header)
  self.out.append(payload)
  self
}

fn sender(version : Int) -> Sender {
  { version, out: [] }
}

fn main {
  let inbox = [
    sender(1).put(1, [12, 228]).put(2, [21, 22, 22, 24]).out,
    sender(1).put(9, [0]).out,
    sender(2).put(2, [18, 19, 17]).out,
  ]
  let pending = []
  for packet in inbox {
    try scan(packet) catch {
      UnknownTag(tag) => println("dropped a packet with tag \{tag}")
      Truncated => println("dropped a short packet")
    } noraise {
      frames => frames.each(frame => pending.push((frame, packet)))
    }
  }
  for job in pending {
    println(describe(job.0, job.1))
  }
}
