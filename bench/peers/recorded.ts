import { join } from "@std/path";
import { readJsonLines, RESULTS } from "../results.ts";

/** One reducer on one case. The names are those of the recorded results. */
export interface CorpusResult {
  readonly tool: string;
  readonly case: string;
  readonly final_nonws_bytes: number;
  readonly calls: number;
  /** The smallest interesting candidate in bytes after so many calls; null past the cap. */
  readonly best_after: Readonly<Record<string, number | null>>;
  readonly best_bytes?: number;
  readonly calls_to_best?: number;
  readonly wall_s?: number;
  /** False when the cap stopped it. */
  readonly finished: boolean;
}

/** The peers were measured once, with these versions, since that takes hours. */
export const RECORDED_VERSIONS: Readonly<Record<string, string>> = {
  creduce: "2.10.0+20220116",
  cvise: "2.7.0",
  shrinkray: "26.4.14",
};

export const RECORDED = readJsonLines<CorpusResult>(join(RESULTS, "recorded_peers.jsonl"));
