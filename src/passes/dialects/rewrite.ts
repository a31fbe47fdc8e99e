import { type Change, type Pass, point, single } from "../../edit/pass.ts";

/** A profile's patterns are not written to be quick on large files. */
const LARGEST_BYTES = 8192;

/** Applies the rewrites in a language's profile: `fn f() -> Unit {` → `test{`. */
export const rewrite: Pass = {
  name: "rewrite",
  description: "apply the language's own rewrites",
  *propose({ files }) {
    for (const file of files.filter(({ size }) => size <= LARGEST_BYTES)) {
      for (const [rule, [pattern, template]] of (file.language.profile.rewrites ?? []).entries()) {
        const changes = Array.from(file.text.matchAll(pattern), (match): Change => ({
          file,
          start: match.index,
          end: match.index + match[0].length,
          text: template.replace(/\$(\d)/g, (_, group) => match[Number(group)]),
        }));
        const gainOf = ({ start, end, text }: Change): number => end - start - text!.length;
        const kind = `${file.language.profile.name} ${rule}`;
        if (changes.length > 1) {
          const gain = changes.reduce((sum, change) => sum + gainOf(change), 0);
          yield single(`${kind} all`, 0.3, [point(file, 0)], gain, () => changes);
        }
        for (const change of changes) {
          yield single(kind, 0.3, [change], gainOf(change), () => [change]);
        }
      }
    }
  },
};
