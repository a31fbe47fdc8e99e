import { ChecksumFinder } from "./checksums.ts";
import { bits, Evidence, WEIGHED_RECORDS } from "./evidence.ts";
import { TaggedFraming, UNIFORM_FRAMINGS } from "./framings.ts";
import { ENCODINGS, type Field } from "./numbers.ts";
import {
  type BinaryRecord,
  everyRecord,
  type Framing,
  type Range,
  type RecordList,
} from "./record.ts";

/** What learning may spend on a file of any size: records read at its top and again below, and bytes summed. */
const BUDGET = { steps: 1_500_000, summedBytes: 32 << 20 };
const DEEPEST = 48;
/** The longest header before a list: in a file, in a record, and before lengths of one byte. */
const HEADER = { file: 64, record: 16, narrow: 12 };
/** A smaller share of the file is not looked into, or not searched for a new framing, until it grows. */
const SHARE = { opened: 1 / 2048, searched: 1 / 10 };
/** With so many bits of evidence for a framing that is known, no other is looked for. */
const CONVINCING = 16;
/** A list needs so many bits more than it takes to describe it. */
const LEAST_EVIDENCE = 2;
/** Readings are compared by what their records hold: about twice so many, of a file and of a record. */
const RIVALS = { file: 4, record: 1 };
const MOST_EMPTY_IN_A_ROW = 4;
const LONG_LIST = 10_000;
/**
 * A chain may stop short of a damaged end, which is then one more record, with no length. Many do
 * by chance, so it needs so many records, and bits that only checksums or inner lists can give.
 */
const TRAILER = { records: 3, evidence: 64 };
/** In a larger file some chain reaches the end by chance, and to follow it wastes many tests. */
const SMALL_FILE = 256;
const CHECKSUM_BITS = 24;
/** So many readings of the original, at each depth, are favoured by so many bits. */
const MOST_PRECEDENTS = 3;
const PRECEDENT_BITS = 12;

interface Reading extends RecordList {
  readonly framing: Framing;
  /** The bytes before the first record. */
  readonly header: number;
  /** In bits, less those that it takes to describe the reading. */
  evidence: number;
  /** The part of that which comes from the records looking alike. */
  readonly regularity: number;
  /** The rest, for each record, without what is inside them. */
  readonly firmness: number;
}

const learnt = new WeakMap<Uint8Array, BinaryRecord>();

/**
 * Reads a file as nested length-prefixed records, knowing no format. A framing is believed if its
 * lengths lead from record to record exactly to the end, and chance explains that badly. A wrong
 * reading costs only tests. Little evidence is left in a reduced file, so its `original` guides.
 */
export function learnRecords(bytes: Uint8Array, original = bytes): BinaryRecord {
  if (bytes !== original) return new Learner(bytes, precedentsIn(learnRecords(original))).file();
  if (!learnt.has(bytes)) learnt.set(bytes, new Learner(bytes, []).file());
  return learnt.get(bytes)!;
}

/** By depth, the most convincing of the different readings. */
function precedentsIn(file: BinaryRecord): Reading[][] {
  const precedents: Reading[][] = [];
  for (let level: readonly BinaryRecord[] = [file]; level.length;) {
    const readings = level.flatMap(({ list }) => list as Reading | undefined ?? [])
      .filter(({ evidence }) => evidence >= CONVINCING).sort(byEvidence);
    const alike = Map.groupBy(readings, ({ framing, header }) => `${framing.cost} ${header}`);
    precedents.push(Array.from(alike.values(), ([best]) => best).slice(0, MOST_PRECEDENTS));
    level = readings.flatMap(({ records }) => records);
  }
  return precedents;
}

class Learner {
  readonly #evidence: Evidence;
  readonly #checksums: ChecksumFinder;
  /** Readings of the whole file that stop short of its end. */
  readonly #unfinished: Reading[] = [];
  #steps = BUDGET.steps;

  constructor(private readonly bytes: Uint8Array, private readonly precedents: Reading[][]) {
    this.#evidence = new Evidence(bytes);
    this.#checksums = new ChecksumFinder(bytes, BUDGET.summedBytes);
  }

  file(): BinaryRecord {
    const whole = { start: 0, end: this.bytes.length };
    const file: BinaryRecord = { ...whole, body: whole };
    // The checksum of a file's only record would pass for that of the file.
    if (!this.#open(file, [], 0)?.records.at(-1)?.checksum && this.#checksums.mark([file])) {
      file.list = undefined;
      this.#open(file, [], 0);
    }
    for (const record of everyRecord(file)) {
      for (const child of record.list?.records ?? []) child.parent = record;
    }
    return file;
  }

  /** Finds the list in a record, if it has one. */
  #open(record: BinaryRecord, known: readonly Framing[], depth: number): Reading | undefined {
    const size = record.body.end - record.body.start;
    if (size < Math.max(2, this.bytes.length * SHARE.opened) || depth > DEEPEST) return undefined;
    const readings = this.#readings(record.body, known, depth);
    const rivals = rivalsAmong(readings, depth ? RIVALS.record : RIVALS.file);
    if (!depth) this.#steps = BUDGET.steps;
    for (const reading of rivals) this.#deepen(reading, known, depth);
    if (!depth && !rivals.some(({ evidence }) => evidence >= CONVINCING)) {
      for (const reading of rivalsAmong(this.#unfinished.splice(0), RIVALS.file)) {
        this.#deepen(reading, known, depth);
        if (reading.evidence >= TRAILER.evidence) rivals.push(reading);
      }
    }
    const [best] = rivals.sort(byEvidence);
    const isFamiliar = best && known.includes(best.framing);
    const least = !depth && size > SMALL_FILE ? CONVINCING : isFamiliar ? 0 : LEAST_EVIDENCE;
    if (!best || best.evidence < least) return undefined;
    best.isDoubtful = !best.records[0].checksum && best.firmness < LEAST_EVIDENCE;
    return record.list = best;
  }

  #deepen(reading: Reading, outer: readonly Framing[], depth: number): void {
    const { records, framing } = reading;
    const sized = records.filter(({ length }) => length);
    const isSummed = !outer.includes(framing) ||
      records[0].body.start > (records[0].length?.end ?? Infinity);
    if (isSummed) reading.evidence += CHECKSUM_BITS * this.#checksums.mark(sized);
    let regularity = 0;
    let known = [...new Set([framing, ...outer])];
    for (const record of sized) {
      const inner = this.#open(record, known, depth + 1);
      if (!inner) continue;
      // Bodies that are alike would give the same regularity again and again.
      const repeated = Math.min(regularity, Math.max(0, inner.regularity));
      regularity = Math.max(regularity, inner.regularity);
      reading.evidence += Math.max(0, inner.evidence - repeated - LEAST_EVIDENCE);
      if (inner.evidence >= CONVINCING) known = [...new Set([inner.framing, framing, ...outer])];
    }
  }

  #readings(body: Range, known: readonly Framing[], depth: number): Reading[] {
    const readings: Reading[] = [];
    const attempt = (framing: Framing, header: number, cost: number): void => {
      if (isCertain(readings.at(-1))) return;
      const records = this.#chain(framing, body.start + header, body.end);
      if (records.at(-1)?.end === body.end) {
        readings.push(this.#weigh(framing, records, body, cost));
      } else if (!depth && records.length >= (cost < 0 ? 1 : TRAILER.records)) {
        const rest = { start: records.at(-1)!.end, end: body.end };
        this.#unfinished.push(
          this.#weigh(framing, [...records, { ...rest, body: rest }], body, cost),
        );
      }
    };
    for (const { framing, header } of this.precedents[depth] ?? []) {
      attempt(framing, header, -PRECEDENT_BITS);
    }
    for (const framing of known) {
      for (const header of framing.tagBits ? [0] : [0, 1, 2, 4, 8]) attempt(framing, header, 0);
    }
    const convincing = readings.find(({ evidence }) => evidence >= CONVINCING);
    if (convincing) return readings.filter(({ header }) => header <= convincing.header);

    const tagged = known.find((framing) => framing instanceof TaggedFraming);
    if (tagged) this.#extend(tagged, body, tagged.cost, readings);
    if (body.end - body.start < this.bytes.length * SHARE.searched) return readings;
    if (!tagged) this.#extend(new TaggedFraming(), body, 0, readings);
    for (const [{ width }, framings] of UNIFORM_FRAMINGS) {
      const longest = width === 1 ? HEADER.narrow : depth ? HEADER.record : HEADER.file;
      for (let header = 0; header <= longest && body.start + header < body.end; header++) {
        for (const framing of framings) attempt(framing, header, framing.cost);
      }
    }
    return readings;
  }

  /** Tries each meaning for each tag that stops the chain. `paid` is the cost of those known. */
  #extend(framing: TaggedFraming, body: Range, paid: number, readings: Reading[]): void {
    if (isCertain(readings.at(-1))) return;
    const records = this.#chain(framing, body.start, body.end);
    const reached = records.at(-1)?.end ?? body.start;
    if (reached === body.end) {
      readings.push(this.#weigh(framing, records, body, framing.cost - paid));
    } else {
      for (const wider of framing.extendedTo(this.bytes[reached])) {
        this.#extend(wider, body, paid, readings);
      }
    }
  }

  /** Reads records for as long as they fit, and look like a list. */
  #chain(framing: Framing, start: number, end: number): BinaryRecord[] {
    const records: BinaryRecord[] = [];
    for (let at = start, empty = 0; at < end && this.#steps-- > 0;) {
      const record = framing.read(this.bytes, at, end);
      if (!record) break;
      empty = record.length?.value === 0 && !this.bytes[at] ? empty + 1 : 0;
      if (empty > MOST_EMPTY_IN_A_ROW) break;
      at = record.end;
      if (records.push(record) === WEIGHED_RECORDS && at < end) {
        this.#steps -= 4 * WEIGHED_RECORDS;
        const evidence = this.#evidence.ofLengths(records, end) +
          this.#evidence.ofRegularity(records, framing.tagBits);
        if (evidence < CONVINCING / 2) break;
      }
    }
    return records;
  }

  #weigh(framing: Framing, records: BinaryRecord[], body: Range, cost: number): Reading {
    this.#steps -= 4 * Math.min(records.length, WEIGHED_RECORDS);
    const header = { start: body.start, end: records[0].start };
    const count = this.#fieldWith(records.length, header);
    const explained = count ? count.end - count.start : 0;
    const regularity = this.#evidence.ofRegularity(records, framing.tagBits);
    const evidence = this.#evidence.ofLengths(records, body.end) + regularity - cost -
      1.5 * bits(1 + header.end - header.start - explained) +
      (count ? Math.min(8, this.#evidence.surprise(count)) / (records.length > 1 ? 1 : 4) : 0);
    const firmness = (evidence - regularity) / records.length;
    return {
      framing,
      header: header.end - header.start,
      records,
      count,
      evidence,
      regularity,
      firmness,
    };
  }

  /** The last number in a header that has this value. */
  #fieldWith(value: number, { start, end }: Range): Field | undefined {
    for (let at = end - 1; at >= start; at--) {
      if (!this.bytes[at]) continue;
      for (const encoding of ENCODINGS) {
        for (const from of [at + 1 - encoding.width, at, at - 1]) {
          const field = from >= start ? encoding.read(this.bytes, from, end) : undefined;
          if (field?.value === value) return field;
        }
      }
    }
  }
}

/**
 * Those with the most evidence, and those with the most for each length: a chain that strays into an inner
 * list looks more regular than the true one, whose evidence lies inside its records.
 */
function rivalsAmong(readings: Reading[], count: number): Reading[] {
  const plausible = readings.filter(({ evidence }) => evidence > -CONVINCING / 2).sort(byEvidence);
  const alike = Map.groupBy(
    plausible,
    ({ records }) => `${records[0].body.start} ${records.length}`,
  );
  const distinct = Array.from(alike.values(), ([best]) => best);
  const firmest = distinct.toSorted((a, b) => b.firmness - a.firmness);
  return [...new Set([...firmest.slice(0, count), ...distinct.slice(0, count)])];
}

/** Other framings would mostly stray into such a long list, and spend the budget on reading it again. */
function isCertain(reading: Reading | undefined): boolean {
  return !!reading && reading.records.length >= LONG_LIST && reading.evidence >= CONVINCING;
}

function byEvidence(a: Reading, b: Reading): number {
  return b.evidence - a.evidence;
}
