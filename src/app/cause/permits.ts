import type { Change } from "../../edit/pass.ts";
import { encloses, type Place } from "../../edit/places.ts";
import type { Limits } from "../../predicate/failure.ts";
import { firstIndex } from "../../source/first_index.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import { Kind } from "../../syntax/scan/scanner.ts";
import type { Range } from "../../syntax/scan/tokens.ts";
import { findPieces, isSubsequence } from "./pieces.ts";
import { isCode } from "./project_files.ts";
import { indivisibleItems } from "./remains.ts";
import { isDocumentation, isImportOrExport } from "./statement_kinds.ts";
import { type FinalReturn, finalReturnsIn } from "./final_returns.ts";

interface Guarded {
  readonly pinned: readonly Range[];
  readonly items: readonly Range[];
  readonly returns: readonly FinalReturn[];
  readonly isData: boolean;
}

/**
 * Compiles the limits into a fast filter on single changes. Most proposals for guarded code break
 * them, and building each candidate for the exact check in `limits.ts` would stall the search.
 */
export function compilePermits(limits: Limits): (change: Change) => boolean {
  const pins = Map.groupBy(limits.pinned, ({ path }) => path);
  const [code, whole] = [new Set(limits.codeUnderTest), new Set(limits.wholeFiles)];
  const known = new WeakMap<ParsedFile, Guarded>();

  function guardedIn(file: ParsedFile): Guarded {
    const own = pins.get(file.path);
    const guarded = known.get(file) ?? {
      pinned: own ? findPieces(file, own) : [],
      items: code.has(file.path) ? indivisibleItems(file) : [],
      returns: finalReturnsIn(file),
      isData: !isCode(file.source),
    };
    known.set(file, guarded);
    return guarded;
  }

  return ({ file, start, end, text }) => {
    if (text === null) return true;
    if (whole.has(file.path)) return false;
    if (text && !isSubsequence(text, file.text.slice(start, end), file.language)) return false;
    const { pinned, items, returns, isData } = guardedIn(file);
    if (overlapping(returns, { start, end }).some(({ name }) => name < start)) return false;
    if (!pins.has(file.path) && !code.has(file.path)) return true;
    const touchesPinned = overlapping(pinned, { start, end }).length > 0;
    if (isData) return !touchesPinned;
    const [first, last] = [file.tokenAt(start), file.tokenAt(end - 1)];
    const { starts, count } = file.tokens;
    if (first === count || starts[first] >= end) return true;
    if (touchesPinned || cutsImportSetting({ file, start, end }, first, last)) return false;
    const isCut = isSubsequence(text, "", file.language);
    const isOneToken = first === last || first + 1 === last && starts[last] >= end;
    if (isOneToken && isCut && isDocumentation(file.statementAt(first))) {
      return start <= starts[first] && file.tokens.ends[first] <= end;
    }
    return overlapping(items, { start, end })
      .every((item) => isCut && start <= item.start && item.end <= end);
  };
}

/**
 * Whether a change takes a string from an import and leaves the import. Such a string may set a
 * test up, as in `use Test::More "no_plan"`, so that without it the test would fail even if mended.
 */
function cutsImportSetting(place: Place, first: number, last: number): boolean {
  const { file } = place;
  return [first, last].some((token) => {
    if (file.tokens.kinds[token] !== Kind.string) return false;
    const statement = file.statementAt(token);
    return isImportOrExport(statement) && !encloses(place, statement);
  });
}

function overlapping<T extends Range>(sorted: readonly T[], { start, end }: Range): T[] {
  return sorted.slice(
    firstIndex(sorted.length, (at) => sorted[at].end > start),
    firstIndex(sorted.length, (at) => sorted[at].start >= end),
  );
}
