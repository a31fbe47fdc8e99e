import type { Hints } from "../../model/hints.ts";
import type { SearchOptions } from "../../model/search_options.ts";
import type { Verdict } from "../../model/verdict.ts";
import type { Givens, Session, TestRequest, Watch } from "../../search/session.ts";
import { realFiles } from "../../source/argument_list.ts";
import { type FileSet, sameFiles, type SourceFile } from "../../source/file_set.ts";
import type { Decoding, View } from "../../views/view.ts";
import { drive, type Keeper, type Tester } from "../run/drive.ts";
import type { Meter } from "../run/meter.ts";
import { encodeAll, isWithin, Layer } from "./layers.ts";
import { isText, Lens, weightOf } from "./lens.ts";
import type { Opener } from "./opener.ts";
import { FIRST_STAGE, type Stage, tallied, type Tried } from "./stage.ts";

/** The last cuts on the bytes end after this many candidates in a row have failed. */
const PATIENCE = 40;

/** What the stages need of the run around them. */
export interface Ground {
  readonly original: FileSet;
  readonly options: SearchOptions;
  readonly meter: Meter;
  readonly opener: Opener;
  /** Whether editors are to be asked, which happens only at the fixpoint of the real files. */
  readonly hasEditors?: boolean;
  /** The search under way. */
  session(): Session;
  /** Replaces it. A `resumed` one is to be answered from the journal that is there. */
  begin(files: FileSet, options: SearchOptions, givens: Givens, resumed: boolean): void;
  save?(stage: Stage | undefined): void;
}

/**
 * Leads a run through its views. A search of the files goes on as if there were none, until a test
 * rejects an edit inside a file that has one: that shows the file is needed, so an archive that can
 * be dropped is never opened. A new search then takes the decoded files, and at its fixpoint the
 * file is encoded and gets the last cuts on its bytes. Each choice follows from the verdicts alone.
 */
export class Stages implements Watch {
  stage = FIRST_STAGE;
  #layers: Layer[] = [];
  /** The file to open, for which the search has paused. */
  #wanted: string | undefined;
  #fruitless = 0;

  constructor(private readonly ground: Ground) {}

  get isPaused(): boolean {
    return this.#wanted !== undefined || this.#fruitless >= PATIENCE;
  }

  see({ candidate: { base, edits }, isProbe, asks }: TestRequest, verdict: Verdict): void {
    if (isProbe || asks) return;
    if (this.stage.isFinish) this.#fruitless = verdict === "interesting" ? 0 : this.#fruitless + 1;
    const [first, last] = [edits[0], edits.at(-1)];
    if (verdict === "interesting" || !first?.text || first.file !== last!.file) return;
    if (this.#untried(base[first.file]).length) this.#wanted = base[first.file].path;
  }

  /** Forgets all, for a search that starts again from real files. */
  reset(): void {
    this.stage = { ...FIRST_STAGE, earlier: this.stage.earlier };
    [this.#layers, this.#wanted, this.#fruitless] = [[], undefined, 0];
    this.ground.save?.(undefined);
  }

  /** Takes up a stored stage. False if it cannot be opened now. */
  async resume(stage: Stage): Promise<boolean> {
    const layers = await this.ground.opener.reopen(stage.layers);
    if (!layers) return false;
    [this.stage, this.#layers] = [stage, layers];
    if (stage.start) this.#begin(true);
    return true;
  }

  /** Runs the search under way, and all that follow it. */
  async run(tester: Tester, keeper: Keeper): Promise<void> {
    const { meter } = this.ground;
    const keep = (files: FileSet | undefined) => {
      if (!files || sameFiles(files, meter.best)) return;
      keeper.best?.(files);
      meter.best = files;
      meter.emit({ type: "improved", pass: "views" });
    };
    let lens = this.stage.start && this.#lens(tester);
    while (true) {
      const session = this.ground.session();
      const [sole, other] = realFiles(session.best);
      if (session.counts.consumed === 0 && !other && this.#untried(sole).length) {
        this.#wanted = sole.path;
      }
      // A checkpoint has no place for the count of fruitless candidates.
      const { checkpoint } = this.stage.isFinish ? {} as Keeper : keeper;
      await drive(session, lens ?? tester, meter, { ...keeper, checkpoint });
      const wanted = this.#wanted;
      this.#wanted = undefined;
      if (wanted !== undefined) {
        lens = await this.#open(wanted, tester) ?? lens;
        keep(lens?.resultOf(this.ground.session().best));
        continue;
      }
      if (!lens) return;
      // What a resumed search has replayed is known only as decoded files.
      const hasGained = !sameFiles(session.best, inFocus(this.stage));
      if (hasGained && !lens.resultOf(session.best)) await lens.check(session.best, meter.signal);
      keep(lens.resultOf(session.best));
      if (!await this.#close()) return;
      lens = this.#lens(tester);
    }
  }

  #untried(file: SourceFile): View[] {
    const { views = [], reducedBy } = this.stage.tried.get(file.path) ?? {};
    if (reducedBy) return [];
    return this.ground.opener.viewsOf(file).filter(({ name }) => !views.includes(name));
  }

  /** Opens a file by the first of its views that keeps the failure, and begins a search there. */
  async #open(path: string, tester: Tester): Promise<Lens | undefined> {
    const { opener, meter } = this.ground;
    const files = this.#whole(this.ground.session().best);
    const file = files.find((file) => file.path === path);
    for (const view of file ? this.#untried(file) : []) {
      const decodings = await opener.open(file!, view, this.#layers);
      for (const [choice, decoding] of Array.isArray(decodings) ? decodings.entries() : []) {
        const own = new Layer([{ file: file!, view: view.name, choice }], [decoding]);
        const layer = await this.#withOthers(own, files, view);
        const layers = [...this.#layers, layer];
        const stage = this.#opened(layer, files, view);
        const lens = this.#lens(tester, stage, layers);
        const { verdict, hints } = await lens.check(inFocus(stage), meter.signal);
        if (verdict !== "interesting") continue;
        const { length } = layer.openings;
        const subject = length > 1 ? `${path} and ${length - 1} more like it are` : `${path} is`;
        meter.notice(`${subject} reduced as ${decoding.description}`);
        this.#enter(stage, layers, hints);
        return lens;
      }
      this.stage = { ...this.stage, tried: withTried(this.stage.tried, [file!], view) };
      this.ground.save?.(this.stage);
      if (!view.isGuess && decodings.length > 0) meter.notice(unopenedText(path, view, decodings));
    }
  }

  /** Like files are opened along with a text, so that a project of many needs only one new search. */
  async #withOthers(layer: Layer, files: FileSet, view: View): Promise<Layer> {
    const [openings, decodings] = [[...layer.openings], [...layer.decodings]];
    const [{ file: first }] = openings;
    const others = inFocus({ ...this.stage, start: files }).filter((file) => file !== first);
    for (const file of decodings[0].frame ? others : []) {
      if (this.#untried(file)[0] !== view) continue;
      const [decoding] = await this.ground.opener.open(file, view, this.#layers);
      if (typeof decoding !== "object") continue;
      openings.push({ file, view: view.name, choice: 0 });
      decodings.push(decoding);
    }
    return new Layer(openings, decodings);
  }

  #opened(layer: Layer, files: FileSet, view: View): Stage {
    const { layers, focus, tried, earlier } = this.stage;
    const start = layer.decode(files);
    const opened = layer.openings.map(({ file }) => file);
    const again = layer.decodings[0].isSameFormat ? layer.decode(opened) : [];
    return {
      layers: [...layers, layer.openings],
      start,
      focus,
      tried: withTried(tried, [...opened, ...again], view),
      earlier,
    };
  }

  /** Encodes the innermost open files, and begins the search of their bytes. False at the end. */
  async #close(): Promise<boolean> {
    const { opener, meter, options, hasEditors } = this.ground;
    const layers = [...this.#layers];
    const tried = new Map(this.stage.tried);
    let files = this.#whole(this.ground.session().best);
    for (let layer; (layer = layers.pop());) {
      const encoded = layers.length ? await layer.encode(files, meter.signal) : undefined;
      if (!encoded) layers.length = 0;
      files = encoded ?? meter.best;
      const sizes = new Map(files.map(({ path, bytes }) => [path, bytes.length]));
      const focus: string[] = [];
      let isFinish = options.effort !== "max";
      for (const [at, { file: { path }, view }] of layer.openings.entries()) {
        const { isGuess } = opener.named(view)!;
        const own = tried.get(path)!;
        for (const inner of tried.keys()) if (isWithin(inner, path)) tried.delete(inner);
        tried.set(path, isGuess ? own : { ...own, reducedBy: view });
        if (sizes.get(path) && !layer.decodings[at].isLast) focus.push(path);
        // A guess that has removed little says nothing of what the bytes would give.
        if (isGuess && sizes.get(path)! > own.bytes / 2) isFinish = false;
      }
      const scope = hasEditors && layers.length === 0 ? {} : { focus, isFinish };
      if (scope.focus?.length === 0) continue;
      const { earlier } = this.stage;
      const stored = layers.map(({ openings }) => openings);
      this.#enter({ layers: stored, start: files, ...scope, tried, earlier }, layers);
      return true;
    }
    return false;
  }

  #enter(stage: Stage, layers: Layer[], hints?: Hints): void {
    this.stage = { ...stage, earlier: tallied(stage.earlier, this.ground.session()), hints };
    this.#layers = layers;
    this.ground.save?.(this.stage);
    this.#begin(false);
  }

  #begin(resumed: boolean): void {
    const { layers, focus, hints, isFinish } = this.stage;
    const { options } = this.ground;
    [this.#wanted, this.#fruitless] = [undefined, 0];
    this.ground.begin(inFocus(this.stage), {
      ...options,
      // It is only the user's own files that must stay, and the lens sees to those.
      ...layers.length > 0 && { keepFiles: false },
      ...isFinish && { language: undefined },
    }, {
      watch: this,
      hints,
      ...(layers.length > 0 || focus) && { editors: 0 },
      ...focus && { argumentList: undefined, manifests: undefined },
    }, resumed);
  }

  #whole(seen: FileSet): FileSet {
    return withHeld(this.stage, seen);
  }

  #lens(tester: Tester, stage = this.stage, layers = this.#layers): Lens {
    const { original, options: { keepFiles } } = this.ground;
    return new Lens(tester, {
      ceiling: weightOf(original),
      encode: async (seen, signal) => {
        const files = await encodeAll(layers, withHeld(stage, seen), signal);
        return files && keepFiles && realFiles(files).length < original.length ? undefined : files;
      },
      allows: async ({ candidate: { base } }, files) => {
        if (files === base || sameFiles(files, base)) return true;
        // The layout of a text was made in its own languages, and is not to be squeezed.
        if (stage.isFinish && base.every(isText) && weightOf(files) >= weightOf(base)) return false;
        for (const file of files) {
          const view = this.ground.opener.named(stage.tried.get(file.path)?.reducedBy ?? "");
          if (!view?.staysValid || base.includes(file)) continue;
          const decodings = view.claims(file) && await this.ground.opener.open(file, view, layers);
          if (!Array.isArray(decodings) || decodings.length === 0) return false;
        }
        return true;
      },
    });
  }
}

/** The files that the search of a stage starts from. */
function inFocus({ start, focus }: Stage): FileSet {
  return focus ? start!.filter(({ path }) => focus.some((one) => isWithin(path, one))) : start!;
}

/** All the files of a stage, given what has become of those in focus. */
function withHeld(stage: Stage, seen: FileSet): FileSet {
  if (!stage.focus) return seen;
  const [shown, left] = [new Set(inFocus(stage)), new Map(seen.map((file) => [file.path, file]))];
  return stage.start!.flatMap((file) => shown.has(file) ? left.get(file.path) ?? [] : file);
}

function withTried(tried: Stage["tried"], files: FileSet, { name }: View): Map<string, Tried> {
  const more = files.map(({ path, bytes }): [string, Tried] => {
    const known = tried.get(path) ?? { views: [], bytes: bytes.length };
    return [path, { ...known, views: [...known.views, name] }];
  });
  return new Map([...tried, ...more]);
}

function unopenedText(path: string, { name }: View, decodings: Decoding[] | string): string {
  const reason = typeof decodings === "string"
    ? decodings
    : "decoded and encoded again it loses the failure, so the bug may be in the wrapping";
  return `${path} is reduced as it is, and not through its ${name} view: ${reason}`;
}
