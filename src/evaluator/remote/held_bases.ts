import { type FileSet, totalBytes } from "../../source/file_set.ts";
import type { MessageWriter } from "./frames.ts";
import type { ToWorker } from "./messages.ts";
import { packBase } from "./packing.ts";

const MOST_BASES = 8;
const MOST_BYTES = 128 * 2 ** 20;

/**
 * The bases that one worker holds. There are several, because spare jobs run candidates from
 * several likely futures, each on its own base.
 */
export class HeldBases {
  /** The one that was used longest ago is first. */
  readonly #held = new Map<FileSet, { id: number; bytes: number }>();
  #nextId = 0;

  constructor(private readonly to: MessageWriter<ToWorker>) {}

  /** The worker's number for a base, which is sent first if the worker lacks it. */
  idOf(base: FileSet): number {
    const entry = this.#held.get(base) ?? this.#send(base);
    this.#held.delete(base);
    this.#held.set(base, entry);
    return entry.id;
  }

  #send(base: FileSet) {
    const entry = { id: this.#nextId++, bytes: totalBytes(base) };
    // The next larger one most likely holds all that this one does.
    const bySize = [...this.#held].sort(([, a], [, b]) => a.bytes - b.bytes);
    const parent = bySize.find(([, { bytes }]) => bytes >= entry.bytes) ?? bySize.at(-1);
    const [files, body] = packBase(parent?.[0] ?? [], base);

    const forget: number[] = [];
    let bytes = bySize.reduce((sum, [, held]) => sum + held.bytes, entry.bytes);
    for (const [oldest, held] of this.#held) {
      if (this.#held.size < MOST_BASES && bytes <= MOST_BYTES) break;
      this.#held.delete(oldest);
      forget.push(held.id);
      bytes -= held.bytes;
    }
    this.to.send({ type: "base", id: entry.id, from: parent?.[1].id ?? null, files, forget }, body);
    return entry;
  }
}
