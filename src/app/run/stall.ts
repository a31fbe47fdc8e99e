// deno-lint-ignore-file no-control-regex
import { gzipSync } from "node:zlib";
import { formatBytes } from "../../report/quantities.ts";
import { looksBinary } from "../../report/safe_text.ts";
import { toByteString } from "../../source/byte_string.ts";
import type { FileSet, SourceFile } from "../../source/file_set.ts";

/** A run has stalled if after so many tests it has removed less than this share. */
const STALL = { tests: 200, share: 0.02 };
/** A smaller input may simply be minimal. */
const SMALLEST_BYTES = 256;
const SAMPLE_BYTES = 64 * 1024;
/** Data that deflate cannot bring under this share is compressed already, or encrypted. */
const DENSE = 0.95;

const PAIR = "give --decode and --encode, two commands that turn it into text and back";
const WRAPPING = "any change to its wrapping may lose the failure; " +
  "see that the command fails on a copy that was unpacked and packed again";
const SOURCE = "reduce the source that it is built from, and build it in the test";
const install = (programs: string) => `install ${programs}, which mbr uses unasked, or ${PAIR}`;

/** How a file begins, what it then is, and what would help. */
const KINDS: readonly (readonly [RegExp, string, string])[] = [
  [/^\0asm/, "a WebAssembly module", install("wabt or binaryen")],
  [/^BC\xc0\xde/, "LLVM bitcode", install("an llvm-dis and llvm-as of its version")],
  [/^\xfd7zXZ/, "xz data", install("xz")],
  [/^BZh/, "bzip2 data", install("bzip2")],
  [/^\x28\xb5\x2f\xfd/, "zstd data", install("zstd")],
  [/^(?:\x1f\x8b|PK\x03\x04|[^]{257}ustar)/, "an archive", WRAPPING],
  [/^SQLite format 3/, "an SQLite database", "if it is damaged, see what sqlite3's .recover keeps"],
  [/^(?:\x7fELF|MZ|\xca\xfe\xba\xbe|\xcf\xfa\xed\xfe)/, "compiled code", SOURCE],
  [/^(?:\x89PNG|\xff\xd8\xff|GIF8)/, "an image", "see whether a cropped copy fails too"],
  [/^%PDF/, "a PDF", "uncompress its streams first, as with qpdf --qdf"],
];

export function hasStalled(tests: number, originalBytes: number, bytes: number): boolean {
  return tests >= STALL.tests && originalBytes >= SMALLEST_BYTES &&
    bytes > originalBytes * (1 - STALL.share);
}

/** Says what the largest file seems to be, and what would help. */
export function stallAdvice(files: FileSet, tests: number): string {
  const file = files.reduce((a, b) => b.bytes.length > a.bytes.length ? b : a);
  const [kind, help] = kindOf(file);
  return `next to nothing has gone after ${tests} tests\n` +
    `${file.path} (${formatBytes(file.bytes.length)}) seems to be ${kind}\n` +
    `hint: ${help}`;
}

function kindOf({ bytes }: SourceFile): readonly [kind: string, help: string] {
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const text = toByteString(sample);
  const known = KINDS.find(([beginning]) => beginning.test(text));
  if (known) return [known[1], known[2]];
  if (!looksBinary(sample)) {
    return [
      "text",
      "unless it is minimal already, the test may ask for too much, " +
      "such as a line number, a size, a digest or the whole output",
    ];
  }
  return gzipSync(sample).length > sample.length * DENSE
    ? ["compressed or encrypted", PAIR]
    : ["binary, with offsets, sizes or checksums that mbr has not found", PAIR];
}
