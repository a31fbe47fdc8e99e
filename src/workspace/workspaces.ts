import { join } from "@std/path";
import type { View } from "../model/confinement.ts";
import { Copies, type CopyRequest } from "./copies.ts";
import type { Copy } from "./copy.ts";
import { cannotWrite } from "./file_errors.ts";
import { copyConfiguration } from "./reuse/build_folders.ts";
import { type BuildLayers, WarmBuilds } from "./reuse/warm_builds.ts";
import { OTHER_TEMPORARY_PLACE, type Scratch } from "./scratch.ts";
import type { Snapshot } from "./snapshot.ts";

const ROOM_BYTES = 2 ** 20;

/** A copy that is ready for its run. */
export interface Prepared {
  readonly copy: Copy;
  /** For the sandbox to mount in it. */
  readonly builds: readonly BuildLayers[];
  /** Call it once the run has ended. */
  release(wasCutShort: boolean): void;
}

/** Gives each run its copy, with the earlier products that its view allows. */
export class Workspaces {
  readonly #copies: Copies;
  /** With `--build-cache`, where no overlay can take its place. */
  readonly #cached: Copies;
  /** For each command, since two may build differently into the same folder. */
  readonly #warm = new Map<number, WarmBuilds>();
  #latest: Copies;

  constructor(private readonly snapshot: Snapshot, private readonly scratch: Scratch) {
    this.#latest = this.#copies = new Copies({ ...snapshot, buildCaches: [] }, scratch);
    this.#cached = snapshot.buildCaches.length ? new Copies(snapshot, scratch) : this.#copies;
  }

  /** Earlier products name the project by its own path, so only a run there gets them. */
  async prepare(
    request: CopyRequest & { readonly view?: View },
    atOwnPath: boolean,
    signal: AbortSignal,
  ): Promise<Prepared> {
    const { candidate, command = 0, fresh } = request;
    const { warm = [], configured = [] } = atOwnPath && request.view || {};
    const copies = this.#latest = warm.length ? this.#copies : this.#cached;
    const copy = await copies.make(request, signal);
    const layered = fresh ? [] : warm;
    try {
      for (const place of configured.filter((place) => !layered.includes(place))) {
        copyConfiguration(join(this.snapshot.site!.top, place), join(copy.workspace, place));
      }
      const build = layered.length
        ? this.#warmBuilds(command).begin(copy.workspace, candidate, layered, configured)
        : undefined;
      const release = (wasCutShort: boolean) => {
        build?.end(!wasCutShort);
        copies.release(copy, wasCutShort);
      };
      return { copy, builds: build?.layers ?? [], release };
    } catch (error) {
      throw cannotWrite(this.scratch.path, error, OTHER_TEMPORARY_PLACE);
    }
  }

  /** Call it when a test has just started. */
  workAhead(): void {
    this.#latest.workAhead();
  }

  /** Refuses to go on if the disk of this copy is full. */
  assertRoom({ folder }: Copy): void {
    try {
      Deno.writeFileSync(join(folder, "room"), new Uint8Array(ROOM_BYTES), { createNew: true });
    } catch (error) {
      throw cannotWrite(this.scratch.path, error, OTHER_TEMPORARY_PLACE);
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.#copies.close(), this.#cached.close()]);
  }

  #warmBuilds(command: number): WarmBuilds {
    const { site, files } = this.snapshot;
    const builds = this.#warm.get(command) ?? new WarmBuilds(this.scratch, site!, files);
    this.#warm.set(command, builds);
    return builds;
  }
}
