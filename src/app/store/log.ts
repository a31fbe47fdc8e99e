import { concat } from "@std/bytes/concat";
import { dirname } from "@std/path";
import { NOTHING } from "../../source/edit.ts";
import { encode } from "../../source/utf8.ts";
import { writeAll } from "../../workspace/tree_writer.ts";
import { writing } from "./durable.ts";
import { exists } from "./output_path.ts";

const NEWLINE = 10;
const BLOCK_BYTES = 2 ** 20;

/** A file of lines that only grows. */
export class Log {
  readonly #file: Deno.FsFile;

  /**
   * Gives the whole lines that are there from a byte on, a block at a time. At their end it cuts
   * off one that a kill left unfinished.
   */
  static *recover(path: string, from = 0): Generator<string> {
    if (!exists(path)) return;
    const file = Deno.openSync(path);
    const block = new Uint8Array(BLOCK_BYTES);
    let rest = NOTHING;
    try {
      file.seekSync(from, Deno.SeekMode.Start);
      for (let count; (count = file.readSync(block));) {
        const bytes = concat([rest, block.subarray(0, count)]);
        const end = bytes.lastIndexOf(NEWLINE) + 1;
        yield* new TextDecoder().decode(bytes.subarray(0, end)).split("\n").slice(0, -1);
        rest = bytes.subarray(end);
      }
      if (rest.length) Deno.truncateSync(path, file.statSync().size - rest.length);
    } finally {
      file.close();
    }
  }

  constructor(private readonly path: string, mode = 0o666) {
    const options = { append: true, create: true, mode };
    this.#file = writing(dirname(path), () => Deno.openSync(path, options));
  }

  get bytes(): number {
    return this.#file.statSync().size;
  }

  add(line: string): void {
    writing(dirname(this.path), () => writeAll(this.#file, encode(`${line}\n`)));
  }

  close(): void {
    this.#file.close();
  }
}
