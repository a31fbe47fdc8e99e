import type { Edit, Pass } from "../edit/pass.ts";
import { cutAcrossRecords, cutBlocks } from "./binary/blocks.ts";
import { closeGaps } from "./binary/offsets.ts";
import { deleteRecords, hoistRecords, hollowRecords } from "./binary/records.ts";
import { blankStreams } from "./binary/streams.ts";
import { wordsToOne, zeroBytes } from "./binary/zeros.ts";
import { countedItems } from "./counts/counted_items.ts";
import { countedLines } from "./counts/counted_lines.ts";
import { byteRuns, chunks, utf16Runs } from "./delete/chunks.ts";
import { deleteOptionalParts } from "./delete/optional_parts.ts";
import { blankOut, deleteRuns } from "./delete/runs.ts";
import { dropArguments } from "./drop_arguments.ts";
import { deleteMentions, deleteUses } from "./eliminate/delete_uses.ts";
import { inlineAliases } from "./eliminate/inline_aliases.ts";
import { inlineCalls } from "./eliminate/inline_calls.ts";
import { inlineValues } from "./eliminate/inline_values.ts";
import { mergeBases } from "./eliminate/merge_bases.ts";
import { mergeNames } from "./eliminate/merge_names.ts";
import { standIns } from "./eliminate/stand_ins.ts";
import { forwardStores } from "./eliminate/stores.ts";
import { keepReached } from "./eliminate/unreached.ts";
import { dropUnused } from "./eliminate/unused.ts";
import { deleteAlike, nameRepeats } from "./everywhere/alike.ts";
import { deleteColumns } from "./everywhere/columns.ts";
import { leastSorts, mergeTwins, simplifyTerms } from "./everywhere/sorts.ts";
import { inStep } from "./everywhere/in_step.ts";
import { loneFields } from "./everywhere/lone_fields.ts";
import { descendSharedKeys } from "./everywhere/shared_keys.ts";
import { stripWrappers } from "./everywhere/wrappers.ts";
import { deleteUnrun, probeCoverage } from "./extract/coverage.ts";
import { stopAtDifference } from "./extract/difference.ts";
import { callDirectly } from "./extract/direct_calls.ts";
import { extractGuessed, extractObserved } from "./extract/extract.ts";
import { shrinkInputs } from "./extract/inputs.ts";
import { extractPairs } from "./extract/pairs.ts";
import { extractPath } from "./extract/path.ts";
import { probe } from "./extract/probe.ts";
import { moveSinks } from "./extract/sinks.ts";
import { mergeDeclarations } from "./finish/declarations.ts";
import { squeeze } from "./finish/squeeze.ts";
import {
  deleteInstructions,
  isolateInstructions,
  replaceOperands,
  returnEarly,
  takeBranches,
} from "./flow/instructions.ts";
import { deleteGlobals, stripAnnotations } from "./flow/module.ts";
import { hoistBoundParts, leaveHeavyLoops } from "./hoist/bound_parts.ts";
import { conditionals } from "./hoist/conditionals.ts";
import { declareAtTop } from "./hoist/declare.ts";
import { hoistDescendants } from "./hoist/descendants.ts";
import { hoistDistantParts } from "./hoist/distant_parts.ts";
import { hoistLayers } from "./hoist/layers.ts";
import { loneVariables } from "./hoist/lone_variables.ts";
import { mergeBlocks } from "./hoist/merge_blocks.ts";
import { openModules } from "./hoist/modules.ts";
import { openScopes } from "./hoist/scopes.ts";
import { hoistToTop } from "./hoist/to_the_top.ts";
import { shrinkNumbers } from "./literals/numbers.ts";
import { shrinkStrings } from "./literals/strings.ts";
import { shrinkWords } from "./literals/words.ts";
import { pruneManifests } from "./manifests/prune_manifests.ts";
import { dropFiles } from "./project/drop_files.ts";
import { dropImported } from "./project/drop_imported.ts";
import { dropListed } from "./project/drop_listed.ts";
import { dropOtherTests } from "./project/drop_other_tests.ts";
import { dropUnreached } from "./project/drop_unreached.ts";
import { flatten } from "./project/flatten.ts";
import { mergeFiles } from "./project/merge_files.ts";
import { rename, trimNames } from "./rename.ts";
import { stubs } from "./replace/bodies.ts";
import { copiedValues } from "./replace/copies.ts";
import { grafts } from "./replace/grafts.ts";
import { knownValues } from "./replace/known_values.ts";
import { leastTypes } from "./replace/types.ts";
import { leastValues, otherValues } from "./replace/values.ts";
import { rewrite } from "./rewrite.ts";
import { byteSpans } from "./tokens/byte_spans.ts";
import { reread } from "./tokens/other_readings.ts";
import { splice, tokenPairs } from "./tokens/seams.ts";
import { tokenWindows, wideWindows } from "./tokens/windows.ts";

function pass(name: string, description: string, edits: readonly Edit[]): Pass[] {
  return edits.map((edit) => ({ ...edit, name, description }));
}

/** The passes of the adaptive strategy, with an entry for each edit. Their order only breaks ties. */
export const ADAPTIVE_PASSES: readonly Pass[] = [
  pass("drop-files", "remove folders and files, with what imports or lists them", [
    dropFiles,
    dropUnreached,
    dropListed,
    dropImported,
  ]),
  pass("merge-files", "write what one file needs from the others into it", [flatten, mergeFiles]),
  pass("prune-manifests", "remove settings and unused dependencies from manifests and lock files", [
    pruneManifests,
  ]),
  pass("drop-arguments", "with --reduce-args: remove arguments, list items and --env settings", [
    dropArguments,
  ]),
  pass("chunks", "cut a large or binary file in pieces", [chunks, utf16Runs, byteRuns]),
  pass("records", "cut a binary file's records, with lengths and checksums, and zero the rest", [
    deleteRecords,
    hollowRecords,
    cutBlocks,
    hoistRecords,
    cutAcrossRecords,
    blankStreams,
    zeroBytes,
    wordsToOne,
    closeGaps,
  ]),
  pass("probe", "run a copy that reports what ran and its values; it is never the result", [
    probe,
    probeCoverage,
  ]),
  pass("extract", "keep only the code that fails, and give it the values that it needs", [
    dropOtherTests,
    deleteUnrun,
    shrinkInputs,
    extractObserved,
    stopAtDifference,
    extractPath,
    callDirectly,
    extractGuessed,
    extractPairs,
    moveSinks,
    isolateInstructions,
    returnEarly,
  ]),
  pass("delete", "delete comments, statements, list items, operands and optional parts", [
    deleteRuns,
    deleteInstructions,
    stripAnnotations,
    deleteOptionalParts,
    blankOut,
    countedLines,
    countedItems,
  ]),
  pass("eliminate", "remove a definition, and delete, inline or replace its uses", [
    dropUnused,
    keepReached,
    deleteGlobals,
    deleteUses,
    standIns,
    inlineValues,
    inlineCalls,
    inlineAliases,
    mergeBases,
    mergeNames,
    deleteMentions,
    forwardStores,
  ]),
  pass("hoist", "replace a construct with a part of it", [
    conditionals,
    hoistLayers,
    hoistDescendants,
    mergeBlocks,
    hoistBoundParts,
    leaveHeavyLoops,
    hoistDistantParts,
    hoistToTop,
    declareAtTop,
    loneVariables,
    openScopes,
    openModules,
    takeBranches,
  ]),
  pass("replace", "replace an expression, a type or a body with a simpler one", [
    stubs,
    leastValues,
    leastTypes,
    knownValues,
    otherValues,
    copiedValues,
    grafts,
    replaceOperands,
  ]),
  pass(
    "everywhere",
    "make one edit wherever it must be made in step: a parameter, a column, a wrapper",
    [
      deleteAlike,
      deleteColumns,
      stripWrappers,
      loneFields,
      descendSharedKeys,
      nameRepeats,
      inStep([deleteRuns, deleteOptionalParts, hoistDescendants]),
      inStep([leastTypes, leastValues]),
      leastSorts,
      simplifyTerms,
      mergeTwins,
    ],
  ),
  pass("rewrite", "apply the rewrites in the language's profile", [rewrite, mergeDeclarations]),
  pass("shrink-literals", "shorten strings, numbers, comments and very long words", [
    shrinkStrings,
    shrinkNumbers,
    shrinkWords,
  ]),
  pass("rename", "shorten names", [rename, trimNames]),
  pass("delete-tokens", "delete tokens, lines or characters, whatever the tree makes of them", [
    reread,
    tokenWindows,
    splice,
    tokenPairs,
    wideWindows,
    byteSpans,
  ]),
  pass("squeeze", "remove needless whitespace", [squeeze]),
].flat();
