import { priority } from "../edit/limits.ts";
import { type Change, type Edit, point } from "../edit/pass.ts";
import { characterCuts } from "../edit/pieces.ts";
import { together } from "../edit/proposals.ts";
import type { ParsedFile } from "../syntax/parsed_file.ts";

/** A profile's patterns may take quadratic time, so they see about this much text at once. */
const WINDOW_BYTES = 8192;

/** Applies the rewrites in a language's profile: `fn f() -> Unit {` → `test{`. */
export const rewrite: Edit = {
  invents: true,
  *propose(document) {
    for (const file of document.files) {
      const { name, rewrites = [] } = file.language.profile;
      const share = priority(document, file.size, WINDOW_BYTES);
      for (const [rule, [pattern, template]] of share ? rewrites.entries() : []) {
        const changes = [...rewritten(file, pattern, template)];
        const variant = `${name} ${rule}`;
        const all = apart(changes);
        if (all.length > 1) yield together({ kind: "all", variant }, [point(file, 0)], all);
        for (const change of changes) yield together({ kind: "one", variant }, [change], [change]);
      }
    }
  },
};

/**
 * Every match, also one that starts inside another. Each window overlaps the next by half, so that
 * no match of up to that length is missed.
 */
export function* rewritten(file: ParsedFile, pattern: RegExp, template: string): Generator<Change> {
  const whole = { file, start: 0, end: file.size };
  const halves = characterCuts(whole, 2 * Math.ceil(file.size / WINDOW_BYTES));
  // A user's pattern is of a class that limits its time.
  const search = new (pattern.constructor as typeof RegExp)(pattern, `${pattern.flags}d`);
  const ends = new Set<number>();
  for (const [index, from] of halves.slice(0, Math.max(1, halves.length - 2)).entries()) {
    const [middle = file.size, to = file.size] = halves.slice(index + 1, index + 3);
    // The character before the window is there for `\b`, `^` and look-behinds to see.
    const offset = Math.max(0, from - 1);
    const window = file.text.slice(offset, to);
    // To a pattern, the bytes of other scripts must be letters; `\s` would take 0xA0 for a blank.
    const plain = window.replace(/[\x80-\xff]/g, "_");
    search.lastIndex = from - offset;
    for (let match; (match = search.exec(plain)); search.lastIndex = match.index + 1) {
      const { index, indices, 0: { length } } = match;
      const [start, end] = [offset + index, offset + index + length];
      if (start >= middle && to < file.size) break;
      // The tail of a match, such as the `join` of `inner join`, is nothing new.
      if (ends.has(end)) continue;
      ends.add(end);
      const text = template.replace(
        /\$(\d)/g,
        (_, group) => window.slice(...indices?.[Number(group)] ?? [0, 0]),
      );
      yield { file, start, end, text };
    }
  }
}

/** Leaves out each change that overlaps one before it. */
export function apart(changes: readonly Change[]): Change[] {
  const kept: Change[] = [];
  for (const change of changes) if (change.start >= (kept.at(-1)?.end ?? 0)) kept.push(change);
  return kept;
}
