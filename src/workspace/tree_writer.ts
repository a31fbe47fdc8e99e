import { concat } from "@std/bytes/concat";
import { type ChunkedFile, fileTimes, milliseconds, setTime } from "./file_times.ts";
import { parentPlace } from "./places.ts";
import { removeTree } from "./remove_tree.ts";
import type { Snapshot, SupportFile } from "./snapshot.ts";

/** Below this, one more system call costs more than copying the bytes. */
const BATCH_BYTES = 64 * 1024;

export function writeAll(file: Deno.FsFile, bytes: Uint8Array): void {
  for (let at = 0; at < bytes.length;) at += file.writeSync(bytes.subarray(at));
}

/** Writes a file from runs of bytes, joining only the short ones. */
export function writeChunks(path: string, chunks: readonly Uint8Array[], mode: number): void {
  const file = Deno.openSync(path, { write: true, create: true, truncate: true, mode });
  try {
    let batch: Uint8Array[] = [];
    let batched = 0;
    const flush = () => {
      if (batch.length) writeAll(file, batch.length === 1 ? batch[0] : concat(batch));
      batch = [];
      batched = 0;
    };
    for (const chunk of chunks) {
      if (batched + chunk.length > BATCH_BYTES) flush();
      batch.push(chunk);
      batched += chunk.length;
    }
    flush();
  } finally {
    file.close();
  }
}

type Attributes = Pick<Snapshot, "executables" | "umasks" | "originals" | "support">;

/** Writes files below one folder, making each subfolder once. */
export class TreeWriter {
  readonly #made = new Set([""]);

  constructor(readonly top: string, private readonly snapshot: Attributes) {}

  makeFolder(place: string): void {
    if (this.#made.has(place)) return;
    this.makeFolder(parentPlace(place));
    const mode = 0o777 & ~this.#umaskOf(place);
    Deno.mkdirSync(`${this.top}/${place}`, { recursive: true, mode });
    this.#made.add(place);
  }

  /** The full path of a place, whose folder then exists. */
  reach(place: string): string {
    this.makeFolder(parentPlace(place));
    return `${this.top}/${place}`;
  }

  modeOf(place: string): number {
    return (this.snapshot.executables.has(place) ? 0o755 : 0o644) & ~this.#umaskOf(place);
  }

  write(place: string, chunks: readonly Uint8Array[], to = this.reach(place)): void {
    writeChunks(to, chunks, this.modeOf(place));
  }

  /** Gives all the files of a candidate their times, once they are written. */
  date(files: Iterable<ChunkedFile>): void {
    for (const [place, time] of fileTimes(this.snapshot, files)) {
      setTime(`${this.top}/${place}`, time);
    }
  }

  /** The system makes a reflink where it can. A hard link would let a command change the source. */
  copy(file: SupportFile, bytes?: Uint8Array, to = this.reach(file.path)): void {
    if (bytes) writeChunks(to, [bytes], this.modeOf(file.path));
    else Deno.copyFileSync(file.source, to);
    this.#stamp(file, to, !bytes);
  }

  /** Gives a stored file a second name, if the system can. Never for a copy that a command runs in. */
  share(file: SupportFile): boolean {
    try {
      const to = this.reach(file.path);
      removeTree(to);
      Deno.linkSync(file.source, to);
      return true;
    } catch {
      return false;
    }
  }

  /** Never for a program: one that is open for writing during a spawn cannot be run (ETXTBSY). */
  async copyOnAnotherThread(file: SupportFile): Promise<void> {
    if (this.snapshot.executables.has(file.path)) return this.copy(file);
    const to = this.reach(file.path);
    await Deno.copyFile(file.source, to);
    this.#stamp(file, to, true);
  }

  #umaskOf(place: string): number {
    return this.snapshot.umasks?.get(place) ?? 0;
  }

  #stamp(file: SupportFile, to: string, hasSourceMode: boolean): void {
    if (hasSourceMode && Deno.build.os !== "windows") Deno.chmodSync(to, this.modeOf(file.path));
    setTime(to, milliseconds(file));
  }
}
