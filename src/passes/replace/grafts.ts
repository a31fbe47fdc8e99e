import { replace } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { best } from "../../edit/limits.ts";
import type { Edit } from "../../edit/pass.ts";
import { sizeOf } from "../../edit/places.ts";
import { detour } from "../../edit/proposals.ts";
import { readsOwnName } from "../../edit/reads.ts";
import { isCallee, isExpression, isHead, isLink, isUsedValue } from "../../edit/roles.ts";
import { placed } from "../../edit/stand_ins.ts";
import { namesInScope, occurrencesIn } from "../../edit/uses.ts";
import { isDefined, type Names } from "../../syntax/names/names.ts";
import type { Node } from "../../syntax/tree/node.ts";

const LONGEST_VALUE = 80;
const LONGEST_READ = 12;
const MOST_READS = 12;
const MOST_VALUES = 8;
const MOST_VARIABLES = 2;
const MOST_GRAFTS = 40;
/** Most limits on a number lie next to zero. */
const EDGES = ["-1", "1"];

interface Value {
  readonly text: string;
  /** Where it comes from, likeliest first. */
  readonly source: "quoted" | "made" | "literal" | "edge" | "read";
  /** Of a value that reads names itself. */
  readonly node?: Node;
}

const SOURCES: readonly Value["source"][] = ["quoted", "made", "literal", "edge", "read"];
/** A probe sees the other values, or shows that the program is not run. */
const UNPROBED = SOURCES.slice(0, 2);

/**
 * Puts a value that needs no variable in place of code that reads one, in case it is the value that
 * arrives there. All that carried it can then go: `f(a) = sort(a) … f({})` → `f(a) = sort({}) …`.
 * It needs no definitions, so it also follows a value where the tree has missed them.
 */
export const grafts: Edit = {
  stage: "fine",
  invents: true,
  makesUpForLoss: true,
  *propose(document) {
    const { nodes, names, clues: { spots: [spot] } } = document;
    const fails = (node: Node): boolean =>
      spot?.file === node.file && spot.hasLine && node.start < spot.end && spot.start < node.end;
    const all = nodes.filter((node) =>
      node.last - node.first <= LONGEST_READ && isOperand(node) && carriesValue(names, node)
    );
    // The code that fails tends to come last. A short operand is likelier to have a plain value than
    // a long one, or than the object of a member.
    const reads = best(
      all.reverse(),
      MOST_READS,
      (node) =>
        (Number(fails(node)) - Number(isLink(node.file, node.last)) / 2) * LONGEST_READ -
        (node.last - node.first),
    );
    const values = reads.length ? valuesIn(document) : [];
    const pairs = reads.flatMap((read, row) =>
      values.filter((value) => fits(names, value, read)).slice(0, MOST_VALUES)
        .concat(variablesAt(document, read).slice(-MOST_VARIABLES))
        .map((value, rank) => ({ read, value, rank, order: (row + 2) * (rank + 2) }))
    );
    for (const { read, value, rank } of best(pairs, MOST_GRAFTS, ({ order }) => -order)) {
      const variant = `${value.source}${fails(read) ? ", at the failure" : ""}`;
      const change = replace(read, placed(read, value.text));
      const gain = Math.max(document.weight(read), Math.min(document.size / 4, LONGEST_VALUE));
      yield {
        ...detour({ kind: "graft", variant, rank }, [read], gain, [change]),
        label: value.text,
      };
    }
  },
};

/**
 * Whether code starts with a name of the program's own, and so passes on a value that is made
 * elsewhere. Where no definition is known, the first mention of a name is likely to be that.
 */
function carriesValue(names: Names, { file, first }: Node): boolean {
  const head = { file, first, last: first + 1 };
  const isFirstMention = occurrencesIn(names, head).some((use) =>
    !isDefined(use.name) && use.name.uses[0] === use
  );
  return readsOwnName(names, head) && !isFirstMention;
}

/** Where variables have a sigil, a bare word needs no definition. */
function hasSigil({ file, first, last }: Node): boolean {
  return file.referenceEnd(first) === last;
}

function isOperand(node: Node): boolean {
  // An operand of an instruction cannot be another instruction.
  if (node.file.language.profile.flow) return false;
  // A variable with a sigil is read even where a name would be set: `$1: a`.
  if (node.role !== "binder" && hasSigil(node)) {
    return node.shape === "token" && node.after !== "=";
  }
  return isValueLike(node) || (isExpression(node) && isHead(node) && !isCallee(node));
}

/** A loose language reads some declarations as values, but their types or marks give them away. */
function isValueLike(node: Node): boolean {
  const { tokens, language: { isLoose, types } } = node.file;
  const isDeclared = (text: string): boolean => types.has(text) || text === "|";
  return isUsedValue(node) && !node.block &&
    !(isLoose && node.shape === "phrase" &&
      tokens.texts.slice(node.first, node.last).some(isDeclared));
}

/** Where the tree knows its names, `eliminate` puts one for another. */
function variablesAt(document: Document, place: Node): Value[] {
  if (!place.file.language.isLoose || place.shape !== "token" || document.clues.probed) return [];
  return namesInScope(document, place)
    .filter(({ name, role }) => role !== "function" && name !== place.text)
    .map(({ name }) => ({ text: name, source: "read" }));
}

/** A number has no items, and a value with names needs them to be visible. */
function fits(names: Names, { text, node: value }: Value, place: Node): boolean {
  if (!value) return place.after !== "[" || !/^-?\d/.test(text);
  if (value.contains(place) || place.contains(value) || value.text === place.text) return false;
  return occurrencesIn(names, value).every(({ name: { definitions: [own], uses }, token }) =>
    own
      ? (own.scope?.contains(place) ?? true) && own.token < place.first
      : uses.length === 1 || hasSigil(place) || (uses[0]?.token ?? token) < place.first
  );
}

/** The values to try, likeliest first. */
function valuesIn({ nodes, names, clues, files }: Document): Value[] {
  const [least] = files[0]?.language.profile.values ?? [];
  const isQuoted = (text: string): boolean => clues.values.includes(text.replace(/^"|"$/g, ""));
  const written = nodes.filter((node) => sizeOf(node) <= LONGEST_VALUE && isValueLike(node))
    .flatMap((node): Value[] => {
      const { text, shape } = node;
      if (readsOwnName(names, node)) {
        // A bare word that nothing defines may be plain text.
        const isText = shape === "token" && node.file.tokens.isName(node.first) &&
          !occurrencesIn(names, node).some(({ name }) => isDefined(name));
        return shape === "phrase" || isText ? [{ text, source: "read", node }] : [];
      }
      return [{
        text,
        source: isQuoted(text) ? "quoted" : shape === "phrase" ? "made" : "literal",
      }];
    });
  const edges = (least ? EDGES : []).map((text): Value => ({ text, source: "edge" }));
  const distinct = new Map([...edges, ...written].map((value) => [value.text, value]));
  // Other edits put the least value anywhere.
  distinct.delete(least ?? "");
  const shortestFirst = [...distinct.values()].sort((a, b) => a.text.length - b.text.length);
  // The sources take turns, so that many values of one do not crowd out the others.
  const bySource = (clues.probed ? UNPROBED : SOURCES).map((own) =>
    shortestFirst.filter(({ source }) => source === own)
  );
  const turns = [...Array(MOST_VALUES).keys()];
  return turns.flatMap((turn) => bySource.flatMap((own) => own[turn] ?? []));
}
