import { type FileSet, totalBytes } from "../../source/file_set.ts";
import { after } from "../run/waiting.ts";

/** Files this light are shown at once. Making one costs about as much as writing `perFile` bytes. */
const LIGHT = { bytes: 4 * 2 ** 20, perFile: 16 * 1024 };
/** Showing heavier ones takes about one part in this many of the time. */
const SHARE = 10;

/** Keeps a view of the best result current, but skips results when they are costly to show. */
export class PacedView {
  #pending: FileSet | undefined;
  #due: number;
  #clearTimer = () => {};

  /** `milliseconds` is a guess at what the first showing will take. */
  constructor(private readonly show: (files: FileSet) => void, milliseconds = 0) {
    this.#due = performance.now() + SHARE * milliseconds;
  }

  offer(files: FileSet): void {
    this.cancel();
    this.#pending = files;
    const wait = this.#due - performance.now();
    const isLight = totalBytes(files) + LIGHT.perFile * files.length <= LIGHT.bytes;
    if (isLight || wait <= 0) return this.flush();
    this.#clearTimer = after(wait, () => {
      try {
        this.flush();
      } catch {
        // It is still pending and due, so the next call fails where its caller can stop the run.
      }
    });
  }

  flush(): void {
    this.#clearTimer();
    if (!this.#pending) return;
    const began = performance.now();
    this.show(this.#pending);
    this.#pending = undefined;
    this.#due = began + SHARE * (performance.now() - began);
  }

  cancel(): void {
    this.#clearTimer();
    this.#pending = undefined;
  }
}
