import { concat } from "@std/bytes/concat";
import type { Output } from "../model/observation.ts";
import { NOTHING } from "../source/edit.ts";

const NEWLINE = Uint8Array.of(10);
const READ_BYTES = 64 * 1024;
/** Read buffers are reused: a new one for each read grows the process by hundreds of megabytes. */
const idleBuffers: ArrayBuffer[] = [];

/** Keeps the first and the last half of `limit` bytes of a stream, however long it is. */
export class CappedOutput {
  readonly #head: Uint8Array[] = [];
  #headRoom: number;
  readonly #tailSize: number;
  #ring = NOTHING;
  /** All the bytes that came after the head. */
  #overflow = 0;

  constructor(limit: number) {
    this.#headRoom = Math.ceil(limit / 2);
    this.#tailSize = limit - this.#headRoom;
  }

  add(bytes: Uint8Array): void {
    const forHead = Math.min(this.#headRoom, bytes.length);
    if (forHead) this.#head.push(bytes.slice(0, forHead));
    this.#headRoom -= forHead;
    if (forHead === bytes.length) return;
    const size = this.#tailSize;
    const kept = bytes.subarray(Math.max(forHead, bytes.length - size));
    this.#overflow += bytes.length - forHead;
    if (kept.length === 0) return;
    if (this.#ring === NOTHING) this.#ring = new Uint8Array(size);
    const at = (this.#overflow - kept.length) % size;
    this.#ring.set(kept.subarray(0, size - at), at);
    this.#ring.set(kept.subarray(size - at));
  }

  get output(): Output {
    const truncated = this.#overflow > this.#tailSize;
    const oldest = this.#overflow % this.#tailSize;
    const tail = truncated
      ? [NEWLINE, this.#ring.subarray(oldest), this.#ring.subarray(0, oldest)]
      : [this.#ring.subarray(0, this.#overflow)];
    return { bytes: concat([...this.#head, ...tail]), truncated };
  }
}

/** Drains a pipe from now on, so that the writer never blocks. */
export class Capture extends CappedOutput {
  readonly ended: Promise<void>;
  readonly #reader: ReadableStreamBYOBReader;

  constructor(stream: ReadableStream<Uint8Array>, limit: number) {
    super(limit);
    this.#reader = stream.getReader({ mode: "byob" });
    this.ended = this.#drain();
  }

  /** Gives up on a pipe that some process still holds open. */
  cancel(): Promise<void> {
    return this.#reader.cancel().catch(() => {});
  }

  async #drain(): Promise<void> {
    let buffer = idleBuffers.pop() ?? new ArrayBuffer(READ_BYTES);
    while (true) {
      const { value, done } = await this.#reader.read(new Uint8Array(buffer));
      if (!value) return;
      buffer = value.buffer;
      if (done) return void idleBuffers.push(buffer);
      this.add(value);
    }
  }
}
