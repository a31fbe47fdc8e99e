import { cutItems } from "../../edit/changes.ts";
import { type Edit, point, single } from "../../edit/pass.ts";
import { isFailingTest, testsOf } from "../../edit/project/tests.ts";
import type { Node } from "../../syntax/tree/node.ts";

/** Other tests keep code alive and show a probe the wrong values, so they go before all else. */
const WORTH = 4;

/** Deletes at once every test but the one that the failure names. */
export const dropOtherTests: Edit = {
  *propose(document) {
    const { spots, names } = document.clues;
    if (!spots.length && !names.length) return;
    const isFailing = (test: Node): boolean => isFailingTest(document, test);
    const tests = testsOf(document);
    const failing = tests.find(isFailing);
    const others = tests.filter((test) => !isFailing(test));
    if (!failing || !others.length) return;
    const key = [point(failing.file, 0)];
    yield single("other tests", key, WORTH * document.size, () => cutItems(others));
  },
};
