import { cutItems } from "../../edit/changes.ts";
import type { Document } from "../../edit/document.ts";
import { type Pass, point, single } from "../../edit/pass.ts";
import type { Node } from "../../syntax/tree/node.ts";

/** Other tests keep code alive and show a probe the wrong values, so they go before all else. */
const WORTH = 4;

/** Deletes at once every test but the one that the failure names. */
export const dropOtherTests: Pass = {
  name: "drop-other-tests",
  description: "delete all tests but the failing one",
  *propose(document) {
    const { spots, names } = document.clues;
    if (!spots.length && !names.length) return;
    const isFailing = (test: Node): boolean =>
      spots.some(({ file, hasLine, start, end }) =>
        hasLine && file === test.file && start < test.end && test.start < end
      ) || !!document.names.definedBy(test)?.some(({ name }) => names.includes(name));
    const tests = testsOf(document);
    const failing = tests.find(isFailing);
    const others = tests.filter((test) => !isFailing(test));
    if (!failing || !others.length) return;
    const key = [point(failing.file, 0)];
    yield single("", 0.8, key, WORTH * document.size, () => cutItems(others));
  },
};

/** Functions that only a test runner calls, and statements such as `test("adds", …)`. */
function testsOf({ names, nodes }: Document): Node[] {
  const functions = names.definitions.filter((definition) =>
    definition.role === "function" && !names.outsideUses(names.of(definition)).length &&
    (/^test/i.test(definition.name) || /^(#\[\s*test|@Test)/.test(definition.node.text))
  );
  const statements = nodes.filter(({ shape, head, file, first }) =>
    shape === "statement" && /^(test|it)$/.test(head) &&
    /^\(?\s*["'`]/.test(file.tokens.text(first + 1) + file.tokens.text(first + 2))
  );
  return [...functions.map(({ node }) => node), ...statements];
}
