import { extname } from "@std/path";
import type { SearchOptions } from "../../model/search_options.ts";
import type { Verdict } from "../../model/verdict.ts";
import type { Givens, Session, TestRequest, Watch } from "../../search/session.ts";
import { realFiles } from "../../source/argument_list.ts";
import { type FileSet, sameFiles, type SourceFile } from "../../source/file_set.ts";
import type { Decoding, View } from "../../views/view.ts";
import { drive, type Keeper, type Tester } from "../run/drive.ts";
import { isWithin, Layer } from "./layers.ts";
import { EncodingTester } from "./encoding_tester.ts";
import { encoderOf, type StageContext } from "./stage_encoder.ts";
import { FIRST_STAGE, inFocus, type Stage, tallied, withHeld, withTried } from "./stage.ts";

/** The last cuts on the bytes end after this many candidates in a row have failed. */
const PATIENCE = 40;

/** What the stages need of the run around them. */
export interface StagesHost extends StageContext {
  /** Whether editors are to be asked, which happens only at the fixpoint of the real files. */
  readonly hasEditors?: boolean;
  /** Decoded files that keep a cause. What holds them is opened at once, and gets no last cuts. */
  readonly sliced?: readonly string[];
  /** The extensions of the decoded files that a witness reads. What holds one gets no last cuts. */
  readonly witnessed?: readonly string[];
  /** The search under way. */
  session(): Session;
  /** Starts the next search. If `resumed`, the existing journal is kept to answer it. */
  begin(files: FileSet, options: SearchOptions, givens: Givens, resumed: boolean): void;
  save?(stage: Stage | undefined): void;
}

/**
 * Runs the searches of a run one after another, opening and closing files that have a view.
 *
 * A file is opened once a test has rejected an edit inside it. That shows that the file is needed,
 * so an archive that can be dropped is never decoded. A new search then takes the decoded files. At
 * its fixpoint the file is encoded again, and a short search makes the last cuts on its bytes. Each
 * of these choices follows from the verdicts alone, so it is the same at any number of jobs.
 */
export class Stages implements Watch {
  stage = FIRST_STAGE;
  #layers: Layer[] = [];
  /** The file to open, for which the search has paused. */
  #wanted: string | undefined;
  #fruitless = 0;

  constructor(private readonly host: StagesHost) {}

  get isPaused(): boolean {
    return this.#wanted !== undefined || this.#fruitless >= PATIENCE;
  }

  see(session: Session, { candidate, isProbe, asks }: TestRequest, verdict: Verdict): void {
    if (isProbe || asks) return;
    if (this.stage.isFinish && this.host.options.effort !== "max") {
      this.#fruitless = verdict === "interesting" ? 0 : this.#fruitless + 1;
    }
    const [first, last] = [candidate.edits[0], candidate.edits.at(-1)];
    if (verdict === "interesting" || !first?.text || first.file !== last!.file) return;
    const file = candidate.base[first.file];
    if (this.#untried(file, session).length) this.#wanted = file.path;
  }

  /** Closes all files, for a search that starts again from real files. */
  reset(): void {
    this.stage = { ...FIRST_STAGE, earlier: this.stage.earlier };
    [this.#layers, this.#wanted, this.#fruitless] = [[], undefined, 0];
    this.host.save?.(undefined);
  }

  /** Continues a stored stage. False if it cannot be opened now. */
  async resume(stage: Stage): Promise<boolean> {
    const layers = await this.host.opener.reopen(stage.layers);
    if (!layers) return false;
    [this.stage, this.#layers] = [stage, layers];
    if (stage.start) this.#begin(true);
    return true;
  }

  /** Runs the search under way, and all that follow it. */
  async run(plain: Tester, keeper: Keeper): Promise<void> {
    const { meter, original } = this.host;
    const testerFor = (stage: Stage, layers: Layer[]) =>
      new EncodingTester(plain, encoderOf(stage, layers, this.host));
    let tester = this.stage.start && testerFor(this.stage, this.#layers);
    const keepBest = (rival?: FileSet) => {
      const files = tester?.resultOf(this.host.session().best, rival);
      if (!files || sameFiles(files, meter.best)) return;
      keeper.best?.(files);
      meter.best = files;
      meter.emit({ type: "improved", pass: "views" });
    };
    while (true) {
      const session = this.host.session();
      if (session.counts.consumed === 0) {
        this.#wanted = realFiles(session.best).find((file, _, { length }) =>
          (length === 1 || this.#holdsCause(file.path)) && this.#untried(file).length
        )?.path;
      }
      // A checkpoint has no place for the count of fruitless candidates.
      const checkpoint = this.stage.isFinish ? undefined : keeper.checkpoint;
      await drive(session, tester ?? plain, meter, { ...keeper, checkpoint });
      const wanted = this.#wanted;
      this.#wanted = undefined;
      if (wanted !== undefined) {
        tester = await this.#open(wanted, testerFor) ?? tester;
        keepBest();
        continue;
      }
      if (!tester) return;
      // What a resumed search has replayed is known only as decoded files.
      const hasGained = !sameFiles(session.best, session.start);
      if (hasGained && !tester.resultOf(session.best, original)) {
        await tester.check(session.best, meter.signal);
      }
      // Which results were seen on the way depends on the jobs, so only the original must be beaten.
      keepBest(original);
      if (!await this.#close()) return;
      tester = testerFor(this.stage, this.#layers);
    }
  }

  #holdsCause(path: string): boolean {
    return this.host.sliced?.some((code) => isWithin(code, path)) ?? false;
  }

  /**
   * The ways left to open a file. A lenient test may have let the search cut the end off an
   * archive, so a format that is to stay valid is opened as the search first had it.
   */
  #untried(file: SourceFile, session = this.host.session()): [SourceFile, View][] {
    const { opener } = this.host;
    const { views = [], reducedBy } = this.stage.tried.get(file.path) ?? {};
    if (reducedBy) return [];
    const first = fileAt(session.start, file.path) ?? file;
    const whole = opener.viewsOf(first).filter(({ staysValid }) => staysValid);
    return [...new Set([...whole, ...opener.viewsOf(file)])]
      .filter(({ name }) => !views.includes(name))
      .map((view) => [whole.includes(view) ? first : file, view]);
  }

  /** Opens a file by the first of its views that keeps the failure, and begins a search there. */
  async #open(
    path: string,
    testerFor: (stage: Stage, layers: Layer[]) => EncodingTester,
  ): Promise<EncodingTester | undefined> {
    const { opener, meter } = this.host;
    const { best } = this.host.session();
    const current = fileAt(best, path);
    for (const [file, view] of current ? this.#untried(current) : []) {
      const decodings = await opener.open(file, view, this.#layers);
      for (const [choice, decoding] of Array.isArray(decodings) ? decodings.entries() : []) {
        const own = new Layer([{ file, view: view.name, choice }], [decoding]);
        const layer = decoding.frame ? await this.#withLikeTexts(own, best, view) : own;
        const layers = [...this.#layers, layer];
        const stage = this.#opened(layer, withHeld(this.stage, best), view);
        const tester = testerFor(stage, layers);
        const { verdict, hints } = await tester.check(inFocus(stage), meter.signal);
        if (verdict !== "interesting") continue;
        const { length } = layer.openings;
        const subject = length > 1 ? `${path} and ${length - 1} more like it are` : `${path} is`;
        meter.notice(`${subject} reduced as ${decoding.description}`);
        this.#enter({ ...stage, hints }, layers);
        return tester;
      }
      this.stage = { ...this.stage, tried: withTried(this.stage.tried, [file], view.name) };
      this.host.save?.(this.stage);
      if (decodings.length > 0) meter.notice(unopenedText(path, view, decodings));
    }
  }

  /** Texts of one kind are opened together, so that a project of many needs only one new search. */
  async #withLikeTexts(layer: Layer, files: FileSet, view: View): Promise<Layer> {
    const [openings, decodings] = [[...layer.openings], [...layer.decodings]];
    for (const file of files) {
      if (file.path === openings[0].file.path || this.#untried(file)[0]?.[1] !== view) continue;
      const [decoding] = await this.host.opener.open(file, view, this.#layers);
      if (typeof decoding !== "object") continue;
      openings.push({ file, view: view.name, choice: 0 });
      decodings.push(decoding);
    }
    return new Layer(openings, decodings);
  }

  #opened(layer: Layer, files: FileSet, view: View): Stage {
    const { layers, focus, tried, earlier } = this.stage;
    const opened = layer.openings.map(({ file }) => file);
    const again = layer.decodings[0].isSameFormat ? layer.decode(opened) : [];
    return {
      layers: [...layers, layer.openings],
      start: layer.decode(files),
      focus,
      tried: withTried(tried, [...opened, ...again], view.name),
      earlier,
    };
  }

  /** Encodes the innermost open files, and begins the search of their bytes. False at the end. */
  async #close(): Promise<boolean> {
    const { meter, hasEditors } = this.host;
    const layers = [...this.#layers];
    const tried = new Map(this.stage.tried);
    let files = withHeld(this.stage, this.host.session().best);
    for (let layer; (layer = layers.pop());) {
      // A cut in the wrapping could hide these from their witness.
      const witnessed = files.filter(({ path }) => this.host.witnessed?.includes(extname(path)));
      // The real files are at hand, just as they were tested.
      const encoded = layers.length ? await layer.encode(files, meter.signal) : undefined;
      if (!encoded) layers.length = 0;
      files = encoded ?? meter.best;
      const focus: string[] = [];
      for (const [at, { file: { path }, view }] of layer.openings.entries()) {
        const isLast = layer.decodings[at].isLast || this.#holdsCause(path) ||
          witnessed.some((file) => isWithin(file.path, path));
        for (const inner of tried.keys()) if (isWithin(inner, path)) tried.delete(inner);
        tried.set(path, { views: [view], reducedBy: view, isLast });
        if (!isLast && fileAt(files, path)?.bytes.length) focus.push(path);
      }
      const scope = hasEditors && layers.length === 0 ? {} : { focus, isFinish: true };
      if (scope.focus?.length === 0) continue;
      const stored = layers.map(({ openings }) => openings);
      const { earlier } = this.stage;
      this.#enter({ layers: stored, start: files, ...scope, tried, earlier }, layers);
      return true;
    }
    return false;
  }

  #enter(stage: Stage, layers: Layer[]): void {
    this.stage = { ...stage, earlier: tallied(stage.earlier, this.host.session()) };
    this.#layers = layers;
    this.host.save?.(this.stage);
    this.#begin(false);
  }

  #begin(resumed: boolean): void {
    const { layers, focus, hints, isFinish } = this.stage;
    const options = {
      ...this.host.options,
      // It is only the user's own files that must stay, and the encoder sees to those.
      ...layers.length > 0 && { keepFiles: false },
      ...isFinish && { language: undefined },
    };
    const givens = {
      hints,
      ...(layers.length > 0 || focus) && { editors: 0 },
      ...focus && { argumentList: undefined, manifests: undefined },
    };
    [this.#wanted, this.#fruitless] = [undefined, 0];
    this.host.begin(inFocus(this.stage), options, givens, resumed);
  }
}

function fileAt(files: FileSet, path: string): SourceFile | undefined {
  return files.find((file) => file.path === path);
}

function unopenedText(path: string, { name }: View, decodings: Decoding[] | string): string {
  const reason = typeof decodings === "string"
    ? decodings
    : "decoded and encoded again it loses the failure, so the bug may be in the wrapping";
  return `${path} is reduced as it is, and not through its ${name} view: ${reason}`;
}
