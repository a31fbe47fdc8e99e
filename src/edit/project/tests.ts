import type { Definition } from "../../syntax/names/definitions.ts";
import type { Names } from "../../syntax/names/names.ts";
import type { Node } from "../../syntax/tree/node.ts";
import type { Document } from "../document.ts";

/** Functions that only a test runner calls, and statements such as `test("adds", …)`. */
export function testsOf({ names, nodes }: Document): Node[] {
  const functions = names.definitions.filter((definition) => isTest(names, definition));
  const statements = nodes.filter(({ shape, head, file, first }) =>
    shape === "statement" && /^(test|it)$/.test(head) &&
    /^\(?\s*["'`]/.test(file.tokens.text(first + 1) + file.tokens.text(first + 2))
  );
  return [...functions.map(({ node }) => node), ...statements];
}

/** Whether a definition is a function that is named or marked as a test, and that nothing calls. */
export function isTest(names: Names, definition: Definition): boolean {
  return definition.role === "function" && !names.outsideUses(names.of(definition)).length &&
    (/^test/i.test(definition.name) || /^(#\[\s*test|@Test)/.test(definition.node.text));
}

/** Whether the failure names this test, or a line of it. */
export function isFailingTest(document: Document, test: Node): boolean {
  const { spots, names } = document.clues;
  return spots.some(({ file, hasLine, start, end }) =>
    hasLine && file === test.file && start < test.end && test.start < end
  ) || !!document.names.definedBy(test)?.some(({ name }) => names.includes(name));
}
