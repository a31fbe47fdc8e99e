import { join } from "@std/path";
import { Refusal } from "../../model/refusal.ts";
import { cannotRead } from "../file_errors.ts";
import { isResultFolder } from "./own_output.ts";
import { placeAndParents, type Root } from "../places.ts";
import type { SupportFile } from "../snapshot.ts";

export const LIMITS = { fileBytes: 256 * 2 ** 20, totalBytes: 2 * 2 ** 30, files: 100_000 };

const DEPENDENCIES = new Set(["node_modules", ".mooncakes"]);
const MOON_PRODUCTS = new Set(["_build", "target"]);
const NARROW = "name fewer PATHs, or leave some out with --exclude";

export interface Entry extends SupportFile {
  readonly executable: boolean;
  reducible: boolean;
}

/** The list of what a copy holds. It reads no file, so a limit is refused quickly. */
export class Manifest {
  readonly entries = new Map<string, Entry>();
  readonly emptyFolders = new Set<string>();
  /** What each place that cannot be copied is. */
  readonly skipped = new Map<string, string>();
  #bytes = 0;

  constructor(
    private readonly isExcluded: (place: string) => boolean,
    private readonly resultFolder: string | undefined,
  ) {}

  add(root: Root, reducible: boolean): void {
    this.#visit(root.source, root.place, reducible, true);
  }

  #visit(source: string, place: string, reducible: boolean, named: boolean): void {
    if (this.isExcluded(place) || source === this.resultFolder) return;
    try {
      const info = Deno.lstatSync(source);
      if (info.isDirectory) this.#visitFolder(source, place, reducible, named);
      else if (!info.isFile) this.skipped.set(place, "a symlink or special file");
      else {
        const executable = Deno.build.os !== "windows" && ((info.mode ?? 0) & 0o111) !== 0;
        // Never the present second or a later one, which a candidate could not be newer than.
        const seconds = Math.min(info.mtime?.getTime() ?? 0, Date.now() - 1000) / 1000;
        const modified = Math.max(0, Math.floor(seconds));
        this.#addFile({ path: place, source, size: info.size, modified, executable, reducible });
      }
    } catch (error) {
      // Deno lists such a name with a replacement character, under which it cannot be opened.
      const undecodable = error instanceof Deno.errors.NotFound && place.includes("\ufffd");
      if (!undecodable) throw cannotRead(source, error);
      this.skipped.set(place, "a name that is not UTF-8");
    }
  }

  #visitFolder(source: string, place: string, reducible: boolean, named: boolean): void {
    const names = Array.from(Deno.readDirSync(source), (entry) => entry.name);
    if (!named && isResultFolder(source, names)) return;
    if (names.length === 0 && place) this.emptyFolders.add(place);
    const isMoonModule = names.some((name) => name.startsWith("moon.mod"));
    for (const name of names) {
      const inner = place ? `${place}/${name}` : name;
      const isProduct = isMoonModule && MOON_PRODUCTS.has(name);
      if (this.isExcluded(inner) || name === ".git" || isProduct) continue;
      this.#visit(join(source, name), inner, reducible && !DEPENDENCIES.has(name), false);
    }
  }

  #addFile(entry: Entry): void {
    const known = this.entries.get(entry.path);
    if (known?.source === entry.source) {
      known.reducible ||= entry.reducible;
      return;
    }
    if (known) throw collision(entry.path, known.source, entry.source);
    this.entries.set(entry.path, entry);
    this.#bytes += entry.size;
    if (entry.size > LIMITS.fileBytes) {
      throw new Refusal(`${entry.path} has ${entry.size} bytes, over the limit of 256 MiB a file`, {
        hint: "cut it down first, or leave it out with --exclude",
      });
    }
    if (this.#bytes > LIMITS.totalBytes) {
      throw new Refusal("the files to copy pass the limit of 2 GiB in all", { hint: NARROW });
    }
    if (this.entries.size > LIMITS.files) {
      throw new Refusal("the files to copy pass the limit of 100,000 files", { hint: NARROW });
    }
  }

  /** In an order that is the same on every machine. */
  sorted(): Entry[] {
    for (const { path, source } of this.entries.values()) {
      for (const place of placeAndParents(path)) {
        const file = place !== path && this.entries.get(place);
        if (file) throw collision(place, file.source, source);
      }
    }
    return [...this.entries.values()].sort((a, b) => a.path < b.path ? -1 : 1);
  }
}

function collision(place: string, first: string, second: string): Refusal {
  return new Refusal(`two different things would be copied to ${place}`, {
    details: [first, second],
    hint: "run mbr from a folder that holds both, or rename one",
  });
}
