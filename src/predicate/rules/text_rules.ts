import { flagOf, type Rules, type Stream, type TextRule } from "./rules.ts";
import { normalise, STREAMS, type Transcript } from "../output/transcript.ts";
import { userRegex } from "./user_regex.ts";

/** `:3:7` or `:3:7-3:9` after a file name, `(3,7)` after one, and the number in `line 3`. */
const LOCATION =
  /(?<=\.[A-Za-z][\w+]{0,9}|[>\]])(?::\d+(?:[:.-]\d+){0,3}|\(\d+(?:, ?\d+){0,3}\))|(?<=\b(?:line|column|col|characters?)) \d+(?:[:-]\d+)?/gi;

/** Compiles the text rules into a function that says why the first broken one does not hold. */
export function compileTextRules(rules: Rules): (transcript: Transcript) => string | undefined {
  const { text = [], ignoreCase = false, stripLocations = false } = rules;
  const strip = (text: string) => stripLocations ? text.replace(LOCATION, "") : text;
  const fold = (text: string) => ignoreCase ? text.toLowerCase() : text;

  function searchFor(rule: TextRule): (output: string) => boolean {
    if (rule.kind === "regex") return userRegex(flagOf(rule), rule.text, ignoreCase);
    const needle = fold(strip(normalise(rule.text)));
    return (output) => fold(output).includes(needle);
  }
  const searches = text.map(searchFor);

  return (transcript) => {
    const outputs: Partial<Record<Stream, string>> = {};
    for (const [index, rule] of text.entries()) {
      const streams = rule.stream ? [rule.stream] : STREAMS;
      const found = streams.some((name) =>
        searches[index](outputs[name] ??= strip(transcript[name]))
      );
      const where = rule.stream ?? "the output";
      const quoted = JSON.stringify(rule.text);
      const isCut = streams.some((name) => transcript.truncated[name]);
      const read = isCut ? `what --output-limit kept of ${where}` : where;
      if (rule.kind === "regex" && !found) return `${read} does not match /${rule.text}/`;
      if (rule.kind === "contains" && !found) return `${read} does not contain ${quoted}`;
      if (rule.kind !== "not-contains") continue;
      if (found) return `${where} contains ${quoted}`;
      if (isCut) return `${where} was cut at --output-limit, so it may have contained ${quoted}`;
    }
  };
}
