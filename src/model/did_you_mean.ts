/** The known name that a mistyped one is most like, if any is near. */
export function nearest(typed: string, known: readonly string[]): string | undefined {
  const plain = (name: string) => name.toLowerCase().replace(/[-_]/g, "");
  const word = plain(typed);
  let best: string | undefined;
  let least = Math.max(2, word.length / 3 + 1);
  for (const name of known) {
    const edits = distance(word, plain(name));
    const cost = word.length > 2 && plain(name).startsWith(word) ? Math.min(edits, 1.5) : edits;
    if (cost < least) [best, least] = [name, cost];
  }
  return best;
}

/** Edits between two words, where swapping neighbours counts as one. */
function distance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = rows[i] = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      row[j] = Math.min(
        rows[i - 1][j] + 1,
        row[j - 1] + 1,
        rows[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]),
        swapped ? rows[i - 2][j - 2] + 1 : Infinity,
      );
    }
  }
  return rows[a.length][b.length];
}
