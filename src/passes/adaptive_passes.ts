import { byteSpans } from "./text/byte_spans.ts";
import { shrinkWords } from "./text/shrink_words.ts";
import { byteRuns, chunks } from "./delete/chunks.ts";
import { conditionals } from "./dialects/conditionals.ts";
import { deleteItems } from "./delete/delete_items.ts";
import { dropArguments } from "./arguments/drop_arguments.ts";
import { dropColumn } from "./in_step/drop_column.ts";
import { dropComments } from "./delete/drop_comments.ts";
import { dropEverywhere } from "./delete/drop_everywhere.ts";
import { dropFiles } from "./delete/drop_files.ts";
import { dropImported } from "./names/drop_imported.ts";
import { dropParameter } from "./in_step/drop_parameter.ts";
import { dropUnused } from "./delete/drop_unused.ts";
import { dropWithUses } from "./names/drop_with_uses.ts";
import { gather } from "./sketch/gather.ts";
import { graft } from "./sketch/graft.ts";
import { hoist } from "./hoist/hoist.ts";
import { hollow } from "./delete/hollow.ts";
import { inline } from "./names/inline.ts";
import { inlineCall } from "./names/inline_call.ts";
import { inlineForm } from "./dialects/inline_form.ts";
import { inlineMember } from "./names/inline_member.ts";
import { join } from "./hoist/join.ts";
import { mergeFiles } from "./hoist/merge_files.ts";
import { mergeNames } from "./names/merge_names.ts";
import { minimalType } from "./minimal/minimal_type.ts";
import { minimalValue } from "./minimal/minimal_value.ts";
import type { Pass } from "../edit/pass.ts";
import { unquote } from "./hoist/unquote.ts";
import { peel } from "./hoist/peel.ts";
import { rename } from "./names/rename.ts";
import { replaceUses } from "./names/replace_uses.ts";
import { reuseName } from "./names/reuse_name.ts";
import { rewrite } from "./dialects/rewrite.ts";
import { shortcut } from "./names/shortcut.ts";
import { distantPairs } from "./sketch/distant_pairs.ts";
import { dropMentions } from "./sketch/drop_mentions.ts";
import { replaceRepeats } from "./sketch/replace_repeats.ts";
import { openBlock } from "./sketch/open_block.ts";
import { otherValue } from "./sketch/other_value.ts";
import { splice } from "./sketch/splice.ts";
import { substitute } from "./sketch/substitute.ts";
import { reread } from "./sketch/reread.ts";
import { shrinkNumbers } from "./text/shrink_numbers.ts";
import { shrinkStrings } from "./text/shrink_strings.ts";
import { squeeze } from "./finish/squeeze.ts";
import { stripUses } from "./names/strip_uses.ts";
import { stub } from "./minimal/stub.ts";
import { tokenWindows, wideWindows } from "./text/token_windows.ts";
import { trim } from "./delete/trim.ts";
import { unwrapNamespace } from "./names/unwrap_namespace.ts";
import { unwrapType } from "./names/unwrap_type.ts";
import { quotedType } from "./minimal/quoted_type.ts";
import { dropListed } from "./project/drop_listed.ts";
import { dropOtherTests } from "./project/drop_other_tests.ts";
import { dropUnreached } from "./project/drop_unreached.ts";
import { pruneManifests } from "./manifests/prune_manifests.ts";
import { flatten } from "./project/flatten.ts";
import { inlineBody } from "./dissolve/inline_body.ts";
import { instantiate } from "./dissolve/instantiate.ts";
import { mergeTrait } from "./dissolve/merge_trait.ts";
import { standIn } from "./dissolve/stand_in.ts";
import { unbind } from "./dissolve/unbind.ts";
import { unwrapClass } from "./dissolve/unwrap_class.ts";
import { unwrapValue } from "./dissolve/unwrap_value.ts";
import { blindJump } from "./values/blind_jump.ts";
import { fold } from "./values/fold.ts";
import { jump } from "./values/jump.ts";
import { observedValue } from "./values/observed_value.ts";
import { probe } from "./values/probe.ts";

/** The passes of the adaptive strategy. Their order only breaks ties. */
export const ADAPTIVE_PASSES: readonly Pass[] = [
  dropFiles,
  dropOtherTests,
  dropUnreached,
  flatten,
  dropListed,
  pruneManifests,
  dropArguments,
  chunks,
  byteRuns,
  probe,
  jump,
  dropComments,
  dropUnused,
  hollow,
  deleteItems,
  stub,
  dropImported,
  dropEverywhere,
  dropWithUses,
  dropMentions,
  conditionals,
  peel,
  unquote,
  hoist,
  minimalValue,
  minimalType,
  quotedType,
  trim,
  replaceUses,
  stripUses,
  unwrapType,
  inline,
  inlineCall,
  inlineForm,
  inlineMember,
  shortcut,
  observedValue,
  fold,
  blindJump,
  unbind,
  inlineBody,
  unwrapClass,
  unwrapValue,
  mergeTrait,
  instantiate,
  standIn,
  unwrapNamespace,
  dropParameter,
  dropColumn,
  mergeNames,
  replaceRepeats,
  join,
  mergeFiles,
  rewrite,
  shrinkStrings,
  shrinkNumbers,
  shrinkWords,
  rename,
  reuseName,
  openBlock,
  substitute,
  otherValue,
  reread,
  gather,
  graft,
  tokenWindows,
  splice,
  distantPairs,
  wideWindows,
  byteSpans,
  squeeze,
];
