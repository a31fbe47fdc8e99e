import { dropFile } from "../../edit/changes.ts";
import { type Pass, point, single } from "../../edit/pass.ts";
import { NO_HISTORY, onNewText } from "../adaptive/history.ts";
import { LARGEST_PARSED_BYTES } from "../adaptive/limits.ts";
import { Proposals, type Toolkit } from "../adaptive/proposals.ts";
import type { State, Sweep } from "../adaptive/state.ts";
import { call, type Program } from "../program.ts";
import { shifted } from "../size.ts";
import { cutWindows } from "./cut_windows.ts";
import { LEVELS } from "./levels.ts";
import { Window } from "./window.ts";

// A sweep searches the windows of an input one after another, each with a history of its own. It
// goes from the last to the first, so that uses go before definitions and those to come never move.

/** A sweep that removes this share of the input is worth repeating before a finer one. */
const FRUITFUL_SHARE = 1 / 8;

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

export function* beginSweep(state: State): Program<State> {
  const { proposals, proposals: { revision, hints } } = state;
  const { windowBytes } = LEVELS[state.level];
  const windows = yield* call(
    cutWindows,
    revision,
    windowBytes,
    (file) => proposals.isFrozen(file),
  );
  // What was proposed for the whole is large, and of no use until the sweep is over.
  const whole = { ...state, proposals: proposals.on(revision, hints) };
  return enter({ whole, windows, began: revision.size.bytes });
}

/** Puts a window that is done back into the whole, and goes on. */
export function nextWindow(inside: State, { whole, windows, began }: Sweep<State>): State {
  const { proposals: { revision, hints }, model, quota, tests, toBeat } = inside;
  const window = revision.frame!;
  const changes = revision.serial > 0 && {
    proposals: whole.proposals.on(window.wholeRevision(revision), hints),
    history: onNewText(whole.history),
    toBeat: window.wholeSize(toBeat),
  };
  return enter({
    whole: { ...whole, ...changes, model, quota, tests },
    windows: windows.slice(0, -1),
    began,
  });
}

export function windowToolkit(toolkit: Toolkit): Toolkit {
  const { passes } = toolkit;
  return passes.some(({ stage }) => stage === "large")
    ? { ...toolkit, passes: [emptyWindow, ...passes.filter(({ stage }) => stage !== "large")] }
    : toolkit;
}

/** The state in the last window of a sweep, or that of the whole if the sweep is over. */
function enter(sweep: Sweep<State>): State {
  const { whole, windows, began } = sweep;
  const { revision, revision: { size }, hints, toolkit } = whole.proposals;
  // Rounds on all of the input see more, so they take over once they can.
  if (!windows.length || 2 * size.bytes <= Math.min(began, LARGEST_PARSED_BYTES)) {
    return size.bytes < began * (1 - FRUITFUL_SHARE) ? whole : { ...whole, level: whole.level + 1 };
  }
  const { start } = new Window(revision, windows.at(-1)!);
  return {
    ...whole,
    proposals: new Proposals(start, hints, windowToolkit(toolkit)),
    toBeat: shifted(whole.toBeat, size, start.size),
    history: NO_HISTORY,
    needs: [],
    sweep,
  };
}
