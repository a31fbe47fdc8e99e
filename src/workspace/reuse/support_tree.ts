import { parentPlace, placeAndParents } from "../places.ts";
import type { Link, Snapshot, SupportFile } from "../snapshot.ts";

/** Past either of these, writing the support anew for each test costs more than checking it. */
const BULKY = { files: 200, bytes: 32 * 2 ** 20 };
const ALWAYS_CHECKED = 100;
const MOST_SUSPECTS = 300;

export function reusesCopies({ support, links, buildCaches }: Snapshot): boolean {
  return buildCaches.length > 0 || support.length + links.length > BULKY.files ||
    support.reduce((sum, { size }) => sum + size, 0) > BULKY.bytes;
}

/** All that a copy holds besides the candidate and the build caches. */
export class SupportTree {
  readonly files = new Map<string, SupportFile>();
  readonly links = new Map<string, Link>();
  /** The places in each folder. The top is `""`. */
  readonly folders = new Map<string, Set<string>>([["", new Set()]]);
  /** Each folder, and then each file. */
  readonly places: readonly string[];
  /** What is checked before every test: the outermost places, and those that a command changed. */
  readonly suspects: Set<string>;

  constructor({ support, links, folders, buildCaches }: Snapshot) {
    const isOutsideCaches = (path: string) =>
      !buildCaches.some((cache) => `${path}/`.startsWith(`${cache}/`));
    for (const folder of folders.filter(isOutsideCaches)) this.folders.set(folder, new Set());
    for (const file of support) if (isOutsideCaches(file.path)) this.files.set(file.path, file);
    for (const link of links) if (isOutsideCaches(link.path)) this.links.set(link.path, link);
    for (const path of [...this.folders.keys(), ...this.files.keys(), ...this.links.keys()]) {
      for (const place of placeAndParents(path)) {
        const siblings = this.folders.get(parentPlace(place)) ?? new Set();
        if (siblings.has(place)) break;
        this.folders.set(parentPlace(place), siblings.add(place));
      }
    }
    this.places = [...this.folders.keys(), ...this.files.keys()];
    const outermost = new Set([""]);
    for (const folder of outermost) {
      for (const place of this.folders.get(folder) ?? []) {
        if (outermost.size < ALWAYS_CHECKED && !this.links.has(place)) outermost.add(place);
      }
    }
    this.suspects = outermost;
  }

  suspect(place: string): void {
    if (this.suspects.size < MOST_SUSPECTS) this.suspects.add(place);
  }
}
