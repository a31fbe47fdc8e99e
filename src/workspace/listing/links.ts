import { basename, dirname, isAbsolute, join, relative, resolve, SEPARATOR } from "@std/path";
import { Refusal } from "../../model/refusal.ts";
import { toByteString } from "../../source/byte_string.ts";
import { NOTHING } from "../../source/edit.ts";
import { isMissingPermission } from "../file_errors.ts";
import { headOf, mayBeSeen } from "../looking.ts";
import { parentPlace, placeInside } from "../places.ts";
import { isInInstalled } from "./folder_kinds.ts";
import { isPrivate, lesserRole } from "./manifest.ts";
import type { GitIgnores } from "./git_ignores.ts";
import type { Manifest, Role } from "./manifest.ts";

/** A file or folder on its way into the copy. */
export interface Visit {
  readonly source: string;
  readonly place: string;
  readonly role: Role;
  /** Without them, nothing below is ignored. */
  readonly ignores?: GitIgnores;
  /** The names in its folder, unless the user named it. */
  readonly beside?: readonly string[];
}

/** What links need of the walk that finds them. */
interface Walk {
  readonly manifest: Manifest;
  readonly skipped: Map<string, string>;
  readonly alsoRead: Set<string>;
  follow(visit: Visit): void;
}

/** How a script, and a program in ELF, PE or Mach-O, begins. */
const PROGRAM = /^(?:#!|.ELF|MZ|[\xce\xcf]\xfa\xed\xfe|\xca\xfe\xba\xbe)/;

/**
 * Decides where the symbolic links of a copy lead. One into the project leads to the same place in
 * the copy. What lies outside is copied, so that no command writes to it by accident, unless it is
 * a program or an installed package, which finds its own parts by its real path.
 */
export class Links {
  /** The place of each real file or folder that is copied whole. */
  readonly #mounts = new Map<string, string>();
  readonly #waiting: Visit[] = [];

  constructor(private readonly walk: Walk, private readonly top: string) {}

  mount(source: string, place: string): void {
    if (!this.#mounts.has(source)) this.#mounts.set(source, place);
  }

  add(link: Visit): void {
    this.#waiting.push(link);
  }

  /** Call it once the roots are known. */
  resolve(): void {
    try {
      for (const link of this.#waiting) this.#resolve(link);
    } finally {
      this.#waiting.length = 0;
    }
  }

  #resolve(link: Visit): void {
    const { source, place } = link;
    const target = firstStep(source);
    const role = lesserRole(link.role, "linked");
    const keep = (to: string) =>
      this.walk.manifest.addLink({
        path: place,
        target: to.replaceAll(SEPARATOR, "/"),
        ...isPrivate(link.role) && { isPrivate: true },
      });
    const copied = this.#placeOf(target);
    const inner = copied ?? placeInside(this.top, target);
    const leadsUp = [source, this.top].some((path) => placeInside(target, path) !== undefined);
    if (inner !== undefined) {
      keep(relative(`/${parentPlace(place)}`, `/${inner}`) || ".");
      if (copied !== undefined || leadsUp) return;
      this.#assertMayRead(target, place);
      if (mayBeSeen(target)) this.#copy({ source: target, place: inner, role });
      return;
    }
    const end = this.#endOf(target, place);
    if (!end) return void this.walk.skipped.set(place, "a link to nothing, outside the project");
    if (leadsUp) return void this.walk.skipped.set(place, "a link to a folder above the project");
    const info = Deno.statSync(end);
    const isData = info.isDirectory || info.isFile && !isProgram(end, info);
    if (!isData || isInInstalled(place)) return keep(target);
    if (this.#placeOf(end) !== undefined) return keep(this.#wayTo(end, place));
    const problem = this.walk.manifest.tentatively(() => this.#copy({ source: end, place, role }));
    if (problem) this.walk.skipped.set(place, `a link out of the project, and ${problem}`);
  }

  #wayTo(source: string, from: string): string {
    return relative(`/${parentPlace(from)}`, `/${this.#placeOf(source)}`) || ".";
  }

  #copy(visit: Visit): void {
    this.mount(visit.source, visit.place);
    this.walk.follow(visit);
  }

  #placeOf(source: string): string | undefined {
    for (let outer = source;; outer = dirname(outer)) {
      const place = this.#mounts.get(outer);
      if (place !== undefined) return [place, placeInside(outer, source)].filter(Boolean).join("/");
      if (dirname(outer) === outer) return undefined;
    }
  }

  #endOf(target: string, place: string): string | undefined {
    this.#assertMayRead(target, place);
    try {
      const end = Deno.realPathSync(target);
      this.walk.alsoRead.add(end);
      return end;
    } catch (error) {
      if (isMissingPermission(error)) throw error;
    }
  }

  #assertMayRead(path: string, place: string): void {
    this.walk.alsoRead.add(path);
    if (Deno.permissions.querySync({ name: "read", path }).state === "granted") return;
    throw new Refusal(`${place} is a link to ${path}, which mbr may not read`, {
      hint: "`mbr permissions` prints the flags for a run; or leave it out with --exclude",
    });
  }
}

/** Run bits do not tell: on NTFS, exFAT and SMB mounts every file has them. */
function isProgram(path: string, { mode }: Deno.FileInfo): boolean {
  return ((mode ?? 0) & 0o111) !== 0 && PROGRAM.test(toByteString(headOf(path, 4) ?? NOTHING));
}

/** Where a link leads, which may be another link. */
function firstStep(link: string): string {
  const text = Deno.readLinkSync(link);
  const spelled = resolve(dirname(link), text);
  const way = isAbsolute(text) ? text : `${dirname(link)}/${text}`;
  try {
    if (!mayBeSeen(dirname(spelled)) || /^\.\.?$/.test(basename(way))) return spelled;
    return join(Deno.realPathSync(dirname(way)), basename(way));
  } catch {
    return spelled;
  }
}
