import { assertEquals } from "@std/assert";
import { Session } from "../src/search/session.ts";
import { candidateFiles } from "../src/source/candidate.ts";

/** One character a byte, so that a test can state any bytes. */
export const bytesOf = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));
export const textOf = (bytes) => Buffer.from(bytes).toString("latin1");

export const fileSet = (texts) =>
  Object.entries(texts).map(([path, text]) => ({ path, bytes: bytesOf(text) }));
export const textsOf = (files) =>
  Object.fromEntries(files.map(({ path, bytes }) => [path, textOf(bytes)]));

/**
 * Runs the engine to its fixpoint, one test at a time, on texts by path. The test gives a boolean,
 * or `{ verdict, hints }`. `options.givens` go to the session. A pass that throws fails the test.
 */
export function reduceFiles(texts, test, { givens, ...options } = {}) {
  const session = new Session(fileSet(texts), options, givens);
  let calls = 0;
  for (let request; (request = session.next()); calls++) {
    const answer = test(textsOf(candidateFiles(request.candidate)), request);
    const verdict = answer?.verdict ?? (answer ? "interesting" : "uninteresting");
    session.record(request, verdict, answer?.hints);
  }
  assertEquals(session.faults, []);
  return { texts: textsOf(session.best), calls, session };
}

export function reduceText(path, text, test, options = {}) {
  const run = reduceFiles(
    { [path]: text },
    (texts, request) => test(texts[path], request),
    options,
  );
  return { ...run, text: run.texts[path] };
}

export const solid = (text) => text.replace(/[ \t\r\n]/g, "");

export const hasAll = (...parts) => (text) => parts.every((part) => text.includes(part));
