import { Buffer } from "node:buffer";
import type { Generated } from "./reduce_generated.ts";

const NEEDLES = ["first_needle", "second_needle", "third_needle"];

/** Exactly `size` bytes: items between `open` and `close`, three of them needles, then padding. */
function listOf(
  size: number,
  [open, separator, close]: string[],
  item: (name: string, at: number) => string,
): Uint8Array {
  const bytes = Buffer.alloc(size, "\n");
  const needles = [...NEEDLES];
  let end = bytes.write(open + item("start", 0));
  for (let at = 1; end < size - 200; at++) {
    const isDue = end > size * (1 - 0.3 * needles.length);
    end += bytes.write(separator + item(isDue ? needles.shift()! : `item_${at}`, at), end);
  }
  bytes.write(close, end);
  return bytes;
}

function needing(path: string, bytes: Uint8Array): Generated {
  const test = NEEDLES.map((needle) => `grep -qF ${needle} ${path}`).join(" && ");
  return { input: [{ path, bytes }], test, flags: ["-j", "1"] };
}

export function cLikeLines(size: number): Generated {
  const line = (name: string, at: number) => `int ${name}(int x) { return x * ${at} + f(x, 1); }`;
  return needing("input.c", listOf(size, ["", "\n", ""], line));
}

export function oneLineJson(size: number): Generated {
  const record = (name: string, id: number) => JSON.stringify({ id, name, tags: ["a", id % 7] });
  return needing("input.json", listOf(size, ["[", ",", "]"], record));
}

export function deepNesting(size: number): Generated {
  const depth = size / 2;
  const text = "[".repeat(depth) + NEEDLES.join(",") + "]".repeat(depth);
  return needing("input.js", Buffer.from(text));
}
