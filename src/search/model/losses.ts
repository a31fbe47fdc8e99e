import { coreOf, type Spot } from "../../edit/clues.ts";
import type { Document } from "../../edit/document.ts";
import type { Place } from "../../edit/pass.ts";
import { isSpace, toByteString } from "../../source/byte_string.ts";
import { firstIndex } from "../../source/first_index.ts";
import type { Name, Names, Occurrence } from "../../syntax/names/names.ts";
import type { ParsedFile } from "../../syntax/parsed_file.ts";
import type { Draft } from "../revision.ts";
import type { Breakage } from "./breakage.ts";

/** An edit that puts in more than this is taken to move or reword code, and not to lose it. */
const LONGEST_STAND_IN = 8;

/** A range of origins, both ends included. */
export interface Extent {
  readonly from: number;
  readonly to: number;
}

/** Code that the failure needs some of: without all of these extents, the files were valid but passed. */
export interface Need {
  readonly extents: readonly Extent[];
  /** The size of the files then. */
  readonly solid: number;
  /** False if the test is silent, and the model only suspects that the files were valid. */
  readonly isProven: boolean;
  /** If they were not valid after all: where the error was. It is the code there that has the need. */
  readonly breakage?: Breakage;
}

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
  /** The same, each widened over code that has gone before, up to the code that stays. */
  readonly #gaps: readonly Extent[];
  readonly #cuts: ReadonlyMap<ParsedFile, readonly Cut[]>;

  constructor({ revision, edits }: Draft) {
    const cuts = edits.map(({ file, start, end, text }) => (
      { file: revision.parsed[file], start, end, text: text ? toByteString(text) : "" }
    ));
    this.#cuts = Map.groupBy(cuts, ({ file }) => file);
    // Where one edit puts in much, the others may only have moved their code there.
    // Instructions are never moved: what is put in beside them only mends their function.
    const isInstruction = ({ file, text }: Cut) => !text && !!file.language.profile.flow;
    const lost = (cuts.every(losesCode) ? cuts : cuts.filter(isInstruction)).map(trimmed).filter((
      { start, end },
    ) => start < end);
    this.extents = lost.map((place) => (
      { from: revision.originOf(place), to: revision.originOfLast(place) }
    ));
    this.#gaps = lost.map(({ file, start, end }) => {
      const { bytes } = file.source;
      do start--; while (isSpace(bytes[start]));
      while (isSpace(bytes[end])) end++;
      const originAt = (at: number) => revision.originOf({ file, start: at, end: at + 1 });
      return {
        from: start < 0 ? -Infinity : originAt(start) + 1,
        to: end < file.size ? originAt(end) - 1 : Infinity,
      };
    });
  }

  /** Whether all that is left of a need is lost. */
  covers(need: Need): boolean {
    const { extents } = this;
    return need.extents.every(({ from, to }) => {
      const at = firstIndex(extents.length, (at) => extents[at].to >= from);
      return extents[at]?.from <= to && this.#gaps[at].from <= from && to <= this.#gaps[at].to;
    });
  }

  takes(origin: number): boolean {
    const { extents } = this;
    return extents[firstIndex(extents.length, (at) => extents[at].to >= origin)]?.from <= origin;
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
