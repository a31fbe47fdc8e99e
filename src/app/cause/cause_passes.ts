import type { Document } from "../../edit/document.ts";
import type { Change, Pass, Proposal } from "../../edit/pass.ts";
import { textOf } from "../../edit/places.ts";
import { ADAPTIVE_PASSES } from "../../passes/adaptive_passes.ts";
import { deleteRuns } from "../../passes/delete/runs.ts";
import { dropUnreached } from "../../passes/project/drop_unreached.ts";
import type { Failure } from "../../predicate/failure.ts";
import { baseName } from "../../predicate/masking/vocabulary.ts";
import { upgraded } from "../../predicate/upgrade.ts";
import type { FileSet } from "../../source/file_set.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { inputsOf, isLoneCall } from "./inputs.ts";
import { isCode, isData, isProse } from "./project_files.ts";
import { compileRecordCuts } from "./record_cuts.ts";
import { dropOutside, dropOutsideInGroups, dropPrinters, dropSuspects } from "./slice/cuts.ts";
import { dropDeadArms } from "./slice/dead_arms.ts";
import { keepFailingCalls } from "./slice/failing_calls.ts";
import { outlineOf } from "./slice/outline.ts";
import { Slicer } from "./slice/slicer.ts";
import { dropLaterEntries, dropResultTypes } from "./slice/unused_results.ts";

/** The passes that cannot lose a cause, if they stay out of code and text that the program uses. */
const HARMLESS = ["drop-files", "prune-manifests", "drop-arguments", "chunks"];

/** More code than this that nothing imports is first cut down file by file, which takes no analysis. */
const MOST_PLUGIN_BYTES = 256 * 1024;

/** A script's verdict says nothing of where a program fails, and a failed test has its own limits. */
export function isSliced({ rules, expect, limits }: Failure, files: FileSet): boolean {
  return Boolean(rules.keepCause) && limits?.codeUnderTest.length === 0 &&
    (files.some(isCode) || limits.packed !== undefined) &&
    !(expect.kind === "exit" && expect.code === 0);
}

/**
 * The passes of a search that keeps the cause. A deletion that leaves the failure may well have
 * made it anew, so code loses only what is outside the failure's slice, and input only whole records.
 */
export function causePasses(
  failure: Failure,
  original: FileSet,
  command: readonly string[],
): Pass[] {
  const { trigger, limits: { pinned = [], packed = [] } = {} } = upgraded(failure);
  const slicer = new Slicer(original, [...command, ...packed], pinned);
  // Without a trigger there is no control run to show that the input is still sound, so it stays.
  const recordCuts = trigger && compileRecordCuts(trigger, pinned, original);
  const deleting = ADAPTIVE_PASSES.find(({ propose }) => propose === deleteRuns.propose)!;
  const whole = (propose: (document: Document) => Iterable<Proposal>): Pass => ({
    ...deleting,
    stage: "coarse",
    propose: (document) => document.isPartial ? [] : propose(document),
  });
  const passes: Pass[] = [
    whole((document) =>
      sliceCuts(slicer, document, [...command, inputIn(document, failure)].join(" "))
    ),
    whole(({ files }) => recordCuts?.(files) ?? []),
    { ...whole((document) => [dropOutsideInGroups(slicer.slice(document, "all"))]), stage: "fine" },
    ...ADAPTIVE_PASSES.map((pass): Pass => ({
      ...pass,
      propose: (document) => harmlessProposals(pass, document, slicer),
    })),
  ];
  // Beside a pass that discards, the search would mend an error by deleting its statement.
  return passes.map((pass) => ({ ...pass, discards: false }));
}

/** `input` is all the text that the program is given. */
function* sliceCuts(slicer: Slicer, document: Document, input: string): Generator<Proposal> {
  const code = document.files.filter(({ source }) => isCode(source));
  const others = [
    ...document.files.filter((file) => !code.includes(file)),
    ...document.sealed?.files ?? [],
  ];
  /** Whether a build file names it, so that it can only be emptied for now. */
  const isListed = ({ path }: ParsedFile) => {
    const stem = baseName(path).replace(/\.\w+$/, ".");
    return others.some((other) =>
      !isData(other.source) && !/README/.test(other.path) && other.text.includes(stem)
    );
  };
  const told = slicer.slice(document, "told");
  const cuts = [dropOutside(told, code, isListed, 0)];
  // Until that cut has been made, the failure may be in any statement that runs.
  const narrow = told.criterion.isStackless && cuts[0] ? slicer.slice(document, "imported") : told;
  if (narrow !== told) cuts.push(dropOutside(narrow, code, isListed, 1));
  const unloaded = code.filter((file) => !narrow.program.files.includes(file));
  if (unloaded.reduce((sum, { size }) => sum + size, 0) < MOST_PLUGIN_BYTES) {
    cuts.push(dropOutside(slicer.slice(document, "plugins"), code, () => true, 2));
  }
  yield* cuts.filter((cut) => cut !== undefined);
  yield* dropSuspects(narrow);
  yield dropPrinters(narrow);
  yield* keepFailingCalls(narrow);
  yield* dropResultTypes(narrow);
  yield* dropLaterEntries(narrow);
  yield* dropDeadArms(narrow, input);
}

/** The text of the data files, and of the records in the code. */
function inputIn({ files }: Document, { trigger }: Failure): string {
  return files.flatMap((file) => {
    if (isData(file.source)) {
      return isProse(file.source) && file.path !== trigger?.path ? [] : file.text;
    }
    const lists = isCode(file.source) ? inputsOf(file.source, file) : [];
    return lists.filter((records) => !isLoneCall(records)).flat().map(textOf);
  }).concat(trigger?.text ?? []).join(" ");
}

function* harmlessProposals(pass: Pass, document: Document, slicer: Slicer): Generator<Proposal> {
  if (pass.propose === dropUnreached.propose) return yield* pass.propose(document);
  if (pass.propose === deleteRuns.propose) {
    const [comments] = pass.propose(document);
    return yield onlyWhere(
      comments,
      ({ file, start }) => isCode(file.source) && !file.text.startsWith("#!", start),
    );
  }
  if (!HARMLESS.includes(pass.name)) return;
  const loaded = new Set(slicer.loaded(document));
  const isUsed = (file: ParsedFile) =>
    isCode(file.source)
      ? loaded.has(file) && outlineOf(file).steps.some(({ kind }) => !/fixed|import/.test(kind))
      : isData(file.source) && [...loaded].some(({ text }) => text.includes(baseName(file.path)));
  // Besides whole files, a list of files may change, and a binary file has only chunks to lose.
  const mayChange = ({ isBinary, source }: ParsedFile) =>
    pass.name === "chunks" ? isBinary : !isCode(source);
  for (const proposal of pass.propose(document)) {
    yield onlyWhere(proposal, ({ file, text }) => text === null ? !isUsed(file) : mayChange(file));
  }
}

/** A proposal with only those of its units whose changes all pass a test. */
function onlyWhere(proposal: Proposal, isAllowed: (change: Change) => boolean): Proposal {
  const allowed = [...proposal.units.keys()].filter((at) =>
    proposal.change(at, at + 1).every(isAllowed)
  );
  if (allowed.length === proposal.units.length) return proposal;
  return {
    ...proposal,
    keepsOne: false,
    amend: undefined,
    units: allowed.map((at) => proposal.units[at]),
    change: (from, to) => allowed.slice(from, to).flatMap((at) => proposal.change(at, at + 1)),
  };
}
