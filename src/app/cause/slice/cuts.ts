import { cutItems, dropFile, replace, tokenSpan } from "../../../edit/changes.ts";
import { batch, type Change, point, type Proposal, single, unit } from "../../../edit/pass.ts";
import { together } from "../../../edit/proposals.ts";
import { stemOf } from "../../../syntax/modules/paths.ts";
import type { ParsedFile } from "../../../syntax/parsed_file.ts";
import { Kind } from "../../../syntax/scan/scanner.ts";
import type { Criterion } from "./criterion.ts";
import { isLink, type Location } from "./access_paths.ts";
import { isJump } from "./jumps.ts";
import { outlineOf, type Step } from "./outline.ts";
import type { Program } from "./program.ts";
import type { Slice } from "./slice.ts";

const PRINTER = /^(?:__(?:repr|str)__|__to[sS]tring|toString|to_s|inspect|String)$/;
const BRANCH = /^(?:if|unless|then|els?e?if|elif|else|and|or|&&|\|\||\?\??)$/;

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
      !step.children.length && (!slice.demanded.has(step) || isDeadUpdate(step, sliced))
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

/** Whether a step only updates a variable that nothing reads but such updates, as `count++` may. */
function isDeadUpdate(step: Step, { program, program: { effects }, slice }: Sliced): boolean {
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

/** Leaves of a statement only the call that fails: `print(render(load(a)))` → `load(a)`. */
export function* keepFailingCalls({ program, criterion, slice }: Sliced): Generator<Proposal> {
  const callees = new Set([...criterion.routines].map((each) => program.effects.namesOf(each)[0]));
  for (const step of [...criterion.failing.slice(1), ...criterion.suspects]) {
    const { file, file: { tokens, language }, node } = step;
    // Where a value must be discarded in words, a bare call does not compile.
    if (slice.used.has(step) || language.profile.name === "moonbit") continue;
    if (
      step.kind === "routine" ||
      step.descendants().some((each) =>
        criterion.failing.includes(each) || criterion.suspects.has(each) ||
        slice.demanded.has(each) && !/fixed|throw|break/.test(each.kind)
      )
    ) continue;
    for (const token of step.tokens.filter((token) => callees.has(tokens.text(token)))) {
      if (isConditional(step, token)) continue;
      const hasArguments = tokens.text(token + 1) === "(";
      if (!hasArguments && !language.profile.runtime?.hasBareCalls) continue;
      const [first, last] = [
        startOfCall(file, token),
        hasArguments ? tokens.skip(token + 1) : token + 1,
      ];
      const end = node.text.endsWith(";") ? ";" : "";
      const text = file.text.slice(tokenSpan(file, first, last).start, tokens.end(last - 1)) + end;
      if (text.length >= node.text.length) continue;
      const description = { kind: "statements", variant: "call" };
      const proposal = single(
        description,
        [tokenSpan(file, first, last)],
        node.text.length,
        () => [replace(node, text)],
      );
      yield proposal;
    }
  }
}

/**
 * Whether a step may skip the call at a token, as `if (a) f();`, `a && f()` and `f if a` do. The
 * condition may be the fault, or what the mended program fails to meet.
 */
function isConditional({ file: { tokens }, node, children, tokens: own }: Step, callee: number) {
  const isInHeader = children.length > 0 ||
    tokens.text(node.first + 1) === "(" && callee < tokens.partner(node.first + 1) ||
    !own.some((token) => token > node.first && token < callee && /^[):]$/.test(tokens.text(token)));
  return own.some((token) =>
    token === node.first
      ? !isInHeader && /^(?:if|unless|while|until|for)$/.test(node.head)
      : (token < callee ? BRANCH : /^(?:if|unless)$/).test(tokens.text(token))
  );
}

/** The first token of `await a.b(c).d` or `new A`, given the last. */
function startOfCall(file: ParsedFile, callee: number): number {
  const { tokens } = file;
  let first = callee;
  while (isLink(file, first - 1)) {
    first -= 2;
    while (tokens.kinds[first] === Kind.close) {
      first = tokens.partner(first);
      if (tokens.isSpaced(first)) return first;
      first--;
    }
  }
  while (/^(?:await|new|\$)$/.test(tokens.text(first - 1))) first--;
  return first;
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
