import type { ReductionEvent } from "../../model/event.ts";
import type { FileSet } from "../../source/file_set.ts";

/** Shows a run on stderr. Nothing else may write to the terminal until it is closed. */
export interface Display {
  show(event: ReductionEvent, best: FileSet): void;
  /** Takes the live view off the screen. Calling it again does nothing. */
  close(): void;
}
