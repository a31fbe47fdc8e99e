import type { TreeWriter } from "./tree_writer.ts";

/** The folders of one run. `workspace` has its own parent, so that `../x` is private too. */
export interface Copy {
  readonly folder: string;
  readonly workspace: string;
  readonly tmp: string;
  readonly writer: TreeWriter;
}
