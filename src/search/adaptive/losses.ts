import { coreOf, type Spot } from "../../edit/clues.ts";
import type { Document } from "../../edit/document.ts";
import type { Place } from "../../edit/pass.ts";
import { isSpace, toByteString } from "../../source/byte_string.ts";
import { firstIndex } from "../../source/first_index.ts";
import type { Name, Names, Occurrence } from "../../syntax/names/names.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import type { Draft } from "../revision.ts";
import type { Extent } from "./memory.ts";

/** An edit that puts in more than this is taken to move or reword code, and not to lose it. */
const LONGEST_STAND_IN = 8;

interface Cut extends Place {
  readonly text: string;
}

interface DefiningSites {
  readonly byFile: ReadonlyMap<ParsedFile, readonly Occurrence[]>;
  readonly byName: ReadonlyMap<Name, readonly Occurrence[]>;
}

const sites = new WeakMap<Names, DefiningSites>();

/** What a candidate takes away. */
export class Losses {
  /** Of the code that is lost, in order. */
  readonly extents: readonly Extent[];
  readonly #cuts: ReadonlyMap<ParsedFile, readonly Cut[]>;

  constructor({ revision, edits }: Draft) {
    const cuts = edits.map(({ file, start, end, text }) => (
      { file: revision.parsed[file], start, end, text: text ? toByteString(text) : "" }
    ));
    this.#cuts = Map.groupBy(cuts, ({ file }) => file);
    this.extents = cuts.filter(losesCode).map(trimmed).filter(({ start, end }) => start < end)
      .map((place) => ({ from: revision.originOf(place), to: revision.originOfLast(place) }));
  }

  covers({ from, to }: Extent): boolean {
    const { extents } = this;
    const around = extents[firstIndex(extents.length, (at) => extents[at].to >= to)];
    return !!around && around.from <= from;
  }

  includes(spot: Spot): boolean {
    const cut = spot.hasLine && this.#cutAround(coreOf(spot));
    return !!cut && losesCode(cut);
  }

  /** Whether a name loses all of its definitions and keeps a use. */
  orphansAName({ names }: Document): boolean {
    const { byFile, byName } = definingSites(names);
    const cuts = [...this.#cuts.values()].flat();
    const added = new Set(cuts.flatMap(({ text }) => text.match(/[\w$\x80-\xff]+/g) ?? []));
    const stays = (place: Place): boolean => !this.#cutAround(place);
    const touched = new Set(cuts.flatMap(({ file, start, end }) => {
      const own = byFile.get(file) ?? [];
      const from = (offset: number) => firstIndex(own.length, (at) => own[at].start >= offset);
      return own.slice(from(start), from(end)).map(({ name }) => name);
    }));
    return [...touched].some((name) =>
      !added.has(name.text) && !byName.get(name)?.some(stays) && name.uses.some(stays)
    );
  }

  #cutAround({ file, start, end }: Place): Cut | undefined {
    const cuts = this.#cuts.get(file) ?? [];
    const cut = cuts[firstIndex(cuts.length, (at) => cuts[at].end >= end)];
    return cut && cut.start <= start ? cut : undefined;
  }
}

function losesCode({ text }: Cut): boolean {
  return text.length <= LONGEST_STAND_IN;
}

function trimmed({ file, start, end }: Place): Place {
  const { bytes } = file.source;
  while (start < end && isSpace(bytes[start])) start++;
  while (start < end && isSpace(bytes[end - 1])) end--;
  return { file, start, end };
}

function definingSites(names: Names): DefiningSites {
  let known = sites.get(names);
  if (known) return known;
  const all = names.occurrences.filter(({ defines }) => defines);
  known = {
    byFile: Map.groupBy(all, ({ file }) => file),
    byName: Map.groupBy(all, ({ name }) => name),
  };
  sites.set(names, known);
  return known;
}
