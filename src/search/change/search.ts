import type { Place } from "../../edit/pass.ts";
import type { SearchSetup } from "../catalog.ts";
import { GroupTest, Items } from "../group_test.ts";
import { ask, call, once, type Program, type Strategy } from "../program.ts";
import { Question } from "../question.ts";
import type { Revision } from "../revision.ts";
import { deletions, editsIn, LEVELS, wholeOf } from "./parts.ts";

/** So few parts are tried one by one, and among so few edits each is tried as the only one. */
const FEW = { parts: 4, edits: 16 };

const RENAMING = /^ -"(?!\d)[\w\x80-\xff]+" \+"(?!\d)[\w\x80-\xff]+"\n/;

/** In a longer change, only `max` spends tests on single lines, or on statements a second time. */
const MOST_LINES_CUT = 8;
const LINES = LEVELS.findIndex(({ name }) => name === "lines");
const FINEST_LEVEL = { quick: "definitions", normal: "edits", max: "tokens" };

/** Edits that need each other can only go together. After these levels, such sets get a try. */
const TANGLES: Partial<Record<string, { pass: string; setsIn(edits: Place[]): Place[][] }>> = {
  // The same word for the same word in several places: a renaming.
  hunks: {
    pass: "alike",
    setsIn(edits) {
      const textOf = ({ file, start, end }: Place) =>
        file.text.slice(file.text.indexOf(" ", start), end);
      const renamings = edits.filter((edit) => RENAMING.test(textOf(edit)));
      return [...Map.groupBy(renamings, textOf).values()].filter((set) => set.length > 1);
    },
  },
  // A fault is often one edit, and the rest a sound change around it.
  edits: {
    pass: "all-but-one",
    setsIn: (edits) =>
      edits.length > FEW.edits ? [] : edits.map((kept) => edits.filter((edit) => edit !== kept)),
  },
};

/**
 * The search of `--since`, whose files are lists of changes. It only deletes, level by level, and
 * then all again until that finds nothing.
 *
 * A part of a hunk is code that nobody wrote, and may fail the same test for a reason of its own.
 * So a hunk is cut only if `isGuarded`: the test sees whether anything else has broken.
 */
export function changeSearch(
  original: Revision,
  { options: { effort = "normal" } }: SearchSetup,
  isGuarded = false,
): Strategy<Revision> {
  const finest = isGuarded ? FINEST_LEVEL[effort] : "definitions";
  const levels = LEVELS.slice(0, LEVELS.findIndex(({ name }) => name === finest) + 1);
  return {
    start: original,
    *turn(start) {
      let revision = start;
      for (const [level, { name }] of levels.entries()) {
        const isInside = name === "lines" || name === "statements" && start !== original;
        const isCostly = isInside && effort !== "max" &&
          listsOf(revision, LINES).flat().length > MOST_LINES_CUT;
        if (isCostly) break;
        for (let list = listsOf(revision, level).length - 1; list >= 0; list--) {
          revision = yield* call(sift, revision, level, list, start !== original);
        }
        revision = yield* call(untangle, revision, name);
      }
      return revision === start ? undefined : revision;
    },
  };
}

const knownLists = new WeakMap<Revision, Place[][][]>();

/** The parts of a level, in a list for each part of the level above. All hunks are one list. */
function listsOf(revision: Revision, level: number): Place[][] {
  const levels = knownLists.get(revision) ?? [];
  knownLists.set(revision, levels);
  const { partsOf } = LEVELS[level];
  return levels[level] ??= level === 0
    ? [revision.parsed.map(wholeOf).flatMap(partsOf)]
    : listsOf(revision, level - 1).flat().map(partsOf);
}

/** Deletes the parts of a list that are not needed. In a recheck, each was found needed before. */
function* sift(
  revision: Revision,
  level: number,
  list: number,
  isRecheck: boolean,
): Program<Revision> {
  const all = listsOf(revision, level)[list];
  // Files are told apart first, since the hunks of one file often need each other.
  const test = new GroupTest(
    new Items(all.map(() => 1), (at) => all[at].file !== all[at - 1].file),
  );
  const singly = all.map((_, at) => [at, at + 1]).reverse();
  for (const [from, to] of isRecheck || all.length <= FEW.parts ? singly : test) {
    const parts = listsOf(revision, level)[list];
    // To delete all the parts is known to lose the failure.
    if (to - from === parts.length) continue;
    const smaller = yield* without(
      revision,
      parts.slice(from, to),
      LEVELS[level].name,
      isRecheck ? 0.1 : 0.5,
    );
    if (smaller) test.pass();
    revision = smaller ?? revision;
  }
  return revision;
}

function* untangle(revision: Revision, level: string): Program<Revision> {
  const tangles = TANGLES[level];
  if (!tangles) return revision;
  const setsIn = () => once(() => tangles.setsIn(revision.parsed.flatMap(editsIn)));
  for (let at = 0, sets = yield* setsIn(); at < sets.length;) {
    const smaller = sets[at].length && (yield* without(revision, sets[at], tangles.pass, 0.3));
    if (smaller) {
      revision = smaller;
      sets = yield* setsIn();
    } else at++;
  }
  return revision;
}

/** The revision without these parts, if that still fails. */
function* without(
  revision: Revision,
  parts: Place[],
  pass: string,
  chance: number,
): Program<Revision | undefined> {
  const question = yield* once(() => {
    const draft = revision.draft(deletions(parts));
    return draft && new Question(pass, draft);
  });
  if (!question || (yield* ask({ question, chance })).verdict !== "interesting") return undefined;
  yield;
  return question.result;
}
