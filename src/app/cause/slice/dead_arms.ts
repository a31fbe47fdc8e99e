import { cutItems, cutTokens } from "../../../edit/changes.ts";
import type { Change, Proposal } from "../../../edit/pass.ts";
import { together } from "../../../edit/proposals.ts";
import { Kind } from "../../../syntax/scan/scanner.ts";
import type { Node } from "../../../syntax/tree/node.ts";
import { declaresOption } from "../statement_kinds.ts";
import type { Sliced } from "./cuts.ts";
import { outlineOf, type Step } from "./outline.ts";

/** A branch that runs only on certain words, such as the commands of a script. */
interface Arm {
  readonly file: Node["file"];
  /** The tokens of those words. */
  readonly labels: readonly number[];
  readonly isEntry?: boolean;
  readonly cut: () => Change[];
}

const BRANCH = /^(?:if|elif|elsif|elseif|when)$/;
const EQUALITY = /^(?:===?|eq|strcmp|equals|when|in)$/;
/** Code that takes the options without naming them, as `f(**vars(args))` and `{ ...opts }` do. */
const READS_ALL_OPTIONS =
  /\b(?:vars \(|__dict__\b)|(?:\.\.\.|\*\*|getattr \(|Object \. \w+ \() (?:\w+ \. )?(?:args|opts|options)\b/;
/** Words that start with so many of the same letters may be a misspelling of each other. */
const STEM = 4;

/**
 * Drops the arms of a dispatch that the remaining `input` cannot reach. A static slice has them all.
 * An arm stays if its word, or one like it, is in the input or in another string of the code.
 */
export function* dropDeadArms({ program, slice }: Sliced, input: string): Generator<Proposal> {
  const steps = program.steps.filter((step) => slice.needed.has(step));
  const isRoutine = (name: string) => program.effects.isRoutine(name);
  const arms = steps.flatMap((
    step,
  ) => [
    ...caseArms(step),
    ...branchArms(step),
    ...tableArms(step, isRoutine),
  ]);
  const labelsIn = Map.groupBy(arms, ({ file }) => file);
  const mentions = (isMention: (file: Arm["file"], token: number) => boolean) =>
    program.files.flatMap((file) => {
      const labels = new Set(labelsIn.get(file)?.flatMap(({ labels }) => labels));
      return file.tokens.texts.filter((_, token) => !labels.has(token) && isMention(file, token));
    }).join(" ");
  const strings = mentions(({ tokens }, token) =>
    tokens.kinds[token] === Kind.string && /^\W+[\w-]+\W*$/.test(tokens.text(token))
  );
  const present = new Set(stemsOf(`${input} ${strings}`));
  // An entry of a table may also be reached as a member, or by one of Ruby's symbols.
  const members = new Set(
    stemsOf(
      mentions((file, token) =>
        /^[.:]$/.test(file.tokens.text(token - 1)) && !file.tokens.isSpaced(token) &&
          outlineOf(file).owners[token]?.kind !== "import" ||
        /^:\w/.test(file.tokens.text(token))
      ),
    ),
  );
  for (const { file, labels, cut, isEntry } of arms) {
    const stems = labels.flatMap((token) => stemsOf(file.tokens.text(token)).slice(0, 1));
    const isReached = stems.some((stem) => present.has(stem) || isEntry && members.has(stem));
    if (stems.length === labels.length && !isReached) yield dropping(cut());
  }
  for (const step of steps) yield* unmadeVariants(step, program);
  yield* unnamedMethods(program, new Set(stemsOf(input)));
  yield* unusedOptions(steps, new Set(stemsOf(input)));
}

/** The functions that only a computed name such as `"on_" + verb` leads to, if the input gives the verb. */
function* unnamedMethods(
  program: Sliced["program"],
  given: ReadonlySet<string>,
): Generator<Proposal> {
  const computed = [...program.routines].filter(([name]) => {
    const readers = program.readersOf(name);
    return typeof name === "string" && name.includes("_") && readers.length > 0 &&
      readers.every(({ node }) => !node.text.includes(name));
  });
  const verbOf = (name: unknown) => stemsOf(String(name))[1];
  if (!computed.some(([name]) => given.has(verbOf(name)))) return;
  const byStem = Map.groupBy(
    program.steps.flatMap((step) => stemsIn(step).map((stem) => ({ stem, node: step.node }))),
    ({ stem }) => stem,
  );
  for (const [name, routines] of computed) {
    const isMentioned = byStem.get(verbOf(name))?.some((mention) =>
      !routines.some(({ node }) => node.contains(mention.node))
    );
    if (given.has(verbOf(name)) || isMentioned) continue;
    yield dropping(cutItems(routines.map(({ node }) => node)));
  }
}

/**
 * The options of the command line that are not given, and whose word no other code has:
 * `parser.add_argument("--top", …)`. One that is read must stay, since its default may be the fault.
 */
function* unusedOptions(steps: readonly Step[], given: ReadonlySet<string>): Generator<Proposal> {
  const declarations = new Set(
    steps.filter(({ kind, node }) => kind === "call" && declaresOption(node)),
  );
  if (!declarations.size) return;
  const others = steps.filter((step) => !declarations.has(step));
  if (others.some(({ words }) => READS_ALL_OPTIONS.test(words.join(" ")))) return;
  const mentioned = new Set(others.flatMap(stemsIn));
  for (const { node, words } of declarations) {
    // A chain declares several, and `dest` gives one another name.
    if (/\)\s*\.|\bdest\b/.test(node.text)) continue;
    // `--no-color` is read as `color`.
    const stems = words.flatMap((word) =>
      stemsOf(/^.--(?:no-)?(\w+)/.exec(word)?.[1] ?? "")[0] ?? []
    );
    const isUsed = stems.some((stem) => given.has(stem) || mentioned.has(stem));
    if (stems.length && !isUsed) yield dropping(cutItems([node]));
  }
}

function stemsIn({ words }: Step): string[] {
  return stemsOf(words.join(" "));
}

function stemsOf(text: string): string[] {
  return text.toLowerCase().match(/[a-z][a-z\d]*/g)?.map((word) => word.slice(0, STEM)) ?? [];
}

function dropping(changes: readonly Change[]): Proposal {
  return together({ kind: "statements", variant: "arm" }, changes.slice(0, 1), changes);
}

function stringsAmong({ file }: Step, tokens: readonly number[]): number[] {
  return tokens.filter((token) => file.tokens.kinds[token] === Kind.string);
}

/** The tokens before an arm's `=>`, or those of a `case`. */
function patternOf(step: Step): number[] {
  const { node, tokens, words, parent } = step;
  if (!parent || !/\b(?:match|switch)\b/.test(parent.words.join(" "))) return [];
  const arrow = words.indexOf("=>");
  return node.head === "case" ? tokens : tokens.slice(0, Math.max(0, arrow));
}

/** `"a" => …`, and `case "a":` with the statements up to the next label. */
function caseArms(step: Step): Arm[] {
  const { node, file } = step;
  const labels = stringsAmong(step, patternOf(step));
  if (!labels.length) return [];
  const isLabel = (other: Node | undefined) => !!other && /^(?:case|default)$/.test(other.head);
  const isFlat = node.text.endsWith(":");
  if (isFlat && node.parent!.children[node.index - 1]?.text.endsWith(":")) return [];
  const items = [node];
  for (let next = node.next; isFlat && next && !isLabel(next); next = next.next) items.push(next);
  return [{ file, labels, cut: () => cutItems(items) }];
}

/** The branches of `if a == "b" … elif a == "c" …`. */
function branchArms(step: Step): Arm[] {
  const { file, file: { tokens }, node, kind } = step;
  if (kind !== "compound") return [];
  const marks = step.tokens.filter((token) =>
    (BRANCH.test(tokens.text(token)) && tokens.text(token - 1) !== "else" ||
      /^(?:else|end)$/.test(tokens.text(token))) &&
    !/^[([]$/.test(tokens.text(file.nodeAt(token).enclosure) ?? "")
  );
  /** Where a branch's condition starts, if it has one. */
  const conditionOf = (mark: number | undefined) =>
    mark === undefined
      ? undefined
      : BRANCH.test(tokens.text(mark))
      ? mark + 1
      : tokens.text(mark + 1) === "if" && !tokens.startsLine[mark + 1]
      ? mark + 2
      : undefined;
  return marks.flatMap((mark, at) => {
    const [start, next] = [conditionOf(mark), marks[at + 1]];
    const end = next ?? node.last;
    if (start === undefined) return [];
    const body = step.children.find((child) => child.node.first > mark && child.node.first < end);
    const header = step.tokens.filter((token) =>
      token >= mark && token < (body?.node.first ?? mark)
    );
    const words = header.map((token) => tokens.text(token));
    const labels = stringsAmong(step, header).filter((token) =>
      !tokens.opens(token - 1) ||
      tokens.text(token - 1) === "(" && !/^(?:get|fetch)$/.test(tokens.text(token - 2))
    );
    if (!labels.length || !words.some((word) => EQUALITY.test(word))) return [];
    if (words.some((word) => /^(?:!==?|~=|ne|not|\|\||or|__name__)$/.test(word))) return [];
    const isAlone = marks.every((other) => other === mark || tokens.text(other) === "end");
    if (isAlone) return [{ file, labels, cut: () => cutItems([node]) }];
    if (mark !== node.first) return [{ file, labels, cut: () => [cutTokens(file, mark, end)] }];
    // The first `if` takes over the condition of the next branch.
    const following = conditionOf(next);
    return following ? [{ file, labels, cut: () => [cutTokens(file, start, following)] }] : [];
  });
}

/** The entries of a table of functions: `"a": f`. */
function tableArms(step: Step, isRoutine: (name: string) => boolean): Arm[] {
  const { file, file: { tokens } } = step;
  return step.tokens.filter((token) => tokens.text(token) === "{").flatMap((token) => {
    const { items } = file.nodeAt(token);
    const isEntry = ({ text, shape, first, last }: Node) =>
      shape !== "statement" && (
        /^\S+ ?(?::|=>?) (?:async |function\b|func\(|lambda\b|sub\b|->|\([^()]*\) =>)|^\w+\([^()]*\) \{/
          .test(text) ||
        /^(?::|=>?)$/.test(tokens.text(first + 1)) && isRoutine(tokens.text(last - 1))
      );
    if (
      items.length < 2 || !items.every(isEntry) || /^(?:module|return|export)$/.test(step.node.head)
    ) return [];
    return items.map((item) => ({
      file,
      labels: [item.first],
      isEntry: true,
      cut: () => cutItems([item]),
    }));
  });
}

/** A variant of an enum that only patterns mention goes with their arms. */
function* unmadeVariants(step: Step, program: Sliced["program"]): Generator<Proposal> {
  if (step.definitions[0]?.role !== "enum") return;
  for (
    const { name, node } of [step, ...step.children].flatMap(({ definitions }) => definitions)
      .slice(1)
  ) {
    const users = program.readersOf(name);
    const isMatched = (user: Step) => {
      const pattern = patternOf(user).map((token) => user.file.tokens.text(token));
      return !pattern.includes("|") && pattern.includes(name) &&
        user.words.lastIndexOf(name) < pattern.length;
    };
    if (users.length && users.every(isMatched)) {
      yield dropping(cutItems([node, ...users.map(({ node }) => node)]));
    }
  }
}
