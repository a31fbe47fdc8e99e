import { equals } from "@std/bytes/equals";
import { basename, join } from "@std/path";
import { cannotRead } from "../../workspace/file_errors.ts";
import type { Scratch } from "../../workspace/scratch.ts";
import type { Command, Snapshot } from "../../workspace/snapshot.ts";
import { fromIndex, type SnapshotIndex } from "../../workspace/snapshot_store.ts";
import { TreeWriter, writeChunks } from "../../workspace/tree_writer.ts";
import { type MessageWriter, ProtocolError } from "./frames.ts";
import type { ToWorker } from "./messages.ts";

const PIECE_BYTES = 2 ** 20;

/** Sends the support files, a piece at a time, and the local test programs. */
export async function sendFiles(snapshot: Snapshot, to: MessageWriter<ToWorker>): Promise<void> {
  const buffer = new Uint8Array(PIECE_BYTES);
  for (const { path, source } of snapshot.support) {
    let file: Deno.FsFile | undefined;
    try {
      file = Deno.openSync(source);
      for (let length; !to.broken && (length = file.readSync(buffer));) {
        await to.send({ type: "support", path }, [buffer.subarray(0, length)]);
      }
    } catch (error) {
      throw cannotRead(source, error);
    } finally {
      file?.close();
    }
  }
  for (const [command, { program, argv }] of snapshot.commands.entries()) {
    if (program !== "outside" && program !== "installed") continue;
    const bytes = readIfAllowed(argv[0]);
    // A binary named by its absolute path, such as /usr/bin/gcc, is the worker's own.
    if (bytes && (program === "outside" || isScript(bytes))) {
      await to.send({ type: "program", command }, [bytes]);
    }
  }
}

function isScript(bytes: Uint8Array): boolean {
  return !bytes.subarray(0, 1024).includes(0);
}

function readIfAllowed(path: string): Uint8Array | undefined {
  try {
    return Deno.readFileSync(path);
  } catch {
    return undefined;
  }
}

/** A snapshot that a worker is putting together in its scratch folder. */
export class IncomingSnapshot {
  readonly #snapshot: Snapshot;
  readonly #commands: Command[];
  readonly #sources: Map<string, string>;

  constructor(index: SnapshotIndex, private readonly scratch: Scratch) {
    const top = scratch.issue();
    this.#snapshot = fromIndex({ ...index, files: [] }, top);
    this.#commands = [...this.#snapshot.commands];
    this.#sources = new Map(this.#snapshot.support.map(({ path, source }) => [path, source]));
    const writer = new TreeWriter(top, this.#snapshot);
    for (const path of this.#sources.keys()) writer.write(path, []);
  }

  get snapshot(): Snapshot {
    return { ...this.#snapshot, commands: this.#commands };
  }

  addSupport(path: string, piece: Uint8Array): void {
    const source = this.#sources.get(path);
    if (!source) throw new ProtocolError(`a file that is not in the snapshot: ${path}`);
    Deno.writeFileSync(source, piece, { append: true });
  }

  /** A program that is also here, as on a shared file system, stays beside its own helpers. */
  addProgram(index: number, bytes: Uint8Array): void {
    const command = this.#commands[index];
    const [program, ...args] = command.argv;
    const own = readIfAllowed(program);
    if (own && equals(own, bytes)) return;
    const path = join(this.scratch.issue(), basename(program));
    writeChunks(path, [bytes], 0o755);
    this.#commands[index] = { ...command, argv: [path, ...args] };
  }
}
