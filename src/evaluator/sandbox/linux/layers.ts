import { dirname, join } from "@std/path";
import { infoOf, namesIn, realPathOf } from "../../../workspace/looking.ts";
import { isWithin, outermost } from "../../../model/nesting.ts";
import { readVariable } from "../../host.ts";
import { nearestExisting } from "../denials.ts";

const NOT_FILES = ["/proc", "/sys", "/dev"];
const MOST_LAYERS = 100;

/**
 * Decides which folders get a throw-away layer. Outside these, a test can only read. Each layer
 * costs time, so most tests have those of the home folder and `/tmp`, and of the places that a
 * watched run wrote to. A watched run has one over all that the user may write.
 */
export class Layers {
  #usual: string[];
  #widest: string[] | undefined;

  constructor(
    private readonly uid: number,
    private readonly mountPoints: readonly string[],
    private readonly project: readonly string[],
  ) {
    this.#usual = this.#over([readVariable("HOME") ?? "/", "/tmp"]);
  }

  get usual(): readonly string[] {
    return this.#usual;
  }

  get widest(): readonly string[] {
    this.#widest ??= this.#over([
      ...this.project,
      "/var/tmp",
      "/dev/shm",
      ...this.#writableBelow("/", 2),
    ]);
    return outermost([...this.#usual, ...this.#widest]).slice(0, MOST_LAYERS);
  }

  /** Gives later tests a layer over these paths, and says whether they lacked one. */
  include(paths: readonly string[]): boolean {
    const isBare = (path: string) => !this.#usual.some((layer) => isWithin(layer, path));
    const added = this.#over(paths.filter(isBare).map(nearestExisting)).filter(isBare);
    this.#usual = outermost([...this.#usual, ...added]);
    return added.length > 0;
  }

  /** The outermost folder from which a layer lets the user write to this path. */
  #layerOver(path: string): string | undefined {
    if (infoOf(path)?.isDirectory === false) return this.#layerOver(dirname(path));
    if (!this.#canHaveLayer(path)) return undefined;
    const parent = dirname(path);
    // Writing below a folder copies it to the layer, which a user can do only with their own.
    const rises = this.#isOwn(path) && this.#mayWrite(parent) && this.#canHaveLayer(parent);
    return rises ? this.#layerOver(parent) : path;
  }

  #over(paths: readonly string[]): string[] {
    return outermost(paths.flatMap((path) => this.#layerOver(realPathOf(path)) ?? []));
  }

  /** An overlay would hide the mounts below its folder. */
  #canHaveLayer(folder: string): boolean {
    return folder !== "/" && !this.mountPoints.some((at) => at !== folder && isWithin(folder, at));
  }

  #isOwn(path: string): boolean {
    return this.uid === 0 || infoOf(path)?.uid === this.uid;
  }

  #mayWrite(folder: string): boolean {
    return this.#isOwn(folder) || Boolean((infoOf(folder)?.mode ?? 0) & 0o002);
  }

  #writableBelow(folder: string, depth: number): string[] {
    return namesIn(folder).filter(({ isDirectory }) => isDirectory).flatMap(({ name }) => {
      const path = join(folder, name);
      if (NOT_FILES.includes(path)) return [];
      if (this.#mayWrite(path) && this.#canHaveLayer(path)) return [path];
      return depth > 1 ? this.#writableBelow(path, depth - 1) : [];
    });
  }
}
