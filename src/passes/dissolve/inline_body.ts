import { cutItems, replace } from "../../edit/changes.ts";
import { blockOf } from "../../edit/meanings.ts";
import { type Change, type Pass, point, single } from "../../edit/pass.ts";
import { encloses, sizeOf, spanOf, textOf, type TokenRun, tokenRun } from "../../edit/places.ts";
import { placed } from "../../edit/stand_ins.ts";
import { textAfter } from "../../edit/substitution.ts";
import { trimBlanks } from "../../source/byte_string.ts";
import { fill } from "../../syntax/runtime.ts";
import { declarationOf } from "../../syntax/terms/declarations.ts";
import {
  argumentFor,
  callsOf,
  namesReceiver,
  type Routine,
  routinesOf,
} from "../../syntax/terms/routines.ts";
import { returnsIn, statementAround, valueIn } from "../../syntax/terms/statements.ts";
import { type Term, type Terms, termsOf } from "../../syntax/terms/terms.ts";
import type { Node } from "../../syntax/tree/node.ts";

const MOST_EXITS = 3;

/**
 * Inlines a function or method that is called once. Its statements go before the call's, and the
 * value of one of its returns takes the call's place: `f(a) { g(a); return a+1; } h(f(2));` →
 * `g(2); h((2+1));`.
 */
export const inlineBody: Pass = {
  name: "inline-body",
  description: "inline a method, or a function with several statements or returns",
  stage: "fine",
  *propose(document) {
    for (const file of document.files) {
      const terms = termsOf(file);
      for (const routine of terms ? routinesOf(file).values() : []) {
        const [list, second] = callsOf(routine);
        const block = blockOf(routine.definition);
        const call = list &&
          terms?.within(statementAround(list)).flat().find(({ last }) => last === list.last);
        if (!terms || !call || second || !block) continue;
        // `inline-call` has the plain case.
        if (block.children.length === 1 && list.first === call.first + 1) continue;
        const gain = sizeOf(routine.definition.node) - sizeOf(block);
        for (const [rank, exit] of exitsOf(block).entries()) {
          const change = () => inlined({ terms, routine, block, call, list }, exit);
          yield single(`${Math.min(rank, 1)}`, rank ? 0.15 : 0.35, [call, exit], gain, change);
        }
      }
    }
  },
};

interface Inlining {
  readonly terms: Terms;
  readonly routine: Routine;
  readonly block: Node;
  readonly call: Term;
  readonly list: Node;
}

/** The last statement, and then the returns before it. */
function exitsOf(block: Node): Node[] {
  const returns = returnsIn(block).map((token) => block.file.statementAt(token)).toReversed();
  return [...new Set([...block.children.slice(-1), ...returns])].slice(0, MOST_EXITS);
}

function inlined(inlining: Inlining, exit: Node): Change[] {
  const { routine, block, call } = inlining;
  const { file } = call;
  const statement = statementAround(file.nodeAt(call.first));
  const { bindings, changes } = passing(inlining);
  const moved = (run: TokenRun): string => {
    const place = spanOf(run);
    return textAfter(place, changes.filter((change) => encloses(place, change)))
      .replaceAll(`\n${file.indentAt(place.start)}`, "\n");
  };
  const isAlone = statement.children[0]?.text === call.text;
  const [keyword] = returnsIn(exit).slice(-1);
  const returned = keyword !== undefined && file.statementAt(keyword) === exit;
  const end = exit.children[0]?.last ?? exit.last;
  const result = returned ? tokenRun(file, keyword + 1, end) : isAlone ? undefined : valueIn(exit);
  const before = block.children.filter((each) =>
    (each.last <= exit.first || (each === exit && !result)) && !returnsIn(each).length
  );
  const lines = [...bindings, ...before.map(moved)].map((line) => `${line}\n`).join("");
  const indented = (text: string): string =>
    text.replace(/\r?\n/g, file.newline + file.indentAt(statement.start));
  const rest = result
    ? replace(call, indented(placed(call, moved(result))))
    : isAlone
    ? replace(statement, "")
    : replace(call, file.language.profile.values?.[0] ?? "0");
  const text = indented(rest.text ? lines : trimBlanks(lines));
  return [
    ...cutItems([routine.definition.node]),
    replace(point(file, statement.start), text),
    rest,
  ];
}

/** How the body's parameters and fields come to mean the call's arguments and receiver. */
function passing(
  { terms, routine, block, call, list }: Inlining,
): { bindings: string[]; changes: Change[] } {
  const { file, file: { tokens, language }, runtime } = terms;
  const link = tokens.text(list.first - 2);
  const receiver = language.links.has(link)
    ? textOf(spanOf({ ...call, last: list.first - 2 }))
    : undefined;
  const own = namesReceiver(routine) ? routine.parameters[0]?.text.split(/\W+/) ?? [] : [];
  const bindings: string[] = [];
  const changes: Change[] = [];
  const uses = terms.within(block).map(([term]) => term).filter(({ root, last }) =>
    last === root + 1
  );
  for (const [name, all] of Map.groupBy(uses, ({ root }) => tokens.text(root))) {
    const [use] = all;
    const argument = argumentFor(routine, name, list);
    const isReceiver = own.includes(name) || language.words.receivers.has(name) ||
      (use && !tokens.isName(use.root));
    if (receiver && isReceiver) changes.push(...all.map((each) => replace(each, receiver)));
    else if (argument) {
      const value = textOf(spanOf(argument));
      const isSimple = !all.some(({ isPlace }) => isPlace) &&
        (all.length === 1 || /^[\w.]+$/.test(value));
      if (isSimple) changes.push(...all.map((each) => replace(each, placed(each, value))));
      else if (value !== name) {
        const mutable = all.some(({ isPlace }) => isPlace) ? language.profile.mutable ?? "" : "";
        bindings.push(fill(runtime.bind, { name, value, type: "int", mutable }));
      }
    } else if (receiver && use && declarationOf(file, use.root)?.role === "member") {
      changes.push(...all.map((each) => replace(each, receiver + link + name)));
    }
  }
  return { bindings, changes };
}
