// Small writers and strict readers of binary formats, on byte strings. A reader gives the leaves of
// a sound file, and nothing for one with a wrong length or checksum.

import { crc32 } from "node:zlib";
import { bytesOf } from "./reducing.ts";

const byte = String.fromCharCode;
export const big = (value) => byte(...[24, 16, 8, 0].map((shift) => value >>> shift & 255));
export const little = (value) => [...big(value)].reverse().join("");
const varint = (value) => value < 128 ? byte(value) : byte(value & 127 | 128) + varint(value >>> 7);

/** Seeded bytes that look compressed. */
export function noise(length, seed = 1) {
  return Array.from({ length }, () => {
    seed = Math.imul(seed, 1664525) + 1013904223 | 0;
    return byte(seed >>> 24);
  }).join("");
}

class Reader {
  constructor(public text) {}
  take(count) {
    if (count > this.text.length || count < 0) throw new RangeError();
    const taken = this.text.slice(0, count);
    this.text = this.text.slice(count);
    return taken;
  }
  number(width, order = "BE") {
    return Buffer.from(this.take(width), "latin1")[`readUInt${order}`](0, width);
  }
  varint() {
    const first = this.number(1);
    return first < 128 ? first : first - 128 + 128 * this.varint();
  }
  expect(text) {
    if (this.take(text.length) !== text) throw new RangeError();
  }
}

function each(text, read) {
  const [reader, leaves] = [new Reader(text), []];
  while (reader.text) leaves.push(read(reader));
  return leaves.flat();
}

function after(header, text) {
  const reader = new Reader(text);
  reader.expect(header);
  return reader.text;
}

const PNG = "\x89PNG\r\n\x1a\n";
const chunk = (body) => big(body.length - 4) + body + big(crc32(bytesOf(body)));
const riff = (name, body) => name + little(body.length) + body + "\0".repeat(body.length % 2);
const sized = (tag, body) => byte(tag) + varint(body.length) + body;
const box = (name, body) => big(body.length + 8) + name + body;
const WASM = "\0asm\x01\0\0\0";
const der = (tag, body) =>
  byte(tag) + (body.length < 128 ? byte(body.length) : `\x82${big(body.length).slice(2)}`) + body;
const all = (parts, write) => parts.map(write).join("");

/** `write` takes at least two parts, which are byte strings. */
export const FORMATS = {
  png: {
    write: (parts) => PNG + all(parts, (part) => chunk(`tEXt${part}`)),
    read: (text) =>
      each(after(PNG, text), (reader) => {
        const body = reader.take(reader.number(4) + 4);
        reader.expect(big(crc32(bytesOf(body))));
        return body.slice(4);
      }),
  },
  riff: {
    write: (parts) =>
      riff("RIFF", "WAVE" + riff("LIST", "INFO" + all(parts, (part) => riff("note", part)))),
    read: (text, names = ["RIFF", "LIST", "note"]) =>
      each(text, (reader) => {
        reader.expect(names[0]);
        const body = reader.take(reader.number(4, "LE"));
        reader.take(body.length % 2);
        return names[1] ? FORMATS.riff.read(body.slice(4), names.slice(1)) : body;
      }),
  },
  // The tags' low bits are not protobuf's, to show that they are learnt.
  tagged: {
    write: (parts) =>
      sized(
        11,
        all(parts, (part, at) =>
          `\x16${varint(at * 99)}\x16\x01${sized(19, `\x0e\x05${sized(27, part)}`)}`),
      ),
    read: (text, depth = 0) =>
      each(text, (reader) => {
        const [tag, value] = [reader.varint(), reader.varint()];
        if (tag % 8 === 6) return [];
        if (tag !== 11 + 8 * depth) throw new RangeError();
        return depth < 2 ? FORMATS.tagged.read(reader.take(value), depth + 1) : reader.take(value);
      }),
  },
  boxes: {
    write: (parts) => box("ftyp", "isom") + box("moov", all(parts, (part) => box("data", part))),
    read: (text, depth = 0) =>
      each(text, (reader) => {
        const [size, name] = [reader.number(4), reader.take(4)];
        const body = reader.take(size - 8);
        return name === "moov" ? FORMATS.boxes.read(body, 1) : depth ? body : [];
      }),
  },
  der: {
    write: (parts) => der(48, all(parts, (part) => der(48, der(2, "\x01") + der(4, part)))),
    read: (text, depth = 0) =>
      each(text, (reader) => {
        const [tag, first] = [reader.number(1), reader.number(1)];
        if (first > 130 || first === 128) throw new RangeError();
        const body = reader.take(first < 128 ? first : reader.number(first - 128));
        return tag === 48 ? FORMATS.der.read(body, depth + 1) : depth === 2 ? body : [];
      }),
  },
  sections: {
    write: (parts) =>
      WASM + sized(1, "\x01\x60\0\0") + sized(3, varint(parts.length) + "\0".repeat(parts.length)) +
      sized(
        10,
        varint(parts.length) + all(parts, (part) => `${varint(part.length + 2)}\0${part}\x0b`),
      ),
    read(text) {
      let declared = 0;
      return each(after(WASM, text), (reader) => {
        const [id, section] = [reader.number(1), new Reader(reader.take(reader.varint()))];
        const count = section.varint();
        if (id === 3) declared = section.take(count).length;
        if (id !== 10) return [];
        const bodies = each(section.text, (code) => code.take(code.varint()));
        if (bodies.length !== count || count !== declared) throw new RangeError();
        return bodies;
      });
    },
  },
};

export function leavesOf(format, text) {
  try {
    return format.read(text);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
}
