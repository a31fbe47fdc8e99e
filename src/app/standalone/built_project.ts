import { join, resolve } from "@std/path";
import type { View } from "../../model/confinement.ts";
import type { Observation } from "../../model/observation.ts";
import { Refusal } from "../../model/refusal.ts";
import { toByteString } from "../../source/byte_string.ts";
import { unedited } from "../../source/candidate.ts";
import { isInInstalled } from "../../workspace/listing/folder_kinds.ts";
import type { LoadedSnapshot } from "../../workspace/load_snapshot.ts";
import { bytesIfReadable, infoOf, namesIn, textOf } from "../../workspace/looking.ts";
import { placeAndParents, placeInside } from "../../workspace/places.ts";
import type { SupportFile } from "../../workspace/snapshot.ts";
import { succeeded } from "../judge/judgement.ts";
import type { Trials } from "../judge/trials.ts";
import { MAIN_COMMAND } from "../startup/plan.ts";
import type { Built, Call } from "./compiler.ts";
import { runVerbosely, variationFor } from "./suspects.ts";

/** What `configure` and CMake make `config.h` from. */
const TEMPLATES = [".in", ".cmake", ".cmake.in"];
/** A template without one is filled in by hand, perhaps with a password. */
const PLACEHOLDER = /@\w+@|\$\{\w+\}|#\s*(?:undef|cmakedefine)/;
/** A folder below the top with one of these is a build's own. */
const BUILD_FOLDER_MARKS = ["build.ninja", "config.status"];

/** A copy in which the user's build has run once, and failed. */
export class BuiltProject implements Built {
  readonly sources: readonly string[];
  readonly #private: ReadonlySet<string>;

  private constructor(
    private readonly loaded: LoadedSnapshot,
    private readonly trials: Trials,
    private readonly view: View,
    /** Where that copy is kept. */
    private readonly kept: string,
    readonly observation: Observation,
  ) {
    const { files, support } = loaded.snapshot;
    const pathsOf = (some: readonly { path: string }[]) => some.map(({ path }) => path);
    this.sources = pathsOf([...files, ...support.filter(({ isPrivate }) => !isPrivate)]);
    this.#private = new Set(pathsOf(support.filter(({ isPrivate }) => isPrivate)));
  }

  /** Builds from the user's own products where it can, so that it takes about one compile. */
  static async of(loaded: LoadedSnapshot, trials: Trials, scratch: string): Promise<BuiltProject> {
    const { snapshot } = loaded;
    const { folders = [], configured = [] } = snapshot.site ?? {};
    const atOwnPath = folders.some(({ place }) => place === "");
    const view = { atOwnPath, warm: configured, configured };
    const kept = join(scratch, "built");
    const inspect = (workspace: string) => {
      // A sandbox may run a command again once it has learnt where that writes.
      if (infoOf(kept)) Deno.removeSync(kept, { recursive: true });
      Deno.renameSync(workspace, kept);
    };
    const options = { view, inspect, fresh: configured.length === 0 };
    const observation = await runVerbosely({ snapshot, trials }, options);
    return new BuiltProject(loaded, trials, view, kept, observation);
  }

  placeOf({ folder }: Call, path: string): string | undefined {
    const tops = [
      this.observation.folders.workspace,
      this.loaded.snapshot.site?.top ?? this.loaded.top,
    ];
    return tops.flatMap((top) => placeInside(top, resolve(top, folder, path)) ?? [])[0];
  }

  read(place: string): string | undefined {
    this.assertExportable(place);
    const bytes = bytesIfReadable(join(this.kept, place));
    return bytes && toByteString(bytes);
  }

  /** An ignored header may hold a password. One that the build makes, or a package has, does not. */
  assertExportable(place: string): void {
    const { leftOut = [], ignored, snapshot: { site } } = this.loaded;
    const inCopy = (...parts: string[]) => join(this.kept, ...parts);
    const around = [...placeAndParents(place)].filter(Boolean);
    // An absolute path may lead past the copy, to a file that was left out of it.
    const isLeftOut = around.some((outer) => leftOut.includes(outer)) && !infoOf(inCopy(place));
    if (!(this.#private.has(place) || isLeftOut) || isInInstalled(place)) return;
    const isBuildFolder = (outer: string) =>
      site?.configured.includes(outer) ||
      ignored.some(({ isCache, place }) => isCache && place === outer) ||
      BUILD_FOLDER_MARKS.some((name) => infoOf(inCopy(outer, name)));
    const isFromTemplate = TEMPLATES.some((end) => PLACEHOLDER.test(textOf(inCopy(place + end))));
    if (isFromTemplate || around.some(isBuildFolder)) return;
    throw new Refusal(`the failing call reads ${place}, which is private, ignored or excluded`, {
      details: ["one file would hold its text"],
      hint: "if git ignores it and it has no secret, add --no-ignore; or leave out --standalone",
    });
  }

  products(place: string): SupportFile[] {
    const names = namesIn(join(this.kept, place)).map(({ name }) => `${place}/${name}`);
    return [place, ...names.sort()].flatMap((path) => {
      const source = join(this.kept, path);
      const { isFile, size = 0, mtime } = infoOf(source) ?? {};
      return isFile
        ? [{ path, size, modified: Number(mtime) / 1000, source, isPrivate: true }]
        : [];
    });
  }

  async run(call: Call): Promise<Observation> {
    const run = await this.inCopy(call);
    // Only the copy that was built has the headers that a build from nothing generates.
    return succeeded(run)
      ? run
      : await this.inCopy({ ...call, folder: resolve(this.kept, call.folder) });
  }

  /** Runs a call in a new copy. */
  inCopy(call: Call): Promise<Observation> {
    const { trials, view } = this;
    const options = { view, variation: variationFor(call) };
    return trials.once(unedited(trials.original), MAIN_COMMAND, options);
  }
}
