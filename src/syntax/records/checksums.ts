import { adler32, crc32 } from "../../source/checksums.ts";
import { WORDS } from "./numbers.ts";
import type { BinaryRecord, Checksum } from "./record.ts";

/** Only sums of 32 bits are looked for, since a shorter one would often match by chance. */
const WIDTH = 4;
const ALGORITHMS = [crc32, adler32];
/** A checksum that is not at the end, and what any checksum covers, start this near the start. */
const HEADER_BYTES = 16;
/** The rule of a list is looked for in so many records, since the bug may be a wrong sum. */
const TRIED_RECORDS = 2;

/** Where a checksum is, from the start of its record. */
interface Rule {
  /** With none it is at the end. */
  readonly at?: number;
  readonly from: number;
  readonly compute: Checksum["compute"];
}

const RULES: readonly Rule[] = ALGORITHMS.flatMap((compute) =>
  Array.from({ length: HEADER_BYTES + 1 }, (_, from): Rule[] => [
    { from, compute },
    // A length may stand between a checksum and what it covers.
    ...[0, 2, 4].map((gap) => ({ at: from - WIDTH - gap, from, compute })).filter(({ at }) =>
      at >= 0
    ),
  ]).flat()
);

/** Finds the checksums of records, and gives up once it has summed so many bytes. */
export class ChecksumFinder {
  constructor(private readonly bytes: Uint8Array, private budget: number) {}

  /** Gives their checksums to the records that have one by the same rule, and says how many do. */
  mark(records: readonly BinaryRecord[]): number {
    const rule = this.#ruleOf(records);
    if (!rule) return 0;
    let found = 0;
    for (const record of records) {
      const checksum = record.checksum = this.#match(record, rule);
      if (!checksum) continue;
      found++;
      record.body = bodyBeside(record, checksum);
    }
    return found;
  }

  #ruleOf(records: readonly BinaryRecord[]): Rule | undefined {
    const size = ({ start, end }: BinaryRecord): number => end - start;
    const smallest = records.slice(0, 64).filter((record) => size(record) > WIDTH)
      .sort((a, b) => size(a) - size(b)).slice(0, TRIED_RECORDS);
    for (const record of smallest) {
      const cost = RULES.length * (size(record) + 64);
      if (cost > this.budget) return undefined;
      this.budget -= cost;
      const rule = RULES.find((rule) => this.#match(record, rule));
      if (rule) return rule;
    }
  }

  #match({ start, end }: BinaryRecord, rule: Rule): Checksum | undefined {
    const { compute } = rule;
    const at = rule.at === undefined ? end - WIDTH : start + rule.at;
    const covers = { start: start + rule.from, end: rule.at === undefined ? at : end };
    if (covers.start >= covers.end) return undefined;
    const sum = compute(this.bytes.subarray(covers.start, covers.end));
    const encoding = WORDS.find((word) => word.read(this.bytes, at, end)?.value === sum);
    return encoding && { at, covers, encoding, compute };
  }
}

/** Bytes that the length does not count were taken to precede the body, but the checksum may not. */
function bodyBeside({ body, length }: BinaryRecord, { at }: Checksum): BinaryRecord["body"] {
  if (at + WIDTH < body.end) return { start: Math.max(body.start, at + WIDTH), end: body.end };
  const start = length ? Math.max(length.end, body.start - WIDTH) : body.start;
  return { start: Math.min(start, at), end: at };
}
