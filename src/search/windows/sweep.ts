import { dropFile } from "../../edit/changes.ts";
import { type Pass, point, single } from "../../edit/pass.ts";
import type { Span } from "../../source/edit.ts";
import { restoreState, type SavedState, saveState } from "../adaptive/bookmark.ts";
import { LARGEST_PARSED_BYTES } from "../adaptive/limits.ts";
import type { Memory } from "../adaptive/memory.ts";
import { Planner } from "../adaptive/plan.ts";
import { Proposals, type Toolkit } from "../adaptive/proposals.ts";
import { type RoundPlan, type State, type Then, untilFixpoint } from "../adaptive/rounds.ts";
import type { Phase } from "../adaptive/search.ts";
import { shifted } from "../size.ts";
import { inPieces, type Next } from "../step.ts";
import { cutWindows } from "./cut_windows.ts";
import { LEVELS } from "./levels.ts";
import { Window } from "./window.ts";

/** A window's parts of the files, which are counted as at the start of the sweep. */
type Parts = readonly Span[];

export interface SavedSweep {
  readonly began: number;
  /** The last is being searched. */
  readonly windows: readonly Parts[];
  readonly inside: SavedState;
}

/** No other pass tries this, since all of an input can never go. */
const emptyWindow: Pass = {
  name: "chunks",
  description: "cut a large file in pieces",
  stage: "coarse",
  *propose({ files, size }) {
    const proposal = single("window", [point(files[0], 0)], size, () => files.map(dropFile));
    yield { ...proposal, isEssential: true };
  },
};

/**
 * Searches the windows of an input one after another, each with a memory of its own. It goes from
 * the last to the first, so that uses go before definitions and the windows to come never move.
 */
export class Sweep {
  /** `began` is the size of the input at the start, in bytes. */
  constructor(
    private readonly phase: Phase,
    private readonly began: number,
    private readonly then: Then,
  ) {}

  start(state: State): Next {
    const { revision, hints } = state.proposals;
    // What was proposed for the whole is large, and of no use until the sweep is over.
    const whole = { ...state, proposals: state.proposals.on(revision, hints) };
    const cutting = cutWindows(
      revision,
      LEVELS[this.phase.level].windowBytes,
      (file) => whole.proposals.isFrozen(file),
    );
    return inPieces(cutting, (windows) => this.#enter(whole, windows, whole.memory));
  }

  resume(whole: State, { windows, inside }: SavedSweep): Next {
    const window = new Window(whole.proposals.revision, windows[windows.length - 1]);
    const state = restoreState(inside, window.start, toolkitFor(whole));
    return this.#search(whole, windows, window, state);
  }

  #enter(whole: State, windows: readonly Parts[], learnt: Memory): Next {
    const { revision, hints } = whole.proposals;
    // Rounds on all of the input see more, so they take over once they can.
    const hasShrunk = 2 * revision.size.bytes <= Math.min(this.began, LARGEST_PARSED_BYTES);
    if (!windows.length || hasShrunk) return this.then(whole);
    const window = new Window(revision, windows[windows.length - 1]);
    return this.#search(whole, windows, window, {
      ...whole,
      proposals: new Proposals(window.start, hints, toolkitFor(whole)),
      memory: learnt.withoutPlaces(),
      toBeat: shifted(whole.toBeat, revision.size, window.start.size),
    });
  }

  #search(whole: State, windows: readonly Parts[], window: Window, start: State): Next {
    const { phase, began } = this;
    const planner = ({ proposals, memory }: State) => new Planner(proposals, memory, phase.effort);
    const plan: RoundPlan = {
      prepare: (state) => planner(state).prepare(),
      attempts: (state) =>
        state.proposals.revision.size.bytes ? LEVELS[phase.level].attempts(planner(state)) : [],
      bookmark: (state) => ({
        phase,
        state: saveState(whole),
        sweep: { began, windows, inside: saveState(state) },
      }),
    };
    return untilFixpoint(
      start,
      plan,
      (last) => this.#enter(joined(whole, window, last), windows.slice(0, -1), last.memory),
    );
  }
}

function toolkitFor({ proposals: { toolkit } }: State): Toolkit {
  const { passes } = toolkit;
  return passes.some(({ stage }) => stage === "large")
    ? { ...toolkit, passes: [emptyWindow, ...passes.filter(({ stage }) => stage !== "large")] }
    : toolkit;
}

/** The state of the whole once a window is done. */
function joined(whole: State, window: Window, { proposals, quota, toBeat }: State): State {
  if (proposals.revision === window.start) return whole;
  return {
    ...whole,
    proposals: whole.proposals.on(window.wholeRevision(proposals.revision), proposals.hints),
    memory: whole.memory.onNewText(),
    quota,
    toBeat: window.wholeSize(toBeat),
  };
}
