import type { InPlace } from "../../app/store/in_place.ts";
import type { Hooks } from "../../app/judge/test_bench.ts";
import type { ReductionEvent } from "../../model/event.ts";
import type { Observation } from "../../model/observation.ts";
import { renderDiff } from "../../report/diff.ts";
import { outcomeSentence, shownOutput } from "../../report/run_text.ts";
import { safeText } from "../../report/safe_text.ts";
import type { FileSet } from "../../source/file_set.ts";
import { backUp, extraSaver, inPlace, removeEmptied, type TestCase } from "./files.ts";
import { writeStdout } from "../terminal/stdout.ts";
import type { Display } from "../terminal/display.ts";

export interface Watching {
  readonly tidy: boolean;
  readonly printDiff: boolean;
  readonly debug: boolean;
  readonly alsoInteresting: number | undefined;
  /** The share of the bytes whose removal is enough. */
  readonly threshold: number | undefined;
}

/** Does what C-Reduce does on the side of a reduction, first of all keeping the files current. */
export class Watcher implements Hooks {
  #writer: InPlace | undefined;
  #latest: ReductionEvent | undefined;
  #original: FileSet = [];
  #shown: FileSet = [];
  #enoughBytes = -1;
  readonly #enough = new AbortController();
  /** Aborts once the files are as small as `threshold` asks. */
  readonly smallEnough: AbortSignal = this.#enough.signal;
  readonly #saveExtra = extraSaver();

  constructor(
    private readonly cases: readonly TestCase[],
    private readonly options: Watching,
    private readonly display: Display,
  ) {}

  readonly onEvent = (event: ReductionEvent, best: FileSet): void => {
    this.#latest = event;
    if (event.type === "started") {
      if (!this.options.tidy) backUp(this.cases);
      this.#writer = inPlace(this.cases, this.#shown = this.#original = best);
      this.#enoughBytes = event.bytes * (1 - (this.options.threshold ?? Infinity));
    }
    // A notice may tell that the run has gone back to an earlier result.
    if (event.type === "improved" || event.type === "notice") this.#keep(best);
    if (event.type === "started" || event.type === "improved") {
      if (event.bytes <= this.#enoughBytes) this.#enough.abort();
    }
    this.display.show(event, best);
  };

  readonly onObservation: Hooks["onObservation"] = (observation, files) => {
    const { outcome } = observation;
    if (this.options.debug) this.#notice(debugText(observation));
    if (outcome.kind !== "exit" || outcome.code !== this.options.alsoInteresting) return;
    const folder = this.#saveExtra(files());
    if (folder) this.#notice(`saved a variant with exit code ${outcome.code} in ${folder}`);
  };

  /** A result that does not confirm gives way to an earlier one, with no event. */
  finish(files: FileSet): void {
    this.#keep(files);
    removeEmptied(this.cases, this.#original, files);
  }

  #keep(files: FileSet): void {
    if (!this.#writer || files === this.#shown) return;
    this.#writer.show(files);
    if (this.options.printDiff) printDiff(this.#shown, files);
    this.#shown = files;
  }

  #notice(message: string): void {
    this.display.show({ ...this.#latest!, type: "notice", message }, this.#shown);
  }
}

function debugText(observation: Observation): string {
  const time = Math.round(observation.milliseconds);
  const output = shownOutput(observation).replace(/^(?=.)/gm, "  ");
  return `test (${time} ms): ${outcomeSentence(observation.outcome)}${output && `\n${output}`}`;
}

function printDiff(before: FileSet, after: FileSet): void {
  const decoder = Deno.stdout.isTerminal() && new TextDecoder();
  for (const chunk of renderDiff(before, after)) {
    writeStdout(decoder ? safeText(decoder.decode(chunk, { stream: true })) : chunk);
  }
}
