import { replace, tokenSpan } from "../../../edit/changes.ts";
import { type Proposal, single } from "../../../edit/pass.ts";
import type { ParsedFile } from "../../../syntax/parsed_file.ts";
import { Kind } from "../../../syntax/scan/scanner.ts";
import { isLink } from "./access_paths.ts";
import type { Sliced } from "./cuts.ts";
import { owesResult } from "./jumps.ts";
import type { Step } from "./outline.ts";

/** Tokens from the first up to, but not including, the last. */
type Span = readonly [first: number, last: number];

const BRANCH = /^(?:if|unless|then|els?e?if|elif|else|and|or|&&|\|\||\?\??)$/;
/** What expects an exception, which the mended call may well raise. */
const EXPECTS_ERROR = /raises|raise_error|throws|rejects|catch|pcall/i;
/** Each part of a statement that is tried costs a test. */
const MOST_PARTS = 4;

/** Leaves of a statement only the call that fails: `print(render(load(a)))` → `load(a)`. */
export function* keepFailingCalls(sliced: Sliced): Generator<Proposal> {
  const { program, criterion, slice } = sliced;
  const callees = new Set([...criterion.routines].map((each) => program.effects.namesOf(each)[0]));
  for (const step of [...criterion.failing.slice(1), ...criterion.suspects]) {
    const { file, file: { tokens, language }, node } = step;
    // Where a value must be discarded in words, a bare call does not compile.
    if (language.profile.name === "moonbit") continue;
    const lead = onlyLeaves(step, sliced) ? "return " : "";
    if (slice.used.has(step) && !lead) continue;
    if (
      step.kind === "routine" ||
      step.descendants().some((each) =>
        criterion.failing.includes(each) || criterion.suspects.has(each) ||
        slice.demanded.has(each) && !/fixed|throw|break/.test(each.kind)
      )
    ) continue;
    for (const token of step.tokens.filter((token) => callees.has(tokens.text(token)))) {
      const parts = partsAround(step, token).filter((span) =>
        !losesGuard(step, token, span) && !losesEffect(step, span, sliced)
      );
      for (const [rank, [first, last]] of parts.slice(0, MOST_PARTS).entries()) {
        const place = tokenSpan(file, first, last);
        const end = node.text.endsWith(";") ? ";" : "";
        const text = lead + file.text.slice(place.start, place.end) + end;
        if (text.length >= node.text.length) continue;
        const description = { kind: "statements", variant: "call", rank };
        yield single(
          description,
          [place],
          node.text.length - text.length,
          () => [replace(node, text)],
        );
      }
    }
  }
}

/** Whether a `return` is needed for what it skips, and not for its value. */
function onlyLeaves(step: Step, { program, slice }: Sliced): boolean {
  const { kind, routine } = step;
  return kind === "return" && slice.used.has(step) && !!routine && !slice.isValued(routine) &&
    !owesResult(routine) && !program.effects.of(step).writes.size &&
    !step.ancestors().some((each) => each.passesBlock && routine.node.contains(each.node));
}

/** Whether the rest of a step calls a function that changes what the slice reads. */
function losesEffect(step: Step, [first, last]: Span, { program, slice }: Sliced): boolean {
  return step.tokens.some((token) =>
    (token < first || token >= last) &&
    program.routines.get(step.file.tokens.text(token))?.some((each) => slice.effectful.has(each))
  );
}

/**
 * The call at a token, and then the calls and lists that it is inside. It may need one of those to
 * run, as it does `rows.map(…)` in `rows.map((a) => f(a)).sort()`.
 */
function partsAround({ file, file: { tokens, language }, node }: Step, callee: number): Span[] {
  const spans: Span[] = [];
  if (tokens.text(callee + 1) === "(") {
    spans.push([startOfCall(file, callee), tokens.skip(callee + 1)]);
  } else if (language.profile.runtime?.hasBareCalls || isLink(file, callee - 1)) {
    spans.push([startOfCall(file, callee), callee + 1]);
  }
  for (let open = callee; (open = file.nodeAt(open).enclosure) > node.first;) {
    if (tokens.text(open) === "[" && tokens.isSpaced(open)) spans.push([open, tokens.skip(open)]);
    if (!tokens.opens(open) || !tokens.isName(open - 1) || tokens.text(open) === "[") continue;
    // More arguments follow the block in Perl's `map {…} @rows`.
    const item = file.itemAt(open - 1);
    const goesOn = tokens.text(open) === "{" && item.first === open - 1 && item !== node;
    spans.push([startOfCall(file, open - 1), goesOn ? item.last : tokens.skip(open)]);
  }
  return spans;
}

/**
 * Whether the rest of a step may skip the call at a token, as in `if (a) f();`, `a && f()` and
 * `f if a`, or catch what it raises. That may be the fault, or what the mended program relies on.
 */
function losesGuard(step: Step, callee: number, [first, last]: Span): boolean {
  const { file, file: { tokens }, node, children } = step;
  const rest = step.tokens.filter((token) => token < first || token >= last);
  const isInHeader = children.length > 0 ||
    tokens.text(node.first + 1) === "(" && callee < tokens.partner(node.first + 1) ||
    !rest.some((token) =>
      token < callee && /^[):]$/.test(tokens.text(token)) && !isLink(file, token)
    );
  return rest.some((token) =>
    tokens.kinds[token] === Kind.word && EXPECTS_ERROR.test(tokens.text(token)) ||
    (token === node.first
      ? !isInHeader && /^(?:if|unless|while|until|for)$/.test(node.head)
      : (token < callee ? BRANCH : /^(?:if|unless)$/).test(tokens.text(token)))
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
      if (tokens.isSpaced(first) && !isLink(file, first - 1)) return first;
      first -= 1 + Number(isLink(file, first - 1));
    }
  }
  while (/^(?:await|new|\$)$/.test(tokens.text(first - 1))) first--;
  return first;
}
