import { equals } from "@std/bytes/equals";
import { dirname, join } from "@std/path";
import type { Observation } from "../../model/observation.ts";
import {
  crashesIn,
  crashSignature,
  isUnplaced,
} from "../../predicate/signature/crash_signature.ts";
import type { OtherFailure } from "../../report/report.ts";
import { splitCandidate } from "../../source/argument_list.ts";
import { type Candidate, candidateFiles, candidateParts } from "../../source/candidate.ts";
import { NOTHING } from "../../source/edit.ts";
import { ExportView } from "../../workspace/export_view.ts";
import { removeTree } from "../../workspace/remove_tree.ts";
import { startsInterpreterOnInput } from "../confine/interpreted.ts";
import type { ReducibleCommand } from "../startup/reducible_command.ts";
import { readJson, replaceFile, writing } from "./durable.ts";
import type { ResultFolder } from "./result_folder.ts";

const MOST_KEPT = 10;

/** Keeps the smallest input of each crash that is not the one being reduced. */
export class OtherFailures {
  readonly list: OtherFailure[];
  readonly #index: string;
  readonly #own: string | undefined;
  /** An interpreter's crash is its own, but a built program's is most likely the edit's. */
  readonly #runsBuiltFiles: boolean;

  /** `shown` is a run with the failure that is being reduced. */
  constructor(
    private readonly folder: ResultFolder,
    shown: Observation,
    private readonly notice: (message: string) => void,
  ) {
    this.#index = folder.state("other-failures.json");
    this.#own = crashSignature(shown);
    const { snapshot } = folder;
    this.#runsBuiltFiles = snapshot.sandbox?.executed !== undefined &&
      !startsInterpreterOnInput(snapshot);
    this.list = readJson(this.#index) ?? [];
  }

  /** Takes a run that did not show the failure. */
  consider(observation: Observation, whole: Candidate, command?: ReducibleCommand): void {
    const { candidate, list } = splitCandidate(whole);
    const signature = crashSignature(observation);
    if (signature === undefined || signature === this.#own) return;
    const known = this.list.findIndex((other) => other.signature === signature);
    const at = known < 0 ? this.list.length : known;
    let bytes = 0;
    for (const { chunks } of candidateParts(candidate)) {
      for (const chunk of chunks) bytes += chunk.length;
    }
    if (at >= MOST_KEPT || bytes >= this.list[at]?.bytes) return;
    const files = candidateFiles(candidate);
    const originals = new Map(this.folder.snapshot.files.map(({ path, bytes }) => [path, bytes]));
    const edited = files.filter(({ path, bytes }) =>
      !equals(bytes, originals.get(path) ?? NOTHING)
    );
    // A program that crashes in code that was cut or stubbed says nothing of the user's program.
    if (crashesIn(observation, edited) || this.#runsBuiltFiles && isUnplaced(observation)) return;

    const path = `other-failures/${at + 1}`;
    const [staging, target] = [this.folder.state("other-failure"), join(this.folder.path, path)];
    writing(this.folder.path, () => {
      removeTree(staging);
      new ExportView(this.folder.snapshot, staging, `${staging}.new`).show(files);
      Deno.mkdirSync(dirname(target), { recursive: true });
    });
    const { notice } = this.folder.replace(path, staging);
    if (notice) this.notice(notice);
    this.list[at] = { signature, path, bytes, reducedCommand: command?.reduced(list).typed };
    replaceFile(this.#index, JSON.stringify(this.list));
    if (known < 0) this.notice(`found another failure, kept in ${path}: ${signature}`);
  }
}
