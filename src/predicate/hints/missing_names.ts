import type { Observation } from "../../model/observation.ts";
import { absentName } from "../masking/code_spans.ts";
import { normalise, STREAMS, transcribe } from "../output/transcript.ts";

/** Most lines are passed over by this one test. */
const LACK =
  /\b(?:not?|un(?:de[fc]|kn|res|bou|init)\w+|implicit|can(?:not|'t)|symbol|NotFound)\b|n't\b/i;
const MODULES = [
  /(?:No module named|Cannot find (?:module|package)|Could not resolve|Module not found|unresolved import|file not found for module|no required module provides package|cannot load such file --|[Mm]odule(?= '[^']*' not found)|No rule to make target|Cannot find source file:) ['"`‘]?([^\s'"`’;,]+)/,
  /([^\s:'"]+)'?(?:: No such file or directory| file not found)/,
  /No such file or directory(?::|, open) '([^']+)'/i,
  /Can't locate (\S+) in @INC/,
  /package (\S+) (?:does not exist|is not in )/,
];
const NAME =
  /(?:cannot import name|has no exported member(?: named)?|does not provide an export named|fixture(?= '\w+' not found)|undefined reference to|no (?:function|template) named|undefined template|incomplete type|undeclared (?:crate or module|type|identifier)|could not find|associated item named) ['"`‘](?:struct )?(?:\w+::)*(\w+)/;
/** The trait that a type lacks. */
const TRAIT =
  /(?:trait bound `.*: |(?:n't| not) implement (?:trait )?`?)(?:[@\w/]+(?:::|\.))*([A-Z]\w*)/;
/** Errors come first, but a test runner's come last. */
const READ = { characters: 32_000, lineLength: 400 };

/**
 * The names and modules that a run calls undefined. They are sorted, since a parallel build
 * reports them in any order.
 */
export function missingNames(observation: Observation): string[] {
  const names = errorLines(observation)
    .flatMap((line) => missingIn(line) ?? [])
    .filter((name) => !name.includes("<tmp>"))
    .map((name) => name.replace(/^.*<workspace>[/\\]/, ""));
  return [...new Set(names)].sort();
}

/** The lines that may hold a run's errors. If it printed nothing, they are in the logs that it left. */
export function errorLines(observation: Observation): string[] {
  const texts = observation.logs?.map((log) => normalise(log, observation.folders)) ??
    STREAMS.map((stream) => transcribe(observation)[stream]);
  return texts.flatMap(linesAtEnds);
}

/** Each is cut to a length that is quick to match. */
function linesAtEnds(text: string): string[] {
  const ends = text.length <= 2 * READ.characters
    ? text
    : `${text.slice(0, READ.characters)}\n${text.slice(-READ.characters)}`;
  return ends.split("\n").map((line) => line.slice(0, READ.lineLength));
}

/** The name or module that a line calls undefined. */
export function missingIn(line: string): string | undefined {
  if (!LACK.test(line) || line.includes("note: ")) return undefined;
  for (const pattern of [...MODULES, NAME, TRAIT]) {
    const name = pattern.exec(line)?.[1];
    if (name) return name;
  }
  return absentName(line);
}
