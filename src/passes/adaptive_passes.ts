import { byteSpans, shrinkWords } from "./byte_spans.ts";
import { byteRuns, chunks } from "./chunks.ts";
import { conditionals } from "./conditionals.ts";
import { deleteItems } from "./delete_items.ts";
import { dropColumn } from "./drop_column.ts";
import { dropComments } from "./drop_comments.ts";
import { dropEverywhere } from "./drop_everywhere.ts";
import { dropFiles } from "./drop_files.ts";
import { dropImported } from "./drop_imported.ts";
import { dropParameter } from "./drop_parameter.ts";
import { dropUnused } from "./drop_unused.ts";
import { dropWithUses } from "./drop_with_uses.ts";
import { hoist } from "./hoist.ts";
import { hollow } from "./hollow.ts";
import { inline } from "./inline.ts";
import { inlineCall } from "./inline_call.ts";
import { inlineForm } from "./inline_form.ts";
import { inlineMember } from "./inline_member.ts";
import { join } from "./join.ts";
import { mergeFiles } from "./merge_files.ts";
import { mergeNames } from "./merge_names.ts";
import { minimalType } from "./minimal_type.ts";
import { minimalValue } from "./minimal_value.ts";
import type { Pass } from "./pass.ts";
import { peel } from "./peel.ts";
import { rename } from "./rename.ts";
import { replaceUses } from "./replace_uses.ts";
import { reuseName } from "./reuse_name.ts";
import { rewrite } from "./rewrite.ts";
import { shortcut } from "./shortcut.ts";
import { shrinkNumbers } from "./shrink_numbers.ts";
import { shrinkStrings } from "./shrink_strings.ts";
import { squeeze } from "./squeeze.ts";
import { stripUses } from "./strip_uses.ts";
import { stub } from "./stub.ts";
import { tokenWindows, wideWindows } from "./token_windows.ts";
import { trim } from "./trim.ts";
import { unwrapNamespace } from "./unwrap_namespace.ts";
import { unwrapType } from "./unwrap_type.ts";

/** The passes of the adaptive strategy. Their order only breaks ties. */
export const ADAPTIVE_PASSES: readonly Pass[] = [
  dropFiles,
  chunks,
  byteRuns,
  dropComments,
  dropUnused,
  hollow,
  deleteItems,
  stub,
  dropImported,
  dropEverywhere,
  dropWithUses,
  conditionals,
  peel,
  hoist,
  minimalValue,
  minimalType,
  trim,
  replaceUses,
  stripUses,
  unwrapType,
  inline,
  inlineCall,
  inlineForm,
  inlineMember,
  shortcut,
  unwrapNamespace,
  dropParameter,
  dropColumn,
  mergeNames,
  join,
  mergeFiles,
  rewrite,
  shrinkStrings,
  shrinkNumbers,
  shrinkWords,
  rename,
  reuseName,
  tokenWindows,
  wideWindows,
  byteSpans,
  squeeze,
];
