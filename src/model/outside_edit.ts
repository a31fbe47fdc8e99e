/** What the statistics and events call the edits of other programs. */
export const EDIT_WITH = "edit-with";

/** Asks one of the user's editors for an edit. */
export interface EditRequest {
  /** Its index among them. */
  readonly editor: number;
  /** From 1, for as long as the files are the same. */
  readonly attempt: number;
}

/** New text, as a byte string, for bytes `start` to `end` of a file. With `null` the file goes. */
export interface OutsideEdit {
  readonly path: string;
  readonly start: number;
  readonly end: number;
  readonly text: string | null;
}
