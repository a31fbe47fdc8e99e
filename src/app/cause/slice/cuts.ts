import { cutItems, dropFile, replace, tokenSpan } from "../../../edit/changes.ts";
import { batch, type Change, point, type Proposal, unit } from "../../../edit/pass.ts";
import { together } from "../../../edit/proposals.ts";
import { stemOf } from "../../../syntax/modules/paths.ts";
import type { ParsedFile } from "../../../syntax/parsed_file.ts";
import { Kind } from "../../../syntax/scan/scanner.ts";
import type { Criterion } from "./criterion.ts";
import type { Location } from "./access_paths.ts";
import { isJump } from "./jumps.ts";
import { outlineOf, type Step } from "./outline.ts";
import type { Program } from "./program.ts";
import type { Slice } from "./slice.ts";

const PRINTER = /^(?:__(?:repr|str)__|__to[sS]tring|toString|to_s|inspect|String)$/;

/** A slice, with what it was made from. */
export interface Sliced {
  readonly program: Program;
  readonly criterion: Criterion;
  readonly slice: Slice;
}

/** Drops all that is outside a slice at once. A file that `isListed` is only emptied. */
export function dropOutside(
  { slice }: Sliced,
  code: readonly ParsedFile[],
  isListed: (file: ParsedFile) => boolean,
  rank: number,
): Proposal | undefined {
  const changes = code.flatMap((file): Change[] => {
    const mayGo = !slice.files.has(file) && !isListed(file) &&
      !file.language.words.packageFiles.has(stemOf(file));
    if (mayGo) return [dropFile(file)];
    return cutSteps(outside(file, slice));
  });
  if (!changes.length) return undefined;
  const proposal = together(
    { kind: "statements", variant: "slice", rank },
    [point(code[0], 0)],
    changes,
  );
  return { ...proposal, isEssential: true };
}

/**
 * For a program that does more than its text shows, as by reflection, and so fails without all that
 * is outside its slice: the same statements, for the group test. A definition waits for its users.
 */
export function dropOutsideInGroups({ program, slice }: Sliced): Proposal {
  const isUnused = (step: Step) =>
    step.kind === "compound" ||
    (step.kind === "import" ? program.importedBy(step) : program.effects.namesOf(step))
      .every((name) => program.readersOf(name).every(({ node }) => step.node.contains(node)));
  const steps = program.files.flatMap((file) => outside(file, slice)).filter(isUnused);
  return dropping("outside", steps);
}

/** Drops statements that are in the slice only because the failure may be in them. */
export function* dropSuspects(sliced: Sliced): Generator<Proposal> {
  const { criterion, slice } = sliced;
  const { suspects } = criterion;
  yield dropping(
    "suspects",
    [...suspects].filter((step) =>
      step.children.every(({ node }) => node.text === "pass") &&
      (!slice.demanded.has(step) || isDeadUpdate(step, sliced))
    )
      .sort((a, b) =>
        a.file === b.file ? a.node.first - b.node.first : a.file.path < b.file.path ? -1 : 1
      ),
  );
  // What follows the failure in `main` never runs, whatever it would write.
  const onTheWay = new Set([...suspects].flatMap((step) => [step, ...step.ancestors()]));
  for (const step of onTheWay) {
    const { parent, node, file } = step;
    const isOutermost = !parent || file.language.words.entryPoints.has(parent.definitions[0]?.name);
    if (!isOutermost || step.kind === "routine" || step.kind === "type") continue;
    const rest = outlineOf(file).steps.filter((other) =>
      other.node.parent === node.parent && other.node.index > node.index &&
      /^(?:call|assignment|compound|throw)$/.test(other.kind) && other.node.text !== "Ok(())"
    );
    if (rest.length) {
      yield together(
        { kind: "statements", variant: "rest" },
        [rest[0].node],
        cutSteps(rest),
      );
    }
  }
}

/**
 * Whether a step only updates a variable that nothing reads but such updates, as `count++` may, or
 * is a loop that changes nothing but its counter.
 */
function isDeadUpdate(step: Step, { program, program: { effects }, slice }: Sliced): boolean {
  const { reads, writes } = effects.of(step);
  const isOwn = (name: Location) => program.readersOf(name).every((each) => each === step);
  const onlyCounts = step.repeats && !isJump(step) &&
    program.localsOf(step).length === writes.size &&
    [...writes].every(isOwn) && ![...reads].some((name) => effects.isRoutine(name));
  if (onlyCounts) return true;
  const updatedBy = (each: Step): Location | undefined => {
    const { reads, writes } = effects.of(each);
    const isPlain = each.kind === "assignment" && !each.children.length && !isJump(each) &&
      writes.size === 1 && ![...reads].some((name) => effects.isRoutine(name));
    return isPlain ? [...writes].find((name) => reads.has(name)) : undefined;
  };
  const name = updatedBy(step);
  return name !== undefined &&
    program.readersOf(name).every((each) => !slice.needed.has(each) || updatedBy(each) === name);
}

/** Drops the methods that only say how an object prints. No name shows whether they are called. */
export function dropPrinters({ program, criterion, slice }: Sliced): Proposal {
  return dropping(
    "printers",
    program.steps.filter((step) =>
      step.kind === "routine" && slice.needed.has(step) && !criterion.routines.has(step) &&
      program.effects.namesOf(step).some((name) =>
        PRINTER.test(String(name)) && !program.readersOf(name).length
      )
    ),
  );
}

/** The outermost steps of a file that a slice leaves out. A file cannot be without its `package`. */
function outside(file: ParsedFile, { needed }: Slice): Step[] {
  return outlineOf(file).steps.filter((step) =>
    !needed.has(step) && (!step.parent || needed.has(step.parent)) &&
    !/^(?:package|<\?)/.test(step.node.text)
  );
}

function cutSteps(steps: readonly Step[]): Change[] {
  // The first name of `from a import b, c` is no item of its own, so that list is written anew.
  const lists = new Set(steps.flatMap(({ parent, node }) => parent && !node.isItem ? parent : []));
  const rewritten = [...lists].map(({ file, children }) => {
    const kept = children.filter((name) => !steps.includes(name)).map(({ node }) => node.text);
    return replace(
      tokenSpan(file, children[0].node.first, children.at(-1)!.node.last),
      kept.join(", "),
    );
  });
  const cuts = cutItems(steps.filter(({ parent }) => !lists.has(parent!)).map(({ node }) => node));
  return [...rewritten, ...cuts.map(readable)];
}

/** A cut as a person would make it. Of the gaps on its two sides, the wider one stays. */
function readable(cut: Change): Change {
  const { file, start, end, text } = cut;
  // Python's shortest empty block is `0`, but its readers expect `pass`.
  if (text !== "") return text === "0" ? { ...cut, text: "pass" } : cut;
  const [before, after] = [start, end].map((at) => lineEndsAt(file.text, at));
  if (start === 0) return { ...cut, end: end + after.join("").length };
  const isLast = end >= file.tokens.end(file.tokens.count - 1) ||
    file.tokens.kinds[file.tokenAt(end)] === Kind.close;
  if (isLast || after.length === 0) return cut;
  return { ...cut, start: start + before.slice(0, -after.length).join("").length };
}

/** The end of the line at an offset, and the blank lines that follow it. */
function lineEndsAt(text: string, offset: number): string[] {
  const lineEnd = /[ \t]*\r?\n/gy;
  lineEnd.lastIndex = offset;
  return Array.from(text.matchAll(lineEnd), ([found]) => found);
}

function dropping(variant: string, steps: readonly Step[]): Proposal {
  const proposal = batch(
    { kind: "statements", variant },
    [],
    steps,
    ({ node }) => unit(node),
    () => [],
  );
  return {
    ...proposal,
    change: (from, to) => cutSteps(steps.slice(from, to)),
  };
}
