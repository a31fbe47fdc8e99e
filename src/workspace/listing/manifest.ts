import { Refusal } from "../../model/refusal.ts";
import { milliseconds, pastTimes } from "../file_times.ts";
import { placeAndParents } from "../places.ts";
import type { Link, SupportFile } from "../snapshot.ts";

export const LIMITS = { fileBytes: 256 * 2 ** 20, totalBytes: 2 * 2 ** 30, files: 100_000 };

const NARROW = "name fewer PATHs, or leave some out with --exclude";

/**
 * What a file is to the run. If it is reached in two ways, the earlier role wins. A `linked` file
 * is one that only a link leads to: it is private unless the failure turns out to need it.
 */
const ROLES = ["source", "support", "linked", "private"] as const;
export type Role = typeof ROLES[number];

export function lesserRole(a: Role, b: Role): Role {
  return ROLES.indexOf(a) > ROLES.indexOf(b) ? a : b;
}

export function isPrivate(role: Role): boolean {
  return role === "linked" || role === "private";
}

export interface Entry extends Omit<SupportFile, "isPrivate"> {
  readonly executable: boolean;
  role: Role;
}

/** The bits that stay off in the mode of a copy, so that no more people may read it. */
export function umaskFor(mode: number | null): number {
  if (Deno.build.os === "windows" || mode === null || mode & 0o004) return 0;
  return mode & 0o040 ? 0o027 : 0o077;
}

/** The list of what a copy holds. It reads no file, so a limit is refused quickly. */
export class Manifest {
  readonly entries = new Map<string, Entry>();
  readonly links = new Map<string, Link>();
  readonly emptyFolders = new Set<string>();
  readonly umasks = new Map<string, number>();
  #bytes = 0;

  addFile(entry: Entry): void {
    const known = this.entries.get(entry.path);
    if (known?.source === entry.source) {
      if (lesserRole(known.role, entry.role) === known.role) known.role = entry.role;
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

  /** Notes a file or folder that not everyone may read. */
  addMode(place: string, mode: number | null): void {
    const umask = umaskFor(mode);
    if (umask) this.umasks.set(place, umask);
  }

  addLink(link: Link): void {
    if (this.links.get(link.path)?.isPrivate ?? !this.links.has(link.path)) {
      this.links.set(link.path, link);
    }
  }

  /** Adds all or nothing. It gives the reason if it is nothing. */
  tentatively(add: () => void): string | undefined {
    const lists = [this.entries, this.links, this.emptyFolders];
    const [sizes, bytes] = [lists.map(({ size }) => size), this.#bytes];
    try {
      add();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      lists.forEach((list, at) => [...list.keys()].slice(sizes[at]).map((key) => list.delete(key)));
      this.#bytes = bytes;
      return error.message;
    }
  }

  /** In an order that is the same on every machine. */
  sorted(): Entry[] {
    if (Deno.build.os !== "linux") assertSpeltOneWay(this.entries.values());
    for (const { path, source } of this.entries.values()) {
      for (const place of placeAndParents(path)) {
        const file = place !== path && this.entries.get(place);
        if (file) throw collision(place, file.source, source);
        // A file that was named through a link gets real folders, so nothing is written through one.
        this.links.delete(place);
      }
    }
    const entries = [...this.entries.values()].sort(byPath);
    // A candidate could not be newer than a file from the future.
    const past = pastTimes(entries.map(milliseconds));
    return entries.map((entry) => ({ ...entry, modified: past.get(milliseconds(entry))! / 1000 }));
  }
}

export function byPath(a: { path: string }, b: { path: string }): number {
  return a.path < b.path ? -1 : 1;
}

/** On a disk that ignores case, two spellings of one file would overwrite each other in the copy. */
function assertSpeltOneWay(entries: Iterable<Entry>): void {
  const identity = ({ source }: Entry) => Deno.statSync(source).ino;
  const seen = new Map<string, Entry>();
  for (const entry of entries) {
    const twin = seen.get(entry.path.toLowerCase());
    if (twin && identity(twin) === identity(entry)) {
      throw new Refusal(`${twin.path} and ${entry.path} are one file on this disk`, {
        hint: "spell it with the capitals that it has there",
      });
    }
    seen.set(entry.path.toLowerCase(), entry);
  }
}

function collision(place: string, first: string, second: string): Refusal {
  return new Refusal(`two different things would be copied to ${place}`, {
    details: [first, second],
    hint: "run mbr from a folder that holds both, or rename one",
  });
}
