/**
 * The `--repeat` and `--quorum` for a failure that showed in `hits` of `runs` runs: enough runs
 * that an input which has it is missed about once in a thousand verdicts.
 */
export function suggestRepeat(hits: number, runs: number): { repeat: number; quorum: number } {
  // A few runs overstate a rate as often as not, so count one more miss.
  const missRate = 1 - Math.max(hits, 1) / (runs + 1);
  return { repeat: Math.max(2, Math.ceil(Math.log(0.001) / Math.log(missRate))), quorum: 1 };
}
